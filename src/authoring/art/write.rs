//! Collects the art of each level.

use std::collections::{BTreeMap, BTreeSet};

use miniz_oxide::deflate::compress_to_vec_zlib;

use super::{Blob, LayerArt, LevelArt, TilesetArt, images, stored};
use crate::authoring::build::{Build, Cells};
use crate::authoring::level::{Grid, Outline, is_scenery};
use crate::authoring::problem::Problem;
use crate::authoring::tiled::{GID_MASK, Image, Layer, Map, Tileset};
use crate::formats::art;
use crate::limits::MAX_WORLD_BYTES;

/// Higher levels take several times as long on a noisy layer, and a build runs on every save.
const COMPRESSION_LEVEL: u8 = 2;
/// As many different tiles as the largest image holds at 8×8 pixels.
const MAX_DISTINCT_TILES: usize = 1 << 20;

#[derive(Default)]
pub struct ArtWriter {
    levels: Vec<Option<LevelArt>>,
    blobs: Vec<u8>,
    /// Each image that was tried, by path, so that levels share it.
    images: BTreeMap<String, Option<(Blob, u32)>>,
    cells: Cells,
}

pub fn too_large() -> String {
    format!(
        "the images and layers make the world too large; the limit is {} MiB",
        MAX_WORLD_BYTES >> 20
    )
}

impl ArtWriter {
    /// Adds a level that hosts draw in their own way.
    pub fn add_plain_level(&mut self) {
        self.levels.push(None);
    }

    pub fn add_level(&mut self, build: &mut Build, map: &Map, grid: &Grid) -> Result<(), Problem> {
        let drawn: Vec<_> =
            map.layers.iter().filter(|layer| drawn_tiles(map, layer).next().is_some()).collect();
        self.cells.reserve(grid.area() as u64 * drawn.len() as u64, &map.path)?;
        let mut used = BTreeSet::new();
        for (_, _, gid) in drawn.iter().flat_map(|layer| drawn_tiles(map, layer)) {
            if map.tile(gid).is_some() && used.len() < MAX_DISTINCT_TILES {
                used.insert(gid & GID_MASK);
            }
        }
        let ends = map.tilesets.iter().skip(1).map(|next| next.first_gid).chain([GID_MASK + 1]);
        let tilesets = map.tilesets.iter().zip(ends).map(|(tileset, end)| {
            let ids = used.range(tileset.first_gid..end).map(|gid| gid - tileset.first_gid);
            self.tileset(build, tileset, &ids.collect::<Vec<_>>())
        });
        let tilesets: Vec<_> = tilesets.collect();
        let has_images =
            tilesets.iter().any(|tileset| tileset.image.is_some() || !tileset.images.is_empty());
        let art = has_images.then(|| LevelArt {
            tile_width: map.tile_width,
            tile_height: map.tile_height,
            width: grid.width,
            height: grid.height,
            tilesets,
            layers: drawn.iter().map(|layer| self.layer(map, layer, grid)).collect(),
        });
        self.levels.push(art);
        if self.is_full() { Err(Problem::in_file(&map.path, too_large())) } else { Ok(()) }
    }

    pub fn finish(self) -> Vec<u8> {
        let levels = self.levels.into_iter().map(|level| level.map(stored::store_level)).collect();
        art::write(&art::Index { levels }, &self.blobs)
    }

    fn is_full(&self) -> bool {
        self.blobs.len() > MAX_WORLD_BYTES
    }

    fn add_blob(&mut self, bytes: &[u8]) -> Blob {
        let blob = Blob { start: self.blobs.len() as u32, length: bytes.len() as u32 };
        if !self.is_full() {
            self.blobs.extend(bytes);
        }
        blob
    }

    fn image(&mut self, build: &mut Build, image: &Image) -> Option<(Blob, u32)> {
        if let Some(known) = self.images.get(&image.path) {
            return *known;
        }
        let added = images::load(build, image).map(|(bytes, width)| (self.add_blob(&bytes), width));
        self.images.insert(image.path.clone(), added);
        added
    }

    fn tileset(&mut self, build: &mut Build, tileset: &Tileset, used_ids: &[u32]) -> TilesetArt {
        let Tileset { first_gid, tile_width, tile_height, margin, spacing, .. } = *tileset;
        let sheet = match &tileset.image {
            Some(image) if !used_ids.is_empty() => self.image(build, image),
            // An unused image stays out of the world, but the creator still hears if it is missing.
            Some(image) if !self.images.contains_key(&image.path) => {
                images::load(build, image).and(None)
            }
            _ => None,
        };
        let fitting = |(_, width): (Blob, u32)| {
            (width.saturating_sub(margin) + spacing) / (tile_width + spacing).max(1)
        };
        let own_image =
            |&id: &u32| Some((id, self.image(build, tileset.tiles.get(&id)?.image.as_ref()?)?.0));
        TilesetArt {
            first_gid,
            columns: if tileset.columns > 0 { tileset.columns } else { sheet.map_or(0, fitting) },
            tile_width,
            tile_height,
            margin,
            spacing,
            transparent_colour: tileset.image.as_ref().and_then(|image| image.transparent),
            image: sheet.map(|(blob, _)| blob),
            images: used_ids.iter().filter_map(own_image).collect(),
        }
    }

    fn layer(&mut self, map: &Map, layer: &Layer, grid: &Grid) -> LayerArt {
        let mut gids = vec![[0; 4]; grid.area()];
        for (x, y, gid) in drawn_tiles(map, layer).filter(|&(_, _, gid)| map.tile(gid).is_some()) {
            if let Some(tile) = grid.tile(x, y) {
                gids[grid.index(tile)] = gid.to_le_bytes();
            }
        }
        let gids = self.add_blob(&compress_to_vec_zlib(gids.as_flattened(), COMPRESSION_LEVEL));
        LayerArt { name: layer.name.clone(), opacity: layer.style.opacity as f32, gids }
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
