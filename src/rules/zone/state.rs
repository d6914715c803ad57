//! A zone as plain data, which may leave out whatever is still as the level placed it.

use serde::{Deserialize, Serialize};

use super::{Entity, Zone};
use crate::content::{LevelId, Rules, World};
use crate::limits::{MAX_EFFECTS, MAX_ENTITIES, MAX_OBJECTS, MAX_PARTY};
use crate::rules::{
    ActiveEffect, Campaign, EntityId, Instance, LAST_TICK, PlacementId, WaveState, at_most,
};

/// All that can change in one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneState {
    pub level: LevelId,
    pub instance: Instance,
    pub waves: WaveState,
    /// Whose turn it is among the level's spawns.
    pub next_spawn: u16,
    /// In order of id.
    #[serde(deserialize_with = "at_most::<MAX_ENTITIES, _, _>")]
    pub entities: Vec<Entity>,
    pub next_id: EntityId,
    #[serde(deserialize_with = "at_most::<MAX_OBJECTS, _, _>")]
    pub respawns: Vec<Respawn>,
    /// A bit for each of the level's objects that is as it was placed, and is left out of
    /// `entities`. Empty in a [`Zone`], which has them all.
    #[serde(deserialize_with = "at_most::<{ MAX_OBJECTS / 8 }, _, _>")]
    pub untouched: Vec<u8>,
    /// The tick on which its last player left, while it is dormant.
    pub empty_since: Option<u32>,
    /// The effects on its players and monsters, at most one of a kind on each.
    #[serde(deserialize_with = "at_most::<{ MAX_EFFECTS + 8 * MAX_PARTY }, _, _>")]
    pub effects: Vec<ActiveEffect>,
}

/// A placed monster or item that is to come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Respawn {
    pub due: u32,
    pub placement: PlacementId,
}

impl ZoneState {
    /// Whether its numbers and ids are safe to use with this world. Those that depend on the
    /// level's objects are checked when a zone is built from it.
    pub fn is_valid(&self, world: &World) -> bool {
        let Some(level) = world.levels.get(self.level.index()) else { return false };
        usize::from(self.waves.wave) <= level.waves.len()
            && self.instance != Instance::NONE
            && self.instance.0 < LAST_TICK
            && self.next_id.0 < LAST_TICK
            && self.entities.iter().all(|entity| entity.is_valid(world))
            && self.effects.iter().all(ActiveEffect::is_valid)
            && (self.empty_since.is_none() || self.is_fit_to_wake())
    }

    /// The invariants of a zone, for one that is not built until someone enters it.
    fn is_fit_to_wake(&self) -> bool {
        let mut monsters = self.entities.iter().filter_map(Entity::monster);
        self.entities.is_sorted_by(|first, second| first.id < second.id)
            && self.entities.last().is_none_or(|last| last.id < self.next_id)
            && monsters.all(|monster| monster.possessor.is_none())
    }
}

impl Zone {
    /// Its state, with the entities that are not there now.
    pub(in crate::rules) fn whole_state(&self) -> ZoneState {
        let mut state = self.state.clone();
        if !self.hidden.is_empty() {
            state.entities = self.all_entities();
        }
        state
    }

    /// Its state, less the objects that are still as the level placed them.
    pub(in crate::rules) fn packed(&self, rules: &Rules) -> ZoneState {
        let mut state = self.whole_state();
        let mut untouched = vec![0; self.placements.count().div_ceil(8)];
        state.entities.retain(|entity| {
            let index = entity.id.index();
            // A monster never is, since it keeps the tick on which it next thinks.
            let is_untouched = entity.monster().is_none()
                && self.placements.entity(index, rules, 0) == Some(*entity);
            if is_untouched {
                untouched[index / 8] |= 1 << (index % 8);
            }
            !is_untouched
        });
        ZoneState { untouched, ..state }
    }

    /// The zone of a valid state, with nobody in it. None if the state does not fit its level.
    pub(in crate::rules) fn from_state(
        state: ZoneState,
        campaign: &Campaign,
        world: &World,
    ) -> Option<Self> {
        let mut zone = Self::unpopulated(state, campaign, world);
        let objects = zone.placements.count();
        zone.state.empty_since = None;
        let untouched = std::mem::take(&mut zone.state.untouched);
        let mut changed = std::mem::take(&mut zone.state.entities).into_iter().peekable();
        let entities = &mut zone.state.entities;
        for index in 0..objects {
            if let Some(entity) = changed.next_if(|entity| entity.id.index() == index) {
                entities.push(entity);
            } else if untouched.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 1) {
                entities.extend(zone.placements.entity(index, &world.rules, campaign.tick));
            }
        }
        entities.extend(changed);
        zone.apply_doors();
        zone.fits_its_level().then_some(zone)
    }

    fn fits_its_level(&self) -> bool {
        let ZoneState { entities, next_id, .. } = &self.state;
        let objects = self.placements.count();
        entities.len() <= MAX_ENTITIES
            && next_id.index() >= objects
            && entities.iter().filter_map(|entity| entity.placement).all(|id| id.index() < objects)
    }
}
