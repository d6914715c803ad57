//! What a guest and an owner say to each other about saves and histories.

use serde::{Deserialize, Serialize};

use crate::rules::{BranchId, Lineage, Point, Span};

/// The part of a welcome that tells a guest which history it has come into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub branch: BranchId,
    /// The latest branch that gave a reward, from its first to its last.
    pub rewards: Option<Span>,
    /// The latest of the rewards that are confirmed, while there are later ones that are not.
    pub confirmed_reward: Option<Point>,
    /// It lacks the reward that the guest's hello named.
    pub lacks_seen: bool,
    /// The campaign that the room was opened for, while it plays another in its place.
    pub awaited_campaign: Option<u64>,
}

impl History {
    /// `seen` is what the guest's hello named.
    pub fn of(
        lineage: &Lineage,
        confirmed_tick: Option<u32>,
        seen: Option<Point>,
        awaited_campaign: Option<u64>,
    ) -> Self {
        let rewards = lineage.rewards();
        // An owner's first confirmation covers all that it inherited.
        let confirmed = match confirmed_tick {
            Some(tick) => lineage.rewards_at(tick),
            None => lineage.rewards_until(0),
        };
        Self {
            branch: lineage.branch(),
            rewards,
            confirmed_reward: confirmed.filter(|_| confirmed != rewards).map(Span::end),
            lacks_seen: seen.is_some_and(|point| !lineage.passes_through(point)),
            awaited_campaign,
        }
    }
}

/// A guest's word on a save that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Names the save among the guest's own.
    pub key: u64,
    pub campaign: u64,
    pub rewards: Option<Span>,
    /// The guest has played this campaign in this room.
    pub was_played_here: bool,
}

/// One step in bringing a guest's save to the owner. All are sent reliably.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SaveMessage<'a> {
    Offer(Offer),
    /// The owner wants the save of this key. `serial` marks the parts that answer this request.
    Fetch {
        key: u64,
        serial: u8,
    },
    Part {
        serial: u8,
        total: u32,
        #[serde(serialize_with = "crate::packed::in_one_copy")]
        bytes: &'a [u8],
    },
    /// The room plays on, without the rewards of the save of this key.
    Forked(u64),
}

impl SaveMessage<'_> {
    /// The most that a part's own framing takes.
    pub const PART_OVERHEAD: usize = 12;
}
