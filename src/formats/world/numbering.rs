//! The numbers under which kinds are stored.

use crate::content::{Destination, ItemId, LootId, MonsterId, Rules};
use crate::formats::List;

/// The ids of one sort of kind, in the order of their numbers. `None` leaves each id as it is.
type Order = Option<Vec<u8>>;

pub(super) struct Numbering {
    items: Order,
    monsters: Order,
    loot: Order,
    keeps_destinations: bool,
}

impl Numbering {
    pub fn as_in_the_rules() -> Self {
        Self { items: None, monsters: None, loot: None, keeps_destinations: true }
    }

    /// Numbers that do not depend on which other kinds the rules have, or on their order, and
    /// warps that do not depend on which other levels the world has.
    pub fn by_first_use() -> Self {
        Self {
            items: Some(Vec::new()),
            monsters: Some(Vec::new()),
            loot: Some(Vec::new()),
            keeps_destinations: false,
        }
    }

    /// These items come first, in this order.
    pub fn with_items_first(items: &[ItemId]) -> Self {
        Self { items: Some(items.iter().map(|id| id.0).collect()), ..Self::as_in_the_rules() }
    }

    pub fn item(&mut self, id: ItemId) -> u8 {
        number(&mut self.items, id.0)
    }

    pub fn monster(&mut self, id: MonsterId) -> u8 {
        number(&mut self.monsters, id.0)
    }

    pub fn loot(&mut self, id: LootId) -> u8 {
        number(&mut self.loot, id.0)
    }

    pub fn destination(&self, destination: Destination) -> Destination {
        if self.keeps_destinations { destination } else { Destination::default() }
    }

    /// The names behind the numbers that were given out: of items, of monsters and of loot tables.
    pub fn names<'a>(&self, rules: &'a Rules) -> [List<&'a str>; 3] {
        let indices = |order: &Order| order.clone().into_iter().flatten().map(usize::from);
        [
            indices(&self.items).map(|index| rules.items[index].name.as_str()).collect(),
            indices(&self.monsters).map(|index| rules.monsters[index].name.as_str()).collect(),
            indices(&self.loot).map(|index| rules.loot[index].name.as_str()).collect(),
        ]
    }
}

fn number(order: &mut Order, id: u8) -> u8 {
    let Some(order) = order else { return id };
    let known = order.iter().position(|&other| other == id);
    let number = known.unwrap_or_else(|| {
        order.push(id);
        order.len() - 1
    });
    number as u8
}
