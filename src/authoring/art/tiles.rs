//! A map as tilesets and grids of gids, which is all that a simple host needs to draw it.

use std::collections::{BTreeMap, BTreeSet};

use super::blobs::Blobs;
use super::format::{Blob, LayerArt, LevelArt, TilesetArt};
use super::media;
use super::sprites::columns_of;
use crate::authoring::build::{Build, Cells};
use crate::authoring::level::{Grid, Outline, is_scenery};
use crate::authoring::problem::Problem;
use crate::authoring::tiled::{GID_MASK, Layer, Map, Tileset};

/// The grids of a map's layers that show tiles, by their places among all of its layers.
pub type Grids = BTreeMap<usize, Blob>;

/// Gives nothing if none of the tiles has an image.
pub fn level(
    build: &mut Build,
    blobs: &mut Blobs,
    cells: &mut Cells,
    map: &Map,
    grid: &Grid,
) -> Result<Option<(LevelArt, Grids)>, Problem> {
    let drawn = map.layers.iter().enumerate();
    let drawn: Vec<_> =
        drawn.filter(|(_, layer)| drawn_tiles(map, layer).next().is_some()).collect();
    cells.reserve(grid.area() as u64 * drawn.len() as u64, &map.path)?;
    let gids = drawn.iter().flat_map(|(_, layer)| drawn_tiles(map, layer)).map(|(_, _, gid)| gid);
    let used = map.distinct_gids(gids);
    let tilesets =
        map.tilesets.iter().enumerate().map(|(index, tileset)| {
            self::tileset(build, blobs, tileset, &ids_in(map, index, &used))
        });
    let tilesets: Vec<_> = tilesets.collect();
    if tilesets.iter().all(|tileset| tileset.image.is_none() && tileset.images.is_empty()) {
        return Ok(None);
    }
    let mut grids = Grids::new();
    let mut layers = Vec::new();
    for (index, layer) in drawn {
        let gids = pack(blobs, map, grid, drawn_tiles(map, layer));
        grids.insert(index, gids);
        layers.push(LayerArt {
            name: layer.name.clone(),
            opacity: layer.style.opacity as f32,
            gids,
        });
    }
    let Map { tile_width, tile_height, .. } = *map;
    let Grid { width, height, .. } = *grid;
    Ok(Some((LevelArt { tile_width, tile_height, width, height, tilesets, layers }, grids)))
}

/// The ids, in the map's tileset number `index`, of those of `gids` that belong to it.
pub fn ids_in(map: &Map, index: usize, gids: &BTreeSet<u32>) -> BTreeSet<u32> {
    let first = map.tilesets[index].first_gid;
    let end = map.tilesets.get(index + 1).map_or(GID_MASK + 1, |next| next.first_gid);
    gids.range(first..end).map(|gid| gid - first).collect()
}

/// Stores a little-endian gid for each tile of the level.
pub fn pack(
    blobs: &mut Blobs,
    map: &Map,
    grid: &Grid,
    cells: impl Iterator<Item = (i64, i64, u32)>,
) -> Blob {
    let mut gids = vec![[0; 4]; grid.area()];
    for (x, y, gid) in cells.filter(|&(_, _, gid)| map.tile(gid).is_some()) {
        if let Some(tile) = grid.tile(x, y) {
            gids[grid.index(tile)] = gid.to_le_bytes();
        }
    }
    blobs.pack(gids.as_flattened())
}

fn tileset(
    build: &mut Build,
    blobs: &mut Blobs,
    tileset: &Tileset,
    used_ids: &BTreeSet<u32>,
) -> TilesetArt {
    let Tileset { first_gid, tile_width, tile_height, margin, spacing, .. } = *tileset;
    let sheet = match &tileset.image {
        Some(image) if !used_ids.is_empty() => blobs.map_image(build, image),
        // An unused image stays out of the world, but the creator still hears if it is missing.
        Some(image) if !blobs.has_tried(image) => {
            if let Err(why) = media::load_image(build, &image.source.path) {
                build.warnings.push(image.source.place().problem(why));
            }
            None
        }
        _ => None,
    };
    let own_image = |&id: &u32| {
        Some((id, blobs.map_image(build, tileset.tiles.get(&id)?.image.as_ref()?)?.file))
    };
    TilesetArt {
        first_gid,
        columns: sheet.map_or(tileset.columns, |sheet| columns_of(tileset, &sheet)),
        tile_width,
        tile_height,
        margin,
        spacing,
        transparent_colour: tileset.image.as_ref().and_then(|image| image.transparent),
        image: sheet.map(|sheet| sheet.file),
        images: used_ids.iter().filter_map(own_image).collect(),
    }
}

/// A layer's tiles, and its tile objects that are only scenery, each moved to the nearest cell.
fn drawn_tiles<'a>(map: &'a Map, layer: &'a Layer) -> impl Iterator<Item = (i64, i64, u32)> + 'a {
    let scenery = layer.objects.iter().filter(|object| !object.hidden && is_scenery(object, layer));
    let scenery = scenery.filter_map(|object| {
        let (x, y) = Outline::of(map, layer, object).foot_tile();
        Some((x, y, object.gid?))
    });
    map.cells(layer).chain(scenery).take_while(|_| layer.style.visible)
}
