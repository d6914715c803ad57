//! Why the owner said no.

use serde::{Deserialize, Serialize};

/// Whether a request was carried out.
pub(super) type Outcome = Result<(), Refusal>;

/// The reason that a request was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    NotPlaced,
    Down,
    MatchOver,
    MatchRunning,
    OtherLevel,
    TooFar,
    OutOfSight,
    Gone,
    WrongTarget,
    HandFull,
    BagFull,
    NothingThere,
    NoRoom,
    NotUsable,
    Unhurt,
    Locked,
    AlreadyOpen,
    AlreadyClosed,
    Obstructed,
    NotFallen,
    InCombat,
    FarOrigin,
    TooSoon,
    FromTheFuture,
    Unarmed,
    NotPossessable,
    TooStrong,
    Taken,
    TooManyPossessed,
    NotYours,
    Busy,
    NotReported,
    LeftLevel,
    NotNew,
    NoSuchFriend,
}

impl Refusal {
    /// The reason's code and its sentence.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::NotPlaced => ("notPlaced", "You are not in the world yet."),
            Self::Down => ("down", "You have fallen."),
            Self::MatchOver => ("matchOver", "The match is over."),
            Self::MatchRunning => ("matchRunning", "The match is still on."),
            Self::OtherLevel => ("otherLevel", "The party has moved on."),
            Self::LeftLevel => ("otherLevel", "You have left that place."),
            Self::NotNew => ("notNew", "Only a new character can do that, just after it joins."),
            Self::NoSuchFriend => ("noSuchFriend", "No other player in the party has that netId."),
            Self::TooFar => ("tooFar", "That is too far away."),
            Self::OutOfSight => ("outOfSight", "You cannot see that."),
            Self::Gone => ("gone", "It is no longer there."),
            Self::WrongTarget => ("wrongTarget", "You cannot do that with it."),
            Self::HandFull => ("handFull", "That hand is full."),
            Self::BagFull => ("bagFull", "Your bag is full."),
            Self::NothingThere => ("nothingThere", "You have nothing there."),
            Self::NoRoom => ("noRoom", "There is no room for it."),
            Self::NotUsable => ("notUsable", "That works by being carried."),
            Self::Unhurt => ("unhurt", "You are unhurt."),
            Self::Locked => ("locked", "It is locked, and you lack its key."),
            Self::AlreadyOpen => ("alreadyOpen", "It is already open."),
            Self::AlreadyClosed => ("alreadyClosed", "It is already closed."),
            Self::Obstructed => ("obstructed", "Something is in the doorway."),
            Self::NotFallen => ("notFallen", "They have not fallen."),
            Self::InCombat => ("inCombat", "You cannot rest in a fight."),
            Self::FarOrigin => ("farOrigin", "That shot came from too far away."),
            Self::TooSoon => ("tooSoon", "You cannot attack again yet."),
            Self::FromTheFuture => ("fromTheFuture", "That shot is ahead of the owner's clock."),
            Self::Unarmed => ("unarmed", "It has no attack."),
            Self::NotPossessable => ("notPossessable", "That cannot be possessed."),
            Self::TooStrong => ("tooStrong", "Weaken it first."),
            Self::Taken => ("taken", "Someone else possesses it."),
            Self::TooManyPossessed => ("tooManyPossessed", "You cannot possess any more."),
            Self::NotYours => ("notYours", "You do not possess that."),
            Self::Busy => ("busy", "Too many requests are waiting for the owner."),
            Self::NotReported => ("notReported", "This room does not take reported positions."),
        }
    }
}
