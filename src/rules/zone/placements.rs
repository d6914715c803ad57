//! The objects that a level places, and the entities that they start as.

use super::{Body, Entity, Lock, Monster};
use crate::content::{Object, Placement, Rules};
use crate::rules::dice::origin_at;
use crate::rules::{EntityId, PlacementId, Pos, Tile};
use crate::sorting::sort;

/// How far back in the list to look for monsters on the same tile.
const STACK_SEARCH: usize = 64;
const HORDE: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Placements {
    objects: Vec<Placement>,
    /// Never empty.
    pub spawns: Vec<Tile>,
    pub has_exit: bool,
    /// The warps and exits, in order of tile.
    ways_out: Vec<(Tile, PlacementId)>,
}

fn tile_of(placement: &Placement) -> Tile {
    (placement.x.into(), placement.y.into())
}

impl Placements {
    pub fn new(objects: Vec<Placement>) -> Self {
        let mut spawns = Vec::new();
        let mut ways_out = Vec::new();
        for (index, placement) in objects.iter().enumerate() {
            match placement.object {
                Object::Spawn => spawns.push(tile_of(placement)),
                Object::Exit | Object::Warp(_) => {
                    ways_out.push((tile_of(placement), PlacementId::at(index)));
                }
                _ => {}
            }
        }
        sort(&mut ways_out);
        let has_exit = objects.iter().any(|placement| placement.object == Object::Exit);
        Self { objects, spawns, has_exit, ways_out }
    }

    /// The warp or the exit on a tile. Of several, the first in the map counts.
    pub fn way_out_at(&self, tile: Tile) -> Option<&Object> {
        let first = self.ways_out.partition_point(|&(other, _)| other < tile);
        let &(found, id) = self.ways_out.get(first)?;
        (found == tile).then(|| self.object(id))
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    pub fn object(&self, id: PlacementId) -> &Object {
        &self.objects[id.index()].object
    }

    /// The entity of the object at `index`, as it is before anything touches it.
    pub fn entity(&self, index: usize, rules: &Rules, tick: u32) -> Option<Entity> {
        let placement = self.objects.get(index)?;
        let tile = tile_of(placement);
        let body = match placement.object {
            Object::Spawn => return None,
            Object::Monster { kind, .. } => {
                // Monsters that a map stacks on one tile still need dice of their own.
                let earlier = self.objects[..index].iter().rev().take(STACK_SEARCH);
                let stacked = earlier.filter(|other| tile_of(other) == tile).count() as u32;
                // Those due now and next would all think in one tick: too many, in a horde.
                let tick = tick + u32::from(self.objects.len() > HORDE);
                Body::Monster(Monster::new(kind, origin_at(tile) | stacked << 24, rules, tick))
            }
            Object::Item { kind, .. } => Body::Item(kind),
            Object::Door { key, open } => Body::Door(Lock { key: key.filter(|_| !open), open }),
            Object::Chest { key, .. } => Body::Chest(Lock { key, open: false }),
            Object::Exit => Body::Exit,
            Object::Warp(destination) => Body::Warp(destination.level),
            Object::Light { radius_tiles } => Body::Light { radius_tiles },
        };
        Some(Entity {
            id: EntityId::at(index),
            pos: Pos::centre_of(tile),
            placement: Some(PlacementId::at(index)),
            body,
        })
    }
}
