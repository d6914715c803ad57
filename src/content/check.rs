//! Checks a world as untrusted input, so that the rules can index and add without looking.

use super::{
    AttackId, Effect, EffectKind, Generator, Layout, Level, Map, Mode, Object, Power, Purpose,
    Rules, Shape, World,
};
use crate::limits::{
    GENERATED_SIDE, MAX_ABILITIES, MAX_CLASSES, MAX_KINDS, MAX_LEVELS, MAX_LIST, MAX_LIVE_OBJECTS,
    MAX_LIVE_TILES, MAX_MAP_SIDE, MAX_MONSTER_ATTACKS, MAX_NAME_BYTES, MAX_NOTE_BYTES, MAX_OBJECTS,
    MAX_PHASES, MAX_SHOTS,
};
use ranges::*;

/// The values that each number of a world may take. The compiler reports against the same ones.
#[allow(missing_docs, reason = "each is named for the field that it bounds")]
pub mod ranges {
    use crate::content::TILE;
    use crate::limits::{MAX_BAG_SLOTS, MAX_SIGHT_TILES};
    use std::ops::RangeInclusive as Range;

    pub const HP: Range<u16> = 1..=60_000;
    /// A step must stay under one tile, or it could cross a wall.
    pub const SPEED: Range<i32> = 0..=12 * TILE;
    pub const SIGHT_TILES: Range<u8> = 3..=MAX_SIGHT_TILES;
    pub const BAG_SLOTS: Range<u8> = 0..=MAX_BAG_SLOTS;
    pub const PERCENT: Range<u8> = 0..=100;
    pub const PER_PLAYER_PERCENT: Range<u16> = 0..=1000;
    pub const DELAY_MS: Range<u32> = 0..=3_600_000;
    /// Up to a week.
    pub const RESET_MS: Range<u32> = 0..=604_800_000;
    pub const INTERVAL_MS: Range<u32> = 100..=60_000;
    pub const WINDUP_MS: Range<u32> = 0..=10_000;
    pub const RANGE: Range<i32> = 0..=MAX_SIGHT_TILES as i32 * TILE;
    pub const RADIUS: Range<i32> = 0..=8 * TILE;
    pub const HIT_RADIUS: Range<i32> = TILE / 16..=2 * TILE;
    pub const PROJECTILE_SPEED: Range<i32> = TILE..=200 * TILE;
    pub const BASE_XP: Range<u32> = 1..=1_000_000;
    pub const XP_STEP: Range<u32> = 0..=1_000_000;
    pub const HP_STEP: Range<u32> = 0..=10_000;
    pub const ROLLS: Range<u8> = 1..=16;
    pub const LIGHT_RADIUS_TILES: Range<u8> = 1..=15;
    /// Of one kind, in a wave or a generated level.
    pub const COUNT: Range<u16> = 0..=2000;
    pub const STACK: Range<u16> = 1..=9999;
    pub const PRICE: Range<u32> = 0..=1_000_000;
    pub const STROLL: Range<i32> = 0..=32 * TILE;
    pub const COOLDOWN_MS: Range<u32> = 100..=3_600_000;
    pub const EFFECT_MS: Range<u32> = 50..=60_000;
    pub const SLOW_PERCENT: Range<u16> = 1..=90;
    pub const PUSH: Range<u16> = TILE as u16 / 4..=8 * TILE as u16;
    pub const DASH: Range<i32> = TILE / 2..=8 * TILE;
    pub const SPREAD_DEGREES: Range<u16> = 0..=360;
}

type Checked = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn is_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
}

fn is_index<T>(id: impl Into<usize>, list: &[T]) -> bool {
    id.into() < list.len()
}

fn is_index_or_none<T>(id: Option<impl Into<usize>>, list: &[T]) -> bool {
    id.is_none_or(|id| is_index(id, list))
}

impl World {
    /// Checks every index, length and number.
    ///
    /// # Errors
    /// Names the first part that is out of bounds.
    pub fn check(&self) -> Checked {
        require(is_name(&self.name), "its name")?;
        check_player(&self.rules)?;
        check_kinds(&self.rules)?;
        check_heroes(&self.rules)?;
        self.story.check()?;
        check_shops(self)?;
        require((1..=MAX_LEVELS).contains(&self.levels.len()), "the number of levels")?;
        self.levels.iter().try_for_each(|level| check_level(level, self))?;
        if self.mode == Mode::Open {
            let load = self.live_load();
            require(load.tiles <= MAX_LIVE_TILES, "the size of its levels")?;
            require(load.objects <= MAX_LIVE_OBJECTS, "the objects of its levels")?;
        }
        require(self.start_spawns.len() <= MAX_OBJECTS, "its starting spawns")
    }
}

fn check_player(rules: &Rules) -> Checked {
    let (player, curve) = (&rules.player, &rules.curve);
    let player_fits = HP.contains(&player.hp)
        && SPEED.contains(&player.speed)
        && SIGHT_TILES.contains(&player.sight_tiles)
        && is_index(player.attack, &rules.attacks)
        && BAG_SLOTS.contains(&player.bag_slots)
        && DELAY_MS.contains(&player.respawn_ms)
        && DELAY_MS.contains(&player.rest_after_ms)
        && PERCENT.contains(&player.revive_percent)
        && PERCENT.contains(&player.rest_percent)
        && RANGE.contains(&player.possess_range);
    require(player_fits, "the player's rules")?;
    let curve_fits = BASE_XP.contains(&curve.base_xp)
        && XP_STEP.contains(&curve.xp_step)
        && HP_STEP.contains(&curve.hp_step);
    require(curve_fits, "the level curve")
}

fn check_kinds(rules: &Rules) -> Checked {
    // The built-in coin counts against no limit.
    let items = rules.items.len().saturating_sub(1);
    let counts = [rules.attacks.len(), items, rules.monsters.len(), rules.loot.len()];
    require(counts.iter().all(|&count| count <= MAX_KINDS), "the number of kinds")?;
    for attack in &rules.attacks {
        let fits = is_name(&attack.name)
            && is_name(&attack.look)
            && RANGE.contains(&attack.range)
            && INTERVAL_MS.contains(&attack.interval_ms)
            && WINDUP_MS.contains(&attack.windup_ms)
            && (attack.shape != Shape::Projectile || PROJECTILE_SPEED.contains(&attack.speed))
            && RADIUS.contains(&attack.radius)
            && HIT_RADIUS.contains(&attack.hit_radius)
            && attack.extra_shots < MAX_SHOTS
            && SPREAD_DEGREES.contains(&attack.spread_degrees)
            && attack.effect.is_none_or(is_effect_of_an_attack);
        require(fits, "an attack")?;
    }
    for item in &rules.items {
        let fits = match item.purpose {
            Purpose::Weapon(attack) => is_index(attack, &rules.attacks),
            Purpose::Armour(percent) => PERCENT.contains(&percent),
            Purpose::Trinket | Purpose::Potion(_) | Purpose::Key => true,
        };
        let fits = fits
            && is_name(&item.name)
            && is_name(&item.look)
            && is_name(&item.title)
            && item.description.len() <= MAX_NOTE_BYTES
            && STACK.contains(&item.stack_size())
            && item.price.is_none_or(|price| PRICE.contains(&price));
        require(fits, "an item")?;
    }
    let can_fight = |speed: i32, attacks: &[AttackId]| {
        SPEED.contains(&speed)
            && attacks.len() <= MAX_MONSTER_ATTACKS
            && attacks.iter().all(|&attack| is_index(attack, &rules.attacks))
    };
    for monster in &rules.monsters {
        let fits = is_name(&monster.name)
            && is_name(&monster.look)
            && HP.contains(&monster.hp)
            && PER_PLAYER_PERCENT.contains(&monster.hp_per_player_percent)
            && can_fight(monster.speed, &monster.attacks)
            && monster.phases.len() <= MAX_PHASES
            && monster.phases.iter().all(|phase| can_fight(phase.speed, &phase.attacks))
            && is_index_or_none(monster.loot, &rules.loot)
            && PERCENT.contains(&monster.possess_percent);
        require(fits, "a monster")?;
    }
    rules.loot.iter().try_for_each(|loot| {
        let fits = is_name(&loot.name)
            && ROLLS.contains(&loot.rolls)
            && loot.entries.len() <= MAX_LIST
            && loot.coins.is_none_or(|coins| is_index(coins.kind, &rules.items))
            && loot.entries.iter().all(|&(item, _)| is_index_or_none(item, &rules.items));
        require(fits, "a loot table")
    })
}

fn is_effect_of_an_attack(effect: Effect) -> bool {
    EFFECT_MS.contains(&effect.duration_ms)
        && match effect.kind {
            EffectKind::Slow => SLOW_PERCENT.contains(&effect.amount),
            EffectKind::Push => PUSH.contains(&effect.amount),
            EffectKind::Stun | EffectKind::Burn => true,
            EffectKind::Shield | EffectKind::Taunt | EffectKind::Dash => false,
        }
}

fn check_heroes(rules: &Rules) -> Checked {
    let are_few = rules.classes.len() <= MAX_CLASSES && rules.abilities.len() <= MAX_KINDS;
    require(are_few, "the number of classes or abilities")?;
    let is_worded = |name, title, description: &str| {
        is_name(name) && is_name(title) && description.len() <= MAX_NOTE_BYTES
    };
    for class in &rules.classes {
        let fits = is_worded(&class.name, &class.title, &class.description)
            && HP.contains(&class.hp)
            && SPEED.contains(&class.speed)
            && class.items.len() <= MAX_LIST
            && class.items.iter().all(|entry| is_index(entry.0, &rules.items))
            && class.abilities.len() <= MAX_ABILITIES
            && class.abilities.iter().all(|entry| is_index(entry.0, &rules.abilities));
        require(fits, "a class")?;
    }
    for ability in &rules.abilities {
        let fits = is_worded(&ability.name, &ability.title, &ability.description)
            && COOLDOWN_MS.contains(&ability.cooldown_ms)
            && RANGE.contains(&ability.range)
            && ability.duration_ms <= *EFFECT_MS.end()
            && match ability.power {
                Power::Attack(attack) => is_index(attack, &rules.attacks),
                Power::Dash => DASH.contains(&ability.range),
                Power::Heal(_) | Power::Shield(_) | Power::Taunt => true,
            };
        require(fits, "an ability")?;
    }
    Ok(())
}

fn check_shops(world: &World) -> Checked {
    let items = &world.rules.items;
    require(world.shops.len() <= MAX_KINDS, "the number of shops")?;
    world.shops.iter().try_for_each(|shop| {
        let fits = is_name(&shop.name)
            && shop.sells.len() <= MAX_LIST
            && shop.sells.iter().all(|&kind| is_index(kind, items))
            && is_index(shop.currency, items)
            && PERCENT.contains(&shop.buys_percent);
        require(fits, "a shop")
    })
}

fn check_level(level: &Level, world: &World) -> Checked {
    let rules = &world.rules;
    require(level.reset_ms.is_none_or(|ms| RESET_MS.contains(&ms)), "a level's reset")?;
    require(is_index_or_none(level.exit_to, &world.levels), "where a level's exit leads")?;
    require(is_name(&level.name), "a level's name")?;
    require(level.waves.len() <= MAX_LIST, "the number of waves")?;
    for wave in &level.waves {
        require(DELAY_MS.contains(&wave.delay_ms) && wave.groups.len() <= MAX_LIST, "a wave")?;
        for group in &wave.groups {
            let fits = is_index(group.monster, &rules.monsters)
                && !rules.monster(group.monster).friendly
                && COUNT.contains(&group.count)
                && PER_PLAYER_PERCENT.contains(&group.per_player_percent);
            require(fits, "a wave's monsters")?;
        }
    }
    match &level.layout {
        Layout::Map(map) => check_map(map, world),
        Layout::Generated(generator) => check_generator(generator, rules),
    }
}

fn check_map(map: &Map, world: &World) -> Checked {
    let rules = &world.rules;
    let sides = 1..=MAX_MAP_SIDE;
    let tiles = usize::from(map.width) * usize::from(map.height);
    let sized = sides.contains(&map.width) && sides.contains(&map.height);
    require(sized && map.solid.len() == tiles.div_ceil(8), "a map's size")?;
    require([0, map.solid.len()].contains(&map.see_through.len()), "a map's see-through tiles")?;
    require(map.objects.len() <= MAX_OBJECTS, "the number of objects")?;
    require(map.objects.iter().any(|placed| placed.object == Object::Spawn), "a map's spawns")?;
    map.objects.iter().try_for_each(|placed| {
        let fits = match &placed.object {
            Object::Spawn => !map.is_solid(placed.x, placed.y),
            Object::Exit => true,
            Object::Talker(talker) => {
                is_name(&talker.name)
                    && is_name(&talker.look)
                    && world.story.node_named(&talker.node).is_some()
                    && STROLL.contains(&talker.stroll)
            }
            Object::Trigger { node } => world.story.node_named(node).is_some(),
            Object::Gate { open_when } => world.story.condition(*open_when).is_some(),
            Object::Warp(to) => world.mode == Mode::Open && is_index(to.level, &world.levels),
            Object::Monster { kind, respawn_ms } => {
                is_index(*kind, &rules.monsters) && DELAY_MS.contains(respawn_ms)
            }
            Object::Item { kind, respawn_ms } => {
                is_index(*kind, &rules.items) && DELAY_MS.contains(respawn_ms)
            }
            Object::Door { key, .. } => is_index_or_none(*key, &rules.items),
            Object::Chest { key, loot, items } => {
                is_index_or_none(*key, &rules.items)
                    && is_index_or_none(*loot, &rules.loot)
                    && items.len() <= MAX_LIST
                    && items.iter().all(|&item| is_index(item, &rules.items))
            }
            Object::Light { radius_tiles } => LIGHT_RADIUS_TILES.contains(radius_tiles),
        };
        require(fits && placed.x < map.width && placed.y < map.height, "a map's object")
    })
}

fn check_generator(generator: &Generator, rules: &Rules) -> Checked {
    let Generator { monsters, items, .. } = generator;
    let fits = GENERATED_SIDE.contains(&generator.width)
        && GENERATED_SIDE.contains(&generator.height)
        && PERCENT.contains(&generator.door_percent)
        && PERCENT.contains(&generator.chest_percent)
        && is_index_or_none(generator.loot, &rules.loot)
        && monsters.len().max(items.len()) <= MAX_LIST
        && monsters.iter().all(|entry| is_index(entry.0, &rules.monsters))
        && items.iter().all(|entry| is_index(entry.0, &rules.items))
        && generator.population() <= MAX_OBJECTS / 2;
    require(fits, "a generator's settings")
}
