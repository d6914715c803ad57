//! `[classes.NAME]` and `[abilities.NAME]`.

use super::definable::Definable;
use super::kinds::{declare, define};
use super::plan::Plan;
use super::rules::amounts;
use super::table::{Table, Value};
use crate::authoring::names::{Kinds, Names};
use crate::authoring::numbers::Unit;
use crate::authoring::problem::quote;
use crate::content::ranges::{COOLDOWN_MS, DASH, EFFECT_MS, HP, RANGE, SPEED, STACK};
use crate::content::{Ability, AbilityId, Class, ClassId, ItemId, Power, TILE};
use crate::limits::{MAX_ABILITIES, MAX_CLASSES, MAX_LIST};
use crate::progression::MAX_LEVEL;
use crate::rules::Inventory;

const POWERS: [&str; 5] = ["attack", "heal", "shield", "taunt", "dash"];
const DEFAULT_HEAL_RADIUS: i32 = 4 * TILE;
const DEFAULT_SHIELD_MS: u32 = 5000;
const DEFAULT_TAUNT_MS: u32 = 4000;

/// Comes after `[player]`, whose numbers are a class's defaults.
pub fn read(root: &mut Table, plan: &mut Plan) {
    let Plan { rules, names, looks, .. } = plan;
    let abilities = declare(root, &mut names.abilities, &mut rules.abilities);
    let classes = declare(root, &mut names.classes, &mut rules.classes);
    for class in &mut rules.classes {
        class.hp = rules.player.hp;
        class.speed = rules.player.speed;
    }
    define(&abilities, &mut rules.abilities, names, Some(looks));
    define(&classes, &mut rules.classes, names, Some(looks));
    for &(id, value) in &classes.entries {
        if !Inventory::default().add_all(&rules.classes[id].items, rules) {
            value.fail(format!(
                "the items of the class {} do not fit in two hands and {} bag_slots",
                quote(value.key),
                rules.player.bag_slots
            ));
        }
    }
}

/// A copy does not take these from its model, or it would pass for it.
fn read_wording(table: &mut Table, title: &mut String, description: &mut String) {
    *title = table.get("title").and_then(Value::name).unwrap_or_default();
    *description = table.get("description").and_then(Value::note).unwrap_or_default();
}

impl Definable for Class {
    const SECTION: &'static str = "classes";
    const REQUIRED: &'static [&'static str] = &[];
    const MOST: usize = MAX_CLASSES;

    type Id = ClassId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.classes
    }

    fn blank(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, names: &Names) {
        read_wording(table, &mut self.title, &mut self.description);
        table.whole("hp", &mut self.hp, HP);
        table.tiles("speed", &mut self.speed, SPEED);
        table.set("items", &mut self.items, |value| Some(gear(value, names)));
        table.set("abilities", &mut self.abilities, |value| Some(abilities(value, names)));
    }
}

/// Reads `["sword", "potion"]`, or `{ sword = 1, potion = 2 }`.
fn gear(value: Value, names: &Names) -> Vec<(ItemId, u16)> {
    if value.is_table() {
        return amounts(value, &names.items, MAX_LIST, STACK);
    }
    let kinds = value.list(MAX_LIST).into_iter().filter_map(|item| item.kind(&names.items));
    kinds.map(|kind| (kind, 1)).collect()
}

fn abilities(list: Value, names: &Names) -> Vec<(AbilityId, u32)> {
    let mut abilities: Vec<(AbilityId, u32)> = Vec::new();
    for value in list.list(MAX_ABILITIES) {
        let Some((id, level)) = ability_and_level(value, names) else { continue };
        if abilities.iter().any(|&(other, _)| other == id) {
            let name = names.abilities.all().nth(id.index()).unwrap_or_default();
            value.fail(format!("the class has the ability {} twice", quote(name)));
        }
        abilities.push((id, level));
    }
    abilities
}

/// Reads `{ name = "bash", level = 3 }`, or `"bash"`.
fn ability_and_level(value: Value, names: &Names) -> Option<(AbilityId, u32)> {
    let mut level = 1;
    if !value.is_table() {
        return Some((value.kind(&names.abilities)?, level));
    }
    let mut table = value.table()?;
    let name = table.get("name");
    table.whole("level", &mut level, 1..=MAX_LEVEL);
    if table.finish() && name.is_none() {
        value.fail("the entry needs name, as in { name = \"bash\", level = 3 }");
    }
    Some((name?.kind(&names.abilities)?, level))
}

impl Definable for Ability {
    const SECTION: &'static str = "abilities";
    const REQUIRED: &'static [&'static str] =
        &["cooldown_s", "one of attack, heal, shield, taunt and dash"];

    type Id = AbilityId;

    fn kinds(names: &Names) -> &Kinds<Self::Id> {
        &names.abilities
    }

    fn blank(name: &str) -> Self {
        Self {
            name: name.into(),
            title: String::new(),
            description: String::new(),
            cooldown_ms: *COOLDOWN_MS.start(),
            power: Power::Taunt,
            range: 0,
            duration_ms: 0,
        }
    }

    fn required(table: &Table) -> &'static [&'static str] {
        let has_power = POWERS.iter().any(|key| table.has(key));
        if has_power { &Self::REQUIRED[..1] } else { Self::REQUIRED }
    }

    fn name(&mut self) -> &mut String {
        &mut self.name
    }

    fn read(&mut self, table: &mut Table, names: &Names) {
        read_wording(table, &mut self.title, &mut self.description);
        table.seconds("cooldown_s", &mut self.cooldown_ms, COOLDOWN_MS);
        let given: Vec<_> = POWERS.into_iter().filter_map(|key| table.get(key)).collect();
        if let [first, second, ..] = given[..] {
            let (first, key) = (first.key, second.key);
            second.fail(format!("an ability does one thing, and this has both {first} and {key}"));
        }
        let is_known = match given.first() {
            Some(&value) => read_power(value, self, names).is_some(),
            None => table.has("like"),
        };
        if let Some(value) = table.get("radius") {
            self.range = value.number(Unit::Tiles, RANGE).unwrap_or(self.range);
            if is_known && !matches!(self.power, Power::Heal(_) | Power::Shield(_)) {
                value.fail(
                    "radius is for a heal or a shield; taunt and dash are themselves in tiles",
                );
            }
        }
        if let Some(value) = table.get("duration_s") {
            self.duration_ms = value.number(Unit::Seconds, EFFECT_MS).unwrap_or(self.duration_ms);
            if is_known && !matches!(self.power, Power::Shield(_) | Power::Taunt) {
                value.fail("duration_s is for a shield or a taunt; an attack's effect has its own");
            }
        }
    }
}

/// A copy that does the same as its model keeps the model's radius and duration.
fn read_power(value: Value, ability: &mut Ability, names: &Names) -> Option<()> {
    let hp = || value.number(Unit::Whole, HP);
    let Ability { power, range, duration_ms, .. } = *ability;
    (ability.power, ability.range, ability.duration_ms) = match (value.key, power) {
        ("attack", _) => (Power::Attack(value.kind(&names.attacks)?), 0, 0),
        ("heal", Power::Heal(_)) => (Power::Heal(hp()?), range, 0),
        ("heal", _) => (Power::Heal(hp()?), DEFAULT_HEAL_RADIUS, 0),
        ("shield", Power::Shield(_)) => (Power::Shield(hp()?), range, duration_ms),
        ("shield", _) => (Power::Shield(hp()?), 0, DEFAULT_SHIELD_MS),
        ("taunt", _) => {
            let is_copy = power == Power::Taunt && duration_ms > 0;
            let range = value.number(Unit::Tiles, TILE..=*RANGE.end())?;
            (Power::Taunt, range, if is_copy { duration_ms } else { DEFAULT_TAUNT_MS })
        }
        _ => (Power::Dash, value.number(Unit::Tiles, DASH)?, 0),
    };
    Some(())
}
