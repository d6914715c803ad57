//! Stored types to content. Nothing is checked here: `World::check` follows.

use super::v2;
use crate::content::{
    Attack, AttackId, Curve, Destination, Generator, Group, Item, ItemId, Layout, Level, LevelId,
    Loot, LootId, Map, Mode, Monster, MonsterId, Object, Placement, PlayerRules, Purpose, Rules,
    Shape, Wave, World,
};

pub(super) fn world(world: v2::World) -> World {
    World {
        name: world.name,
        mode: if world.open { Mode::Open } else { Mode::Run },
        rules: rules(world.rules),
        levels: world.levels.map(level),
        start_spawns: world.start_spawns.0,
    }
}

fn rules(rules: v2::Rules) -> Rules {
    Rules {
        player: player(rules.player),
        curve: curve(rules.curve),
        attacks: rules.attacks.map(attack),
        items: rules.items.map(item),
        monsters: rules.monsters.map(monster),
        loot: rules.loot.map(loot),
    }
}

fn player(player: v2::Player) -> PlayerRules {
    PlayerRules {
        hp: player.hp,
        speed: player.speed,
        sight_tiles: player.sight_tiles,
        attack: AttackId(player.attack),
        bag_slots: player.bag_slots,
        respawn_ms: player.respawn_ms,
        revive_percent: player.revive_percent,
        rest_after_ms: player.rest_after_ms,
        rest_percent: player.rest_percent,
        possess_range: player.possess_range,
    }
}

fn curve(curve: v2::Curve) -> Curve {
    Curve { base_xp: curve.base_xp, xp_step: curve.xp_step, hp_step: curve.hp_step }
}

fn attack(attack: v2::Attack) -> Attack {
    Attack {
        name: attack.name,
        look: attack.look,
        shape: match attack.shape {
            v2::Shape::Hitscan => Shape::Hitscan,
            v2::Shape::Projectile => Shape::Projectile,
            v2::Shape::Area => Shape::Area,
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

fn item(item: v2::Item) -> Item {
    Item {
        name: item.name,
        look: item.look,
        purpose: match item.purpose {
            v2::Purpose::Trinket => Purpose::Trinket,
            v2::Purpose::Weapon(attack) => Purpose::Weapon(AttackId(attack)),
            v2::Purpose::Armour(percent) => Purpose::Armour(percent),
            v2::Purpose::Potion(hp) => Purpose::Potion(hp),
            v2::Purpose::Key => Purpose::Key,
        },
    }
}

fn monster(monster: v2::Monster) -> Monster {
    Monster {
        name: monster.name,
        look: monster.look,
        hp: monster.hp,
        hp_per_player_percent: monster.hp_per_player_percent,
        speed: monster.speed,
        attacks: monster.attacks.map(AttackId),
        xp: monster.xp,
        score: monster.score,
        loot: monster.loot.map(LootId),
        possess_percent: monster.possess_percent,
        friendly: monster.friendly,
        boss: monster.boss,
    }
}

fn loot(loot: v2::Loot) -> Loot {
    Loot {
        name: loot.name,
        rolls: loot.rolls,
        entries: loot.entries.map(|(item, weight)| (item.map(ItemId), weight)),
    }
}

fn level(level: v2::Level) -> Level {
    Level {
        name: level.name,
        layout: match level.layout {
            v2::Layout::Map(it) => Layout::Map(map(it)),
            v2::Layout::Generated(it) => Layout::Generated(generator(it)),
        },
        waves: level.waves.map(wave),
        reset_ms: level.reset_ms,
        exit_to: level.exit_to.map(LevelId),
    }
}

fn map(map: v2::Map) -> Map {
    Map {
        width: map.width,
        height: map.height,
        solid: map.solid,
        see_through: map.see_through,
        objects: map.objects.map(placement),
    }
}

fn placement(placement: v2::Placement) -> Placement {
    Placement { x: placement.x, y: placement.y, object: object(placement.object) }
}

fn object(object: v2::Object) -> Object {
    match object {
        v2::Object::Spawn => Object::Spawn,
        v2::Object::Monster { kind, respawn_ms } => {
            Object::Monster { kind: MonsterId(kind), respawn_ms }
        }
        v2::Object::Item { kind, respawn_ms } => Object::Item { kind: ItemId(kind), respawn_ms },
        v2::Object::Door { key, open } => Object::Door { key: key.map(ItemId), open },
        v2::Object::Chest { key, loot, items } => {
            Object::Chest { key: key.map(ItemId), loot: loot.map(LootId), items: items.map(ItemId) }
        }
        v2::Object::Exit => Object::Exit,
        v2::Object::Warp { level, spawn } => {
            Object::Warp(Destination { level: LevelId(level), spawn })
        }
        v2::Object::Light { radius_tiles } => Object::Light { radius_tiles },
    }
}

fn generator(generator: v2::Generator) -> Generator {
    Generator {
        width: generator.width,
        height: generator.height,
        door_percent: generator.door_percent,
        chest_percent: generator.chest_percent,
        loot: generator.loot.map(LootId),
        monsters: generator.monsters.map(|(kind, count)| (MonsterId(kind), count)),
        items: generator.items.map(|(kind, count)| (ItemId(kind), count)),
    }
}

fn wave(wave: v2::Wave) -> Wave {
    Wave { delay_ms: wave.delay_ms, groups: wave.groups.map(group) }
}

fn group(group: v2::Group) -> Group {
    Group {
        monster: MonsterId(group.monster),
        count: group.count,
        per_player_percent: group.per_player_percent,
    }
}
