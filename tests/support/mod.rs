//! A seeded room of real dungeon peers on a virtual clock, and worlds to play in it.
//!
//! A test crate includes it with `#[path = "../support/mod.rs"] mod support;`.
#![allow(dead_code, unused_imports, reason = "each test crate uses a part of it")]

mod campaigns;
mod network;
mod peer;
mod platform;
mod room;
pub mod stories;
mod trace;
mod views;
mod worlds;

pub use campaigns::{LARGE_CAMPAIGN, absent_number, absent_user, save_with_absent_characters};
pub use network::{Conditions, Datagram, Fate, busiest_second_bytes};
pub use peer::{Event, Notice, Peer, PeerIndex, Saved};
pub use platform::user;
pub use room::{Call, Room};
pub use worlds::{ascii_level, compile, hero_rules, hero_world, map_world, open_world, world_of};
