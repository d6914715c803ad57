//! Tilesets, embedded in a map or in files of their own.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::GID_MASK;
use super::element::{self, Element, Properties, is_true};
use crate::authoring::build::Build;
use crate::authoring::files::beside;
use crate::authoring::limits::MAX_TILE_PIXELS;
use crate::authoring::problem::Problem;

pub struct Tileset {
    /// The path that an external tileset was asked for by.
    pub source: Option<String>,
    pub first_gid: u32,
    /// One more than the highest tile id, if the file tells.
    pub span: Option<u32>,
    /// Zero if the file leaves it to the image.
    pub columns: u32,
    pub tile_width: u32,
    pub tile_height: u32,
    pub margin: u32,
    pub spacing: u32,
    /// The point of a tile object that its position names, as a share of its width and height.
    pub anchor: (f64, f64),
    pub image: Option<Image>,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub class: Option<String>,
    pub properties: Rc<Properties>,
    pub image: Option<Image>,
}

pub struct Image {
    pub path: String,
    /// The file and line that name the image.
    pub file: Rc<str>,
    pub line: u32,
    /// The colour to leave out, as `0xRRGGBB`.
    pub transparent: Option<u32>,
}

impl Tile {
    pub fn is_solid(&self) -> bool {
        ["collides", "solid"]
            .iter()
            .any(|name| self.properties.get(*name).is_some_and(|v| is_true(v)))
    }
}

/// The path of the file that a `tileset` element refers to, unless it is embedded.
pub fn source(reference: &Element) -> Option<String> {
    reference.name("source").map(|source| beside(&reference.file, &source))
}

pub fn read(build: &mut Build, reference: &Element) -> Result<Tileset, Problem> {
    let first_gid = reference.whole("firstgid", 1..=GID_MASK)?.unwrap_or(1);
    let Some(path) = source(reference) else { return describe(reference, first_gid) };
    let text = build.require("the tileset", &path, reference.place())?;
    let tileset = describe(&element::parse(&text, "tileset")?, first_gid)?;
    Ok(Tileset { source: Some(path), ..tileset })
}

fn describe(tileset: &Element, first_gid: u32) -> Result<Tileset, Problem> {
    let mut tiles: BTreeMap<u32, Tile> = BTreeMap::new();
    for entry in tileset.all("tile") {
        // Old JSON describes one tile in two lists.
        let tile = tiles.entry(entry.required("id", 0..=GID_MASK)?).or_default();
        tile.class = entry.class().or(tile.class.take());
        tile.image = image(entry).or(tile.image.take());
        Rc::make_mut(&mut tile.properties).extend(entry.properties());
    }
    // A collection keeps its ids when tiles are removed, so they can run past the count.
    let listed = tiles.last_key_value().map_or(0, |(id, _)| id + 1);
    let pixels = |name| tileset.whole(name, 0..=MAX_TILE_PIXELS).map(Option::unwrap_or_default);
    Ok(Tileset {
        source: None,
        first_gid,
        span: tileset.whole("tilecount", 0..=GID_MASK)?.map(|count| count.max(listed)),
        columns: tileset.whole("columns", 0..=GID_MASK)?.unwrap_or(0),
        tile_width: pixels("tilewidth")?,
        tile_height: pixels("tileheight")?,
        margin: pixels("margin")?,
        spacing: pixels("spacing")?,
        anchor: anchor(tileset.get("objectalignment").unwrap_or_default()),
        image: image(tileset),
        tiles,
    })
}

fn image(owner: &Element) -> Option<Image> {
    let (element, source, colour) = match owner.child("image") {
        Some(image) => (image, image.name("source")?, image.get("trans")),
        None => (owner, owner.name("image")?, owner.get("transparentcolor")),
    };
    let colour = colour.and_then(|hex| u32::from_str_radix(hex.trim_start_matches('#'), 16).ok());
    Some(Image {
        path: beside(&element.file, &source),
        file: element.file.clone(),
        line: element.line,
        transparent: colour.map(|colour| colour & 0xFF_FFFF),
    })
}

fn anchor(alignment: &str) -> (f64, f64) {
    match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    }
}
