//! Seeded properties: what is written is what is read, and a delta gives what it was made from.

mod bits;
mod checkpoints;
mod frames;
mod packets;
mod party;
mod tiles;

use rand::{RngExt, rngs::ChaCha8Rng};

/// A number of any width, so that small ones and both extremes all come up.
fn any_number(rng: &mut ChaCha8Rng) -> u32 {
    let bits = if rng.random_ratio(1, 4) { u32::MAX } else { rng.random() };
    bits.checked_shr(rng.random_range(0..=32)).unwrap_or(0)
}
