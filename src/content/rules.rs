//! Players, attacks, items, monsters and loot.

use serde::{Deserialize, Serialize};

use super::{AttackId, Curve, ItemId, LootId, MonsterId};

/// The numbers that the game runs on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// What every character can do.
    pub player: PlayerRules,
    /// What levels cost and give.
    pub curve: Curve,
    /// Every attack, of players and monsters alike.
    pub attacks: Vec<Attack>,
    /// Every kind of item.
    pub items: Vec<Item>,
    /// Every kind of monster, and the things that can be possessed.
    pub monsters: Vec<Monster>,
    /// Every loot table.
    pub loot: Vec<Loot>,
}

/// What every character can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerRules {
    /// Maximum hp at level 1.
    pub hp: u16,
    /// Units a second.
    pub speed: i32,
    /// How far players and monsters see.
    pub sight_tiles: u8,
    /// The attack of empty hands.
    pub attack: AttackId,
    /// Places in the bag.
    pub bag_slots: u8,
    /// How long a fallen player waits on a level without waves.
    pub respawn_ms: u32,
    /// The share of maximum hp that a revived player has.
    pub revive_percent: u8,
    /// How long after the last blow a player may rest.
    pub rest_after_ms: u32,
    /// The share of maximum hp that each second of rest heals.
    pub rest_percent: u8,
    /// How far away a thing can be possessed.
    pub possess_range: i32,
}

/// How an attack reaches its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Hits the first target on a line, at once. Melee is a short one.
    Hitscan,
    /// Flies until it meets a target or a wall, or runs out of range.
    Projectile,
    /// Bursts at the first target or wall on a line, or at the end of its range.
    Area,
}

/// One way to hurt something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// Its name in `world.toml`.
    pub name: String,
    /// What hosts draw for it.
    pub look: String,
    /// How it reaches its targets.
    pub shape: Shape,
    /// Damage before armour; for an area, at its centre.
    pub damage: u16,
    /// How far it reaches.
    pub range: i32,
    /// The time between two.
    pub interval_ms: u32,
    /// How long a monster stands and shows it before it lands.
    pub windup_ms: u32,
    /// A projectile's units a second.
    pub speed: i32,
    /// An area's radius.
    pub radius: i32,
    /// How near the line or the projectile must pass to a target's centre.
    pub hit_radius: i32,
}

/// What an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Nothing but be carried.
    Trinket,
    /// Gives this attack while it is in a hand.
    Weapon(AttackId),
    /// Stops this percentage of damage while it is carried. Only the best one counts.
    Armour(u8),
    /// Heals this many hp, once.
    Potion(u16),
    /// Unlocks one door or chest that names it.
    Key,
}

/// A kind of item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// Its name in `world.toml`, in maps and in saves.
    pub name: String,
    /// What hosts draw for it.
    pub look: String,
    /// What it does.
    pub purpose: Purpose,
}

/// A kind of monster, or a thing to possess.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monster {
    /// Its name in `world.toml` and in maps.
    pub name: String,
    /// What hosts draw for it.
    pub look: String,
    /// Maximum hp.
    pub hp: u16,
    /// The percentage of `hp` that it gains for each player after the first.
    pub hp_per_player_percent: u16,
    /// Units a second. Zero never moves.
    pub speed: i32,
    /// The attacks that it takes in turn, among those that reach. A possessor uses the first.
    pub attacks: Vec<AttackId>,
    /// The xp shared among those who hurt it.
    pub xp: u16,
    /// The score for killing it.
    pub score: u16,
    /// What it drops.
    pub loot: Option<LootId>,
    /// It can be possessed at or below this percentage of its hp: 0 never, 100 always.
    pub possess_percent: u8,
    /// A friendly thing stands still and is left alone until it is possessed.
    pub friendly: bool,
    /// Whether hosts show it as a boss.
    pub boss: bool,
}

/// A weighted table of drops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loot {
    /// Its name in `world.toml` and in maps.
    pub name: String,
    /// How many times the table is drawn from.
    pub rolls: u8,
    /// Each item, or nothing, with its weight.
    pub entries: Vec<(Option<ItemId>, u16)>,
}

impl Rules {
    /// The item of this name.
    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        self.items.iter().position(|item| item.name == name).map(ItemId::at)
    }

    /// The attack with an id that has been checked.
    pub fn attack(&self, id: AttackId) -> &Attack {
        &self.attacks[id.index()]
    }

    /// The item with an id that has been checked.
    pub fn item(&self, id: ItemId) -> &Item {
        &self.items[id.index()]
    }

    /// The monster with an id that has been checked.
    pub fn monster(&self, id: MonsterId) -> &Monster {
        &self.monsters[id.index()]
    }

    /// The loot table with an id that has been checked.
    pub fn loot_table(&self, id: LootId) -> &Loot {
        &self.loot[id.index()]
    }

    /// A character's maximum hp at `level`.
    pub fn max_hp(&self, level: u32) -> u16 {
        let gained = level.saturating_sub(1).saturating_mul(self.curve.hp_step);
        u16::try_from(gained.saturating_add(self.player.hp.into())).unwrap_or(u16::MAX)
    }
}
