//! A game as plain data, and that data as a checkpoint.
//!
//! A checkpoint is the whole live state. Equal games give equal bytes, so peers can compare them
//! by a hash.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Campaign, Entity, Game, Party, Zone, ZoneState, Zones, at_most, invariants};
use crate::content::World;

/// A game at the end of one tick, without the terrain and the caches that follow from its world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub campaign: Campaign,
    pub party: Party,
    #[serde(deserialize_with = "at_most::<1, _, _>")]
    pub zones: Vec<ZoneState>,
}

impl State {
    /// The state in a checkpoint of any world. Only the lengths of its lists have been checked.
    pub fn decode(checkpoint: &[u8]) -> Option<Self> {
        let (state, padding) = postcard::take_from_bytes(checkpoint).ok()?;
        padding.is_empty().then_some(state)
    }

    pub fn tick(&self) -> u32 {
        self.campaign.tick
    }

    /// The entities of every zone.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.zones.iter().flat_map(|zone| &zone.entities)
    }

    /// Whether its numbers and ids are safe to use with this world.
    pub fn is_valid(&self, world: &World) -> bool {
        self.campaign.is_valid()
            && self.party.is_valid(world)
            && self.zones.len() == 1
            && self.zones.iter().all(|zone| zone.is_valid(world))
    }
}

impl Game {
    /// The state, with every entity.
    pub fn state(&self) -> State {
        self.state_with(|zone| zone.state.clone())
    }

    /// The state, less the objects that are still as their levels placed them.
    pub fn packed_state(&self) -> State {
        self.state_with(|zone| zone.packed(&self.world.rules))
    }

    fn state_with(&self, state_of: impl Fn(&Zone) -> ZoneState) -> State {
        let zones = self.zones.iter().map(state_of).collect();
        State { campaign: self.campaign.clone(), party: self.party.clone(), zones }
    }

    /// The game in a state that may have come from anywhere, if it is a game of this world.
    pub fn from_state(world: Rc<World>, state: State) -> Option<Self> {
        if !state.is_valid(&world) {
            return None;
        }
        let State { campaign, party, zones } = state;
        let zones = Zones::from_states(zones, &campaign, &party, &world)?;
        invariants::check(&party, &zones).ok()?;
        Some(Self::of_parts(world, campaign, party, zones))
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.packed_state()).unwrap_or_default()
    }

    /// The game in a checkpoint of this world, or none if the bytes are not one.
    pub fn restore(world: Rc<World>, checkpoint: &[u8]) -> Option<Self> {
        Self::from_state(world, State::decode(checkpoint)?)
    }
}
