//! Content to stored types. Every item, monster and loot id goes through a [`Numbering`].

use super::numbering::Numbering;
use super::v2;
use crate::content::{
    Attack, AttackId, Curve, Generator, Group, Item, Layout, Level, Loot, Map, Mode, Monster,
    Object, Placement, PlayerRules, Purpose, Rules, Shape, Wave, World,
};

pub(super) fn world(world: &World, levels: &[Level], ids: &mut Numbering) -> v2::World {
    v2::World {
        name: world.name.clone(),
        rules: rules(&world.rules, ids),
        levels: levels.iter().map(|it| level(it, ids)).collect(),
        open: world.mode == Mode::Open,
        start_spawns: world.start_spawns.iter().copied().collect(),
    }
}

fn attack_index(id: AttackId) -> u8 {
    id.0
}

fn rules(rules: &Rules, ids: &mut Numbering) -> v2::Rules {
    v2::Rules {
        player: player(&rules.player),
        curve: curve(&rules.curve),
        attacks: rules.attacks.iter().map(attack).collect(),
        items: rules.items.iter().map(item).collect(),
        monsters: rules.monsters.iter().map(|it| monster(it, ids)).collect(),
        loot: rules.loot.iter().map(|it| loot(it, ids)).collect(),
    }
}

fn player(player: &PlayerRules) -> v2::Player {
    v2::Player {
        hp: player.hp,
        speed: player.speed,
        sight_tiles: player.sight_tiles,
        attack: attack_index(player.attack),
        bag_slots: player.bag_slots,
        respawn_ms: player.respawn_ms,
        revive_percent: player.revive_percent,
        rest_after_ms: player.rest_after_ms,
        rest_percent: player.rest_percent,
        possess_range: player.possess_range,
    }
}

fn curve(curve: &Curve) -> v2::Curve {
    v2::Curve { base_xp: curve.base_xp, xp_step: curve.xp_step, hp_step: curve.hp_step }
}

fn attack(attack: &Attack) -> v2::Attack {
    v2::Attack {
        name: attack.name.clone(),
        look: attack.look.clone(),
        shape: match attack.shape {
            Shape::Hitscan => v2::Shape::Hitscan,
            Shape::Projectile => v2::Shape::Projectile,
            Shape::Area => v2::Shape::Area,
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

pub(super) fn item(item: &Item) -> v2::Item {
    v2::Item {
        name: item.name.clone(),
        look: item.look.clone(),
        purpose: match item.purpose {
            Purpose::Trinket => v2::Purpose::Trinket,
            Purpose::Weapon(attack) => v2::Purpose::Weapon(attack_index(attack)),
            Purpose::Armour(percent) => v2::Purpose::Armour(percent),
            Purpose::Potion(hp) => v2::Purpose::Potion(hp),
            Purpose::Key => v2::Purpose::Key,
        },
    }
}

fn monster(monster: &Monster, ids: &mut Numbering) -> v2::Monster {
    v2::Monster {
        name: monster.name.clone(),
        look: monster.look.clone(),
        hp: monster.hp,
        hp_per_player_percent: monster.hp_per_player_percent,
        speed: monster.speed,
        attacks: monster.attacks.iter().copied().map(attack_index).collect(),
        xp: monster.xp,
        score: monster.score,
        loot: monster.loot.map(|it| ids.loot(it)),
        possess_percent: monster.possess_percent,
        friendly: monster.friendly,
        boss: monster.boss,
    }
}

fn loot(loot: &Loot, ids: &mut Numbering) -> v2::Loot {
    v2::Loot {
        name: loot.name.clone(),
        rolls: loot.rolls,
        entries: loot
            .entries
            .iter()
            .map(|&(item, weight)| (item.map(|it| ids.item(it)), weight))
            .collect(),
    }
}

pub(super) fn level(level: &Level, ids: &mut Numbering) -> v2::Level {
    v2::Level {
        name: level.name.clone(),
        layout: match &level.layout {
            Layout::Map(it) => v2::Layout::Map(map(it, ids)),
            Layout::Generated(it) => v2::Layout::Generated(generator(it, ids)),
        },
        waves: level.waves.iter().map(|it| wave(it, ids)).collect(),
        reset_ms: level.reset_ms,
        exit_to: level.exit_to.map(|id| id.0),
    }
}

fn map(map: &Map, ids: &mut Numbering) -> v2::Map {
    v2::Map {
        width: map.width,
        height: map.height,
        solid: map.solid.clone(),
        see_through: map.see_through.clone(),
        objects: map.objects.iter().map(|it| placement(it, ids)).collect(),
    }
}

fn placement(placement: &Placement, ids: &mut Numbering) -> v2::Placement {
    v2::Placement { x: placement.x, y: placement.y, object: object(&placement.object, ids) }
}

fn object(object: &Object, ids: &mut Numbering) -> v2::Object {
    match *object {
        Object::Spawn => v2::Object::Spawn,
        Object::Monster { kind, respawn_ms } => {
            v2::Object::Monster { kind: ids.monster(kind), respawn_ms }
        }
        Object::Item { kind, respawn_ms } => v2::Object::Item { kind: ids.item(kind), respawn_ms },
        Object::Door { key, open } => v2::Object::Door { key: key.map(|it| ids.item(it)), open },
        Object::Chest { key, loot, ref items } => v2::Object::Chest {
            key: key.map(|it| ids.item(it)),
            loot: loot.map(|it| ids.loot(it)),
            items: items.iter().map(|&it| ids.item(it)).collect(),
        },
        Object::Exit => v2::Object::Exit,
        Object::Warp(destination) => {
            let destination = ids.destination(destination);
            v2::Object::Warp { level: destination.level.0, spawn: destination.spawn }
        }
        Object::Light { radius_tiles } => v2::Object::Light { radius_tiles },
    }
}

fn generator(generator: &Generator, ids: &mut Numbering) -> v2::Generator {
    v2::Generator {
        width: generator.width,
        height: generator.height,
        door_percent: generator.door_percent,
        chest_percent: generator.chest_percent,
        loot: generator.loot.map(|it| ids.loot(it)),
        monsters: generator
            .monsters
            .iter()
            .map(|&(kind, count)| (ids.monster(kind), count))
            .collect(),
        items: generator.items.iter().map(|&(kind, count)| (ids.item(kind), count)).collect(),
    }
}

fn wave(wave: &Wave, ids: &mut Numbering) -> v2::Wave {
    v2::Wave {
        delay_ms: wave.delay_ms,
        groups: wave.groups.iter().map(|it| group(it, ids)).collect(),
    }
}

fn group(group: &Group, ids: &mut Numbering) -> v2::Group {
    v2::Group {
        monster: ids.monster(group.monster),
        count: group.count,
        per_player_percent: group.per_player_percent,
    }
}
