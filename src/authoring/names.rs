//! The names of a world's attacks, items, monsters and loot tables.

use std::cell::Cell;

use super::files::fold;
use super::limits::MAX_PROBLEMS;
use super::problem::{quote, unknown};
use crate::content::{LootId, Rules};

/// What stands for no loot table.
pub const NO_LOOT: &str = "none";

pub struct Names {
    pub attacks: Kinds,
    pub items: Kinds,
    pub monsters: Kinds,
    pub loot: Kinds,
}

/// The names of one sort of thing, by id. Letter case makes no difference.
pub struct Kinds {
    pub what: &'static str,
    kinds: Vec<Kind>,
    /// Finding the nearest name is slow, so it stops once no more problems would be shown.
    suggestions: Cell<usize>,
}

struct Kind {
    name: String,
    folded: String,
    used: Cell<bool>,
}

impl Names {
    pub fn of(rules: &Rules) -> Self {
        Self {
            attacks: Kinds::new("attack", rules.attacks.iter().map(|kind| &kind.name)),
            items: Kinds::new("item", rules.items.iter().map(|kind| &kind.name)),
            monsters: Kinds::new("monster", rules.monsters.iter().map(|kind| &kind.name)),
            loot: Kinds::new("loot table", rules.loot.iter().map(|kind| &kind.name)),
        }
    }

    pub fn loot_or_none(&self, name: &str) -> Result<Option<LootId>, String> {
        if fold(name) == NO_LOOT { Ok(None) } else { self.loot.resolve(name).map(Some) }
    }
}

impl Kinds {
    fn new<'a>(what: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        let mut kinds = Self { what, kinds: Vec::new(), suggestions: Cell::new(0) };
        for name in names {
            kinds.add(name);
        }
        kinds
    }

    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }

    pub fn add(&mut self, name: &str) -> u8 {
        self.kinds.push(Kind { name: name.into(), folded: fold(name), used: Cell::new(false) });
        (self.kinds.len() - 1) as u8
    }

    pub fn find(&self, name: &str) -> Option<u8> {
        let folded = fold(name);
        self.kinds.iter().position(|kind| kind.folded == folded).map(|id| id as u8)
    }

    /// The id that a reference means, or the message for an unknown name.
    pub fn resolve(&self, name: &str) -> Result<u8, String> {
        if let Some(id) = self.find(name) {
            self.kinds[usize::from(id)].used.set(true);
            return Ok(id);
        }
        if self.suggestions.replace(self.suggestions.get() + 1) >= MAX_PROBLEMS {
            return Err(format!("unknown {} {}", self.what, quote(name)));
        }
        Err(unknown(self.what, name, self.all()))
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.find(name).is_some_and(|id| self.kinds[usize::from(id)].used.get())
    }
}
