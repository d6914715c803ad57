//! The dungeon as a pure game: a state and one tick's inputs give the next state and its events.
//!
//! Nothing here knows of a network. All arithmetic is on integers, so every target agrees.
#![allow(missing_docs, reason = "public only to the tests; a name that says it all has no comment")]

mod check;
mod checkpoint;
mod combat;
mod dice;
mod doors;
mod game;
mod generate;
mod geometry;
mod input;
mod inventory;
mod items;
mod level;
mod monsters;
mod movement;
mod path;
mod players;
mod possession;
mod refusal;
mod saving;
mod seats;
mod shots;
mod sight;
mod state;
mod terrain;
mod waves;

pub(crate) use crate::formats::at_most;
pub use combat::damage;
pub use game::Game;
pub use geometry::{Heading, Pos, Tile};
pub use input::{Arrival, Event, Input, Request, Shot, Target, Verdict};
pub use inventory::Inventory;
pub use items::REACH;
pub use movement::{step, stride};
pub use refusal::Refusal;
pub use seats::Admission;
pub use shots::Trigger;
pub use sight::Fov;
pub use state::*;
pub use terrain::{Ground, Terrain};

/// The length of a tick.
pub const TICK_MS: u32 = 50;

/// A duration in whole ticks, rounded up.
pub const fn ticks(duration_ms: u32) -> u32 {
    duration_ms.div_ceil(TICK_MS)
}
