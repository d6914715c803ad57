//! Reads a map from its file.

use super::data;
use super::element::Element;
use super::file;
use super::map::{Chunk, Layer, Map};
use super::project::Classes;
use super::style::Style;
use super::templates::ObjectReader;
use super::tileset::{self};
use crate::authoring::build::Build;
use crate::authoring::files::fold;
use crate::authoring::limits::{MAX_LAYERS, MAX_TILE_PIXELS, MAX_TILESETS};
use crate::authoring::problem::{Problem, Problems, quote, unknown};
use crate::authoring::text::Text;
use crate::limits::MAX_MAP_SIDE;

const RENDER_ORDERS: [&str; 4] = ["right-down", "right-up", "left-down", "left-up"];

/// Reads a map and all that it refers to. A fault in one tileset, layer or object goes to the
/// build's errors and the rest is still read; the result is an error only if nothing can be.
pub fn read_map(build: &mut Build, text: Text) -> Result<Map, Problem> {
    let root = file::parse(&text, "map")?;
    drop(text);
    let mut map = header(build, &root)?;
    let mut layers = Vec::new();
    flatten(&root, Style::TOP, &map.classes, &mut build.warnings, &mut layers)?;
    check_counts(build, &root, &layers, map.size)?;

    for reference in root.all("tileset") {
        let tileset = tileset::read(build, reference);
        map.is_whole &= tileset.is_ok();
        map.tilesets.extend(build.errors.keep(tileset));
    }
    map.tilesets.sort_by_key(|tileset| tileset.first_gid);
    let mut objects = ObjectReader::default();
    for (element, style) in layers {
        let layer = read_layer(build, &mut map, &mut objects, element, style);
        map.layers.push(layer);
    }
    Ok(map)
}

fn header(build: &mut Build, root: &Element) -> Result<Map, Problem> {
    if root.get("tilewidth").is_none() && root.get("orientation").is_none() {
        return Err(root.problem("this is not a Tiled map: it has no orientation and no tile size"));
    }
    let orientation = root.get("orientation").unwrap_or("orthogonal");
    if fold(orientation) != "orthogonal" {
        let message =
            format!("the map is {}; only orthogonal maps can be played", quote(orientation));
        return Err(root.problem(message));
    }
    let classes = Classes::around(build, &root.file);
    let warnings = &mut build.warnings;
    Ok(Map {
        path: root.file.to_string(),
        line: root.line,
        size: if root.flag("infinite") == Some(true) { None } else { Some(size(root, None)?) },
        tile_width: root.required("tilewidth", 1..=MAX_TILE_PIXELS)?,
        tile_height: root.required("tileheight", 1..=MAX_TILE_PIXELS)?,
        render_order: render_order(root, warnings),
        background: root.colour("backgroundcolor", warnings),
        parallax_origin: (
            root.number_or("parallaxoriginx", 0.0, warnings),
            root.number_or("parallaxoriginy", 0.0, warnings),
        ),
        properties: classes.properties_of(root),
        property_lines: root.property_elements().map(|(name, it)| (name, it.line)).collect(),
        classes,
        tilesets: Vec::new(),
        layers: Vec::new(),
        is_whole: true,
    })
}

fn render_order(root: &Element, warnings: &mut Problems) -> &'static str {
    let given = root.get("renderorder").unwrap_or(RENDER_ORDERS[0]);
    RENDER_ORDERS.into_iter().find(|order| *order == given).unwrap_or_else(|| {
        warnings.push(root.problem(unknown("render order", given, RENDER_ORDERS)));
        RENDER_ORDERS[0]
    })
}

/// The checked size of a map, a layer or a chunk.
fn size(element: &Element, default: Option<(u32, u32)>) -> Result<(u32, u32), Problem> {
    let max = MAX_MAP_SIDE as u32;
    match (element.number("width")?, element.number("height")?, default) {
        (None, None, Some(default)) => Ok(default),
        (Some(width), Some(height), _) if width.max(height) > max.into() => {
            Err(element.problem(format!(
                "the {} is too large: {width}×{height} tiles, and the limit is {max}×{max}",
                element.tag
            )))
        }
        _ => Ok((element.required("width", 1..=max)?, element.required("height", 1..=max)?)),
    }
}

fn flatten<'a>(
    group: &'a Element,
    outer: Style,
    classes: &Classes,
    warnings: &mut Problems,
    layers: &mut Vec<(&'a Element, Style)>,
) -> Result<(), Problem> {
    for layer in &group.children {
        if !matches!(layer.tag.as_str(), "layer" | "objectgroup" | "imagelayer" | "group") {
            continue;
        }
        if layers.len() == MAX_LAYERS {
            return Err(layer.problem(format!("a map may have at most {MAX_LAYERS} layers")));
        }
        let style = outer.inherit(layer, &classes.properties_of(layer), warnings)?;
        layers.push((layer, style));
        if layer.tag == "group" {
            flatten(layer, style, classes, warnings, layers)?;
        }
    }
    Ok(())
}

/// Refuses a map by what it declares, before any of it is unpacked.
fn check_counts(
    build: &mut Build,
    root: &Element,
    layers: &[(&Element, Style)],
    map_size: Option<(u32, u32)>,
) -> Result<(), Problem> {
    if root.all("tileset").count() > MAX_TILESETS {
        return Err(root.problem(format!("a map may use at most {MAX_TILESETS} tilesets")));
    }
    let mut cells = 0;
    for (layer, _) in layers.iter().filter(|(layer, _)| layer.tag == "layer") {
        for piece in pieces(layer, map_size) {
            let (width, height) = size(piece, map_size)?;
            cells += u64::from(width * height);
        }
    }
    build.read_cells.reserve(cells, &root.file)
}

/// JSON puts on the layer what XML puts in its `data` element.
fn data_of(layer: &Element) -> &Element {
    layer.child("data").unwrap_or(layer)
}

/// A tile layer's chunks, or the layer itself if it is in one piece.
fn pieces(layer: &Element, map_size: Option<(u32, u32)>) -> Vec<&Element> {
    let data = data_of(layer);
    let chunks: Vec<_> = data.all("chunk").collect();
    let whole = chunks.is_empty() && (map_size.is_some() || !data.text.trim().is_empty());
    if whole { vec![layer] } else { chunks }
}

fn read_layer(
    build: &mut Build,
    map: &mut Map,
    reader: &mut ObjectReader,
    element: &Element,
    style: Style,
) -> Layer {
    let mut layer = Layer {
        name: element.name("name").unwrap_or_default(),
        line: element.line,
        has_tiles: element.tag == "layer",
        style,
        chunks: Vec::new(),
        objects: Vec::new(),
        is_sorted_by_y: element.get("draworder") != Some("index"),
        image: None,
        repeat: (element.flag("repeatx") == Some(true), element.flag("repeaty") == Some(true)),
        properties: element.properties(),
    };
    if layer.has_tiles {
        let chunks =
            pieces(element, map.size).into_iter().map(|piece| read_chunk(element, piece, map));
        let chunks: Result<_, _> = chunks.collect();
        map.is_whole &= chunks.is_ok();
        layer.chunks = build.errors.keep(chunks).unwrap_or_default();
    } else if element.tag == "imagelayer" {
        layer.image = tileset::image(element, &mut build.warnings);
        // Before Tiled 0.15, an image layer had a position and no offset.
        layer.style.offset_pixels.0 += element.number_or("x", 0.0, &mut build.warnings);
        layer.style.offset_pixels.1 += element.number_or("y", 0.0, &mut build.warnings);
    }
    for object in element.all("object") {
        let object = reader.read(build, map, object);
        map.is_whole &= object.is_ok();
        layer.objects.extend(build.errors.keep(object));
    }
    layer
}

fn read_chunk(layer: &Element, piece: &Element, map: &Map) -> Result<Chunk, Problem> {
    let (width, height) = size(piece, map.size)?;
    let gids =
        data::decode(data_of(layer), data_of(piece), (width * height) as usize).map_err(|why| {
            piece.problem(format!(
                "the layer {} {why}",
                quote(layer.get("name").unwrap_or_default())
            ))
        })?;
    let (x, y) = (piece.number("x")?.unwrap_or(0.0), piece.number("y")?.unwrap_or(0.0));
    Ok(Chunk { x: x as i64, y: y as i64, width: width as usize, gids })
}
