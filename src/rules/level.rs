//! Entering a level, and bringing its objects to life.

use super::dice::origin_at;
use super::{
    Body, Entity, EntityId, Game, Ground, Lock, Monster, Pos, Terrain, Tile, generate, ticks,
};
use crate::content::{Layout, MonsterId, Object, Placement, TILE};
use crate::limits::MAX_ENTITIES;

/// The part of a level that follows from the world and the seed, with its doors as they stand.
#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    pub terrain: Terrain,
    pub objects: Vec<Placement>,
    pub spawns: Vec<Tile>,
    pub exits: Vec<Tile>,
}

fn tile_of(placement: &Placement) -> Tile {
    (placement.x.into(), placement.y.into())
}

impl Game {
    pub(super) fn enter_level(&mut self, level: u8) {
        let state = &mut self.state;
        let left_behind = state.entities.iter().filter(|it| matches!(it.body, Body::Item(_)));
        state.items_in_play = state.items_in_play.wrapping_sub(left_behind.count() as u32);
        state.entities.clear();
        state.respawns.clear();
        state.visit += 1;
        state.level = level;
        state.next_spawn = 0;
        self.build_level();
        self.state.next_id = self.level.objects.len() as EntityId;
        for index in 0..self.level.objects.len() {
            if let Some(entity) = self.as_placed(index) {
                self.add(entity);
            }
        }
        self.hang_doors();
        for seat in 0..self.state.players.len() {
            self.arrive(seat as u8);
        }
        self.await_wave(0);
    }

    pub(super) fn build_level(&mut self) {
        let (terrain, objects) = match &self.world.levels[usize::from(self.state.level)].layout {
            Layout::Map(map) => (Terrain::of_map(map), map.objects.clone()),
            Layout::Generated(settings) => generate::generate(
                settings,
                &self.world.rules,
                &self.state.secret,
                self.state.visit,
            ),
        };
        let tiles_of = |wanted: Object| {
            objects.iter().filter(|placed| placed.object == wanted).map(tile_of).collect()
        };
        let (spawns, exits) = (tiles_of(Object::Spawn), tiles_of(Object::Exit));
        self.level = Level { terrain, objects, spawns, exits };
    }

    /// Makes the terrain agree with the door entities.
    pub(super) fn hang_doors(&mut self) {
        for entity in &self.state.entities {
            if let Body::Door(lock) = entity.body {
                self.level.terrain.set(entity.pos.tile(), Ground::door(lock.open));
            }
        }
        self.sight.forget();
    }

    /// One of the level's objects, as it is before anything touches it.
    pub(super) fn as_placed(&self, index: usize) -> Option<Entity> {
        let placement = self.level.objects.get(index)?;
        let tile = tile_of(placement);
        let body = match placement.object {
            Object::Spawn => return None,
            Object::Monster { kind, .. } => {
                // Monsters that a map stacks on one tile still need dice of their own.
                let nearby = self.level.objects[..index].iter().rev().take(64);
                let stacked = nearby.filter(|other| tile_of(other) == tile).count() as u32;
                Body::Monster(self.new_monster(kind, origin_at(tile) | stacked << 24))
            }
            Object::Item { kind, .. } => Body::Item(kind),
            Object::Door { key, open } => Body::Door(Lock { key: key.filter(|_| !open), open }),
            Object::Chest { key, .. } => Body::Chest(Lock { key, open: false }),
            Object::Exit => Body::Exit,
            Object::Light { radius_tiles } => Body::Light { radius_tiles },
        };
        let (id, placement) = (index as EntityId, Some(index as u16));
        Some(Entity { id, pos: Pos::centre_of(tile), placement, body })
    }

    pub(super) fn new_monster(&self, kind: MonsterId, origin: u32) -> Monster {
        let hp = self.world.rules.monster(kind).hp;
        // Spreads their thinking over the ticks.
        let thinks_at = self.state.tick + (origin.wrapping_mul(0x9e37_79b9) >> 29);
        Monster { kind, origin, hp, max_hp: hp, thinks_at, ..Monster::default() }
    }

    fn add(&mut self, entity: Entity) {
        let is_item = matches!(entity.body, Body::Item(_));
        self.state.items_in_play = self.state.items_in_play.wrapping_add(is_item.into());
        self.state.entities.push(entity);
    }

    /// Adds an entity, unless the level is full.
    pub(super) fn spawn(&mut self, pos: Pos, placement: Option<u16>, body: Body) -> bool {
        let has_room = self.state.entities.len() < MAX_ENTITIES;
        if has_room {
            // On the grid that guests are told, so that a request names an item's very place.
            let snap = |units: i32| units & !(TILE / 16 - 1);
            let is_item = matches!(body, Body::Item(_));
            let pos = if is_item { Pos { x: snap(pos.x), y: snap(pos.y) } } else { pos };
            self.add(Entity { id: self.state.next_id, pos, placement, body });
            self.state.next_id += 1;
        }
        has_room
    }

    /// Removes an entity, and brings it back later if its placement says so.
    pub(super) fn despawn(&mut self, index: usize) {
        let entity = &mut self.state.entities[index];
        entity.body = Body::Gone;
        let Some(placement) = entity.placement else { return };
        if let Object::Monster { respawn_ms, .. } | Object::Item { respawn_ms, .. } =
            self.level.objects[usize::from(placement)].object
            && respawn_ms > 0
        {
            self.state.respawns.push((self.state.tick + ticks(respawn_ms), placement));
        }
    }

    pub(super) fn run_respawns(&mut self) {
        let mut respawns = std::mem::take(&mut self.state.respawns);
        respawns.retain(|&(due, placement)| {
            let entity = (due <= self.state.tick).then(|| self.as_placed(placement.into()));
            !entity.flatten().is_some_and(|it| self.spawn(it.pos, it.placement, it.body))
        });
        self.state.respawns = respawns;
    }
}
