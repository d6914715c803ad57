//! Two hands and a bag.

use serde::{Deserialize, Serialize};

use super::{Outcome, Refusal};
use crate::content::{AttackId, ItemId, Purpose, Rules};
use crate::limits::MAX_BAG_SLOTS;
use crate::script::{Hand, Slot};

const HANDS: [Slot; 2] = [Slot::Hand(Hand::Right), Slot::Hand(Hand::Left)];

/// Items of one kind, in one slot or in one pile on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    pub kind: ItemId,
    /// At least one. It is more than the kind's `stack` only if an edit has lowered that.
    pub count: u16,
}

impl Stack {
    pub fn one(kind: ItemId) -> Self {
        Self { kind, count: 1 }
    }

    pub fn is_valid(self, rules: &Rules) -> bool {
        self.kind.index() < rules.items.len() && self.count > 0
    }
}

/// What a character carries. Items keep their places, so a request made before the last one was
/// confirmed still names the item that its player meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inventory([Option<Stack>; Inventory::PLACES]);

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

    pub fn stack(&self, slot: Slot) -> Option<Stack> {
        *self.0.get(Self::index(slot))?
    }

    pub fn get(&self, slot: Slot) -> Option<ItemId> {
        self.stack(slot).map(|stack| stack.kind)
    }

    /// A stack of none empties the place.
    pub fn put(&mut self, slot: Slot, stack: Option<Stack>) {
        if let Some(place) = self.0.get_mut(Self::index(slot)) {
            *place = stack.filter(|stack| stack.count > 0);
        }
    }

    pub fn set(&mut self, slot: Slot, item: Option<ItemId>) {
        self.put(slot, item.map(Stack::one));
    }

    /// Each stack and its place, also those beyond a bag that an edit made smaller.
    pub fn stacks(&self) -> impl Iterator<Item = (Slot, Stack)> + '_ {
        Self::slots(MAX_BAG_SLOTS).filter_map(|slot| Some((slot, self.stack(slot)?)))
    }

    /// As [`Self::stacks`], without the counts.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, ItemId)> + '_ {
        self.stacks().map(|(slot, stack)| (slot, stack.kind))
    }

    pub fn count(&self, kind: ItemId) -> u32 {
        self.0.iter().flatten().filter(|it| it.kind == kind).map(|it| u32::from(it.count)).sum()
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.0.iter().flatten().all(|stack| stack.is_valid(rules))
    }

    pub(super) fn held(&self, slot: Slot) -> Result<Stack, Refusal> {
        self.stack(slot).ok_or(Refusal::NothingThere)
    }

    /// Takes one item out of a place.
    pub(super) fn use_one(&mut self, slot: Slot) {
        self.put(slot, self.stack(slot).map(|it| Stack { count: it.count - 1, ..it }));
    }

    /// Fills the stacks that it has of a kind, and returns how many of `count` are left over.
    pub(super) fn top_up(&mut self, kind: ItemId, mut count: u32, rules: &Rules) -> u32 {
        for stack in self.0.iter_mut().flatten().filter(|stack| stack.kind == kind) {
            let added = count.min(rules.item(kind).stack_size().saturating_sub(stack.count).into());
            stack.count += added as u16;
            count -= added;
        }
        count
    }

    /// Adds as many as fit, and returns how many did not.
    pub(super) fn add(&mut self, kind: ItemId, count: u32, rules: &Rules) -> u32 {
        let mut left = self.top_up(kind, count, rules);
        while left > 0
            && let Some(slot) = self.free_slot_for(kind, rules)
        {
            self.set(slot, Some(kind));
            left = self.top_up(kind, left - 1, rules);
        }
        left
    }

    /// Adds each of some items. False, with only some added, if they do not all fit.
    pub fn add_all(&mut self, items: &[(ItemId, u16)], rules: &Rules) -> bool {
        items.iter().all(|&(kind, count)| self.add(kind, count.into(), rules) == 0)
    }

    /// Takes from the bag before the hands. Takes none, and is false, if it has too few.
    pub(super) fn take(&mut self, kind: ItemId, mut count: u32) -> bool {
        if self.count(kind) < count {
            return false;
        }
        for place in self.0.iter_mut().rev() {
            if let Some(stack) = place.filter(|stack| stack.kind == kind) {
                let taken = count.min(stack.count.into());
                count -= taken;
                *place = Some(Stack { kind, count: stack.count - taken as u16 })
                    .filter(|it| it.count > 0);
            }
        }
        true
    }

    pub(super) fn slot_of(&self, kind: ItemId) -> Option<Slot> {
        self.iter().find(|&(_, held)| held == kind).map(|(slot, _)| slot)
    }

    /// Exchanges what two places hold. One past the end of the bag counts only while it is full.
    pub(super) fn exchange(&mut self, first: Slot, second: Slot, rules: &Rules) -> Outcome {
        let exists = |slot| {
            self.get(slot).is_some() || Self::slots(rules.player.bag_slots).any(|it| it == slot)
        };
        let (in_first, in_second) = (self.stack(first), self.stack(second));
        if in_first.or(in_second).is_none() || !exists(first) || !exists(second) {
            return Err(Refusal::NothingThere);
        }
        self.put(first, in_second);
        self.put(second, in_first);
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
        let percent = |stack: &Stack| match rules.item(stack.kind).purpose {
            Purpose::Armour(percent) => percent,
            _ => 0,
        };
        self.0.iter().flatten().map(percent).max().unwrap_or(0)
    }
}
