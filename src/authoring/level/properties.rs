//! The names and custom properties that configure each class of object.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::class::Class;
use crate::authoring::build::{Build, Place};
use crate::authoring::names::{KindId, Kinds, Names};
use crate::authoring::numbers::{self, Stored, Unit};
use crate::authoring::problem::{SLIP_LIKENESS, nearest, quote};
use crate::authoring::tiled;
use crate::content::ranges::{DELAY_MS, LIGHT_RADIUS_TILES};
use crate::content::story::ConditionKey;
use crate::content::{ItemId, Object, Purpose, Rules};
use crate::limits::MAX_LIST;

/// Only this many of an object's properties are checked for their use, since a template can hand
/// thousands to each of thousands of objects.
pub const CHECKED_PROPERTIES: usize = 16;
/// What an object may have, or inherit from its tile, for the walls and the picture.
pub const DRAWING_PROPERTIES: [&str; 6] =
    ["above", "blocks_sight", "collides", "frame", "solid", "sprite"];
const DEFAULT_LIGHT_TILES: u8 = 5;

pub struct Reader<'a, 'b> {
    build: &'a mut Build<'b>,
    place: Place<'a>,
    object: &'a tiled::Object,
    rules: &'a Rules,
    names: &'a Names,
    asked: Vec<&'static str>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(
        build: &'a mut Build<'b>,
        place: Place<'a>,
        object: &'a tiled::Object,
        rules: &'a Rules,
        names: &'a Names,
    ) -> Self {
        Self { build, place, object, rules, names, asked: Vec::new() }
    }

    /// Gives nothing for a wall, or for a monster or item of no known kind.
    pub fn read(&mut self, class: Class) -> Option<Object> {
        match class {
            Class::Spawn => Some(Object::Spawn),
            Class::Exit => Some(Object::Exit),
            Class::Collision => None,
            Class::Monster => self
                .returning(&self.names.monsters)
                .map(|(kind, respawn_ms)| Object::Monster { kind, respawn_ms }),
            Class::Item => self
                .returning(&self.names.items)
                .map(|(kind, respawn_ms)| Object::Item { kind, respawn_ms }),
            Class::Door => Some(self.door()),
            Class::Chest => Some(self.chest()),
            Class::Light => {
                let radius = self.number("radius", Unit::Whole, LIGHT_RADIUS_TILES);
                Some(Object::Light { radius_tiles: radius.unwrap_or(DEFAULT_LIGHT_TILES) })
            }
        }
    }

    /// Its `when`. In a world with no scripts that is some other engine's property.
    pub fn when(&mut self) -> Option<ConditionKey> {
        self.condition("when")
    }

    fn condition(&mut self, name: &'static str) -> Option<ConditionKey> {
        let text = if self.build.has_scripts { self.get(name)? } else { return None };
        Some(self.build.mentions.condition(text, self.place))
    }

    /// The title of a node, which is looked for once the scripts are compiled.
    pub fn node(&mut self, name: &'static str) -> Option<String> {
        let title = self.get(name)?;
        Some(self.build.mentions.node(title, self.place))
    }

    /// A gate has no key and no state of its own, so it asks for neither.
    fn door(&mut self) -> Object {
        match self.condition("open_when") {
            Some(open_when) => Object::Gate { open_when },
            None => Object::Door { key: self.key(), open: self.flag("open").unwrap_or(false) },
        }
    }

    /// The kind that the object's name gives, and how long it takes to come back.
    fn returning<Id: KindId>(&mut self, kinds: &Kinds<Id>) -> Option<(Id, u32)> {
        let respawn_ms = self.number("respawn_s", Unit::Seconds, DELAY_MS).unwrap_or(0);
        let kind = match self.object.name.trim() {
            "" => Err(format!(
                "the {} has no name; its name is its kind, such as \"{}\"",
                kinds.what,
                kinds.all().next().unwrap_or_default()
            )),
            name => kinds.resolve(name),
        };
        Some((self.check(kind)?, respawn_ms))
    }

    fn chest(&mut self) -> Object {
        let listed = self.get("items").unwrap_or_default();
        let listed: Vec<_> =
            listed.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect();
        if listed.len() > MAX_LIST {
            self.fail(format!("items has {} entries; the limit is {MAX_LIST}", listed.len()));
        }
        let items = listed
            .iter()
            .take(MAX_LIST)
            .filter_map(|name| self.check(self.names.items.resolve(name)))
            .collect();
        let loot = match self.get("loot") {
            Some(name) => self.check(self.names.loot_or_none(name)).flatten(),
            None => self.names.loot.find("chest").filter(|_| listed.is_empty()),
        };
        Object::Chest { key: self.key(), loot, items }
    }

    fn key(&mut self) -> Option<ItemId> {
        let name = match (self.flag("locked"), self.get("key")) {
            (Some(false), _) | (None, None) => return None,
            (_, name) => name.unwrap_or("key"),
        };
        let key = self.check(self.names.items.resolve(name))?;
        if self.rules.item(key).purpose != Purpose::Key {
            self.fail(format!(
                "the item {} is not a key; give it key = true in world.toml",
                quote(name)
            ));
        }
        Some(key)
    }

    pub fn get(&mut self, name: &'static str) -> Option<&'a str> {
        self.asked.push(name);
        self.object.property(name).filter(|value| !value.is_empty())
    }

    fn flag(&mut self, name: &'static str) -> Option<bool> {
        let text = self.get(name)?;
        self.check(match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(format!("{name} must be true or false, not {}", quote(text))),
        })
    }

    pub fn number<T: Stored>(
        &mut self,
        name: &'static str,
        unit: Unit,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let text = self.get(name)?;
        let number =
            text.parse().map_err(|_| format!("{name} must be a number, not {}", quote(text)));
        self.check(number.and_then(|number| numbers::convert(name, number, unit, range)))
    }

    pub fn check<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.fail(message)).ok()
    }

    fn fail(&mut self, message: String) {
        self.build.errors.push(self.place.problem(message));
    }

    /// One warning for each class and property that nothing asked for. `reported` holds those that
    /// the map has had one for.
    pub fn warn_of_unused(&mut self, class: &str, reported: &mut BTreeSet<String>) {
        let is_used = |name: &str| self.asked.contains(&name) || DRAWING_PROPERTIES.contains(&name);
        for name in self.object.property_names().take(CHECKED_PROPERTIES) {
            if is_used(name) || !reported.insert(format!("{class} {name}")) {
                continue;
            }
            let ignored = format!("the property {} is ignored", quote(name));
            let message = match nearest(name, self.asked.iter().copied()) {
                Some((near, likeness)) if likeness > SLIP_LIKENESS => {
                    format!("{ignored}; did you mean \"{near}\"?")
                }
                _ => format!("{ignored}: it means nothing on this {class}"),
            };
            self.build.warnings.push(self.place.problem(message));
        }
    }
}
