//! The dungeon as a pure game: a state and one tick's inputs give the next state and its events.
//!
//! Nothing here knows of a network. All arithmetic is on integers, so every target agrees.
//!
//! A [`Game`] is a [`Campaign`], a [`Party`] and its [`Zones`]. Each of those looks after its own
//! data. A rule that joins two of them, such as combat, is a function that takes the ones it uses.
#![allow(missing_docs, reason = "public only to the tests; a name that says it all has no comment")]

mod abilities;
mod access;
mod campaign;
mod classes;
mod combat;
mod dice;
mod doors;
mod effects;
mod game;
mod generate;
mod geometry;
mod ids;
mod input;
mod invariants;
mod inventory;
mod items;
mod lineage;
mod locator;
mod monsters;
mod movement;
mod open;
mod party;
mod path;
mod players;
mod possession;
mod refusal;
mod requests;
mod restoring;
mod run;
mod saving;
mod seating;
mod shots;
mod sight;
mod spare_keys;
mod state;
mod story;
mod terrain;
mod waves;
mod zone;

pub use crate::handover::Incarnation;
pub(crate) use crate::packed::at_most;
pub use abilities::{Dash, Hero};
pub use access::{Access, AccessChange, Ban, Kicked};
pub use campaign::Campaign;
pub use combat::damage;
pub use effects::{ActiveEffect, Status};
pub use game::Game;
use game::Tick;
pub use geometry::{Heading, Pos, Tile};
pub use ids::{EntityId, Instance, PlacementId, Seat, Seats, Who};
pub use input::{Arrival, Event, Input, Request, Shot, Target, Verdict};
pub use inventory::{Inventory, Stack};
pub use lineage::{BranchId, Lineage, MAX_BRANCHES, Point, Span};
pub use locator::Locator;
pub use movement::{Gait, slowed, step, stride};
pub use open::{Journey, Landing, Travel};
pub use party::{Absent, Admission, Character, Missing, Page, Party, Player, Retired, Sheet};
use refusal::Outcome;
pub use refusal::Refusal;
pub use saving::{Relation, Standings, confirmed_in};
pub use shots::{Cooldown, REWIND_TICKS};
pub use sight::Fov;
pub use state::State;
pub use story::{
    Diary, Inbox, Message, Quest, STROLL_SPEED, Shown, Stroll, Talk, Topic, find_mark, orders,
};
pub use terrain::{Ground, Terrain};
pub use waves::{Phase, WaveState};
pub use zone::{
    Body, Entity, Kind, Lock, Monster, Projectile, REACH, Respawn, Side, Zone, ZoneState, Zones,
};

/// The length of a tick.
pub const TICK_MS: u32 = 50;

/// Three years of play. Counters below it cannot overflow in the next three.
pub const LAST_TICK: u32 = 1 << 31;

/// A duration in whole ticks, rounded up.
pub const fn ticks(duration_ms: u32) -> u32 {
    duration_ms.div_ceil(TICK_MS)
}
