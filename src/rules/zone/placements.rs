//! The objects that a level places, and the entities that they start as.

use super::{Body, Entity, Lock, Monster};
use crate::content::{Object, Placement, Rules};
use crate::rules::dice::origin_at;
use crate::rules::{EntityId, PlacementId, Pos, Stack, Stroll, Tile};
use crate::sorting::sort;

/// How far back in the list to look for monsters on the same tile.
const STACK_SEARCH: usize = 64;
const HORDE: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Placements {
    objects: Vec<Placement>,
    /// Never empty.
    pub spawns: Vec<Tile>,
    /// The spawns at which players start, in turn: those that scripts have no name for. Never empty.
    pub starts: Vec<u16>,
    pub has_exit: bool,
    /// Whether any object depends on the story.
    pub has_conditions: bool,
    /// The warps, exits and triggers, in order of tile.
    areas: Vec<(Tile, PlacementId)>,
}

fn tile_of(placement: &Placement) -> Tile {
    (placement.x.into(), placement.y.into())
}

impl Placements {
    pub fn new(objects: Vec<Placement>, spawn_names: &[String]) -> Self {
        let mut starts = Vec::new();
        let mut spawns = Vec::new();
        let mut areas = Vec::new();
        for (index, placement) in objects.iter().enumerate() {
            match placement.object {
                Object::Spawn => {
                    if spawn_names.get(spawns.len()).is_none_or(String::is_empty) {
                        starts.push(spawns.len() as u16);
                    }
                    spawns.push(tile_of(placement));
                }
                Object::Exit | Object::Warp(_) | Object::Trigger { .. } => {
                    areas.push((tile_of(placement), PlacementId::at(index)));
                }
                _ => {}
            }
        }
        sort(&mut areas);
        if starts.is_empty() {
            starts.push(0);
        }
        let has_exit = objects.iter().any(|placement| placement.object == Object::Exit);
        let has_conditions =
            objects.iter().any(|it| it.when.is_some() || matches!(it.object, Object::Gate { .. }));
        Self { objects, spawns, starts, has_exit, has_conditions, areas }
    }

    /// The warps, exits and triggers on a tile, in the map's order.
    pub fn areas_at(&self, tile: Tile) -> impl Iterator<Item = PlacementId> {
        let from_tile = &self.areas[self.areas.partition_point(|&(other, _)| other < tile)..];
        from_tile.iter().take_while(move |&&(other, _)| other == tile).map(|&(_, id)| id)
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    pub fn get(&self, id: PlacementId) -> &Placement {
        &self.objects[id.index()]
    }

    /// The entity of the object at `index`, as it is before anything touches it.
    pub fn entity(&self, index: usize, rules: &Rules, tick: u32) -> Option<Entity> {
        let placement = self.objects.get(index)?;
        let tile = tile_of(placement);
        let body = match placement.object {
            Object::Spawn | Object::Trigger { .. } => return None,
            Object::Talker(_) => Body::Talker(Stroll::STANDING),
            Object::Gate { .. } => Body::Door(Lock { key: None, open: false }),
            Object::Monster { kind, .. } => {
                // Monsters that a map stacks on one tile still need dice of their own.
                let earlier = self.objects[..index].iter().rev().take(STACK_SEARCH);
                let stacked = earlier.filter(|other| tile_of(other) == tile).count() as u32;
                // Those due now and next would all think in one tick: too many, in a horde.
                let tick = tick + u32::from(self.objects.len() > HORDE);
                Body::Monster(Monster::new(kind, origin_at(tile) | stacked << 24, rules, tick))
            }
            Object::Item { kind, .. } => Body::Item(Stack::one(kind)),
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
