//! Chests and items worth a detour. A bot takes what it lacks, and leaves the rest to its friends.

use super::first_pick::FirstPick;
use super::moment::{ARM_TILES, Moment};
use super::places::{Point, distance, nearest, place};
use crate::script::{
    Action, EntityType, EntityView, Hand, ItemClass, ItemView, MeView, NetId, Slot,
};

const MAX_POTIONS: usize = 3;
/// An errand that has failed this often is given up.
const MAX_ATTEMPTS: u8 = 5;
const MAX_SPOTS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Errands {
    /// Where something wanted was seen, and how often the bot has tried for it.
    spots: Vec<(Point, u8)>,
    /// The spot that it is walking to. It keeps to this one, since on the way another may become
    /// the nearest, and choosing afresh each time could send it back and forth between the two.
    chosen: Point,
    first_pick: FirstPick,
}

fn count(me: &MeView, class: ItemClass) -> usize {
    me.items.iter().filter(|item| item.class == class).map(|item| usize::from(item.count)).sum()
}

/// A bit for each slot that holds something.
pub(super) fn full_slots(me: &MeView) -> u32 {
    let bit = |item: &ItemView| match item.slot {
        Slot::Hand(hand) => 1 << hand as u32,
        Slot::Bag(index) => 1u32.rotate_left(2 + u32::from(index)),
    };
    me.items.iter().fold(0, |bits, item| bits | bit(item))
}

fn is_wanted(me: &MeView, entity: &EntityView) -> bool {
    let has_room = me.items.len() <= usize::from(me.bag_slots);
    match entity.class {
        None => {
            entity.r#type == EntityType::Chest
                && entity.open == Some(false)
                && (!entity.locked || count(me, ItemClass::Key) > 0)
        }
        Some(ItemClass::Weapon) => count(me, ItemClass::Weapon) == 0,
        Some(ItemClass::Potion) => has_room && count(me, ItemClass::Potion) < MAX_POTIONS,
        Some(ItemClass::Armour) => has_room && me.items.iter().all(|item| item.kind != entity.kind),
        Some(ItemClass::Key) => has_room,
        Some(ItemClass::Trinket) => false,
    }
}

/// What it takes to have the weapon in the right hand and the left one free.
fn tidy(item: &ItemView, me: &MeView) -> Option<Action> {
    let is_armed = me
        .items
        .iter()
        .any(|it| it.class == ItemClass::Weapon && it.slot == Slot::Hand(Hand::Right));
    let in_bag = me.items.iter().filter(|it| matches!(it.slot, Slot::Bag(_))).count();
    match (item.slot, item.class == ItemClass::Weapon && !is_armed) {
        (Slot::Bag(index), true) => Some(Action::Equip { index, hand: Hand::Right }),
        (Slot::Hand(Hand::Left), true) => Some(Action::Swap),
        (Slot::Hand(Hand::Left), false) if in_bag < me.bag_slots.into() => {
            Some(Action::Stow { hand: Hand::Left })
        }
        _ => None,
    }
}

impl Errands {
    /// `person` is the one whom the bot follows, if it follows one.
    pub fn take_note(&mut self, moment: &Moment, person: Option<NetId>) {
        let in_sight = person.and_then(|_| moment.entities.iter().find(|it| it.net_id == person));
        for entity in moment.entities.iter().filter(|entity| is_wanted(moment.me, entity)) {
            if person.is_some() && !self.first_pick.is_left(entity, in_sight, moment) {
                // It may have been noted before the person took over.
                if let Some(index) = self.spots.iter().position(|spot| spot.0 == place(entity)) {
                    self.spots.remove(index);
                }
                continue;
            }
            if self.spots.len() < MAX_SPOTS && self.spots.iter().all(|spot| spot.0 != place(entity))
            {
                self.spots.push((place(entity), 0));
            }
        }
        // A spot that is near enough to be in sight, and has nothing wanted on it, is done with.
        self.spots.retain(|&(spot, _)| {
            let is_live =
                moment.entities.iter().any(|it| place(it) == spot && is_wanted(moment.me, it));
            let is_beside = [0, 1].iter().all(|&axis| (spot[axis] - moment.here[axis]).abs() < 2.0);
            is_live || !is_beside
        });
    }

    /// The nearest errand's place, and what to do there once it is in reach.
    pub fn next(&mut self, moment: &Moment) -> Option<(Point, Option<Action>)> {
        let (me, here) = (moment.me, moment.here);
        if let Some(action) = me.items.iter().find_map(|item| tidy(item, me)) {
            return Some((here, Some(action)));
        }
        let open = self.spots.iter().filter(|spot| spot.1 < MAX_ATTEMPTS);
        let order = |spot: Point| (spot != self.chosen, (distance(here, spot) * 64.0) as u32);
        let (spot, _) = *open.min_by_key(|spot| order(spot.0))?;
        self.chosen = spot;
        let is_there = |it: &EntityView| {
            place(it) == spot && is_wanted(me, it) && distance(here, spot) < ARM_TILES
        };
        let action = nearest(moment.entities, here, &is_there).map(|entity| match entity.class {
            Some(_) => Action::PickUp { entity: entity.id, hand: Hand::Left },
            None => Action::Open { entity: entity.id },
        });
        Some((spot, action))
    }

    pub fn count_attempt(&mut self, at: Point) {
        for (_, attempts) in self.spots.iter_mut().filter(|(spot, _)| *spot == at) {
            *attempts += 1;
        }
    }
}
