//! What a peer takes from one connection to the next, and its wait for the others to come back.

use serde::{Deserialize, Serialize};

use super::saves::RoomCampaigns;
use crate::handover::Peer;
use crate::limits::MAX_ROSTER;
use crate::packed;
use crate::rules::{Point, at_most};
use crate::script::envelope::checksum;
use crate::script::{BotStyle, Error, Player, mutes::Mutes};

/// Covers the first four tries of a relay room's transport.
const WAIT_MS: u64 = 5000;

/// The start of what [`Behaviour::suspend`](crate::script::Behaviour::suspend) returns. The journal
/// follows, if there is one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Suspended {
    /// A journal means nothing under other rules, as after an edit of the world.
    pub rules: u32,
    pub seen: Option<Point>,
    pub campaigns: RoomCampaigns,
    #[serde(deserialize_with = "at_most::<MAX_ROSTER, _, _>")]
    pub players: Vec<u32>,
    pub autopilot: Option<BotStyle>,
    pub mutes: Mutes,
}

impl Suspended {
    pub fn encode(&self, journal: Option<Vec<u8>>) -> Vec<u8> {
        let mut bytes = packed::to_vec(self);
        bytes.extend(journal.unwrap_or_default());
        bytes
    }

    /// Also returns the journal, which is empty if there is none.
    pub fn decode(bytes: Option<&[u8]>) -> Result<(Self, &[u8]), Error> {
        let Some(bytes) = bytes else { return Ok((Self::default(), &[])) };
        packed::take_from_bytes(bytes)
            .map_err(|_| Error("the suspended state is not one that this module returned".into()))
    }
}

/// Tells a player from the others under any netId.
pub(super) fn person(player: &Player) -> u32 {
    checksum(player.user_id.as_ref().unwrap_or(&player.name).as_bytes())
}

/// When a whole room drops, the first one back is named owner, and may hold no journal or an old
/// one. So it does not claim the game until those who were there are back, or have had time to be.
#[derive(Debug, Default)]
pub(super) struct Regrouping {
    missing: Vec<u32>,
    /// The host has named this peer, and the handover has not been told.
    pub is_named: bool,
}

impl Regrouping {
    pub fn new(players: Vec<u32>) -> Self {
        Self { missing: players, is_named: false }
    }

    /// Those whom it still waits for.
    pub fn missing(&self) -> &[u32] {
        if self.is_named { &self.missing } else { &[] }
    }

    pub fn is_waiting(&mut self, peer: &Peer) -> bool {
        if peer.clock.awake_ms >= WAIT_MS {
            self.missing.clear();
        }
        self.missing.retain(|&missing| peer.players().iter().all(|it| person(it) != missing));
        !self.missing.is_empty()
    }

    /// Someone else leads, so whatever the missing hold has had its chance.
    pub fn end(&mut self) {
        self.missing.clear();
    }
}
