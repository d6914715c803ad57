//! The objects that join a map to the story: people, props and triggers.

use super::properties::Reader;
use crate::authoring::build::{Build, Place};
use crate::authoring::files::fold;
use crate::authoring::manifest::checked_name;
use crate::authoring::numbers::Unit;
use crate::authoring::tiled;
use crate::content::ranges::STROLL;
use crate::content::{Object, Talker};

/// The classes, each with the property that names its node.
pub const CLASSES: [(&str, &str); 3] = [("npc", "talk"), ("prop", "talk"), ("trigger", "on_enter")];

/// An object's class and the property that names its node, if it is of one of these classes.
pub fn class_of(object: &tiled::Object) -> Option<(&'static str, &'static str)> {
    CLASSES.into_iter().find(|(class, _)| object.class.trim().eq_ignore_ascii_case(class))
}

fn names_a_node(object: &tiled::Object) -> bool {
    let node = class_of(object).and_then(|(_, property)| object.property(property));
    node.is_some_and(|node| !node.trim().is_empty())
}

/// Marks the objects that are part of the story. Maps that were made for other engines have these
/// classes too, and theirs stay scenery.
pub fn claim(build: &Build, map: &mut tiled::Map) {
    for object in map.layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        object.is_in_story = build.has_scripts && names_a_node(object);
    }
}

/// Warns of an object of these classes that may have been meant for the story. False if it is not one.
pub fn warn_if_unclaimed(build: &mut Build, place: Place, object: &tiled::Object) -> bool {
    let Some((class, property)) = class_of(object) else { return false };
    let why = match (build.has_scripts, names_a_node(object)) {
        (true, _) => format!("it has no property \"{property}\" to name a node"),
        (false, true) => "world.toml lists no scripts".into(),
        (false, false) => return false,
    };
    build.warnings.push(place.problem(format!("the {class} is ignored: {why}")));
    true
}

/// What a claimed object is.
pub fn read(reader: &mut Reader, object: &tiled::Object) -> Option<Object> {
    let (class, property) = class_of(object)?;
    let node = reader.node(property)?;
    if class == "trigger" {
        return Some(Object::Trigger { node });
    }
    let is_person = class == "npc";
    let stroll = if is_person { reader.number("stroll", Unit::Tiles, STROLL) } else { None };
    let name = match object.name.trim() {
        "" => String::new(),
        name => reader.check(checked_name(name))?,
    };
    let look = match reader.get("look") {
        Some(look) => reader.check(checked_name(&fold(look)))?,
        None if is_person => class.into(),
        None if fold(&name).contains("lever") => "lever".into(),
        None => "sign".into(),
    };
    let stroll = stroll.unwrap_or(0);
    Some(Object::Talker(Box::new(Talker { name, look, node, is_person, stroll })))
}
