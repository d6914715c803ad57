//! The game outlives its owner: takeovers, rejoining, and the simulator that tries them at random.

#[path = "../support/mod.rs"]
mod support;

mod goodbye;
mod leaving;
