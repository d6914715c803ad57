//! The experience curve, shared by both behaviours.

use serde::{Deserialize, Serialize};

/// The highest level. It bounds the level-up loop and keeps every sum within an `i32`.
pub const MAX_LEVEL: u32 = 1_000_000;

/// What each level costs and gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Curve {
    /// The xp from level 1 to level 2.
    pub base_xp: u32,
    /// How much more each later level costs than the one before.
    pub xp_step: u32,
    /// The maximum hp that each level adds.
    pub hp_step: u32,
}

impl Curve {
    /// The party game's curve, and the dungeon's unless a world sets its own.
    pub const STANDARD: Self = Self { base_xp: 100, xp_step: 50, hp_step: 10 };

    /// The xp that takes a character from `level` to the next.
    pub fn xp_to_next(&self, level: u32) -> u32 {
        let extra = level.saturating_sub(1).saturating_mul(self.xp_step);
        self.base_xp.saturating_add(extra).max(1)
    }

    /// The level and xp after gaining `amount`.
    pub fn gain(&self, mut level: u32, xp: u32, amount: u32) -> (u32, u32) {
        let mut xp = xp.saturating_add(amount);
        while level < MAX_LEVEL && xp >= self.xp_to_next(level) {
            xp -= self.xp_to_next(level);
            level += 1;
        }
        (level, xp.min(self.xp_to_next(level) - 1))
    }
}
