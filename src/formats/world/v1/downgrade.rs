//! Version 2 to version 1: what release 0.1 would have compiled from the same source.
#![allow(unreachable_patterns, reason = "version 2 gains variants without a change here")]

use super::layout as v1;
use crate::formats::world::v2;

/// Whether version 1 has this kind of object. Release 0.1 left any other out of its level.
pub(super) fn is_released(object: &v2::Object) -> bool {
    use v2::Object::{Chest, Door, Exit, Item, Light, Monster, Spawn};
    matches!(
        object,
        Spawn | Monster { .. } | Item { .. } | Door { .. } | Chest { .. } | Exit | Light { .. }
    )
}

/// `items` are the ones that the release had, in its order, which `world` must already number by.
pub(super) fn world(world: v2::World, items: Vec<v2::Item>) -> v1::World {
    let rules = world.rules;
    let rules = v1::Rules {
        player: player(rules.player),
        curve: curve(rules.curve),
        attacks: rules.attacks.map(attack),
        items: items.into_iter().map(item).collect(),
        monsters: rules.monsters.map(monster),
        loot: rules.loot.map(loot),
    };
    v1::World {
        name: world.name,
        rules,
        levels: world.levels.0.into_iter().filter_map(level).collect(),
    }
}

fn player(player: v2::Player) -> v1::Player {
    v1::Player {
        hp: player.hp,
        speed: player.speed,
        sight_tiles: player.sight_tiles,
        attack: player.attack,
        bag_slots: player.bag_slots,
        respawn_ms: player.respawn_ms,
        revive_percent: player.revive_percent,
        rest_after_ms: player.rest_after_ms,
        rest_percent: player.rest_percent,
        possess_range: player.possess_range,
    }
}

fn curve(curve: v2::Curve) -> v1::Curve {
    v1::Curve { base_xp: curve.base_xp, xp_step: curve.xp_step, hp_step: curve.hp_step }
}

fn attack(attack: v2::Attack) -> v1::Attack {
    v1::Attack {
        name: attack.name,
        look: attack.look,
        shape: match attack.shape {
            v2::Shape::Projectile => v1::Shape::Projectile,
            v2::Shape::Area => v1::Shape::Area,
            _ => v1::Shape::Hitscan,
        },
        damage: attack.damage,
        range: attack.range,
        interval_ms: attack.interval_ms,
        windup_ms: attack.windup_ms,
        speed: attack.speed,
        radius: attack.radius,
        hit_radius: attack.hit_radius,
    }
}

fn item(item: v2::Item) -> v1::Item {
    v1::Item {
        name: item.name,
        look: item.look,
        purpose: match item.purpose {
            v2::Purpose::Weapon(attack) => v1::Purpose::Weapon(attack),
            v2::Purpose::Armour(percent) => v1::Purpose::Armour(percent),
            v2::Purpose::Potion(hp) => v1::Purpose::Potion(hp),
            v2::Purpose::Key => v1::Purpose::Key,
            _ => v1::Purpose::Trinket,
        },
    }
}

fn monster(monster: v2::Monster) -> v1::Monster {
    v1::Monster {
        name: monster.name,
        look: monster.look,
        hp: monster.hp,
        hp_per_player_percent: monster.hp_per_player_percent,
        speed: monster.speed,
        attacks: monster.attacks.0,
        xp: monster.xp,
        score: monster.score,
        loot: monster.loot,
        possess_percent: monster.possess_percent,
        friendly: monster.friendly,
        boss: monster.boss,
    }
}

fn loot(loot: v2::Loot) -> v1::Loot {
    v1::Loot { name: loot.name, rolls: loot.rolls, entries: loot.entries.0 }
}

fn level(level: v2::Level) -> Option<v1::Level> {
    let layout = match level.layout {
        v2::Layout::Map(it) => v1::Layout::Map(map(it)),
        v2::Layout::Generated(it) => v1::Layout::Generated(generator(it)),
        _ => return None,
    };
    Some(v1::Level { name: level.name, layout, waves: level.waves.map(wave) })
}

fn map(map: v2::Map) -> v1::Map {
    v1::Map {
        width: map.width,
        height: map.height,
        solid: map.solid,
        objects: map.objects.0.into_iter().filter_map(placement).collect(),
    }
}

fn placement(placement: v2::Placement) -> Option<v1::Placement> {
    let object = match placement.object {
        v2::Object::Spawn => v1::Object::Spawn,
        v2::Object::Monster { kind, respawn_ms, .. } => v1::Object::Monster { kind, respawn_ms },
        v2::Object::Item { kind, respawn_ms, .. } => v1::Object::Item { kind, respawn_ms },
        v2::Object::Door { key, open, .. } => v1::Object::Door { key, open },
        v2::Object::Chest { key, loot, items, .. } => {
            v1::Object::Chest { key, loot, items: items.0 }
        }
        v2::Object::Light { radius_tiles, .. } => v1::Object::Light { radius_tiles },
        v2::Object::Exit => v1::Object::Exit,
        _ => return None,
    };
    Some(v1::Placement { x: placement.x, y: placement.y, object })
}

fn generator(generator: v2::Generator) -> v1::Generator {
    v1::Generator {
        width: generator.width,
        height: generator.height,
        door_percent: generator.door_percent,
        chest_percent: generator.chest_percent,
        loot: generator.loot,
        monsters: generator.monsters.0,
        items: generator.items.0,
    }
}

fn wave(wave: v2::Wave) -> v1::Wave {
    v1::Wave { delay_ms: wave.delay_ms, groups: wave.groups.map(group) }
}

fn group(group: v2::Group) -> v1::Group {
    v1::Group {
        monster: group.monster,
        count: group.count,
        per_player_percent: group.per_player_percent,
    }
}
