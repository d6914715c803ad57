//! Players, attacks, items, monsters and loot.

use serde::{Deserialize, Serialize};

use super::{Ability, AttackId, Class, Curve, Effect, ItemId, LootId, MonsterId};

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
    /// The classes that players choose from. Empty in a world that has none.
    pub classes: Vec<Class>,
    /// Every ability.
    pub abilities: Vec<Ability>,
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
    /// How many shots it fires beside the first.
    pub extra_shots: u8,
    /// The angle from the first shot to the last. A whole turn is an even ring.
    pub spread_degrees: u16,
    /// What it does to its victims beside damage.
    pub effect: Option<Effect>,
}

/// What an item does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Nothing but be carried.
    #[default]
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
    /// What players are shown in place of its name. Empty for none.
    pub title: String,
    /// What players are told of it. Empty for none.
    pub description: String,
    /// How many fit in one slot, if more than one does.
    pub stack: Option<u16>,
    /// What a shop asks for one.
    pub price: Option<u32>,
    /// Each character finds its own, and only a script can take it away.
    pub is_quest: bool,
    /// The node that runs when it is used. Empty for none.
    pub on_use: String,
}

impl Item {
    /// One that is drawn as its name says, and takes a slot to itself.
    pub fn new(name: &str, purpose: Purpose) -> Self {
        Self {
            name: name.into(),
            look: name.into(),
            purpose,
            title: String::new(),
            description: String::new(),
            stack: None,
            price: None,
            is_quest: false,
            on_use: String::new(),
        }
    }

    /// How many fit in one slot.
    pub fn stack_size(&self) -> u16 {
        self.stack.unwrap_or(1)
    }
}

/// A kind of monster, or a thing to possess.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// How it changes as it is hurt, from the highest `below_percent` down.
    pub phases: Vec<MonsterPhase>,
    /// The node that runs for each player who shares its xp. Empty for none.
    pub on_death: String,
    /// Whether a script asks how many of it a character has killed.
    pub is_counted: bool,
    /// The [bit](super::EffectKind::bit) of each effect that does not take on it.
    pub immunities: u8,
}

/// What a monster is like once it is hurt enough.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MonsterPhase {
    /// It begins when the monster has less than this share of its hp.
    pub below_percent: u8,
    /// Units a second.
    pub speed: i32,
    /// In place of the monster's own.
    pub attacks: Vec<AttackId>,
    /// The node that runs as it begins, for the player who struck the blow. Empty for none.
    pub run: String,
}

impl Monster {
    /// How many of its phases have begun at this hp.
    pub fn phase_at(&self, hp: u16, max_hp: u16) -> u8 {
        let has_begun = |phase: &&MonsterPhase| {
            u32::from(hp) * 100 < u32::from(max_hp) * u32::from(phase.below_percent)
        };
        self.phases.iter().take_while(has_begun).count() as u8
    }

    /// Its speed once this many phases have begun.
    #[inline]
    pub fn speed_in(&self, phase: u8) -> i32 {
        self.phase(phase).map_or(self.speed, |phase| phase.speed)
    }

    /// Its attacks once this many phases have begun.
    pub fn attacks_in(&self, phase: u8) -> &[AttackId] {
        self.phase(phase).map_or(&self.attacks, |phase| &phase.attacks)
    }

    #[inline]
    fn phase(&self, begun: u8) -> Option<&MonsterPhase> {
        self.phases.get(usize::from(begun.checked_sub(1)?))
    }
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
    /// Money that it gives beside its rolls.
    pub coins: Option<Coins>,
}

/// An amount of money, drawn evenly from a range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coins {
    /// The world's `coin`.
    pub kind: ItemId,
    /// The least amount.
    pub least: u16,
    /// The greatest amount.
    pub most: u16,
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
}
