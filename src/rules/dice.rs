//! Randomness that one thing cannot use up for another.
//!
//! Each throw is keyed by the campaign's secret, the level's instance, the thrower's origin and the
//! tick. With one shared generator, a fight behind a wall would change what a guest sees in front
//! of it.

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

/// The stream of ChaCha8. `rand` works out four blocks at once, at six times the cost of this one
/// block, and a throw seldom needs more than three words.
pub(super) struct Dice {
    key: [u32; 8],
    drawn: usize,
    block: [u32; 16],
}

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

#[inline(always)]
fn quarter_round(words: &mut [u32; 16], a: usize, b: usize, c: usize, d: usize) {
    words[a] = words[a].wrapping_add(words[b]);
    words[d] = (words[d] ^ words[a]).rotate_left(16);
    words[c] = words[c].wrapping_add(words[d]);
    words[b] = (words[b] ^ words[c]).rotate_left(12);
    words[a] = words[a].wrapping_add(words[b]);
    words[d] = (words[d] ^ words[a]).rotate_left(8);
    words[c] = words[c].wrapping_add(words[d]);
    words[b] = (words[b] ^ words[c]).rotate_left(7);
}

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
        let secret = u128::from_le_bytes(secret);
        let [a, b, c, d] = [secret, secret >> 32, secret >> 64, secret >> 96];
        let key = [a as u32, b as u32, c as u32, d as u32, instance.0, throw as u32, origin, tick];
        Self { key, drawn: 0, block: [0; 16] }
    }

    fn next_word(&mut self) -> u32 {
        let index = self.drawn % self.block.len();
        if index == 0 {
            self.next_block();
        }
        self.drawn += 1;
        self.block[index]
    }

    fn next_block(&mut self) {
        let ([c0, c1, c2, c3], [k0, k1, k2, k3, k4, k5, k6, k7]) = (CONSTANTS, self.key);
        let number = (self.drawn / self.block.len()) as u32;
        self.block = [c0, c1, c2, c3, k0, k1, k2, k3, k4, k5, k6, k7, number, 0, 0, 0];
        let mut words = self.block;
        for _ in 0..4 {
            quarter_round(&mut words, 0, 4, 8, 12);
            quarter_round(&mut words, 1, 5, 9, 13);
            quarter_round(&mut words, 2, 6, 10, 14);
            quarter_round(&mut words, 3, 7, 11, 15);
            quarter_round(&mut words, 0, 5, 10, 15);
            quarter_round(&mut words, 1, 6, 11, 12);
            quarter_round(&mut words, 2, 7, 8, 13);
            quarter_round(&mut words, 3, 4, 9, 14);
        }
        for (word, mixed) in self.block.iter_mut().zip(&words) {
            *word = word.wrapping_add(*mixed);
        }
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let span = (high - low).max(0) as u64 + 1;
        low + ((u64::from(self.next_word()) * span) >> 32) as i32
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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

    use super::*;

    #[test]
    fn its_words_are_those_of_chacha8_over_several_blocks() {
        let key = *b"a secret of 16 b\x05\0\0\0\x02\0\0\0\x07\0\0\0\x09\0\0\x01";
        let mut theirs = ChaCha8Rng::from_seed(key);
        let mut ours = Dice::new(*b"a secret of 16 b", Instance(5), Throw::Loot, 7, 0x0100_0009);
        for _ in 0..100 {
            assert_eq!(ours.next_word(), theirs.random::<u32>());
        }
    }
}
