//! A game to and from a save, which holds what a player would miss and none of the scratch.
//!
//! Kinds are saved by name and levels by content, so a save outlasts edits of its world.

mod diary;
mod load;
mod rewards;
mod store;

pub use rewards::{Relation, Standings, confirmed_in};

use crate::limits::MAX_BAG_SLOTS;
use crate::script::{Hand, Slot};

/// Every slot, with its number in a save.
fn slot_numbers() -> impl Iterator<Item = (u8, Slot)> {
    let hands = [Hand::Left, Hand::Right].map(Slot::Hand);
    (0..).zip(hands.into_iter().chain((0..MAX_BAG_SLOTS).map(Slot::Bag)))
}
