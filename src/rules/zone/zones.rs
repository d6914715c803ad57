//! The zones of a game: those that are being run, and what is kept of the rest.

use std::collections::VecDeque;

use super::dormant::Dormant;
use super::{Zone, ZoneState};
use crate::content::{ItemId, LevelId, Rules, World};
use crate::limits::{MAX_ENTITIES, MAX_LIVE_ENTITIES};
use crate::rules::{Campaign, Character, Instance, Seat, ticks};

/// No level is here twice.
#[derive(Clone, Debug, Default)]
pub struct Zones {
    /// A run has exactly one. An open world has one for each level that a player is on, or is
    /// about to arrive on.
    active: Vec<Zone>,
    /// While a game is being restored, those that follow `active` and have yet to be built.
    unbuilt: VecDeque<ZoneState>,
    dormant: Dormant,
    /// The latest tick on which a level was built. It only paces a caller's work.
    built_at: Option<u32>,
}

impl Zones {
    /// The zones of valid states, with none built yet.
    pub(in crate::rules) fn from_states(states: Vec<ZoneState>) -> Self {
        let (dormant, unbuilt): (Vec<_>, Vec<_>) =
            states.into_iter().partition(|state| state.empty_since.is_some());
        Self { dormant: Dormant::new(dormant), unbuilt: unbuilt.into(), ..Self::default() }
    }

    pub fn are_built(&self) -> bool {
        self.unbuilt.is_empty()
    }

    pub(in crate::rules) fn unbuilt(&self) -> impl Iterator<Item = &ZoneState> {
        self.unbuilt.iter()
    }

    pub(in crate::rules) fn take_unbuilt(&mut self) -> Option<ZoneState> {
        self.unbuilt.pop_front()
    }

    pub(in crate::rules) fn add_built(&mut self, zone: Zone) {
        self.active.push(zone);
    }

    /// The zones that are being run.
    pub fn iter(&self) -> impl Iterator<Item = &Zone> {
        self.active.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Zone> {
        self.active.iter_mut()
    }

    /// What is kept of the levels that nobody is on, from the one that has been empty longest.
    pub fn dormant(&self) -> &[ZoneState] {
        self.dormant.states()
    }

    pub fn get(&self, level: LevelId) -> Option<&Zone> {
        self.iter().find(|zone| zone.level() == level)
    }

    pub fn get_mut(&mut self, level: LevelId) -> Option<&mut Zone> {
        self.iter_mut().find(|zone| zone.level() == level)
    }

    /// The zone that a player is in, unless it is between two.
    pub fn of(&self, seat: Seat) -> Option<&Zone> {
        self.iter().find(|zone| zone.occupants.contains(seat))
    }

    #[inline(always)]
    pub fn of_mut(&mut self, seat: Seat) -> Option<&mut Zone> {
        self.iter_mut().find(|zone| zone.occupants.contains(seat))
    }

    /// The one zone of a run.
    pub fn only(&self) -> &Zone {
        debug_assert_eq!(self.active.len(), 1);
        &self.active[0]
    }

    pub fn only_mut(&mut self) -> &mut Zone {
        debug_assert_eq!(self.active.len(), 1);
        &mut self.active[0]
    }

    pub(in crate::rules) fn replace_all(&mut self, zone: Zone, tick: u32) {
        self.active = vec![zone];
        self.built_at = Some(tick);
    }

    pub(in crate::rules) fn built_at(&self) -> Option<u32> {
        self.built_at
    }

    /// Lets each zone grow by as much as all of them together may.
    pub(in crate::rules) fn share_capacity(&mut self) {
        let total: usize = self.iter().map(|zone| zone.entities().len() + zone.hidden.len()).sum();
        let room = MAX_LIVE_ENTITIES.saturating_sub(total);
        for zone in self.iter_mut() {
            zone.capacity = (MAX_ENTITIES - zone.hidden.len()).min(zone.entities().len() + room);
        }
    }

    /// Does something that may add thousands of entities to each zone, within what all may have.
    pub(in crate::rules) fn for_each_that_may_fill(&mut self, mut change: impl FnMut(&mut Zone)) {
        for index in 0..self.active.len() {
            let before = self.active[index].entities().len();
            change(&mut self.active[index]);
            if self.active[index].entities().len() > before {
                self.share_capacity();
            }
        }
    }

    pub(in crate::rules) fn put_empty_to_sleep(&mut self, rules: &Rules, tick: u32) {
        for zone in self.active.extract_if(.., |zone| zone.occupants.is_empty()) {
            self.dormant.push(zone.into_dormant(rules, tick), rules);
        }
    }

    /// Builds a level of an open world: as it was left, or afresh if it is new or due to reset.
    pub(in crate::rules) fn wake(
        &mut self,
        level: LevelId,
        campaign: &Campaign,
        world: &World,
    ) -> &mut Zone {
        debug_assert!(self.get(level).is_none());
        let kept = self.dormant.take(level);
        let next_instance =
            kept.as_ref().map_or(Instance::first_of(level), |it| it.instance.next());
        let is_due_to_reset = |state: &ZoneState| {
            let empty_ticks = campaign.tick.saturating_sub(state.empty_since.unwrap_or_default());
            world.level(level).reset_ms.is_some_and(|reset_ms| empty_ticks >= ticks(reset_ms))
        };
        let zone = kept
            .filter(|state| !is_due_to_reset(state))
            .and_then(|state| Zone::from_state(state, campaign, world))
            .unwrap_or_else(|| Zone::new(level, next_instance, campaign, world));
        self.built_at = Some(campaign.tick);
        let index = self.active.len();
        self.active.push(zone);
        &mut self.active[index]
    }

    /// Puts the items of a character that has ended where it stood. If that place is gone, they go
    /// to a spawn where someone can find them.
    pub(in crate::rules) fn leave_behind(
        &mut self,
        items: &[(ItemId, u32)],
        owner: &Character,
        rules: &Rules,
    ) {
        if let Some(zone) = self.get_mut(owner.level).filter(|it| it.instance() == owner.instance) {
            zone.spill(owner.pos, items, rules);
        } else if let Some(state) = self.dormant.get_mut(owner.level)
            && state.instance == owner.instance
        {
            state.heap(owner.pos, items);
            self.dormant.keep_within_bound(rules);
        } else if let Some(zone) = self.active.first_mut() {
            zone.spill(zone.spawn_point(0), items, rules);
        }
    }
}
