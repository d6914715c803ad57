//! The objects that a level places, and the entities that they start as.

use super::{Body, Entity, Lock, Monster};
use crate::content::{Object, Placement, Rules};
use crate::rules::dice::{origin_at, scramble};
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
    /// For each object, how many of those just before it are on its tile.
    stacked: Vec<u8>,
}

fn tile_of(placement: &Placement) -> Tile {
    (placement.x.into(), placement.y.into())
}

fn count_stacked(objects: &[Placement]) -> Vec<u8> {
    let mut stacked = vec![0; objects.len()];
    // For each hash of a tile, the index below which an object may be stacked on an earlier one.
    // It spares nineteen in twenty of them the search.
    let mut suspect_until = [0u16; 1024];
    for (index, placement) in objects.iter().enumerate() {
        let tile = tile_of(placement);
        let until = &mut suspect_until[(scramble(origin_at(tile)) >> 22) as usize];
        if index < usize::from(*until) {
            let earlier = &objects[index.saturating_sub(STACK_SEARCH)..index];
            stacked[index] = earlier.iter().filter(|other| tile_of(other) == tile).count() as u8;
        }
        *until = (index + STACK_SEARCH + 1) as u16;
    }
    stacked
}

impl Placements {
    pub fn new(objects: Vec<Placement>, spawn_names: &[String]) -> Self {
        let mut starts = Vec::new();
        let mut spawns = Vec::new();
        let mut areas = Vec::new();
        let (mut has_exit, mut has_conditions) = (false, false);
        for (index, placement) in objects.iter().enumerate() {
            has_conditions |= placement.when.is_some();
            match placement.object {
                Object::Spawn => {
                    if spawn_names.get(spawns.len()).is_none_or(String::is_empty) {
                        starts.push(spawns.len() as u16);
                    }
                    spawns.push(tile_of(placement));
                }
                Object::Exit | Object::Warp(_) | Object::Trigger { .. } => {
                    areas.push((tile_of(placement), PlacementId::at(index)));
                    has_exit |= matches!(placement.object, Object::Exit);
                }
                Object::Gate { .. } => has_conditions = true,
                _ => {}
            }
        }
        sort(&mut areas);
        if starts.is_empty() {
            starts.push(0);
        }
        let stacked = count_stacked(&objects);
        Self { objects, spawns, starts, has_exit, has_conditions, areas, stacked }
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

    /// Adds the entity of the object at `index` to a list, if it has one.
    pub fn place(&self, index: usize, rules: &Rules, tick: u32, entities: &mut Vec<Entity>) {
        if let Some(entity) = &self.entity(index, rules, tick) {
            entities.extend_from_slice(std::slice::from_ref(entity));
        }
    }

    /// The entity of the object at `index`, as it is before anything touches it.
    pub fn entity(&self, index: usize, rules: &Rules, tick: u32) -> Option<Entity> {
        let placed = self.objects.get(index)?;
        let tile = tile_of(placed);
        let (id, pos) = (EntityId::at(index), Pos::centre_of(tile));
        let placement = Some(PlacementId::at(index));
        let body = match placed.object {
            Object::Spawn | Object::Trigger { .. } => return None,
            Object::Talker(_) => Body::Talker(Stroll::STANDING),
            Object::Gate { .. } => Body::Door(Lock { key: None, open: false }),
            Object::Monster { kind, .. } => {
                // Monsters that a map stacks on one tile still need dice of their own.
                let stacked = u32::from(self.stacked[index]);
                // Those due now and next would all think in one tick: too many, in a horde.
                let tick = tick + u32::from(self.objects.len() > HORDE);
                let monster = Monster::new(kind, origin_at(tile) | stacked << 24, rules, tick);
                // Made in place, since a level may have thousands.
                return Some(Entity { id, pos, placement, body: Body::Monster(monster) });
            }
            Object::Item { kind, .. } => Body::Item(Stack::one(kind)),
            Object::Door { key, open } => Body::Door(Lock { key: key.filter(|_| !open), open }),
            Object::Chest { key, .. } => Body::Chest(Lock { key, open: false }),
            Object::Exit => Body::Exit,
            Object::Warp(destination) => Body::Warp(destination.level),
            Object::Light { radius_tiles } => Body::Light { radius_tiles },
        };
        Some(Entity { id, pos, placement, body })
    }
}
