//! What a player is shown of its own character.

use serde::Serialize;

use super::heroes::{AbilityView, EffectName};
use super::items::{AttackView, ItemView};
use super::story::QuestView;
use crate::script::json::{is_false, named};

named!(
    /// What `interact` would do.
    PromptAction { PickUp, Open, Revive, Possess, Talk }
);

/// The local player's character.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MeView {
    /// While steering a possessed thing, `x` and `y` are that thing's.
    pub x: f64,
    pub y: f64,
    /// Where the owner last had this player.
    pub true_x: f64,
    pub true_y: f64,
    /// Radians; 0 is +x.
    pub facing: f64,
    pub moving: bool,
    pub hp: u32,
    pub max_hp: u32,
    pub down: bool,
    pub resting: bool,
    /// The character is new and has just joined, so `joinFriend` will take it.
    #[serde(skip_serializing_if = "is_false")]
    pub can_join_friend: bool,
    pub bag_slots: u8,
    pub items: Vec<ItemView>,
    pub attack: AttackView,
    pub possessions: Vec<PossessionView>,
    /// What `interact` would do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prompt: Option<Prompt>,
    /// In a world with a story. The one that was given or reworded last comes last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quests: Option<Vec<QuestView>>,
    /// Tiles a second, now. A host that reports positions should walk no faster.
    pub speed: f64,
    /// The name of its class, once it has chosen one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// `chooseClass` would be allowed now.
    #[serde(skip_serializing_if = "is_false")]
    pub can_choose_class: bool,
    /// In a world that has classes: those of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<AbilityView>>,
    /// If it is under any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Vec<EffectName>>,
    /// The damage that its shield will absorb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<u16>,
}

/// A thing that the local player possesses. `entity` is set while it is in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PossessionView {
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<u32>,
    pub steering: bool,
}

/// The nearest thing worth doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Prompt {
    pub action: PromptAction,
    pub entity: u32,
}
