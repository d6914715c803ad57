//! Version 2 of a compiled world's game section: the number of each field and variant of `content`.
//!
//! A released number never changes its meaning, whatever the field comes to be called. A kind is an
//! index into its list in [`Rules`].

use crate::content::{
    Ability, AbilityId, Attack, AttackId, Class, Coins, Curve, Destination, Effect, EffectKind,
    Generator, Group, Item, ItemId, Layout, Level, LevelId, Loot, LootId, Map, Mode, Monster,
    MonsterId, MonsterPhase, Object, Placement, PlayerRules, Power, Purpose, Rules, Shape, Wave,
    World,
};
use crate::formats::tagged::{Reader, Stored, Writer, stored_enum, stored_id, stored_struct};

stored_struct!(World {
    0: name,
    1: rules,
    2: levels,
    12: mode,
    13: start_spawns,
    16: story,
    17: shops,
    18: host_commands,
});
stored_enum!(Mode { 0: Run, 1: Open });

stored_struct!(Rules {
    0: player,
    1: curve,
    2: attacks,
    3: items,
    4: monsters,
    5: loot,
    16: classes,
    17: abilities,
});
stored_struct!(PlayerRules {
    0: hp,
    1: speed,
    2: sight_tiles,
    3: attack,
    4: bag_slots,
    5: respawn_ms,
    6: revive_percent,
    7: rest_after_ms,
    8: rest_percent,
    9: possess_range,
});
stored_struct!(Curve { 0: base_xp, 1: xp_step, 2: hp_step });
stored_struct!(Attack {
    0: name,
    1: look,
    2: shape,
    3: damage,
    4: range,
    5: interval_ms,
    6: windup_ms,
    7: speed,
    8: radius,
    9: hit_radius,
    16: extra_shots,
    17: spread_degrees,
    18: effect,
});
stored_enum!(Shape { 0: Hitscan, 1: Projectile, 2: Area });
stored_struct!(Item {
    0: name,
    1: look,
    2: purpose,
    16: title,
    17: description,
    18: stack,
    19: price,
    20: is_quest,
    21: on_use,
});
stored_enum!(Purpose {
    0: Trinket,
    1: Weapon(0: attack),
    2: Armour(0: percent),
    3: Potion(0: hp),
    4: Key,
});
stored_struct!(Monster {
    0: name,
    1: look,
    2: hp,
    3: hp_per_player_percent,
    4: speed,
    5: attacks,
    6: xp,
    7: score,
    8: loot,
    9: possess_percent,
    10: friendly,
    11: boss,
    16: phases,
    17: on_death,
    18: is_counted,
    19: immunities,
});
stored_struct!(MonsterPhase { 0: below_percent, 1: speed, 2: attacks, 3: run });
stored_struct!(Loot { 0: name, 1: rolls, 2: entries, 16: coins });
stored_struct!(Coins { 0: kind, 1: least, 2: most });
stored_struct!(Class {
    0: name,
    1: title,
    2: description,
    3: hp,
    4: speed,
    5: items,
    6: abilities
});
stored_struct!(Ability {
    0: name,
    1: title,
    2: description,
    3: cooldown_ms,
    4: power,
    5: range,
    6: duration_ms,
});
stored_enum!(Power { 0: Attack(0: attack), 1: Heal(0: hp), 2: Shield(0: hp), 3: Taunt, 4: Dash });
stored_struct!(Effect { 0: kind, 1: amount, 2: duration_ms });
// A monster's `immunities` has a bit at each of these numbers.
stored_enum!(EffectKind { 0: Slow, 1: Stun, 2: Burn, 3: Push, 4: Shield, 5: Taunt, 6: Dash });

stored_struct!(Level {
    0: name,
    1: layout,
    2: waves,
    12: reset_ms,
    13: exit_to,
    16: on_enter,
    17: spawn_names,
    18: is_safe,
});
// `Generated` is built by `formats::generator`. Another generator would be another variant.
stored_enum!(Layout { 0: Map(0: map), 1: Generated(0: settings) });
stored_struct!(Map { 0: width, 1: height, 2: solid, 3: objects, 20: see_through });
stored_struct!(Placement { 0: x, 1: y, 2: object, 3: when });
stored_enum!(Object {
    0: Spawn,
    1: Monster { 0: kind, 1: respawn_ms },
    2: Item { 0: kind, 1: respawn_ms },
    3: Door { 0: open, 1: key },
    4: Chest { 0: loot, 1: key, 2: items },
    5: Exit,
    6: Light { 0: radius_tiles },
    12: Warp(0: destination),
    16: Talker(0: talker),
    17: Trigger { 0: node },
    18: Gate { 0: open_when },
});
stored_struct!(Generator {
    0: width,
    1: height,
    2: door_percent,
    3: chest_percent,
    4: loot,
    5: monsters,
    6: items,
});
stored_struct!(Wave { 0: delay_ms, 1: groups });
stored_struct!(Group { 0: monster, 1: count, 2: per_player_percent });

stored_id!(AbilityId, AttackId, LevelId);

/// The kinds that a level can name. Its fingerprint has their names in place of their indices.
macro_rules! stored_kinds {
    ($($id:ty: $lookup:ident),*) => {$(
        impl Stored for $id {
            fn read(reader: &mut Reader) -> Self {
                Self(Stored::read(reader))
            }

            fn write(&self, writer: &mut Writer) -> bool {
                match writer.names {
                    Some(rules) => rules.$lookup(*self).name.write(writer),
                    None => self.0.write(writer),
                }
            }
        }
    )*};
}
stored_kinds!(ItemId: item, MonsterId: monster, LootId: loot_table);

/// A level's fingerprint leaves this out, since it depends on which other levels the world has.
impl Stored for Destination {
    fn read(reader: &mut Reader) -> Self {
        let (level, spawn) = Stored::read(reader);
        Self { level, spawn }
    }

    fn write(&self, writer: &mut Writer) -> bool {
        let Self { level, spawn } = if writer.names.is_some() { Self::default() } else { *self };
        (level, spawn).write(writer)
    }
}
