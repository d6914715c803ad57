//! The zones of a game.

use super::{Zone, ZoneState};
use crate::content::{LevelId, World};
use crate::rules::{Campaign, Party, Seat};

#[derive(Clone, Debug, Default)]
pub struct Zones {
    /// A run has exactly one.
    active: Vec<Zone>,
    /// The latest tick on which a level was built. It only paces a caller's work.
    built_at: Option<u32>,
}

impl Zones {
    /// Builds the zones of valid states, and puts each player in the one that it is on.
    pub(in crate::rules) fn from_states(
        states: Vec<ZoneState>,
        campaign: &Campaign,
        party: &Party,
        world: &World,
    ) -> Option<Self> {
        let mut zones = Self::default();
        for state in states {
            let mut zone = Zone::from_state(state, campaign, world)?;
            let here = party.seated().filter(|(_, player)| player.character.level == zone.level());
            zone.occupants = here.map(|(seat, _)| seat).collect();
            zones.active.push(zone);
        }
        Some(zones)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Zone> {
        self.active.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Zone> {
        self.active.iter_mut()
    }

    pub fn get(&self, level: LevelId) -> Option<&Zone> {
        self.iter().find(|zone| zone.level() == level)
    }

    /// The zone that a player is in.
    pub fn of(&self, seat: Seat) -> Option<&Zone> {
        self.iter().find(|zone| zone.occupants.contains(seat))
    }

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
}
