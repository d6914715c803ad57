//! `[[levels]]`: a map or a generator's settings, and the waves.

use super::looks::LevelLooks;
use super::plan::{LevelPlan, LevelTravel, Plan, Source, default_name};
use super::rules::amounts;
use super::table::{Table, Value};
use crate::authoring::files::beside;
use crate::authoring::names::Names;
use crate::authoring::numbers::Unit;
use crate::authoring::problem::quote;
use crate::content::ranges::{COUNT, DELAY_MS, PER_PLAYER_PERCENT, PERCENT, RESET_MS};
use crate::content::{Generator, Group, Wave};
use crate::limits::{GENERATED_SIDE, MAX_LEVELS, MAX_LIST, MAX_OBJECTS};

impl LevelTravel {
    fn read(table: &mut Table) -> Self {
        let reset_ms = |value: Value| Some((value.number(Unit::Seconds, RESET_MS)?, value.line()));
        let exit_to = |value: Value| Some((value.name()?, value.line()));
        Self {
            reset_ms: table.get("reset_s").and_then(reset_ms),
            exit_to: table.get("exit_to").and_then(exit_to),
        }
    }

    /// The keys that are set, with their lines.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let reset = self.reset_ms.map(|(_, line)| ("reset_s", line));
        reset.into_iter().chain(self.exit_to.as_ref().map(|&(_, line)| ("exit_to", line)))
    }
}

/// Adds the levels to the plan, and tells how many the file lists, faulty ones too.
pub fn read(root: &mut Table, plan: &mut Plan, path: &str) -> usize {
    let listed = root.get("levels").map(|levels| levels.list(MAX_LEVELS)).unwrap_or_default();
    for (index, value) in listed.iter().enumerate() {
        let level = value.table().and_then(|table| level(table, index, plan, path));
        plan.levels.extend(level);
    }
    listed.len()
}

fn level(mut table: Table, index: usize, plan: &Plan, path: &str) -> Option<LevelPlan> {
    let mut name = default_name(index);
    table.set("name", &mut name, Value::name);
    let waves = table.get("waves").map(|waves| waves.list(MAX_LIST)).unwrap_or_default();
    let waves = waves.into_iter().filter_map(|value| Some(wave(value.table()?, plan))).collect();
    let (map, generate) = (table.get("map"), table.get("generate"));
    let settings = generate.and_then(Value::table).map(|table| generator(table, &plan.names));
    let looks = LevelLooks::read(&mut table);
    let travel = LevelTravel::read(&mut table);
    let on_enter = table.get("on_enter").and_then(Value::node).unwrap_or_default();
    let safe = table.get("safe");
    if let Some(value) = safe.filter(|_| plan.rules.classes.is_empty()) {
        value.fail("safe says where players can change class, and the world has no [classes]");
    }
    let is_safe = safe.and_then(Value::flag).unwrap_or(false);
    let spelt_right = table.finish();
    let (source, line) = match (map, generate) {
        (Some(map), None) => (Source::Map(beside(path, map.text()?)), map.line()),
        (None, Some(_)) => (Source::Generator(settings?), table.place.line()),
        (Some(map), Some(_)) => {
            map.fail("a level has either map or generate, not both");
            return None;
        }
        (None, None) => {
            if spelt_right {
                table.place.fail("the level needs map = \"FILE\" or generate = {}");
            }
            return None;
        }
    };
    Some(LevelPlan { name, line, source, waves, looks, travel, on_enter, is_safe })
}

fn generator(mut table: Table, names: &Names) -> Generator {
    let mut made = Generator::default();
    table.whole("width", &mut made.width, GENERATED_SIDE);
    table.whole("height", &mut made.height, GENERATED_SIDE);
    table.whole("door_percent", &mut made.door_percent, PERCENT);
    table.whole("chest_percent", &mut made.chest_percent, PERCENT);
    table.set("loot", &mut made.loot, |value| value.check(names.loot_or_none(value.text()?)));
    table.set("monsters", &mut made.monsters, |value| {
        Some(amounts(value, &names.monsters, MAX_LIST, COUNT))
    });
    table
        .set("items", &mut made.items, |value| Some(amounts(value, &names.items, MAX_LIST, COUNT)));
    table.finish();
    let total = made.population();
    if total > MAX_OBJECTS / 2 {
        let limit = MAX_OBJECTS / 2;
        table.place.fail(format!("the level has {total} monsters and items; the limit is {limit}"));
    }
    made
}

fn wave(mut table: Table, plan: &Plan) -> Wave {
    let (mut delay_ms, mut per_player_percent) = (5000, 50);
    table.seconds("delay_s", &mut delay_ms, DELAY_MS);
    table.whole("per_player_percent", &mut per_player_percent, PER_PLAYER_PERCENT);
    let listed = table.get("monsters").map(|monsters| monsters.entries(MAX_LIST));
    if table.finish() && listed.is_none() {
        table.place.fail("the wave needs monsters, such as monsters = { rat = 6 }");
    }
    let groups =
        listed.into_iter().flatten().filter_map(|value| group(value, per_player_percent, plan));
    Wave { delay_ms, groups: groups.collect() }
}

/// Reads `rat = 6`, or `warden = { count = 1, per_player_percent = 0 }`.
fn group(value: Value, mut per_player_percent: u16, plan: &Plan) -> Option<Group> {
    let mut count = 1;
    if value.is_table() {
        let mut table = value.table()?;
        table.whole("count", &mut count, COUNT);
        table.whole("per_player_percent", &mut per_player_percent, PER_PLAYER_PERCENT);
        table.finish();
    } else {
        count = value.number(Unit::Whole, COUNT).unwrap_or(count);
    }
    let monster = value.check(plan.names.monsters.resolve(value.key))?;
    if plan.rules.monster(monster).friendly {
        value.fail(format!(
            "{} is friendly, so a wave with it could never be beaten",
            quote(value.key)
        ));
    }
    Some(Group { monster, count, per_player_percent })
}
