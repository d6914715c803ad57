//! Randomness that one thing cannot use up for another.
//!
//! Each throw is keyed by the campaign's secret, the level's instance, the thrower's origin and the
//! tick. With one shared generator, a fight behind a wall would change what a guest sees in front
//! of it.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{Instance, Tile};
use crate::content::{Coins, ItemId, Loot};

/// What a throw decides.
#[derive(Clone, Copy)]
pub(super) enum Throw {
    /// 0 is the key of a generated level.
    Wander = 1,
    Loot,
    Wave,
}

pub(super) struct Dice(ChaCha8Rng);

/// The origin of whatever a level places on a tile.
pub(super) fn origin_at((x, y): Tile) -> u32 {
    (y as u32) << 12 | x as u32
}

/// Mixes an origin's bits, so that the top ones differ between neighbours. It is Fibonacci hashing.
pub(super) fn scramble(origin: u32) -> u32 {
    origin.wrapping_mul(0x9e37_79b9)
}

impl Dice {
    pub fn new(secret: [u8; 16], instance: Instance, throw: Throw, origin: u32, tick: u32) -> Self {
        let mut key = [0; 32];
        key[..16].copy_from_slice(&secret);
        for (bytes, word) in key[16..].chunks_mut(4).zip([instance.0, throw as u32, origin, tick]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from `low` to `high`, both included.
    ///
    /// Peers replay each other's ticks, so this depends on ChaCha's output alone, and not on how a
    /// release of `rand` samples a range.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let span = (high - low).max(0) as u64 + 1;
        low + ((u64::from(self.0.random::<u32>()) * span) >> 32) as i32
    }

    pub fn chance(&mut self, percent: u8) -> bool {
        self.between(0, 99) < percent.into()
    }

    /// An index into a list of `length`, which is not empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as i32 - 1) as usize
    }

    /// The items that a table gives, each with its count.
    pub fn draw(&mut self, table: &Loot) -> Vec<(ItemId, u32)> {
        let mut items: Vec<_> =
            (0..table.rolls).filter_map(|_| Some((self.roll(table)?, 1))).collect();
        if let Some(Coins { kind, least, most }) = table.coins {
            items.push((kind, self.between(least.into(), most.into()) as u32));
        }
        items
    }

    fn roll(&mut self, table: &Loot) -> Option<ItemId> {
        let total: i32 = table.entries.iter().map(|&(_, weight)| i32::from(weight)).sum();
        let mut left = self.between(1, total);
        for &(item, weight) in &table.entries {
            left -= i32::from(weight);
            if left <= 0 {
                return item;
            }
        }
        None
    }
}
