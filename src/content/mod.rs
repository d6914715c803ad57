//! A world as plain data: its rules and its levels.
//!
//! `formats::world` numbers their fields for storing, and does not compile without a new one.

mod built_in;
mod check;
mod heroes;
mod ids;
mod level;
mod open;
mod rules;
mod shop;
pub mod story;

pub use crate::progression::Curve;
pub use check::ranges;
pub use heroes::*;
pub(crate) use ids::index_id;
pub use ids::{AbilityId, AttackId, ClassId, ItemId, LevelId, LootId, MonsterId};
pub use level::*;
pub use open::{Destination, Load, Mode};
pub use rules::*;
pub use shop::Shop;

use serde::{Deserialize, Serialize};

/// Lengths are counted in this many units to a tile, and speeds in units a second.
pub const TILE: i32 = 1024;

/// Everything that a creator decides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct World {
    /// What ties a save to this world through later edits. Empty for a world that has none.
    pub name: String,
    /// Whether the party goes through the levels together.
    pub mode: Mode,
    /// The numbers that the game runs on.
    pub rules: Rules,
    /// The levels, in the order of play.
    pub levels: Vec<Level>,
    /// In an open world, the spawns of the first level at which new and fallen characters start, in
    /// turn. Each is a count among that level's spawns. With none listed, all of them are used.
    pub start_spawns: Vec<u16>,
    /// Its scripts, compiled. Empty for a world that has none.
    pub story: story::Story,
    /// The shops that its scripts can open.
    pub shops: Vec<Shop>,
    /// The commands that its scripts pass to a player's host.
    pub host_commands: Vec<String>,
}

impl World {
    /// A run through these levels.
    pub fn new(name: &str, rules: Rules, levels: Vec<Level>) -> Self {
        Self {
            name: name.into(),
            mode: Mode::Run,
            rules,
            levels,
            start_spawns: Vec::new(),
            story: story::Story::default(),
            shops: Vec::new(),
            host_commands: Vec::new(),
        }
    }

    /// The level with an id that has been checked.
    pub fn level(&self, id: LevelId) -> &Level {
        &self.levels[id.index()]
    }

    /// The next level in the order of play, unless this is the last.
    pub fn level_after(&self, id: LevelId) -> Option<LevelId> {
        (id.index() + 1 < self.levels.len()).then(|| LevelId::at(id.index() + 1))
    }
}

impl World {
    const MAP_MARK: &str = " (map)";

    /// The name of the world that a bare map stands for, so that each map has campaigns of its own.
    pub fn name_for_map(file_stem: &str) -> String {
        let mut stem = String::from(file_stem);
        while stem.len() + Self::MAP_MARK.len() > crate::limits::MAX_NAME_BYTES {
            stem.pop();
        }
        stem + Self::MAP_MARK
    }

    /// Whether the world called `now` may be the one that was called `then`. Release 0.1 gave a bare
    /// map no name.
    pub fn was_called(now: &str, then: &str) -> bool {
        now == then || (then.is_empty() && now.ends_with(Self::MAP_MARK))
    }
}
