//! A game as plain data, and that data as a checkpoint.
//!
//! A checkpoint is the whole live state. Equal games give equal bytes, so peers can compare them
//! by a hash.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::dice::scramble;
use super::zone::Selection;
use super::{Campaign, Entity, Game, Party, Zone, ZoneState};
use crate::content::{Mode, World};
use crate::limits::{MAX_LEVELS, MAX_LIVE_ENTITIES, MAX_LIVE_OBJECTS, MAX_PARTY, MAX_SAVED_THINGS};
use crate::packed;
use crate::script::envelope::checksum;

/// The live entities, those of levels that are built when the live ones are at their limit, and
/// those of dormant levels.
const MAX_STATE_ENTITIES: usize = MAX_LIVE_ENTITIES + MAX_LIVE_OBJECTS + 2 * MAX_SAVED_THINGS;

/// As many as a callback has fuel to hash beside a tick.
const MAX_HASHED_ENTITIES: usize = 1024;

/// A game at the end of one tick, without the terrain and the caches that follow from its world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub campaign: Campaign,
    pub party: Party,
    /// The dormant ones first, from the one that has been empty longest.
    #[serde(deserialize_with = "read_zones")]
    pub zones: Vec<ZoneState>,
}

impl State {
    /// The state in a checkpoint of any world. Only the lengths of its lists have been checked.
    pub fn decode(checkpoint: &[u8]) -> Option<Self> {
        let state: Self = packed::from_bytes(checkpoint).ok()?;
        let entities: usize = state.zones.iter().map(|zone| zone.entities.len()).sum();
        (entities <= MAX_STATE_ENTITIES).then_some(state)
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
            && self.has_possible_zones(world.mode)
            && self.zones.iter().all(|zone| zone.is_valid(world))
    }

    fn has_possible_zones(&self, mode: Mode) -> bool {
        let mut is_listed = [false; MAX_LEVELS];
        let is_first =
            |zone: &ZoneState| !std::mem::replace(&mut is_listed[zone.level.index()], true);
        let active = self.zones.iter().filter(|zone| zone.empty_since.is_none()).count();
        match mode {
            Mode::Run => self.zones.len() == 1 && active == 1,
            Mode::Open => active <= MAX_PARTY && self.zones.iter().all(is_first),
        }
    }
}

/// Reads zones that may be hostile. Each has a bound, but all of them at theirs would not fit in
/// memory, so reading stops once their sum is past its own.
fn read_zones<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<ZoneState>, D::Error> {
    struct ZoneList;

    impl<'de> Visitor<'de> for ZoneList {
        type Value = Vec<ZoneState>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list of zones")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut zones = Vec::new();
            let mut entities = 0;
            while zones.len() < MAX_LEVELS && entities <= MAX_STATE_ENTITIES {
                let Some(zone) = items.next_element::<ZoneState>()? else { break };
                entities += zone.entities.len();
                zones.push(zone);
            }
            packed::refuse(items).map(|()| zones)
        }
    }

    reader.deserialize_seq(ZoneList)
}

impl Game {
    /// The state, with every entity of the zones that are being run.
    pub fn state(&self) -> State {
        self.state_of(self.select(&Zone::whole))
    }

    /// The state, less the objects that are still as their levels placed them.
    pub fn packed_state(&self) -> State {
        self.state_of(self.packed_zones())
    }

    pub(super) fn packed_zones(&self) -> Vec<Selection<'_>> {
        self.select(&|zone| zone.packed(&self.world.rules))
    }

    fn select<'a>(&'a self, of_built: &dyn Fn(&'a Zone) -> Selection<'a>) -> Vec<Selection<'a>> {
        let mut zones = Vec::new();
        for state in self.zones.dormant() {
            zones.push(Selection::of(state));
        }
        for zone in self.zones.iter() {
            zones.push(of_built(zone));
        }
        for state in self.zones.unbuilt() {
            zones.push(Selection::of(state));
        }
        zones
    }

    pub(super) fn state_of(&self, selections: Vec<Selection>) -> State {
        let mut zones = Vec::with_capacity(selections.len());
        for selection in selections {
            zones.push(selection.into_state());
        }
        State { campaign: self.campaign.clone(), party: self.party.clone(), zones }
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        packed::to_vec(&self.packed_state())
    }

    /// A checkpoint that leaves out absent characters, as far as that brings it down to this size.
    pub fn checkpoint_within(&self, wanted_bytes: usize) -> Vec<u8> {
        let mut state = self.packed_state();
        let whole = packed::to_vec(&state);
        if whole.len() <= wanted_bytes {
            return whole;
        }
        state.party.leave_out_absent(whole.len() - wanted_bytes);
        packed::to_vec(&state)
    }

    /// A checksum of what a tick can read. It is the same for every copy of one game.
    ///
    /// Of thousands of entities it covers a share, which the tick picks. A replica that has gone
    /// astray stays so, and is found out a few hashes later.
    pub fn hash(&self) -> u32 {
        let mut zones = self.packed_zones();
        let count: usize = zones.iter().map(|zone| zone.entities.len()).sum();
        let shares = count.div_ceil(MAX_HASHED_ENTITIES).max(1);
        let share = (scramble(self.tick()) >> 8) as usize % shares;
        for zone in &mut zones {
            let each = zone.entities.len().div_ceil(shares);
            zone.entities.truncate((share + 1) * each);
            zone.entities = zone.entities[zone.entities.len().min(share * each)..].to_vec();
        }
        let mut state = self.state_of(zones);
        state.party.keep_only_what_ticks_read();
        checksum(&packed::to_vec(&state))
    }
}
