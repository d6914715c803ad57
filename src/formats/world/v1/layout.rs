//! The types that release 0.1 wrote in postcard, which has no tags. Nothing here may ever change.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub name: String,
    pub rules: Rules,
    pub levels: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Rules {
    pub player: Player,
    pub curve: Curve,
    pub attacks: Vec<Attack>,
    pub items: Vec<Item>,
    pub monsters: Vec<Monster>,
    pub loot: Vec<Loot>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Player {
    pub hp: u16,
    pub speed: i32,
    pub sight_tiles: u8,
    pub attack: u8,
    pub bag_slots: u8,
    pub respawn_ms: u32,
    pub revive_percent: u8,
    pub rest_after_ms: u32,
    pub rest_percent: u8,
    pub possess_range: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Curve {
    pub base_xp: u32,
    pub xp_step: u32,
    pub hp_step: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Attack {
    pub name: String,
    pub look: String,
    pub shape: Shape,
    pub damage: u16,
    pub range: i32,
    pub interval_ms: u32,
    pub windup_ms: u32,
    pub speed: i32,
    pub radius: i32,
    pub hit_radius: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Shape {
    Hitscan,
    Projectile,
    Area,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    pub name: String,
    pub look: String,
    pub purpose: Purpose,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Purpose {
    Trinket,
    Weapon(u8),
    Armour(u8),
    Potion(u16),
    Key,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Monster {
    pub name: String,
    pub look: String,
    pub hp: u16,
    pub hp_per_player_percent: u16,
    pub speed: i32,
    pub attacks: Vec<u8>,
    pub xp: u16,
    pub score: u16,
    pub loot: Option<u8>,
    pub possess_percent: u8,
    pub friendly: bool,
    pub boss: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Loot {
    pub name: String,
    pub rolls: u8,
    pub entries: Vec<(Option<u8>, u16)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Level {
    pub name: String,
    pub layout: Layout,
    pub waves: Vec<Wave>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Layout {
    Map(Map),
    Generated(Generator),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Map {
    pub width: u16,
    pub height: u16,
    pub solid: Vec<u8>,
    pub objects: Vec<Placement>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Placement {
    pub x: u16,
    pub y: u16,
    pub object: Object,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Object {
    Spawn,
    Monster { kind: u8, respawn_ms: u32 },
    Item { kind: u8, respawn_ms: u32 },
    Door { key: Option<u8>, open: bool },
    Chest { key: Option<u8>, loot: Option<u8>, items: Vec<u8> },
    Exit,
    Light { radius_tiles: u8 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Generator {
    pub width: u16,
    pub height: u16,
    pub door_percent: u8,
    pub chest_percent: u8,
    pub loot: Option<u8>,
    pub monsters: Vec<(u8, u16)>,
    pub items: Vec<(u8, u16)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Wave {
    pub delay_ms: u32,
    pub groups: Vec<Group>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Group {
    pub monster: u8,
    pub count: u16,
    pub per_player_percent: u16,
}
