//! The keys of players who are away, which must not leave a door locked for good.
//!
//! They are held here and not in their characters, since no tick may change an absent character.

use serde::{Deserialize, Serialize};

use super::Character;
use crate::content::{Item, ItemId, Purpose, Rules};
use crate::limits::MAX_USER_ID_BYTES;
use crate::rules::{Stack, at_most, ticks};
use crate::script::Slot;
use crate::sorting::sort;

/// Past this many, a key stays in its character.
const MAX_HELD: usize = 128;
/// Long enough to reload a page or to reconnect, and lose nothing by it.
const WAIT_TICKS: u32 = ticks(45_000);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Held {
    user_id: String,
    slot: Slot,
    keys: Stack,
    since: u32,
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldKeys(#[serde(deserialize_with = "at_most::<MAX_HELD, _, _>")] Vec<Held>);

impl HeldKeys {
    /// Takes the keys out of a character that is leaving.
    pub(in crate::rules) fn hold(&mut self, character: &mut Character, rules: &Rules, tick: u32) {
        let Some(user_id) = &character.user_id else { return };
        let carried = character.sheet.items;
        let is_shared_key = |item: &Item| item.purpose == Purpose::Key && !item.is_quest;
        let stacks = carried.stacks().filter(|(_, stack)| is_shared_key(rules.item(stack.kind)));
        for (slot, keys) in stacks.take(MAX_HELD - self.0.len()) {
            character.sheet.items.set(slot, None);
            self.0.push(Held { user_id: user_id.clone(), slot, keys, since: tick });
        }
    }

    /// Puts back whichever of a character's keys the party has not needed.
    pub(in crate::rules) fn give_back(&mut self, character: &mut Character) {
        for held in self.0.extract_if(.., |held| held.belongs_to(&character.user_id)) {
            character.sheet.items.put(held.slot, Some(held.keys));
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = ItemId> {
        self.0.iter().flat_map(|held| std::iter::repeat_n(held.keys.kind, held.keys.count.into()))
    }

    pub(super) fn holds_any_of(&self, character: &Character) -> bool {
        self.0.iter().any(|held| held.belongs_to(&character.user_id))
    }

    /// The kinds of the keys that have waited long enough for their players, each once.
    pub(in crate::rules) fn overdue(&self, tick: u32) -> Vec<ItemId> {
        let overdue = self.0.iter().filter(|held| tick.saturating_sub(held.since) >= WAIT_TICKS);
        let mut kinds: Vec<_> = overdue.map(|held| held.keys.kind).collect();
        sort(&mut kinds);
        kinds.dedup();
        kinds
    }

    /// Takes the key of this kind that has waited longest from its character for good.
    pub(in crate::rules) fn hand_over(&mut self, kind: ItemId) {
        if let Some(index) = self.0.iter().position(|held| held.keys.kind == kind) {
            self.0[index].keys.count -= 1;
            if self.0[index].keys.count == 0 {
                self.0.remove(index);
            }
        }
    }

    pub(super) fn is_valid(&self, rules: &Rules) -> bool {
        self.0
            .iter()
            .all(|held| held.user_id.len() <= MAX_USER_ID_BYTES && held.keys.is_valid(rules))
    }
}

impl Held {
    fn belongs_to(&self, user_id: &Option<String>) -> bool {
        user_id.as_ref() == Some(&self.user_id)
    }
}
