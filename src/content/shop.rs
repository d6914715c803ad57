//! Shops, which a script opens.

use serde::{Deserialize, Serialize};

use super::{ItemId, Rules};

/// What one merchant sells, and how it pays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shop {
    /// Its name in `world.toml` and in scripts.
    pub name: String,
    /// Each of these has a price.
    pub sells: Vec<ItemId>,
    /// What prices are counted in.
    pub currency: ItemId,
    /// The share of an item's price that it pays for one.
    pub buys_percent: u8,
}

impl Shop {
    /// What it pays for one item of a kind, if it buys those.
    pub fn offer_for(&self, kind: ItemId, rules: &Rules) -> Option<u32> {
        let item = rules.item(kind);
        let offer = item.price? * u32::from(self.buys_percent) / 100;
        (offer > 0 && kind != self.currency && !item.is_quest).then_some(offer)
    }
}
