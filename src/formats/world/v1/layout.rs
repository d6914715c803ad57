//! The fields that release 0.1 wrote in postcard, which has no tags. Their order and their types may
//! never change. What a type has gained since is listed after `new:`, and reads as its default.

use super::released::{Released, Writer, released_enum, released_struct};
use crate::content::{
    Attack, AttackId, Curve, Generator, Group, Item, ItemId, Layout, Level, Loot, LootId, Map,
    Monster, MonsterId, Object, Placement, PlayerRules, Purpose, Rules, Shape, Wave, World,
};
use crate::packed::Reader;

released_struct!(World {
    name: String,
    rules: Rules,
    levels: Vec<Level>,
} new: mode, start_spawns, story, shops, host_commands);
released_struct!(Rules {
    player: PlayerRules,
    curve: Curve,
    attacks: Vec<Attack>,
    items: Vec<Item>,
    monsters: Vec<Monster>,
    loot: Vec<Loot>,
} new: classes, abilities);
released_struct!(PlayerRules {
    hp: u16,
    speed: i32,
    sight_tiles: u8,
    attack: AttackId,
    bag_slots: u8,
    respawn_ms: u32,
    revive_percent: u8,
    rest_after_ms: u32,
    rest_percent: u8,
    possess_range: i32,
});
released_struct!(Curve { base_xp: u32, xp_step: u32, hp_step: u32 });
released_struct!(Attack {
    name: String,
    look: String,
    shape: Shape,
    damage: u16,
    range: i32,
    interval_ms: u32,
    windup_ms: u32,
    speed: i32,
    radius: i32,
    hit_radius: i32,
} new: extra_shots, spread_degrees, effect);
released_enum!(Shape { 0: Hitscan, 1: Projectile, 2: Area });
released_struct!(Item {
    name: String,
    look: String,
    purpose: Purpose,
} new: title, description, stack, price, is_quest, on_use);
released_enum!(Purpose {
    0: Trinket,
    1: Weapon(attack: AttackId),
    2: Armour(percent: u8),
    3: Potion(hp: u16),
    4: Key,
});
released_struct!(Monster {
    name: String,
    look: String,
    hp: u16,
    hp_per_player_percent: u16,
    speed: i32,
    attacks: Vec<AttackId>,
    xp: u16,
    score: u16,
    loot: Option<LootId>,
    possess_percent: u8,
    friendly: bool,
    boss: bool,
} new: phases, on_death, is_counted, immunities);
released_struct!(Loot { name: String, rolls: u8, entries: Vec<(Option<ItemId>, u16)> } new: coins);

released_struct!(Level {
    name: String,
    layout: Layout,
    waves: Vec<Wave>,
} new: reset_ms, exit_to, on_enter, spawn_names, is_safe);
released_enum!(Layout { 0: Map(map: Map), 1: Generated(settings: Generator) });
released_struct!(Map {
    width: u16,
    height: u16,
    solid: Vec<u8>,
    objects: Vec<Placement>,
} new: see_through);
released_struct!(Placement { x: u16, y: u16, object: Object } new: when);
released_enum!(Object {
    0: Spawn,
    1: Monster { kind: MonsterId, respawn_ms: u32 },
    2: Item { kind: ItemId, respawn_ms: u32 },
    3: Door { key: Option<ItemId>, open: bool },
    4: Chest { key: Option<ItemId>, loot: Option<LootId>, items: Vec<ItemId> },
    5: Exit,
    6: Light { radius_tiles: u8 },
});
released_struct!(Generator {
    width: u16,
    height: u16,
    door_percent: u8,
    chest_percent: u8,
    loot: Option<LootId>,
    monsters: Vec<(MonsterId, u16)>,
    items: Vec<(ItemId, u16)>,
});
released_struct!(Wave { delay_ms: u32, groups: Vec<Group> });
released_struct!(Group { monster: MonsterId, count: u16, per_player_percent: u16 });

macro_rules! released_ids {
    ($($id:ty),*) => {$(
        impl Released for $id {
            fn read(reader: &mut Reader) -> Self {
                Self(u8::read(reader))
            }

            fn write(&self, writer: &mut Writer) {
                u8::write(&self.0, writer);
            }
        }
    )*};
}
released_ids!(AttackId, MonsterId, LootId);

impl Released for ItemId {
    fn read(reader: &mut Reader) -> Self {
        Self(u8::read(reader))
    }

    fn write(&self, writer: &mut Writer) {
        let index = writer.items.iter().position(|item| item == self);
        u8::write(&index.map_or(u8::MAX, |index| index as u8), writer);
    }
}
