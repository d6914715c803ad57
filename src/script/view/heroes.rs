//! What a player is shown of classes, abilities and effects.

use serde::Serialize;

use crate::script::json::named;

named!(
    /// What an ability does.
    AbilityKind { Attack, Heal, Shield, Taunt, Dash }
);
named!(
    /// An effect that a player or a monster is under.
    EffectName { Slow, Stun, Burn, Push, Shield, Taunt, Dash }
);

/// A class that a player can choose.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ClassView {
    pub name: String,
    /// Its name, unless the world gives a title.
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// At level 1.
    pub hp: u32,
    /// Tiles a second.
    pub speed: f64,
    pub items: Vec<GearView>,
    pub abilities: Vec<AbilityView>,
}

/// Part of a class's starting gear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GearView {
    pub kind: String,
    pub look: String,
    pub count: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// One of a class's abilities.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AbilityView {
    pub name: String,
    /// Its name, unless the world gives a title.
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub kind: AbilityKind,
    /// The level that unlocks it.
    pub level: u32,
    /// Always false in the list of classes.
    pub unlocked: bool,
    /// The whole cooldown.
    pub interval_ms: u32,
    /// Falls from 1, just used, to 0, ready.
    pub cooldown: f64,
    /// What is left of the cooldown.
    pub cooldown_ms: u32,
    /// An attack's range, the radius of a heal, a shield or a taunt, or the length of a dash.
    pub range: f64,
}
