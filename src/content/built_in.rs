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

/// Name, look, shape, damage, interval and wind-up in ms, then in tenths of a tile: range, speed,
/// radius and hit radius.
type AttackRow = (&'static str, &'static str, Shape, u16, [u32; 2], [i32; 4]);

const ATTACKS: [AttackRow; 13] = [
    ("fists", "fists", Hitscan, 10, [500, 0], [15, 0, 0, 7]),
    ("slash", "slash", Hitscan, 22, [500, 0], [20, 0, 0, 9]),
    ("arrow", "arrow", Projectile, 18, [600, 0], [110, 160, 0, 5]),
    ("fireball", "fire", Area, 32, [1200, 0], [70, 0, 25, 6]),
    ("beam", "beam", Hitscan, 12, [400, 0], [90, 0, 0, 5]),
    ("bite", "bite", Hitscan, 2, [1000, 0], [10, 0, 0, 5]),
    ("cleave", "slash", Hitscan, 9, [1300, 350], [14, 0, 0, 7]),
    ("dart", "arrow", Projectile, 8, [1800, 400], [80, 80, 0, 4]),
    ("bomb", "fire", Area, 18, [3000, 900], [50, 0, 22, 5]),
    ("quake", "fire", Area, 34, [2200, 1000], [20, 0, 40, 5]),
    ("hex", "fire", Projectile, 16, [1200, 450], [100, 80, 0, 5]),
    ("smash", "smash", Area, 40, [900, 0], [14, 0, 20, 6]),
    ("bolt", "bolt", Projectile, 14, [400, 0], [110, 200, 0, 5]),
];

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

/// Name, hp, speed in tenths of a tile, attacks, xp, loot, and the hp percentage to possess at.
type MonsterRow = (&'static str, u16, i32, &'static [AttackId], u16, Option<LootId>, u8);

const MONSTERS: [MonsterRow; 7] = [
    ("rat", 20, 30, &[BITE], 10, None, 0),
    ("skeleton", 50, 26, &[CLEAVE], 25, Some(SCRAPS), 40),
    ("archer", 34, 24, &[DART], 25, Some(SCRAPS), 40),
    ("bomber", 40, 20, &[BOMB], 35, Some(SCRAPS), 0),
    ("warden", 900, 20, &[QUAKE, HEX], 500, Some(HOARD), 0),
    ("golem", 260, 30, &[SMASH], 0, None, 100),
    ("turret", 140, 0, &[BOLT], 0, None, 100),
];

fn tenths(count: i32) -> i32 {
    count * TILE / 10
}

fn attack(&(name, look, shape, damage, times_ms, lengths): &AttackRow) -> Attack {
    let [interval_ms, windup_ms] = times_ms;
    let [range, speed, radius, hit_radius] = lengths.map(tenths);
    let (name, look) = (name.into(), look.into());
    Attack { name, look, shape, damage, range, interval_ms, windup_ms, speed, radius, hit_radius }
}

fn monster(&(name, hp, speed, attacks, xp, loot, possess_percent): &MonsterRow) -> Monster {
    let boss = loot == Some(HOARD);
    Monster {
        name: name.into(),
        look: name.into(),
        hp,
        hp_per_player_percent: if boss { 70 } else { 0 },
        speed: tenths(speed),
        attacks: attacks.into(),
        xp,
        score: xp,
        loot,
        possess_percent,
        friendly: possess_percent == 100,
        boss,
    }
}

fn loot(name: &str, rolls: u8, nothing: u16, items: &[(ItemId, u16)]) -> Loot {
    let items = items.iter().map(|&(item, weight)| (Some(item), weight));
    let nothing = (nothing > 0).then_some((None, nothing));
    Loot { name: name.into(), rolls, entries: items.chain(nothing).collect() }
}

impl Rules {
    /// The rules of a bare map, which `world.toml` adds to or overrides.
    pub fn built_in() -> Self {
        let item = |&(name, purpose): &(&str, Purpose)| Item {
            name: name.into(),
            look: name.into(),
            purpose,
        };
        let gear = [(SWORD, 4), (BOW, 4), (STAFF, 2), (WAND, 2), (SHIELD, 3), (POTION, 5)];
        Self {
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
            attacks: ATTACKS.iter().map(attack).collect(),
            items: ITEMS.iter().map(item).collect(),
            monsters: MONSTERS.iter().map(monster).collect(),
            loot: vec![
                loot("scraps", 1, 30, &[(POTION, 6), (SWORD, 1), (BOW, 1), (SHIELD, 1)]),
                loot("chest", 2, 0, &gear),
                loot("hoard", 4, 0, &[(GEM, 3), (ARMOUR, 2), (STAFF, 1), (WAND, 1)]),
            ],
        }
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
