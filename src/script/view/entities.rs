//! What a player is shown of the things in sight.

use serde::Serialize;

use super::heroes::EffectName;
use super::items::{AttackShape, ItemClass};
use crate::script::NetId;
use crate::script::json::{is_false, named};

named!(
    /// What sort of thing an entity is.
    EntityType { Player, Monster, Item, Door, Chest, Exit, Light, Projectile, Warp, Npc, Prop }
);

/// A thing in sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EntityView {
    /// This player's own name for it; new each time that it comes into sight.
    pub id: u32,
    pub r#type: EntityType,
    pub kind: String,
    pub look: String,
    pub x: f64,
    pub y: f64,
    pub facing: f64,
    #[serde(skip_serializing_if = "is_false")]
    pub moving: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net_id: Option<NetId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the level that a warp, or an exit of an open world, leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The look of what a player holds in that hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
    /// The kind of what a player holds in that hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_kind: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    pub down: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
    /// A door, a chest or a sealed exit.
    #[serde(skip_serializing_if = "is_false")]
    pub locked: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub winding_up: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub boss: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub friendly: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub possessable: bool,
    /// A netId.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub possessor: Option<NetId>,
    /// By this player.
    #[serde(skip_serializing_if = "is_false")]
    pub steered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<ItemClass>,
    /// How many items a pile has, if it is more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// An item that each character finds its own of.
    #[serde(skip_serializing_if = "is_false")]
    pub quest: bool,
    /// A door that only the story moves.
    #[serde(skip_serializing_if = "is_false")]
    pub gate: bool,
    /// How many of a monster's phases have begun, if any has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<u8>,
    /// A light's reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// This player's projectile, which the owner has yet to confirm.
    #[serde(skip_serializing_if = "is_false")]
    pub predicted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blast: Option<BlastView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windup: Option<WindupView>,
    /// The name of a player's class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hero_class: Option<String>,
    /// If it is under any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<EffectName>>,
}

/// Where the shots of an attack that is being wound up would go, if it landed now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WindupView {
    pub attack: String,
    pub shape: AttackShape,
    /// Half the width of each shot's line. For an area, the radius of the burst at each end.
    pub radius: f64,
    /// Each shot runs from the monster to one of these.
    pub ends: Vec<[f64; 2]>,
}

/// Where an area attack that is being wound up would burst, if it landed now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BlastView {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
}

/// The tiles in sight: tile `(x + i, y + j)` is one if bit `i` of `rows[j]` is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SightView {
    pub x: i32,
    pub y: i32,
    pub size: u8,
    pub rows: Vec<u32>,
}
