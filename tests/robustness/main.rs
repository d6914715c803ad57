//! Bad input does no harm, and what is written is what is read.

#[path = "../../fuzz/harness/mod.rs"]
mod harness;
#[path = "../support/mod.rs"]
mod support;

mod clocks;
mod damaged_packets;
mod flooding_guest;
mod fuzz_targets;
mod hostile_owner;
mod lying_guest;
mod lying_source;
mod measures;
mod round_trips;
mod upload_cap;
