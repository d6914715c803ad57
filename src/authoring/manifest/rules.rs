//! The keys of the player, the curve, attacks, items, monsters and loot tables.

use super::definable::Definable;
use super::effects;
use super::table::{Table, Value};
use crate::authoring::names::{COIN, KindId, Kinds, Names};
use crate::authoring::numbers::Unit;
use crate::content::ranges::*;
use crate::content::{
    Attack, AttackId, Coins, Curve, Item, ItemId, Loot, LootId, Monster, MonsterId, MonsterPhase,
    PlayerRules, Purpose, Shape, TILE,
};
use crate::limits::{MAX_LIST, MAX_MONSTER_ATTACKS, MAX_PHASES};

const AMOUNT: std::ops::RangeInclusive<u16> = 0..=u16::MAX;

pub fn player(mut table: Table, player: &mut PlayerRules, names: &Names) {
    table.whole("hp", &mut player.hp, HP);
    table.tiles("speed", &mut player.speed, SPEED);
    table.whole("sight", &mut player.sight_tiles, SIGHT_TILES);
    table.set("attack", &mut player.attack, |value| value.kind(&names.attacks));
    table.whole("bag_slots", &mut player.bag_slots, BAG_SLOTS);
    table.seconds("respawn_s", &mut player.respawn_ms, DELAY_MS);
    table.whole("revive_percent", &mut player.revive_percent, PERCENT);
    table.seconds("rest_after_s", &mut player.rest_after_ms, DELAY_MS);
    table.whole("rest_percent", &mut player.rest_percent, PERCENT);
    table.tiles("possess_range", &mut player.possess_range, RANGE);
    table.finish();
}

pub fn curve(mut table: Table, curve: &mut Curve) {
    table.whole("base_xp", &mut curve.base_xp, BASE_XP);
    table.whole("xp_step", &mut curve.xp_step, XP_STEP);
    table.whole("hp_step", &mut curve.hp_step, HP_STEP);
    table.finish();
}

impl Definable for Attack {
    const SECTION: &'static str = "attacks";
    const REQUIRED: &'static [&'static str] = &["damage"];

    type Id = AttackId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.attacks
    }

    fn blank(name: &str) -> Self {
        Self {
            name: name.into(),
            look: name.into(),
            shape: Shape::Hitscan,
            damage: 0,
            range: TILE * 3 / 2,
            interval_ms: 1000,
            windup_ms: 0,
            speed: 0,
            radius: 0,
            hit_radius: TILE / 2,
            extra_shots: 0,
            spread_degrees: 0,
            effect: None,
        }
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, _: &Names) {
        let shapes =
            [("hitscan", Shape::Hitscan), ("projectile", Shape::Projectile), ("area", Shape::Area)];
        let mut shape = Some(self.shape);
        table.set("shape", &mut shape, |value| Some(value.choice(&shapes)));
        self.shape = shape.unwrap_or(self.shape);
        table.set("look", &mut self.look, Value::name);
        table.whole("damage", &mut self.damage, AMOUNT);
        table.tiles("range", &mut self.range, RANGE);
        table.seconds("interval_s", &mut self.interval_ms, INTERVAL_MS);
        table.seconds("windup_s", &mut self.windup_ms, WINDUP_MS);
        table.tiles("speed", &mut self.speed, PROJECTILE_SPEED);
        table.tiles("radius", &mut self.radius, TILE / 4..=*RADIUS.end());
        table.tiles("hit_radius", &mut self.hit_radius, HIT_RADIUS);
        effects::read_pattern(table, self);
        table.set("effect", &mut self.effect, |value| effects::effect(value).map(Some));
        for (key, (name, needed)) in [("speed", shapes[1]), ("radius", shapes[2])] {
            if let Some(value) =
                table.get(key).filter(|_| shape.is_some_and(|shape| shape != needed))
            {
                value.fail(format!("{key} does nothing unless shape = \"{name}\""));
            }
        }
    }
}

/// Gives an attack the number that its shape needs, if its table did not.
pub fn complete_attack(attack: &mut Attack) {
    match attack.shape {
        Shape::Projectile if attack.speed == 0 => attack.speed = 12 * TILE,
        Shape::Area if attack.radius == 0 => attack.radius = 2 * TILE,
        _ => {}
    }
}

impl Definable for Item {
    const SECTION: &'static str = "items";
    const REQUIRED: &'static [&'static str] = &[];

    type Id = ItemId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.items
    }

    fn blank(name: &str) -> Self {
        Self::new(name, Purpose::Trinket)
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, names: &Names) {
        table.set("look", &mut self.look, Value::name);
        if table.has("like") {
            // These would make it pass for its model.
            self.title.clear();
            self.description.clear();
        }
        table.set("title", &mut self.title, Value::name);
        table.set("description", &mut self.description, Value::note);
        table.set("stack", &mut self.stack, |value| value.number(Unit::Whole, STACK).map(Some));
        table.set("price", &mut self.price, |value| value.number(Unit::Whole, PRICE).map(Some));
        table.set("quest", &mut self.is_quest, Value::flag);
        table.set("on_use", &mut self.on_use, Value::node);
        type Read<'a> = &'a dyn Fn(Value) -> Option<Purpose>;
        let purposes: [(_, Read); 4] = [
            ("attack", &|value| value.kind(&names.attacks).map(Purpose::Weapon)),
            ("heal", &|value| value.number(Unit::Whole, AMOUNT).map(Purpose::Potion)),
            ("armour_percent", &|value| value.number(Unit::Whole, PERCENT).map(Purpose::Armour)),
            ("key", &|value| Some(if value.flag()? { Purpose::Key } else { Purpose::Trinket })),
        ];
        let mut first = None;
        for (key, read) in purposes {
            let Some(value) = table.get(key) else { continue };
            self.purpose = read(value).unwrap_or(self.purpose);
            if let Some(other) = first.replace(key) {
                value.fail(format!("an item does one thing, and this has both {other} and {key}"));
            }
        }
    }
}

impl Definable for Monster {
    const SECTION: &'static str = "monsters";
    const REQUIRED: &'static [&'static str] = &["hp", "attacks"];

    type Id = MonsterId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.monsters
    }

    fn blank(name: &str) -> Self {
        Self {
            name: name.into(),
            look: name.into(),
            hp: 1,
            speed: 3 * TILE,
            xp: 10,
            score: 10,
            ..Self::default()
        }
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, names: &Names) {
        table.set("look", &mut self.look, Value::name);
        table.whole("hp", &mut self.hp, HP);
        table.whole("hp_per_player_percent", &mut self.hp_per_player_percent, PER_PLAYER_PERCENT);
        table.tiles("speed", &mut self.speed, SPEED);
        table.set("attacks", &mut self.attacks, |value| attacks(value, names));
        table.whole("xp", &mut self.xp, AMOUNT);
        if table.has("xp") {
            self.score = self.xp;
        }
        table.whole("score", &mut self.score, AMOUNT);
        table.set("loot", &mut self.loot, |value| value.check(names.loot_or_none(value.text()?)));
        table.whole("possess_percent", &mut self.possess_percent, PERCENT);
        table.set("friendly", &mut self.friendly, Value::flag);
        table.set("boss", &mut self.boss, Value::flag);
        table.set("immune", &mut self.immunities, |value| Some(effects::immunities(value)));
        table.set("on_death", &mut self.on_death, Value::node);
        if let Some(value) = table.get("phases") {
            self.phases = phases(value, self, names);
        }
    }
}

fn attacks(value: Value, names: &Names) -> Option<Vec<AttackId>> {
    let attacks = value.list(MAX_MONSTER_ATTACKS).into_iter();
    Some(attacks.filter_map(|attack| attack.kind(&names.attacks)).collect())
}

/// What a phase leaves out stays as it was in the one before, whatever their order in the file.
fn phases(list: Value, monster: &Monster, names: &Names) -> Vec<MonsterPhase> {
    let mut tables = Vec::new();
    for mut table in list.list(MAX_PHASES).into_iter().filter_map(Value::table) {
        let mut below_percent = 0;
        table.whole("below_percent", &mut below_percent, 1..=100);
        tables.push((below_percent, table));
    }
    tables.sort_by_key(|&(below_percent, _)| std::cmp::Reverse(below_percent));
    let mut phases: Vec<MonsterPhase> = Vec::new();
    for (below_percent, mut table) in tables {
        let before = phases.last();
        if below_percent > 0 && before.is_some_and(|it| it.below_percent == below_percent) {
            table.place.fail(format!("two phases begin below {below_percent} percent"));
        }
        let mut phase = MonsterPhase {
            below_percent,
            speed: before.map_or(monster.speed, |it| it.speed),
            attacks: before.map_or(&monster.attacks, |it| &it.attacks).clone(),
            run: String::new(),
        };
        table.tiles("speed", &mut phase.speed, SPEED);
        table.set("attacks", &mut phase.attacks, |value| attacks(value, names));
        table.set("run", &mut phase.run, Value::node);
        if table.finish() && !table.has("below_percent") {
            table.place.fail("the phase needs below_percent, the share of hp at which it begins");
        }
        phases.push(phase);
    }
    phases
}

impl Definable for Loot {
    const SECTION: &'static str = "loot";
    const REQUIRED: &'static [&'static str] = &["items"];

    type Id = LootId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.loot
    }

    fn blank(name: &str) -> Self {
        Self { name: name.into(), rolls: 1, entries: Vec::new(), coins: None }
    }

    fn required(table: &Table) -> &'static [&'static str] {
        if table.has("coins") { &[] } else { Self::REQUIRED }
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, names: &Names) {
        table.whole("rolls", &mut self.rolls, ROLLS);
        let mut nothing =
            self.entries.iter().find(|(item, _)| item.is_none()).map_or(0, |entry| entry.1);
        table.whole("nothing", &mut nothing, AMOUNT);
        self.entries.retain(|(item, _)| item.is_some());
        table.set("items", &mut self.entries, |value| {
            // One entry is left for drawing nothing.
            let weights = amounts(value, &names.items, MAX_LIST - 1, AMOUNT).into_iter();
            Some(weights.map(|(item, weight)| (Some(item), weight)).collect())
        });
        self.entries.push((None, nothing));
        self.entries.retain(|&(_, weight)| weight > 0);
        table.set("coins", &mut self.coins, |value| coins(value, names).map(Some));
    }
}

/// Reads `5`, or `[3, 10]`.
fn coins(value: Value, names: &Names) -> Option<Coins> {
    let amounts = value.list(2).into_iter().map(|it| it.number(Unit::Whole, 0..=*STACK.end()));
    let kind = value.check(names.items.resolve(COIN))?;
    match amounts.collect::<Option<Vec<_>>>()?[..] {
        [amount] => Some(Coins { kind, least: amount, most: amount }),
        [least, most] if least <= most => Some(Coins { kind, least, most }),
        _ => {
            value.fail("coins must be an amount, or the least and the most, as in [3, 10]");
            None
        }
    }
}

/// Reads a table such as `{ rat = 12, archer = 3 }`.
pub fn amounts<Id: KindId>(
    table: Value,
    kinds: &Kinds<Id>,
    max: usize,
    range: std::ops::RangeInclusive<u16>,
) -> Vec<(Id, u16)> {
    let read = |value: Value| {
        value.check(kinds.resolve(value.key)).zip(value.number(Unit::Whole, range.clone()))
    };
    table.entries(max).into_iter().filter_map(read).collect()
}
