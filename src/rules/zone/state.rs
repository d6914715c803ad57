//! A zone as plain data, which may leave out whatever is still as the level placed it.

use serde::{Deserialize, Serialize};

use super::{Entity, Zone, record};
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
    #[serde(serialize_with = "record::write_all")]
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

/// A zone's state by reference, so that what is left out of it is never copied.
pub(in crate::rules) struct Selection<'a> {
    /// For all but the next two.
    state: &'a ZoneState,
    pub entities: Vec<&'a Entity>,
    pub untouched: Vec<u8>,
}

impl<'a> Selection<'a> {
    /// The whole of a state that is not built.
    pub fn of(state: &'a ZoneState) -> Self {
        let entities = state.entities.iter().collect();
        Self { state, entities, untouched: state.untouched.clone() }
    }

    /// Leaves out each entity for which `untouched_as` names one of the level's objects.
    #[inline(always)]
    pub(super) fn leave_out(&mut self, untouched_as: impl Fn(&Entity) -> Option<usize>) {
        let (entities, untouched) = (&mut self.entities[..], &mut self.untouched[..]);
        let mut kept = 0;
        for at in 0..entities.len() {
            if let Some(index) = untouched_as(entities[at])
                && let Some(byte) = untouched.get_mut(index / 8)
            {
                *byte |= 1 << (index % 8);
            } else {
                entities[kept] = entities[at];
                kept += 1;
            }
        }
        self.entities.truncate(kept);
    }

    pub fn into_state(self) -> ZoneState {
        let Self { state, entities, untouched } = self;
        ZoneState {
            entities: entities.iter().map(|&&entity| entity).collect(),
            untouched,
            respawns: state.respawns.clone(),
            effects: state.effects.clone(),
            ..*state
        }
    }
}

impl Zone {
    /// Its state, with the entities that are not there now.
    pub(in crate::rules) fn whole(&self) -> Selection<'_> {
        let mut later = self.entities();
        let mut entities = Vec::with_capacity(later.len() + self.hidden.len());
        for hidden in &self.hidden {
            let earlier;
            (earlier, later) = later.split_at(later.partition_point(|it| it.id <= hidden.id));
            entities.extend(earlier);
            entities.push(hidden);
        }
        entities.extend(later);
        Selection { state: &self.state, entities, untouched: Vec::new() }
    }

    /// Its state, less the objects that are still as the level placed them.
    pub(in crate::rules) fn packed(&self, rules: &Rules) -> Selection<'_> {
        let mut selection = self.whole();
        selection.untouched = vec![0; self.placements.count().div_ceil(8)];
        selection.leave_out(|entity| {
            // A monster never is, since it keeps the tick on which it next thinks.
            let is_untouched = entity.monster().is_none()
                && self.placements.entity(entity.id.index(), rules, 0).as_ref() == Some(entity);
            is_untouched.then_some(entity.id.index())
        });
        selection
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
        if untouched.iter().any(|&byte| byte != 0) {
            let changed = std::mem::take(&mut zone.state.entities);
            let placed = untouched.iter().map(|byte| byte.count_ones() as usize).sum::<usize>();
            let (entities, mut later) = (&mut zone.state.entities, &changed[..]);
            entities.reserve(changed.len() + placed);
            for index in 0..objects.min(8 * untouched.len()) {
                if untouched[index / 8] >> (index % 8) & 1 == 0 {
                    continue;
                }
                while let [earlier, rest @ ..] = later
                    && earlier.id.index() < index
                {
                    entities.push(*earlier);
                    later = rest;
                }
                if later.first().is_none_or(|next| next.id.index() != index) {
                    zone.placements.place(index, &world.rules, campaign.tick, entities);
                }
            }
            entities.extend_from_slice(later);
        }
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
