//! A map as Tiled draws it. Lengths are in the map's pixels, from the level's top left.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::blobs::{Blobs, ImageArt};
use super::format::Blob;
use super::placed::{self, Role};
use super::sprites::columns_of;
use super::tile_object::{Pair, PictureObject, from_corner};
use super::tiles::{self, Grids};
use crate::authoring::build::Build;
use crate::authoring::level::Grid;
use crate::authoring::tiled::{Layer, Map, Tileset};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    tile_width: u32,
    tile_height: u32,
    render_order: &'static str,
    /// Red, green, blue and alpha, from 0 to 255.
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<[u8; 4]>,
    parallax_origin: Pair,
    tilesets: Vec<PictureTileset>,
    layers: Vec<PictureLayer>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PictureTileset {
    first_gid: u32,
    columns: u32,
    tile_width: u32,
    tile_height: u32,
    margin: u32,
    spacing: u32,
    offset: Pair,
    fits_grid: bool,
    keeps_aspect: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<ImageArt>,
    /// Those in use that are more than a cell of `image`.
    tiles: BTreeMap<u32, PictureTile>,
}

#[derive(Serialize)]
struct PictureTile {
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<ImageArt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<[u32; 4]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    animation: Vec<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<bool>,
}

#[derive(Serialize)]
struct PictureLayer {
    opacity: f64,
    offset: Pair,
    parallax: Pair,
    tint: [f64; 4],
    blend: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<bool>,
    floor: bool,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Tiles { gids: Blob },
    Objects { objects: Vec<PictureObject> },
    Image { image: ImageArt, repeat: (bool, bool) },
}

impl Picture {
    /// Gives nothing if no image of the map was found.
    pub fn of(
        build: &mut Build,
        blobs: &mut Blobs,
        map: &Map,
        grid: &Grid,
        grids: &Grids,
    ) -> Option<Self> {
        let shown = || map.layers.iter().enumerate().filter(|(_, layer)| layer.style.visible);
        let gids = shown().flat_map(|(_, layer)| {
            let objects = layer.objects.iter().filter(|object| !object.hidden);
            let objects = objects.filter(|object| placed::role(object, layer).is_in_picture());
            let cells = map.cells(layer).map(|(_, _, gid)| gid);
            cells.chain(objects.filter_map(|object| object.gid))
        });
        let used = map.distinct_gids(gids);
        let tilesets = map.tilesets.iter().enumerate().map(|(index, tileset)| {
            self::tileset(build, blobs, tileset, tiles::ids_in(map, index, &used))
        });
        let tilesets: Vec<_> = tilesets.collect();
        let layers = shown().filter_map(|(index, layer)| {
            self::layer(build, blobs, map, grid, layer, grids.get(&index).copied())
        });
        let layers: Vec<_> = layers.collect();
        let has_image = |tileset: &PictureTileset| {
            tileset.image.is_some() || tileset.tiles.values().any(|tile| tile.image.is_some())
        };
        let has_parallax = layers.iter().any(|layer| layer.parallax != (1.0, 1.0));
        let is_image = |layer: &PictureLayer| matches!(layer.content, Content::Image { .. });
        (tilesets.iter().any(has_image) || layers.iter().any(is_image)).then(|| Self {
            tile_width: map.tile_width,
            tile_height: map.tile_height,
            render_order: map.render_order,
            background: map.background,
            parallax_origin: if has_parallax {
                from_corner(map, grid, map.parallax_origin)
            } else {
                (0.0, 0.0)
            },
            tilesets,
            layers,
        })
    }
}

fn tileset(
    build: &mut Build,
    blobs: &mut Blobs,
    tileset: &Tileset,
    mut ids: BTreeSet<u32>,
) -> PictureTileset {
    let frames = ids.iter().filter_map(|id| tileset.tiles.get(id)).flat_map(|tile| &tile.animation);
    let frames: Vec<_> = frames.map(|&(id, _)| id).collect();
    ids.extend(frames);
    let sheet = tileset.image.as_ref().filter(|_| !ids.is_empty());
    let image = sheet.and_then(|image| blobs.map_image(build, image));
    let tiles = ids.iter().filter_map(|&id| {
        let tile = tileset.tiles.get(&id)?;
        let made = PictureTile {
            image: tile.image.as_ref().and_then(|image| blobs.map_image(build, image)),
            part: tile.part,
            animation: tile.animation.clone(),
            above: tile.flag("above"),
        };
        (made.image.is_some() || !made.animation.is_empty() || made.above.is_some())
            .then_some((id, made))
    });
    PictureTileset {
        first_gid: tileset.first_gid,
        columns: image.map_or(0, |image| columns_of(tileset, &image)),
        tile_width: tileset.tile_width,
        tile_height: tileset.tile_height,
        margin: tileset.margin,
        spacing: tileset.spacing,
        offset: tileset.offset_pixels,
        fits_grid: tileset.fits_grid,
        keeps_aspect: tileset.keeps_aspect,
        image,
        tiles: tiles.collect(),
    }
}

/// `simple` is the layer's grid for simple hosts, in which its offset is rounded to whole tiles.
fn layer(
    build: &mut Build,
    blobs: &mut Blobs,
    map: &Map,
    grid: &Grid,
    layer: &Layer,
    simple: Option<Blob>,
) -> Option<PictureLayer> {
    let style = layer.style;
    let (content, offset) = if let Some(image) = &layer.image {
        let content =
            Content::Image { image: blobs.map_image(build, image)?, repeat: layer.repeat };
        (content, from_corner(map, grid, style.offset_pixels))
    } else if layer.has_tiles {
        let (simple, (dx, dy)) = (simple?, map.shift(layer));
        // An infinite map grows to hold a layer that is moved. A finite one would cut it off.
        if map.size.is_some() && (dx, dy) != (0, 0) {
            let unmoved = map.cells(layer).map(|(x, y, gid)| (x - dx, y - dy, gid));
            (Content::Tiles { gids: tiles::pack(blobs, map, grid, unmoved) }, style.offset_pixels)
        } else {
            let (x, y) = style.offset_pixels;
            let rest = |pixels: f64, tiles: i64, side: u32| pixels - tiles as f64 * f64::from(side);
            let offset = (rest(x, dx, map.tile_width), rest(y, dy, map.tile_height));
            (Content::Tiles { gids: simple }, offset)
        }
    } else {
        let scenery = layer.objects.iter().filter(|it| placed::role(it, layer) == Role::Scenery);
        let mut objects: Vec<_> =
            scenery.filter_map(|object| PictureObject::of(map, grid, layer, object)).collect();
        if layer.is_sorted_by_y {
            objects.sort_by(|a, b| a.at.1.total_cmp(&b.at.1));
        }
        ((!objects.is_empty()).then_some(Content::Objects { objects })?, (0.0, 0.0))
    };
    Some(PictureLayer {
        opacity: style.opacity,
        offset,
        parallax: style.parallax,
        tint: style.tint,
        blend: style.blend,
        above: style.above,
        floor: style.floor,
        content,
    })
}
