//! Version 1 to version 2. Whatever version 2 has gained since takes its default.
#![allow(clippy::needless_update, reason = "version 2 gains fields without a change here")]

use super::layout as v1;
use crate::formats::List;
use crate::formats::world::v2;

pub(super) fn world(world: v1::World) -> v2::World {
    v2::World {
        name: world.name,
        rules: rules(world.rules),
        levels: world.levels.into_iter().map(level).collect(),
        ..Default::default()
    }
}

fn rules(rules: v1::Rules) -> v2::Rules {
    v2::Rules {
        player: player(rules.player),
        curve: curve(rules.curve),
        attacks: rules.attacks.into_iter().map(attack).collect(),
        items: rules.items.into_iter().map(item).collect(),
        monsters: rules.monsters.into_iter().map(monster).collect(),
        loot: rules.loot.into_iter().map(loot).collect(),
        ..Default::default()
    }
}

fn player(player: v1::Player) -> v2::Player {
    v2::Player {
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
        ..Default::default()
    }
}

fn curve(curve: v1::Curve) -> v2::Curve {
    v2::Curve {
        base_xp: curve.base_xp,
        xp_step: curve.xp_step,
        hp_step: curve.hp_step,
        ..Default::default()
    }
}

fn attack(attack: v1::Attack) -> v2::Attack {
    v2::Attack {
        name: attack.name,
        look: attack.look,
        shape: match attack.shape {
            v1::Shape::Hitscan => v2::Shape::Hitscan,
            v1::Shape::Projectile => v2::Shape::Projectile,
            v1::Shape::Area => v2::Shape::Area,
        },
        damage: attack.damage,
        range: attack.range,
        interval_ms: attack.interval_ms,
        windup_ms: attack.windup_ms,
        speed: attack.speed,
        radius: attack.radius,
        hit_radius: attack.hit_radius,
        ..Default::default()
    }
}

fn item(item: v1::Item) -> v2::Item {
    v2::Item {
        name: item.name,
        look: item.look,
        purpose: match item.purpose {
            v1::Purpose::Trinket => v2::Purpose::Trinket,
            v1::Purpose::Weapon(attack) => v2::Purpose::Weapon(attack),
            v1::Purpose::Armour(percent) => v2::Purpose::Armour(percent),
            v1::Purpose::Potion(hp) => v2::Purpose::Potion(hp),
            v1::Purpose::Key => v2::Purpose::Key,
        },
        ..Default::default()
    }
}

fn monster(monster: v1::Monster) -> v2::Monster {
    v2::Monster {
        name: monster.name,
        look: monster.look,
        hp: monster.hp,
        hp_per_player_percent: monster.hp_per_player_percent,
        speed: monster.speed,
        attacks: List(monster.attacks),
        xp: monster.xp,
        score: monster.score,
        loot: monster.loot,
        possess_percent: monster.possess_percent,
        friendly: monster.friendly,
        boss: monster.boss,
        ..Default::default()
    }
}

fn loot(loot: v1::Loot) -> v2::Loot {
    v2::Loot {
        name: loot.name,
        rolls: loot.rolls,
        entries: List(loot.entries),
        ..Default::default()
    }
}

fn level(level: v1::Level) -> v2::Level {
    v2::Level {
        name: level.name,
        layout: match level.layout {
            v1::Layout::Map(it) => v2::Layout::Map(map(it)),
            v1::Layout::Generated(it) => v2::Layout::Generated(generator(it)),
        },
        waves: level.waves.into_iter().map(wave).collect(),
        ..Default::default()
    }
}

fn map(map: v1::Map) -> v2::Map {
    v2::Map {
        width: map.width,
        height: map.height,
        solid: map.solid,
        objects: map.objects.into_iter().map(placement).collect(),
        ..Default::default()
    }
}

fn placement(placement: v1::Placement) -> v2::Placement {
    v2::Placement {
        x: placement.x,
        y: placement.y,
        object: match placement.object {
            v1::Object::Spawn => v2::Object::Spawn,
            v1::Object::Monster { kind, respawn_ms } => v2::Object::Monster { kind, respawn_ms },
            v1::Object::Item { kind, respawn_ms } => v2::Object::Item { kind, respawn_ms },
            v1::Object::Door { key, open } => v2::Object::Door { key, open },
            v1::Object::Chest { key, loot, items } => {
                v2::Object::Chest { key, loot, items: List(items) }
            }
            v1::Object::Exit => v2::Object::Exit,
            v1::Object::Light { radius_tiles } => v2::Object::Light { radius_tiles },
        },
        ..Default::default()
    }
}

fn generator(generator: v1::Generator) -> v2::Generator {
    v2::Generator {
        width: generator.width,
        height: generator.height,
        door_percent: generator.door_percent,
        chest_percent: generator.chest_percent,
        loot: generator.loot,
        monsters: List(generator.monsters),
        items: List(generator.items),
        ..Default::default()
    }
}

fn wave(wave: v1::Wave) -> v2::Wave {
    v2::Wave {
        delay_ms: wave.delay_ms,
        groups: wave.groups.into_iter().map(group).collect(),
        ..Default::default()
    }
}

fn group(group: v1::Group) -> v2::Group {
    v2::Group {
        monster: group.monster,
        count: group.count,
        per_player_percent: group.per_player_percent,
        ..Default::default()
    }
}
