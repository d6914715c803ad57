//! The names of a world's attacks, items, monsters, loot tables, classes and abilities.

use std::cell::Cell;
use std::marker::PhantomData;

use super::files::fold;
use super::limits::MAX_PROBLEMS;
use super::problem::{quote, unknown};
use crate::content::{AbilityId, AttackId, ClassId, ItemId, LootId, MonsterId, Rules};

/// What stands for no loot table.
pub const NO_LOOT: &str = "none";

/// The item that loot's `coins` gives, and that a shop deals in unless it says otherwise.
pub const COIN: &str = "coin";

/// The id of an attack, an item, a monster or a loot table.
pub trait KindId: Copy + From<u8> + Into<usize> {}

impl<Id: Copy + From<u8> + Into<usize>> KindId for Id {}

pub struct Names {
    pub attacks: Kinds<AttackId>,
    pub items: Kinds<ItemId>,
    pub monsters: Kinds<MonsterId>,
    pub loot: Kinds<LootId>,
    pub classes: Kinds<ClassId>,
    pub abilities: Kinds<AbilityId>,
}

/// The names of one sort of thing, by id. Letter case makes no difference.
pub struct Kinds<Id> {
    pub what: &'static str,
    kinds: Vec<Kind>,
    /// Finding the nearest name is slow, so it stops once no more problems would be shown.
    suggestions: Cell<usize>,
    id: PhantomData<Id>,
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
            classes: Kinds::new("class", rules.classes.iter().map(|kind| &kind.name)),
            abilities: Kinds::new("ability", rules.abilities.iter().map(|kind| &kind.name)),
        }
    }

    pub fn loot_or_none(&self, name: &str) -> Result<Option<LootId>, String> {
        if fold(name) == NO_LOOT { Ok(None) } else { self.loot.resolve(name).map(Some) }
    }
}

impl<Id: KindId> Kinds<Id> {
    fn new<'a>(what: &'static str, names: impl Iterator<Item = &'a String>) -> Self {
        let mut kinds =
            Self { what, kinds: Vec::new(), suggestions: Cell::new(0), id: PhantomData };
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

    pub fn add(&mut self, name: &str) -> Id {
        self.kinds.push(Kind { name: name.into(), folded: fold(name), used: Cell::new(false) });
        Id::from((self.kinds.len() - 1) as u8)
    }

    pub fn find(&self, name: &str) -> Option<Id> {
        let folded = fold(name);
        self.kinds.iter().position(|kind| kind.folded == folded).map(|index| Id::from(index as u8))
    }

    /// The id that a reference means, or the message for an unknown name.
    pub fn resolve(&self, name: &str) -> Result<Id, String> {
        if let Some(id) = self.find(name) {
            self.kinds[id.into()].used.set(true);
            return Ok(id);
        }
        if self.suggestions.replace(self.suggestions.get() + 1) >= MAX_PROBLEMS {
            return Err(format!("unknown {} {}", self.what, quote(name)));
        }
        Err(unknown(self.what, name, self.all()))
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.find(name).is_some_and(|id| self.kinds[id.into()].used.get())
    }
}
