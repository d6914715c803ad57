//! A co-op RPG for up to 64 players with no game server.
//!
//! A [`script::Behaviour`] takes one event and the time, and answers with effects. It does no
//! I/O and reads no clock, so the same code runs in a WebAssembly sandbox and natively, and any
//! run can be replayed.
//!
//! Each module below uses only those above it.

pub mod limits;

mod sorting;

mod packed;

pub mod script;

mod progression;

pub mod handover;

#[doc(hidden)]
pub mod content;

#[doc(hidden)]
pub mod formats;

pub mod party;

#[doc(hidden)]
pub mod story;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod net;

mod bot;

pub mod dungeon;

#[cfg(feature = "authoring")]
pub mod authoring;

pub mod abi;
