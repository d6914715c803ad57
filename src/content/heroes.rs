//! Classes, their abilities, and the effects that attacks and abilities leave behind.

use serde::{Deserialize, Serialize};

use super::{AbilityId, AttackId, ClassId, ItemId, Rules};

/// A role that a player can choose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    /// Its name in `world.toml` and in saves.
    pub name: String,
    /// What players are shown in place of its name. Empty for none.
    pub title: String,
    /// What players are told of it. Empty for none.
    pub description: String,
    /// Maximum hp at level 1.
    pub hp: u16,
    /// Units a second.
    pub speed: i32,
    /// What a character is given the first time that it takes this class, with counts.
    pub items: Vec<(ItemId, u16)>,
    /// Each with the level that unlocks it.
    pub abilities: Vec<(AbilityId, u32)>,
}

/// Something that a class can do beside attack with its weapon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ability {
    /// Its name in `world.toml`.
    pub name: String,
    /// What players are shown in place of its name. Empty for none.
    pub title: String,
    /// What players are told of it. Empty for none.
    pub description: String,
    /// The time between two uses.
    pub cooldown_ms: u32,
    /// What it does.
    pub power: Power,
    /// How far a heal, a shield or a taunt reaches, or how far a dash goes.
    pub range: i32,
    /// How long a shield or a taunt lasts.
    pub duration_ms: u32,
}

/// What an ability does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    /// Makes this attack.
    Attack(AttackId),
    /// Gives this many hp to its user and to friends in range.
    Heal(u16),
    /// Absorbs this much damage for each of them.
    Shield(u16),
    /// Draws the attacks of monsters in range.
    Taunt,
    /// Carries its user forward.
    Dash,
}

/// Something that lasts on a player or a monster. An attack can have only the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectKind {
    /// Takes `amount` percent of its speed.
    Slow,
    /// Keeps it from walking and attacking.
    Stun,
    /// Takes `amount` hp a second.
    Burn,
    /// Moves it `amount` units.
    Push,
    /// Absorbs `amount` damage.
    Shield,
    /// Makes a monster attack one player.
    Taunt,
    /// A player is dashing.
    Dash,
}

impl EffectKind {
    /// How many kinds there are.
    pub const COUNT: u32 = Self::Dash as u32 + 1;

    /// Its bit in a set of kinds.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What an attack does to its victims beside damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// Which effect it is.
    pub kind: EffectKind,
    /// Its strength, in the unit that its kind names.
    pub amount: u16,
    /// How long it lasts.
    pub duration_ms: u32,
}

impl Rules {
    /// The class with an id that has been checked.
    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.index()]
    }

    /// The class of this name.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().position(|class| class.name.eq_ignore_ascii_case(name)).map(ClassId::at)
    }

    /// The ability with an id that has been checked.
    pub fn ability(&self, id: AbilityId) -> &Ability {
        &self.abilities[id.index()]
    }

    /// The abilities of a class, each with the level that unlocks it.
    pub fn abilities_of(&self, class: Option<ClassId>) -> &[(AbilityId, u32)] {
        self.known_class(class).map_or(&[], |class| &class.abilities)
    }

    /// The speed of a character that nothing slows.
    pub fn hero_speed(&self, class: Option<ClassId>) -> i32 {
        self.known_class(class).map_or(self.player.speed, |class| class.speed)
    }

    /// A character's maximum hp at `level`.
    pub fn max_hp(&self, class: Option<ClassId>, level: u32) -> u16 {
        let first = self.known_class(class).map_or(self.player.hp, |class| class.hp);
        let gained = level.saturating_sub(1).saturating_mul(self.curve.hp_step);
        u16::try_from(gained.saturating_add(first.into())).unwrap_or(u16::MAX)
    }

    /// The class with an id that may have come from a packet.
    pub fn known_class(&self, class: Option<ClassId>) -> Option<&Class> {
        self.classes.get(class?.index())
    }
}
