//! What the parts of a game call each other by.

use serde::{Deserialize, Serialize};

use super::LAST_TICK;
use crate::content::{LevelId, index_id};
use crate::limits::MAX_PARTY;

index_id! {
    /// A place in the party: an index into [`Party::players`](super::Party::players).
    Seat(u8)
}
index_id! {
    /// An index into the objects that a level places.
    PlacementId(u16)
}
index_id! {
    /// Names an entity within one zone, on the owner alone. Guests get ids of their own.
    ///
    /// When a level starts, each object's entity has the object's index. Later ones count on.
    EntityId(u32)
}

/// Tells one copy of a level from another: a level that starts afresh is a new instance. It keys
/// the level's dice, and so the layout of a generated one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Instance(pub u32);

impl Instance {
    /// No level has it. A character with this has not been anywhere yet.
    pub const NONE: Self = Self(0);

    /// A level's first instance in an open world. Each level counts in a range of its own, so that
    /// what it is like does not depend on where other players have been.
    pub(super) fn first_of(level: LevelId) -> Self {
        Self(1 << 30 | u32::from(level.0) << 22)
    }

    pub(super) fn next(self) -> Self {
        Self(self.0 % (LAST_TICK - 1) + 1)
    }
}

/// A player or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Who {
    Player(Seat),
    Entity(EntityId),
}

/// A set of seats, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seats(pub u64);

const _: () = assert!(MAX_PARTY <= u64::BITS as usize);

impl Seats {
    /// No bit for a seat past the last, which an input may name.
    fn bit(seat: Seat) -> u64 {
        1u64.checked_shl(seat.0.into()).unwrap_or(0)
    }

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= Self::bit(seat);
    }

    pub fn remove(&mut self, seat: Seat) {
        self.0 &= !Self::bit(seat);
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & Self::bit(seat) != 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats in order.
    pub fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let seat = (!self.is_empty()).then_some(Seat(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(seat)
        })
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::bit(seat)))
    }
}
