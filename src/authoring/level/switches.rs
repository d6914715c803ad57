//! Collision shapes and class defaults. They would move the walls of a map that was drawn without
//! them in mind, so they count only where the map has no other walls, or asks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::class::Class;
use super::solid;
use crate::authoring::build::Build;
use crate::authoring::problem::{Problem, quote};
use crate::authoring::tiled::{Map, Properties, as_flag, is_true};

pub const COLLISION_SHAPES: &str = "collision_shapes";
pub const CLASS_DEFAULTS: &str = "class_defaults";

const WALL_PROPERTIES: [&str; 2] = ["collides", "solid"];
/// The properties of objects whose defaults wait for the switch, as those of walls do.
const RULE_PROPERTIES: [&str; 7] =
    ["items", "key", "locked", "loot", "open", "radius", "respawn_s"];

/// Gives tiles and objects the defaults of their classes, and takes away shapes that do not count.
pub fn apply(build: &mut Build, map: &mut Map) {
    let used = map.used_gids();
    let has_walls = solid::is_marked(map, &used);
    let mut decide = |switch: &str, unused: Option<String>| {
        let asked = map.properties.get(switch).and_then(|value| as_flag(value));
        if let Some(what) = unused.filter(|_| asked.is_none() && has_walls) {
            let message = format!(
                "{what} not used, since the map marks its walls another way; to use them too, give \
                 the map the property {switch} = true"
            );
            build.warnings.push(Problem::at(&map.path, map.line, message));
        }
        asked.unwrap_or(!has_walls)
    };
    let has_shapes = used.iter().filter_map(|&gid| map.entry(gid)).any(|it| !it.shapes.is_empty());
    let shapes_count =
        decide(COLLISION_SHAPES, has_shapes.then(|| "the tiles' collision shapes are".into()));
    let class = class_with_rules(map, &used);
    let defaults_count = decide(
        CLASS_DEFAULTS,
        class.map(|class| format!("the defaults of the class {} are", quote(&class))),
    );
    if !shapes_count {
        for tile in map.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut()) {
            tile.shapes.clear();
        }
    }
    inherit_defaults(map, defaults_count);
}

/// A class in use whose defaults would change a wall or a rule.
fn class_with_rules(map: &Map, used: &BTreeSet<u32>) -> Option<String> {
    let of_tiles = used.iter().filter_map(|&gid| map.entry(gid)).filter_map(|tile| {
        let defaults = map.classes.defaults(tile.class.as_ref()?)?;
        let adds_wall = |name: &&str| {
            tile.flag(name).is_none() && defaults.get(*name).is_some_and(|value| is_true(value))
        };
        tile.class.clone().filter(|_| WALL_PROPERTIES.iter().any(adds_wall))
    });
    let of_objects = map.objects().filter_map(|(layer, object)| {
        let defaults = Class::of(object, layer).and(map.classes.defaults(&object.class))?;
        let adds_rule =
            |name: &&str| defaults.contains_key(*name) && object.property(name).is_none();
        RULE_PROPERTIES.iter().any(adds_rule).then(|| object.class.clone())
    });
    of_tiles.chain(of_objects).next()
}

fn inherit_defaults(map: &mut Map, with_rules: bool) {
    let is_rule = |name: &str| WALL_PROPERTIES.contains(&name) || RULE_PROPERTIES.contains(&name);
    let mut known: BTreeMap<String, Option<Rc<Properties>>> = BTreeMap::new();
    let classes = &map.classes;
    let mut defaults_of = |class: &str| {
        let read = || {
            let mut defaults = Properties::clone(classes.defaults(class)?);
            defaults.retain(|name, _| with_rules || !is_rule(name));
            Some(Rc::new(defaults))
        };
        known.entry(class.into()).or_insert_with(read).clone()
    };
    for tile in map.tilesets.iter_mut().flat_map(|tileset| tileset.tiles.values_mut()) {
        let Some(defaults) = tile.class.as_deref().and_then(&mut defaults_of) else { continue };
        for name in solid::TILE_PROPERTIES {
            if let Some(value) = defaults.get(name) {
                Rc::make_mut(&mut tile.properties).entry(name.into()).or_insert(value.clone());
            }
        }
    }
    for object in map.layers.iter_mut().flat_map(|layer| &mut layer.objects) {
        object.properties.splice(..0, defaults_of(&object.class));
    }
}
