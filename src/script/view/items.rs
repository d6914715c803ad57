//! What a player is shown of items and attacks.

use serde::Serialize;

use crate::script::Slot;
use crate::script::json::{is_false, named};
use crate::script::slot::SlotInView;

named!(
    /// What an item is for.
    ItemClass { Trinket, Weapon, Armour, Potion, Key }
);
named!(
    /// How an attack reaches its targets.
    AttackShape { Hitscan, Projectile, Area }
);

/// A carried item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ItemView {
    pub kind: String,
    pub look: String,
    pub class: ItemClass,
    #[serde(flatten, with = "SlotInView")]
    pub slot: Slot,
    /// How many are in its slot.
    pub count: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// It cannot be sold, given or dropped.
    #[serde(skip_serializing_if = "is_false")]
    pub quest: bool,
    /// `use` runs a script.
    #[serde(skip_serializing_if = "is_false")]
    pub usable: bool,
    /// What the shop that is open pays for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sells_for: Option<u32>,
    /// A weapon's attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapon: Option<WeaponView>,
    /// The hp that a potion heals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heal: Option<u16>,
    /// The share of damage that armour stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour_percent: Option<u8>,
}

/// What a carried weapon does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WeaponView {
    pub shape: AttackShape,
    pub damage: u16,
    pub interval_ms: u32,
    pub range: f64,
    pub radius: f64,
}

// `ItemView` is `Eq`, and these lengths come from integers, so none is NaN.
impl Eq for WeaponView {}

/// The attack that the local player would make.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AttackView {
    pub kind: String,
    pub shape: AttackShape,
    pub range: f64,
    pub radius: f64,
    /// Falls from 1, just fired, to 0, ready.
    pub cooldown: f64,
}
