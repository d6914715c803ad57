//! Version 2 of a compiled world's game section. `content` says what each field means.
//!
//! A kind is an index into its list in [`Rules`]. To add a field, follow the rule at the top of
//! `formats`, and copy it in `store.rs` and `load.rs`.

use minicbor::{Decode, Encode};

use crate::formats::{Bounded, List, is_default, owned};

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct World {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[n(1)]
    pub rules: Rules,
    #[n(2)]
    pub levels: List<Level>,
    #[cbor(n(12), skip_if = "is_default")]
    pub open: bool,
    #[n(13)]
    pub start_spawns: List<u16>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Rules {
    #[n(0)]
    pub player: Player,
    #[n(1)]
    pub curve: Curve,
    #[n(2)]
    pub attacks: List<Attack>,
    #[n(3)]
    pub items: List<Item>,
    #[n(4)]
    pub monsters: List<Monster>,
    #[n(5)]
    pub loot: List<Loot>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map)]
pub struct Player {
    #[n(0)]
    pub hp: u16,
    #[n(1)]
    pub speed: i32,
    #[n(2)]
    pub sight_tiles: u8,
    #[n(3)]
    pub attack: u8,
    #[n(4)]
    pub bag_slots: u8,
    #[n(5)]
    pub respawn_ms: u32,
    #[n(6)]
    pub revive_percent: u8,
    #[n(7)]
    pub rest_after_ms: u32,
    #[n(8)]
    pub rest_percent: u8,
    #[n(9)]
    pub possess_range: i32,
}

#[derive(Default, Encode, Decode)]
#[cbor(map)]
pub struct Curve {
    #[n(0)]
    pub base_xp: u32,
    #[n(1)]
    pub xp_step: u32,
    #[n(2)]
    pub hp_step: u32,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Attack {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[cbor(n(1), with = "owned")]
    pub look: String,
    #[n(2)]
    pub shape: Shape,
    #[n(3)]
    pub damage: u16,
    #[n(4)]
    pub range: i32,
    #[n(5)]
    pub interval_ms: u32,
    #[n(6)]
    pub windup_ms: u32,
    #[n(7)]
    pub speed: i32,
    #[n(8)]
    pub radius: i32,
    #[n(9)]
    pub hit_radius: i32,
}

#[derive(Clone, Copy, Default, Encode, Decode)]
#[cbor(index_only)]
pub enum Shape {
    #[default]
    #[n(0)]
    Hitscan,
    #[n(1)]
    Projectile,
    #[n(2)]
    Area,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Item {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[cbor(n(1), with = "owned")]
    pub look: String,
    #[n(2)]
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Default, Encode, Decode)]
#[cbor(flat)]
pub enum Purpose {
    #[default]
    #[n(0)]
    Trinket,
    #[n(1)]
    Weapon(#[n(0)] u8),
    #[n(2)]
    Armour(#[n(0)] u8),
    #[n(3)]
    Potion(#[n(0)] u16),
    #[n(4)]
    Key,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Monster {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[cbor(n(1), with = "owned")]
    pub look: String,
    #[n(2)]
    pub hp: u16,
    #[n(3)]
    pub hp_per_player_percent: u16,
    #[n(4)]
    pub speed: i32,
    #[n(5)]
    pub attacks: List<u8>,
    #[n(6)]
    pub xp: u16,
    #[n(7)]
    pub score: u16,
    #[n(8)]
    pub loot: Option<u8>,
    #[n(9)]
    pub possess_percent: u8,
    #[n(10)]
    pub friendly: bool,
    #[n(11)]
    pub boss: bool,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Loot {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[n(1)]
    pub rolls: u8,
    #[n(2)]
    pub entries: List<(Option<u8>, u16)>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Level {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    #[n(1)]
    pub layout: Layout,
    #[n(2)]
    pub waves: List<Wave>,
    #[n(12)]
    pub reset_ms: Option<u32>,
    #[n(13)]
    pub exit_to: Option<u8>,
}

#[derive(Encode, Decode)]
#[cbor(flat, context_bound = "Bounded")]
pub enum Layout {
    #[n(0)]
    Map(#[n(0)] Map),
    /// Built by `formats::generator`. Another generator would be another variant.
    #[n(1)]
    Generated(#[n(0)] Generator),
}

impl Default for Layout {
    fn default() -> Self {
        Self::Map(Map::default())
    }
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Map {
    #[n(0)]
    pub width: u16,
    #[n(1)]
    pub height: u16,
    #[cbor(n(2), with = "owned")]
    pub solid: Vec<u8>,
    #[n(3)]
    pub objects: List<Placement>,
    #[cbor(n(20), with = "owned", default, skip_if = "Vec::is_empty")]
    pub see_through: Vec<u8>,
}

/// An array, since a level has thousands: a new field takes the very next number.
#[derive(Default, Encode, Decode)]
#[cbor(array, context_bound = "Bounded")]
pub struct Placement {
    #[n(0)]
    pub x: u16,
    #[n(1)]
    pub y: u16,
    #[n(2)]
    pub object: Object,
}

#[derive(Default, Encode, Decode)]
#[cbor(flat, context_bound = "Bounded")]
pub enum Object {
    #[default]
    #[n(0)]
    Spawn,
    #[n(1)]
    Monster {
        #[n(0)]
        kind: u8,
        #[n(1)]
        respawn_ms: u32,
    },
    #[n(2)]
    Item {
        #[n(0)]
        kind: u8,
        #[n(1)]
        respawn_ms: u32,
    },
    #[n(3)]
    Door {
        #[n(0)]
        open: bool,
        #[n(1)]
        key: Option<u8>,
    },
    #[n(4)]
    Chest {
        #[n(0)]
        loot: Option<u8>,
        #[n(1)]
        key: Option<u8>,
        #[n(2)]
        items: List<u8>,
    },
    #[n(5)]
    Exit,
    #[n(6)]
    Light {
        #[n(0)]
        radius_tiles: u8,
    },
    #[n(12)]
    Warp {
        #[n(0)]
        level: u8,
        #[n(1)]
        spawn: u16,
    },
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Generator {
    #[n(0)]
    pub width: u16,
    #[n(1)]
    pub height: u16,
    #[n(2)]
    pub door_percent: u8,
    #[n(3)]
    pub chest_percent: u8,
    #[n(4)]
    pub loot: Option<u8>,
    #[n(5)]
    pub monsters: List<(u8, u16)>,
    #[n(6)]
    pub items: List<(u8, u16)>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Wave {
    #[n(0)]
    pub delay_ms: u32,
    #[n(1)]
    pub groups: List<Group>,
}

#[derive(Default, Encode, Decode)]
#[cbor(map)]
pub struct Group {
    #[n(0)]
    pub monster: u8,
    #[n(1)]
    pub count: u16,
    #[n(2)]
    pub per_player_percent: u16,
}
