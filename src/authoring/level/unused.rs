//! One warning for each sort of thing in a map that the game has no use for.

use std::collections::BTreeSet;

use super::class::{Class, is_scenery};
use super::properties::{CHECKED_PROPERTIES, DRAWING_PROPERTIES};
use super::solid::TILE_PROPERTIES;
use super::switches::{CLASS_DEFAULTS, COLLISION_SHAPES};
use super::warps;
use crate::authoring::build::Build;
use crate::authoring::problem::{Problem, SLIP_LIKENESS, nearest, quote};
use crate::authoring::tiled::{Map, Object, Tile, as_flag};

const MAP_PROPERTIES: [&str; 5] =
    ["light", "music", "walls_block_sight", COLLISION_SHAPES, CLASS_DEFAULTS];
const LAYER_PROPERTIES: [&str; 2] = ["above", "blocks_sight"];
const FLAGS: [&str; 5] =
    ["above", "blocks_sight", "walls_block_sight", COLLISION_SHAPES, CLASS_DEFAULTS];
/// How many names one warning spells out.
const LISTED_NAMES: usize = 6;

pub fn warn(build: &mut Build, map: &Map) {
    let of_story: &[&str] = if build.has_scripts { &["when"] } else { &[] };
    let mut warn = |found: Option<(u32, String)>| {
        if let Some((line, message)) = found {
            build.warnings.push(Problem::at(&map.path, line, message));
        }
    };
    let of_map = map.properties.keys().map(|name| (map.line_of(name), name));
    warn(properties("the map's", of_map, &MAP_PROPERTIES));

    let of_layers =
        map.layers.iter().flat_map(|layer| layer.properties.keys().map(|name| (layer.line, name)));
    warn(properties("the layers'", of_layers, &LAYER_PROPERTIES));

    let of_tilesets = map
        .tilesets
        .iter()
        .flat_map(|tileset| tileset.properties.keys().map(|name| (map.line, name)));
    warn(properties("the tilesets'", of_tilesets, &[]));

    // A tile that only objects show hands its properties to them.
    let cells = map.layers.iter().flat_map(|layer| map.cells(layer));
    let tiles = map.distinct_gids(cells.map(|(_, _, gid)| gid));
    let of_tiles = tiles
        .iter()
        .filter_map(|&gid| map.entry(gid))
        .flat_map(|tile| tile.properties.keys().map(|name| (map.line, name)));
    warn(properties("the tiles'", of_tiles, &TILE_PROPERTIES));

    let scenery = || map.objects().filter(|(layer, object)| is_scenery(object, layer));
    let is_only_a_picture = |object: &Object| object.gid.is_some() && !warps::is_of_class(object);
    let of_scenery =
        scenery().filter(|(_, object)| is_only_a_picture(object)).flat_map(|(_, object)| {
            object.property_names().take(CHECKED_PROPERTIES).map(|name| (object.line, name))
        });
    warn(properties("the tile objects'", of_scenery, &DRAWING_PROPERTIES));

    let of_warps = map.objects().filter(|(_, object)| warps::is_of_class(object));
    let of_warps =
        of_warps.filter(|(_, object)| object.property("to").is_some()).flat_map(|(_, object)| {
            object.property_names().take(CHECKED_PROPERTIES).map(|name| (object.line, name))
        });
    warn(properties(
        "the warps'",
        of_warps,
        &[&warps::PROPERTIES[..], &DRAWING_PROPERTIES, of_story].concat(),
    ));

    let claims_wall = |object: &Object| {
        let says = |name| object.property(name).and_then(as_flag) == Some(true);
        let is_solid = object.gid.and_then(|gid| map.entry(gid)).is_some_and(Tile::is_solid);
        object.gid.is_some() && (says("collides") || says("solid")) && !is_solid
    };
    let no_wall =
        map.objects().find(|(layer, it)| Class::of(it, layer).is_none() && claims_wall(it));
    warn(no_wall.map(|(_, object)| {
        let advice = "set it on the tile, or give the object the class \"collision\"";
        (object.line, format!("collides and solid are ignored on an object; {advice}"))
    }));

    for name in FLAGS {
        let of_map = [(map.line_of(name), &map.properties)];
        let of_layers = map.layers.iter().map(|layer| (layer.line, &layer.properties));
        let of_tiles =
            tiles.iter().filter_map(|&gid| Some((map.line, &*map.entry(gid)?.properties)));
        let owners = of_map.into_iter().chain(of_layers).chain(of_tiles);
        let of_objects = map.objects().filter_map(|(_, it)| Some((it.line, it.property(name)?)));
        let given = owners.filter_map(|(line, own)| Some((line, own.get(name)?.as_str())));
        let faulty = given.chain(of_objects).find(|(_, value)| as_flag(value).is_none());
        warn(faulty.map(|(line, value)| {
            (line, format!("{name} is {}, which is ignored; use true or false", quote(value)))
        }));
    }

    let text = scenery().find(|(_, object)| object.is_text);
    warn(text.map(|(_, object)| (object.line, "text objects are not drawn".into())));
}

/// The warning for the names that are not `known`, and the line of the first.
fn properties<'a>(
    owner: &str,
    given: impl Iterator<Item = (u32, &'a String)>,
    known: &[&str],
) -> Option<(u32, String)> {
    let mut unused = given.filter(|(_, name)| !known.contains(&name.as_str())).peekable();
    let line = unused.peek()?.0;
    let names: BTreeSet<_> = unused.map(|(_, name)| name).collect();
    let listed: Vec<_> = names.iter().take(LISTED_NAMES).map(|name| quote(name)).collect();
    let listed = listed.join(", ");
    let mut message = match names.len() {
        1 => format!("{owner} property {listed} is ignored"),
        2..=LISTED_NAMES => format!("{owner} properties {listed} are ignored"),
        count => {
            format!("{owner} properties {listed} and {} more are ignored", count - LISTED_NAMES)
        }
    };
    let mut slips = names.iter().take(CHECKED_PROPERTIES).filter_map(|name| {
        nearest(name, known.iter().copied()).filter(|(_, likeness)| *likeness > SLIP_LIKENESS)
    });
    if let Some((near, _)) = slips.next() {
        message += &format!("; did you mean \"{near}\"?");
    }
    Some((line, message))
}
