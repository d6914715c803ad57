//! What `world.toml` comes to, before any map is read.

use super::looks::{LevelLooks, Looks};
use crate::authoring::files::fold;
use crate::authoring::names::{COIN, Names};
use crate::authoring::problem::Problem;
use crate::content::{Generator, Item, Mode, Rules, Shop, Wave, World};

/// A world whose maps are still to be read.
pub struct Plan {
    pub name: String,
    pub mode: Mode,
    pub rules: Rules,
    pub names: Names,
    pub levels: Vec<LevelPlan>,
    pub near_misses: Vec<NearMiss>,
    pub looks: Looks,
    /// The path of each script, and the line that lists it.
    pub scripts: Vec<(String, u32)>,
    pub shops: Vec<Shop>,
    pub host_commands: Vec<String>,
    /// How many levels the file lists, faulty ones too.
    pub listed_levels: usize,
    /// Whether the last item is the built-in coin.
    pub has_built_in_coin: bool,
}

pub struct LevelPlan {
    pub name: String,
    pub line: u32,
    pub source: Source,
    pub waves: Vec<Wave>,
    pub looks: LevelLooks,
    pub travel: LevelTravel,
    pub on_enter: String,
    pub is_safe: bool,
}

pub enum Source {
    Map(String),
    Generator(Generator),
}

impl Plan {
    pub(super) fn built_in() -> Self {
        let rules = Rules::built_in();
        let names = Names::of(&rules);
        Self {
            name: String::new(),
            mode: Mode::Run,
            rules,
            names,
            levels: Vec::new(),
            near_misses: Vec::new(),
            looks: Looks::default(),
            scripts: Vec::new(),
            shops: Vec::new(),
            host_commands: Vec::new(),
            listed_levels: 0,
            has_built_in_coin: false,
        }
    }

    /// It comes after the world's own items, so that it changes none of their ids.
    pub(super) fn add_coin_if_lacking(&mut self) {
        self.has_built_in_coin = self.names.items.find(COIN).is_none();
        if self.has_built_in_coin {
            self.names.items.add(COIN);
            self.rules.items.push(Item::coin());
        }
    }

    /// The world that a bare map stands for.
    pub fn for_map(path: &str) -> Self {
        let source = Source::Map(path.into());
        let level = LevelPlan {
            name: default_name(0),
            line: 1,
            source,
            waves: Vec::new(),
            looks: LevelLooks::default(),
            travel: LevelTravel::default(),
            on_enter: String::new(),
            is_safe: false,
        };
        let stem = std::path::Path::new(path).file_stem().unwrap_or_default();
        let name = World::name_for_map(&fold(&stem.to_string_lossy()));
        let mut plan = Self { name, levels: vec![level], listed_levels: 1, ..Self::built_in() };
        plan.add_coin_if_lacking();
        plan
    }
}

/// The keys of a level that mean something only in an open world, each with its line.
#[derive(Default)]
pub struct LevelTravel {
    pub reset_ms: Option<(u32, u32)>,
    pub exit_to: Option<(String, u32)>,
}

/// A new kind whose name is one slip from a built-in one. If nothing uses it, it was likely meant
/// to change that one.
pub struct NearMiss {
    pub(super) name: String,
    pub(super) is_used: fn(&Names, &str) -> bool,
    pub warning: Problem,
}

impl NearMiss {
    pub fn is_used(&self, names: &Names) -> bool {
        (self.is_used)(names, &self.name)
    }
}

pub fn default_name(index: usize) -> String {
    format!("Level {}", index + 1)
}
