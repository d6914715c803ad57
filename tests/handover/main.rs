//! The game outlives its owner: takeovers, rejoining, and the simulator that tries them at random.

#[path = "../support/simulator/mod.rs"]
mod simulator;
#[path = "../support/mod.rs"]
mod support;

mod crashes;
mod den;
mod faulty_journals;
mod impostors;
mod large_campaigns;
mod large_levels;
mod late_journals;
mod leaving;
mod liars;
mod losses;
mod planted_bugs;
mod rejoining;
mod seeds;
mod slow_peers;
mod standard_load;
mod warps;
