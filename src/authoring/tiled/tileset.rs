//! Tilesets, embedded in a map or in files of their own.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::{Element, Properties, as_flag};
use super::file;
use super::gid::GID_MASK;
use super::object::{self, Object};
use crate::authoring::build::{Build, Place, Reference};
use crate::authoring::files::beside;
use crate::authoring::limits::{MAX_FRAMES, MAX_TILE_PIXELS};
use crate::authoring::problem::{Problem, Problems};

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
    pub offset_pixels: (f64, f64),
    /// Whether its tiles are scaled to the cells of a tile layer.
    pub fits_grid: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    pub image: Option<Image>,
    pub tiles: BTreeMap<u32, Tile>,
    pub properties: Properties,
}

#[derive(Default)]
pub struct Tile {
    pub class: Option<String>,
    pub properties: Rc<Properties>,
    pub image: Option<Image>,
    /// In a collection, its part of its image: left, top, width and height.
    pub part: Option<[u32; 4]>,
    /// Each frame's tile id and milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// What was drawn on it in the collision editor.
    pub shapes: Vec<Object>,
}

#[derive(Clone)]
pub struct Image {
    pub source: Reference,
    /// The colour to leave out, as `0xRRGGBB`.
    pub transparent: Option<u32>,
    /// Its width and height when Tiled last saw it.
    pub size: Option<(u32, u32)>,
}

impl Tileset {
    /// A tile's width and height in pixels.
    pub fn tile_size(&self, id: u32) -> (f64, f64) {
        let own = self.tiles.get(&id).and_then(|tile| match tile.part {
            Some([_, _, width, height]) => Some((width, height)),
            None => tile.image.as_ref()?.size,
        });
        let (width, height) = own.unwrap_or((self.tile_width, self.tile_height));
        (width.into(), height.into())
    }
}

impl Tile {
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.properties.get(name).and_then(|value| as_flag(value))
    }

    pub fn is_solid(&self) -> bool {
        ["collides", "solid"].iter().any(|name| self.flag(name) == Some(true))
    }
}

/// The path of the file that a `tileset` element refers to, unless it is embedded.
pub fn source(reference: &Element) -> Option<String> {
    reference.name("source").map(|source| beside(&reference.file, &source))
}

pub fn read(build: &mut Build, reference: &Element) -> Result<Tileset, Problem> {
    let first_gid = reference.whole("firstgid", 1..=GID_MASK)?.unwrap_or(1);
    let tileset = match source(reference) {
        Some(path) => read_tileset(build, &path, reference.place())?,
        None => describe(reference, &mut build.warnings)?,
    };
    Ok(Tileset { first_gid, ..tileset })
}

/// Reads a tileset's own file.
pub fn read_tileset(build: &mut Build, path: &str, from: Place) -> Result<Tileset, Problem> {
    let text = build.require("the tileset", path, from)?;
    let tileset = describe(&file::parse(&text, "tileset")?, &mut build.warnings)?;
    Ok(Tileset { source: Some(path.into()), ..tileset })
}

fn describe(tileset: &Element, warnings: &mut Problems) -> Result<Tileset, Problem> {
    let mut tiles: BTreeMap<u32, Tile> = BTreeMap::new();
    for entry in tileset.all("tile") {
        // Old JSON describes one tile in two lists.
        let tile = tiles.entry(entry.required("id", 0..=GID_MASK)?).or_default();
        tile.class = entry.class().or(tile.class.take());
        tile.image = image(entry, warnings).or(tile.image.take());
        Rc::make_mut(&mut tile.properties).extend(entry.properties());
        tile.part = warnings.keep(part(entry, tile.image.as_ref())).flatten().or(tile.part);
        tile.animation.extend(warnings.keep(animation(entry)).unwrap_or_default());
        for shape in entry.all("objectgroup").flat_map(|group| group.all("object")) {
            tile.shapes.extend(warnings.keep(object::over(Object::default(), shape)));
        }
    }
    // A collection keeps its ids when tiles are removed, so they can run past the count.
    let listed = tiles.last_key_value().map_or(0, |(id, _)| id + 1);
    let pixels = |name| tileset.whole(name, 0..=MAX_TILE_PIXELS).map(Option::unwrap_or_default);
    let mut offset = |axis| {
        tileset.child("tileoffset").map_or(0.0, |offset| offset.number_or(axis, 0.0, warnings))
    };
    Ok(Tileset {
        source: None,
        first_gid: 1,
        span: tileset.whole("tilecount", 0..=GID_MASK)?.map(|count| count.max(listed)),
        columns: tileset.whole("columns", 0..=GID_MASK)?.unwrap_or(0),
        tile_width: pixels("tilewidth")?,
        tile_height: pixels("tileheight")?,
        margin: pixels("margin")?,
        spacing: pixels("spacing")?,
        anchor: anchor(tileset.get("objectalignment").unwrap_or_default()),
        offset_pixels: (offset("x"), offset("y")),
        fits_grid: tileset.get("tilerendersize") == Some("grid"),
        keeps_aspect: tileset.get("fillmode") == Some("preserve-aspect-fit"),
        image: image(tileset, warnings),
        tiles,
        properties: tileset.properties(),
    })
}

fn part(tile: &Element, image: Option<&Image>) -> Result<Option<[u32; 4]>, Problem> {
    let pixels = |name| tile.whole(name, 0..=u16::MAX.into());
    let (Some(_), Some(width @ 1..), Some(height @ 1..)) =
        (image, pixels("width")?, pixels("height")?)
    else {
        return Ok(None);
    };
    Ok(Some([pixels("x")?.unwrap_or(0), pixels("y")?.unwrap_or(0), width, height]))
}

fn animation(tile: &Element) -> Result<Vec<(u32, u32)>, Problem> {
    let frames = || tile.all("animation").flat_map(|animation| animation.all("frame"));
    if frames().count() > MAX_FRAMES {
        let message = format!("the animation is not played: it has over {MAX_FRAMES} frames");
        return Err(tile.problem(message));
    }
    let read = |frame: &Element| {
        Ok((frame.required("tileid", 0..=GID_MASK)?, frame.required("duration", 0..=GID_MASK)?))
    };
    frames().map(read).collect()
}

/// The image of a tileset, a tile or an image layer.
pub fn image(owner: &Element, warnings: &mut Problems) -> Option<Image> {
    let (element, [source, colour, width, height]) = match owner.child("image") {
        Some(image) => (image, ["source", "trans", "width", "height"]),
        None => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
    };
    if element.tag == "image" && element.child("data").is_some() {
        warnings.push(element.problem("an image inside the file is not drawn; save it on its own"));
    }
    let hex = element.get(colour).map(|hex| hex.trim_start_matches('#'));
    let colour = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok());
    let pixels = |name| element.whole(name, 1..=u32::MAX).ok().flatten();
    Some(Image {
        source: element.place().refer_to(&element.name(source)?),
        transparent: colour.map(|colour| colour & 0xFF_FFFF),
        size: pixels(width).zip(pixels(height)),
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
