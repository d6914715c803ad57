//! One row of the party, and the rules that change it.

use crate::progression::{Curve, MAX_LEVEL};
use crate::script::NetId;

const CURVE: Curve = Curve::STANDARD;
const FIRST_HP: u32 = 100;
/// What a character has at the highest level.
const MAX_HP: u32 = FIRST_HP + (MAX_LEVEL - 1) * CURVE.hp_step;

/// A player with a place in the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub net_id: NetId,
    pub character: Character,
}

/// What a member has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub hp: u32,
    pub max_hp: u32,
    pub level: u32,
    pub xp: u32,
}

impl Character {
    pub const NEW: Self = Self { hp: FIRST_HP, max_hp: FIRST_HP, level: 1, xp: 0 };

    /// Whether the numbers make sense together. Whoever accepts a row may become the owner, and
    /// would then pass it on to everyone.
    pub fn is_valid(&self) -> bool {
        (1..=MAX_LEVEL).contains(&self.level)
            && (1..=MAX_HP).contains(&self.max_hp)
            && self.hp <= self.max_hp
            && self.xp < self.xp_to_next()
    }

    pub fn xp_to_next(&self) -> u32 {
        CURVE.xp_to_next(self.level)
    }

    /// All the xp gained since level 1.
    pub fn total_xp(&self) -> u64 {
        let levels = u64::from(self.level - 1);
        let steps = levels * levels.saturating_sub(1) / 2;
        levels * u64::from(CURVE.base_xp) + steps * u64::from(CURVE.xp_step) + u64::from(self.xp)
    }

    pub fn gain(&mut self, amount: u32) {
        let (level, xp) = CURVE.gain(self.level, self.xp, amount);
        if level > self.level {
            self.max_hp = MAX_HP.min(self.max_hp + (level - self.level) * CURVE.hp_step);
            self.rest();
        }
        self.level = level;
        self.xp = xp;
    }

    pub fn rest(&mut self) {
        self.hp = self.max_hp;
    }
}
