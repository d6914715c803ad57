//! The handover's packets, and the numbers that they carry.
#![allow(missing_docs, reason = "the packets are public only to the tests")]

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Identity;
use crate::packed;
use crate::script::envelope::packet_check;

/// One peer's claim to lead. A higher term ends every lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Term {
    /// Above every count that the claimant had seen. Nobody leads under zero.
    pub count: u64,
    /// Random, so that two claimants never share a term.
    pub tie_break: u32,
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "term {}", self.count)
    }
}

/// How far a journal goes. The highest is the one to adopt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    /// The latest term that it has reached.
    pub term: Term,
    /// Its last tick.
    pub tick: u32,
}

/// Drawn at random each time that a peer joins, so that nothing passes to the next user of a netId.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Incarnation(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message<'a> {
    /// A claimant asks who holds a journal.
    Ask(Term),
    Status(Status),
    /// A claimant asks for the journal that a status offered, past what it holds itself.
    Fetch {
        term: Term,
        held: Option<Position>,
    },
    /// The first answer to a fetch.
    Manifest(Manifest),
    Checkpoint(#[serde(borrow)] CheckpointPart<'a>),
    Log(#[serde(borrow)] LogPart<'a>),
    Announcement(Announcement),
}

/// What a leader tells every guest, so that an heir that holds nothing can tell a forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Announcement {
    pub position: Position,
    pub campaign: u64,
    /// Follows from the game's secret.
    pub seal: u64,
}

/// A peer's answer, acknowledgement, refusal and heartbeat, all in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub incarnation: Incarnation,
    /// The sender's rules. A journal means nothing under others.
    pub rules: u32,
    pub seen: Term,
    pub journal: Option<Position>,
    /// Shows that the sender knows the secret of that journal's game.
    pub proof: u32,
    /// The term of the announcement that the sender has.
    pub announced: Term,
    /// Whether the sender's host names the recipient as owner.
    pub follows_you: bool,
}

/// What a holder is about to send to a claimant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The claimant's term.
    pub term: Term,
    pub identity: Identity,
    pub end: Position,
    /// False if the claimant's own journal only needs more ticks.
    pub has_checkpoint: bool,
}

/// A piece of a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckpointPart<'a> {
    /// The term that the transfer is made under.
    pub term: Term,
    pub position: Position,
    pub total: u32,
    pub offset: u32,
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    pub bytes: &'a [u8],
}

/// A piece of the entries that follow a position. It may start and end inside an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPart<'a> {
    /// The term that the transfer is made under.
    pub term: Term,
    pub after: Position,
    /// How much of the first entry came in earlier pieces.
    pub offset: u32,
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    pub bytes: &'a [u8],
}

impl<'a> Message<'a> {
    /// Each packet starts with this byte, and ends with a CRC-8 of the rest.
    pub const FIRST_BYTE: u8 = 8;
    /// The most that a piece of a journal takes besides its `bytes`.
    pub const OVERHEAD: usize = 52;

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(64);
        bytes.push(Self::FIRST_BYTE);
        packed::append(self, &mut bytes);
        bytes.push(packet_check(&bytes));
        bytes
    }

    /// The message in `packet`, if it is exactly one.
    #[inline(always)]
    pub fn decode(packet: &'a [u8]) -> Option<Self> {
        let (&check, checked) = packet.split_last()?;
        let body = checked.strip_prefix(&[Self::FIRST_BYTE])?;
        packed::from_bytes(body).ok().filter(|_| check == packet_check(checked))
    }
}
