//! What a handover tells the game around it.

#[cfg(doc)]
use super::Handover;
use super::{Fault, Position, Term};

/// Something that the game around a [`Handover`] should act on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This peer is named, and nobody present holds a journal. Answer with
    /// [`Handover::lead_from`], now or later: until then the claim stands, and takes a journal
    /// that turns up. It is repeated on each tick.
    NoJournal,
    /// This peer leads from now on, and may call [`Handover::advance`].
    Leading {
        /// The term that it leads under.
        term: Term,
        /// Where its game came from.
        origin: Origin,
    },
    /// Every tick up to this one survives the loss of the leader.
    Confirmed(u32),
    /// This peer no longer leads. It keeps its game, as a journal for the next leader.
    Deposed,
    /// A journal could not be run.
    Fault(Fault),
}

/// Where a leader's game came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The best journal that could be reached, which ended here.
    Journal(Position),
    /// A replica that had diverged from its leader, since nothing better could be reached.
    Salvage,
    /// [`Handover::lead_from`].
    Given,
}
