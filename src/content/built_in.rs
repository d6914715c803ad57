//! The rules that every world starts from, and the world that is played when none is given.

use super::Purpose::{Armour, Key, Potion, Trinket, Weapon};
use super::Shape::{Area, Hitscan, Projectile};
use super::{
    Attack, AttackId, Curve, Generator, Item, ItemId, Layout, Level, Loot, LootId, Monster,
    MonsterId, PlayerRules, Purpose, Rules, Shape, TILE, World,
};

// Each list's ids, in its order below.
const FISTS: AttackId = AttackId(0);
const SLASH: AttackId = AttackId(1);
const ARROW: AttackId = AttackId(2);
const FIREBALL: AttackId = AttackId(3);
const BEAM: AttackId = AttackId(4);
const BITE: AttackId = AttackId(5);
const CLEAVE: AttackId = AttackId(6);
const DART: AttackId = AttackId(7);
const BOMB: AttackId = AttackId(8);
const QUAKE: AttackId = AttackId(9);
const HEX: AttackId = AttackId(10);
const SMASH: AttackId = AttackId(11);
const BOLT: AttackId = AttackId(12);

const POTION: ItemId = ItemId(0);
const SWORD: ItemId = ItemId(1);
const BOW: ItemId = ItemId(2);
const STAFF: ItemId = ItemId(3);
const WAND: ItemId = ItemId(4);
const SHIELD: ItemId = ItemId(5);
const ARMOUR: ItemId = ItemId(6);
const GEM: ItemId = ItemId(8);

const RAT: MonsterId = MonsterId(0);
const SKELETON: MonsterId = MonsterId(1);
const ARCHER: MonsterId = MonsterId(2);
const BOMBER: MonsterId = MonsterId(3);
const WARDEN: MonsterId = MonsterId(4);
const GOLEM: MonsterId = MonsterId(5);

const SCRAPS: LootId = LootId(0);
const CHEST: LootId = LootId(1);
const HOARD: LootId = LootId(2);

fn attacks() -> Vec<Attack> {
    vec![
        Attack {
            damage: 10,
            range: tenths(15),
            interval_ms: 500,
            hit_radius: tenths(7),
            ..attack("fists", "fists", Hitscan)
        },
        Attack {
            damage: 22,
            range: tenths(20),
            interval_ms: 500,
            hit_radius: tenths(9),
            ..attack("slash", "slash", Hitscan)
        },
        Attack {
            damage: 18,
            range: tenths(110),
            interval_ms: 600,
            speed: tenths(160),
            ..attack("arrow", "arrow", Projectile)
        },
        Attack {
            damage: 32,
            range: tenths(70),
            interval_ms: 1200,
            radius: tenths(25),
            hit_radius: tenths(6),
            ..attack("fireball", "fire", Area)
        },
        Attack {
            damage: 12,
            range: tenths(90),
            interval_ms: 400,
            ..attack("beam", "beam", Hitscan)
        },
        Attack {
            damage: 2,
            range: tenths(10),
            interval_ms: 1000,
            ..attack("bite", "bite", Hitscan)
        },
        Attack {
            damage: 9,
            range: tenths(14),
            interval_ms: 1300,
            windup_ms: 350,
            hit_radius: tenths(7),
            ..attack("cleave", "slash", Hitscan)
        },
        Attack {
            damage: 8,
            range: tenths(80),
            interval_ms: 1800,
            windup_ms: 400,
            speed: tenths(80),
            hit_radius: tenths(4),
            ..attack("dart", "arrow", Projectile)
        },
        Attack {
            damage: 18,
            range: tenths(50),
            interval_ms: 3000,
            windup_ms: 900,
            radius: tenths(22),
            ..attack("bomb", "fire", Area)
        },
        Attack {
            damage: 34,
            range: tenths(20),
            interval_ms: 2200,
            windup_ms: 1000,
            radius: tenths(40),
            ..attack("quake", "fire", Area)
        },
        Attack {
            damage: 16,
            range: tenths(100),
            interval_ms: 1200,
            windup_ms: 450,
            speed: tenths(80),
            ..attack("hex", "fire", Projectile)
        },
        Attack {
            damage: 40,
            range: tenths(14),
            interval_ms: 900,
            radius: tenths(20),
            hit_radius: tenths(6),
            ..attack("smash", "smash", Area)
        },
        Attack {
            damage: 14,
            range: tenths(110),
            interval_ms: 400,
            speed: tenths(200),
            ..attack("bolt", "bolt", Projectile)
        },
    ]
}

const ITEMS: [(&str, Purpose); 9] = [
    ("potion", Potion(50)),
    ("sword", Weapon(SLASH)),
    ("bow", Weapon(ARROW)),
    ("staff", Weapon(FIREBALL)),
    ("wand", Weapon(BEAM)),
    ("shield", Armour(20)),
    ("armour", Armour(35)),
    ("key", Key),
    ("gem", Trinket),
];

fn monsters() -> Vec<Monster> {
    vec![
        Monster { hp: 20, speed: tenths(30), xp: 10, score: 10, ..monster("rat", &[BITE]) },
        Monster {
            hp: 50,
            speed: tenths(26),
            xp: 25,
            score: 25,
            loot: Some(SCRAPS),
            possess_percent: 40,
            ..monster("skeleton", &[CLEAVE])
        },
        Monster {
            hp: 34,
            speed: tenths(24),
            xp: 25,
            score: 25,
            loot: Some(SCRAPS),
            possess_percent: 40,
            ..monster("archer", &[DART])
        },
        Monster {
            hp: 40,
            speed: tenths(20),
            xp: 35,
            score: 35,
            loot: Some(SCRAPS),
            ..monster("bomber", &[BOMB])
        },
        Monster {
            hp: 900,
            speed: tenths(20),
            xp: 500,
            score: 500,
            loot: Some(HOARD),
            boss: true,
            hp_per_player_percent: 70,
            ..monster("warden", &[QUAKE, HEX])
        },
        Monster {
            hp: 260,
            speed: tenths(30),
            possess_percent: 100,
            friendly: true,
            ..monster("golem", &[SMASH])
        },
        Monster { hp: 140, possess_percent: 100, friendly: true, ..monster("turret", &[BOLT]) },
    ]
}

/// A length in tenths of a tile, or a speed in those each second.
fn tenths(count: i32) -> i32 {
    count * TILE / 10
}

/// An attack that does nothing yet, and hits within half a tile.
fn attack(name: &str, look: &str, shape: Shape) -> Attack {
    Attack {
        name: name.into(),
        look: look.into(),
        shape,
        damage: 0,
        range: 0,
        interval_ms: 0,
        windup_ms: 0,
        speed: 0,
        radius: 0,
        hit_radius: tenths(5),
        extra_shots: 0,
        spread_degrees: 0,
        effect: None,
    }
}

/// A hostile monster that stands still, gives nothing and cannot be possessed.
fn monster(name: &str, attacks: &[AttackId]) -> Monster {
    Monster {
        name: name.into(),
        look: name.into(),
        hp: 1,
        attacks: attacks.into(),
        ..Monster::default()
    }
}

fn loot(name: &str, rolls: u8, nothing: u16, items: &[(ItemId, u16)]) -> Loot {
    let items = items.iter().map(|&(item, weight)| (Some(item), weight));
    let nothing = (nothing > 0).then_some((None, nothing));
    Loot { name: name.into(), rolls, entries: items.chain(nothing).collect(), coins: None }
}

impl Rules {
    /// The rules of a bare map, which `world.toml` adds to or overrides.
    pub fn built_in() -> Self {
        let item = |&(name, purpose): &(&str, Purpose)| Item::new(name, purpose);
        let gear = [(SWORD, 4), (BOW, 4), (STAFF, 2), (WAND, 2), (SHIELD, 3), (POTION, 5)];
        Self {
            classes: Vec::new(),
            abilities: Vec::new(),
            player: PlayerRules {
                hp: 100,
                speed: 4 * TILE,
                sight_tiles: 12,
                attack: FISTS,
                bag_slots: 8,
                respawn_ms: 4000,
                revive_percent: 50,
                rest_after_ms: 3000,
                rest_percent: 20,
                possess_range: 3 * TILE,
            },
            curve: Curve::STANDARD,
            attacks: attacks(),
            items: ITEMS.iter().map(item).collect(),
            monsters: monsters(),
            loot: vec![
                loot("scraps", 1, 30, &[(POTION, 6), (SWORD, 1), (BOW, 1), (SHIELD, 1)]),
                loot("chest", 2, 0, &gear),
                loot("hoard", 4, 0, &[(GEM, 3), (ARMOUR, 2), (STAFF, 1), (WAND, 1)]),
            ],
        }
    }
}

impl Item {
    /// The built-in money. The compiler adds it to a world that uses it and has none of its own.
    pub fn coin() -> Self {
        Self { stack: Some(*super::ranges::STACK.end()), ..Self::new("coin", Trinket) }
    }
}

impl Default for Generator {
    /// A middling dungeon with a few rats, under the built-in rules.
    fn default() -> Self {
        Self {
            width: 56,
            height: 56,
            door_percent: 50,
            chest_percent: 35,
            loot: Some(CHEST),
            monsters: vec![(RAT, 12)],
            items: vec![(POTION, 4)],
        }
    }
}

impl World {
    /// Three generated levels, each harder than the last.
    pub fn built_in() -> Self {
        let level = |name: &str, monsters: &[(MonsterId, u16)]| {
            let settings = Generator { monsters: monsters.into(), ..Generator::default() };
            Level::new(name, Layout::Generated(settings))
        };
        let levels = vec![
            level("The cellars", &[(RAT, 14), (SKELETON, 3)]),
            level("The crypt", &[(RAT, 8), (SKELETON, 9), (ARCHER, 6), (GOLEM, 1)]),
            level("The vault", &[(SKELETON, 9), (ARCHER, 7), (BOMBER, 6), (WARDEN, 1)]),
        ];
        Self::new("Torchpass", Rules::built_in(), levels)
    }
}

#[cfg(test)]
mod tests {
    use crate::content::World;

    #[test]
    fn the_built_in_world_is_valid() {
        assert_eq!(World::built_in().check(), Ok(()));
    }
}
