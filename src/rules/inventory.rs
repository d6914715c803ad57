//! Two hands and a bag.

use serde::{Deserialize, Serialize};

use super::{Outcome, Refusal};
use crate::content::{AttackId, ItemId, Purpose, Rules};
use crate::limits::MAX_BAG_SLOTS;
use crate::script::{Hand, Slot};

const HANDS: [Slot; 2] = [Slot::Hand(Hand::Right), Slot::Hand(Hand::Left)];

/// What a character carries. Items keep their places, so a request made before the last one was
/// confirmed still names the item that its player meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inventory([Option<ItemId>; Inventory::PLACES]);

impl Inventory {
    pub const PLACES: usize = 2 + MAX_BAG_SLOTS as usize;

    fn index(slot: Slot) -> usize {
        match slot {
            Slot::Hand(hand) => hand as usize,
            Slot::Bag(index) => 2 + usize::from(index),
        }
    }

    /// The hands, and then a bag of this size.
    pub fn slots(bag_slots: u8) -> impl Iterator<Item = Slot> {
        HANDS.into_iter().chain((0..bag_slots).map(Slot::Bag))
    }

    pub fn get(&self, slot: Slot) -> Option<ItemId> {
        *self.0.get(Self::index(slot))?
    }

    pub fn set(&mut self, slot: Slot, item: Option<ItemId>) {
        if let Some(place) = self.0.get_mut(Self::index(slot)) {
            *place = item;
        }
    }

    /// Each item and its place, also those beyond a bag that an edit made smaller.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, ItemId)> + '_ {
        Self::slots(MAX_BAG_SLOTS).filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.iter().all(|(_, kind)| kind.index() < rules.items.len())
    }

    pub(super) fn held(&self, slot: Slot) -> Result<ItemId, Refusal> {
        self.get(slot).ok_or(Refusal::NothingThere)
    }

    /// Empties a place that holds something.
    pub(super) fn remove(&mut self, slot: Slot) -> Outcome {
        self.held(slot)?;
        self.set(slot, None);
        Ok(())
    }

    pub(super) fn slot_of(&self, kind: ItemId) -> Option<Slot> {
        self.iter().find(|&(_, held)| held == kind).map(|(slot, _)| slot)
    }

    /// Exchanges what two places hold. One past the end of the bag counts only while it is full.
    pub(super) fn exchange(&mut self, first: Slot, second: Slot, rules: &Rules) -> Outcome {
        let exists = |slot| {
            self.get(slot).is_some() || Self::slots(rules.player.bag_slots).any(|it| it == slot)
        };
        let (in_first, in_second) = (self.get(first), self.get(second));
        if in_first.or(in_second).is_none() || !exists(first) || !exists(second) {
            return Err(Refusal::NothingThere);
        }
        self.set(first, in_second);
        self.set(second, in_first);
        Ok(())
    }

    pub(super) fn stow(&mut self, hand: Hand, rules: &Rules) -> Outcome {
        self.held(Slot::Hand(hand))?;
        let free = self.free_bag_slot(rules).ok_or(Refusal::BagFull)?;
        self.exchange(Slot::Hand(hand), free, rules)
    }

    fn free_bag_slot(&self, rules: &Rules) -> Option<Slot> {
        (0..rules.player.bag_slots).map(Slot::Bag).find(|&slot| self.get(slot).is_none())
    }

    /// Where a new item goes: a weapon to a hand first, and anything else to the bag first.
    pub fn free_slot_for(&self, kind: ItemId, rules: &Rules) -> Option<Slot> {
        let hand = HANDS.into_iter().find(|&slot| self.get(slot).is_none());
        let bag = self.free_bag_slot(rules);
        match rules.item(kind).purpose {
            Purpose::Weapon(_) => hand.or(bag),
            _ => bag.or(hand),
        }
    }

    /// The attack of the weapon in the right hand, or else the left, or else of empty hands.
    pub fn attack(&self, rules: &Rules) -> AttackId {
        let weapon = HANDS.into_iter().find_map(|slot| match rules.item(self.get(slot)?).purpose {
            Purpose::Weapon(attack) => Some(attack),
            _ => None,
        });
        weapon.unwrap_or(rules.player.attack)
    }

    pub(super) fn armour_percent(&self, rules: &Rules) -> u8 {
        let percent = |&kind| match rules.item(kind).purpose {
            Purpose::Armour(percent) => percent,
            _ => 0,
        };
        self.0.iter().flatten().map(percent).max().unwrap_or(0)
    }
}
