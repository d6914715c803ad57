//! A map, with its groups flattened into a list of layers.

use std::collections::{BTreeMap, BTreeSet};

use super::element::Properties;
use super::gid::GID_MASK;
use super::object::Object;
use super::project::Classes;
use super::style::Style;
use super::tileset::{Image, Tile, Tileset};
use crate::authoring::limits::MAX_DISTINCT_TILES;

pub struct Map {
    pub path: String,
    pub line: u32,
    /// Width and height in tiles. An infinite map has none.
    pub size: Option<(u32, u32)>,
    pub tile_width: u32,
    pub tile_height: u32,
    pub render_order: &'static str,
    pub background: Option<[u8; 4]>,
    pub parallax_origin: (f64, f64),
    pub properties: Properties,
    pub(super) property_lines: BTreeMap<String, u32>,
    pub classes: Classes,
    /// Ordered by first gid.
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Whether all of it could be read. If not, what seems to be amiss may only be unread.
    pub is_whole: bool,
}

/// A layer of tiles, of objects or of one image, with what it inherits from its groups worked in.
pub struct Layer {
    pub name: String,
    pub line: u32,
    pub has_tiles: bool,
    pub style: Style,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// Whether its objects are drawn from the top of the map down, and not in their own order.
    pub is_sorted_by_y: bool,
    pub image: Option<Image>,
    /// Whether its image repeats across, and down.
    pub repeat: (bool, bool),
    pub properties: Properties,
}

pub struct Chunk {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: usize,
    pub(super) gids: Vec<u32>,
}

impl Map {
    /// The tileset that a gid belongs to, and the tile's id in it.
    pub fn tile(&self, gid: u32) -> Option<(&Tileset, u32)> {
        let gid = gid & GID_MASK;
        let after = self.tilesets.partition_point(|tileset| tileset.first_gid <= gid);
        let tileset = &self.tilesets[after.checked_sub(1)?];
        let id = gid - tileset.first_gid;
        tileset.span.is_none_or(|span| id < span).then_some((tileset, id))
    }

    /// What a gid's tileset says about that tile, if anything.
    pub fn entry(&self, gid: u32) -> Option<&Tile> {
        let (tileset, id) = self.tile(gid)?;
        tileset.tiles.get(&id)
    }

    /// The line of one of the map's properties, or else of the map.
    pub fn line_of(&self, property: &str) -> u32 {
        self.property_lines.get(property).copied().unwrap_or(self.line)
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)))
    }

    /// Each of `gids` that is in a tileset, once and without its flip bits.
    pub fn distinct_gids(&self, gids: impl Iterator<Item = u32>) -> BTreeSet<u32> {
        let mut distinct = BTreeSet::new();
        // A map repeats a few tiles a million times, and this spares most of them the search.
        let mut recent = [0; 1024];
        for gid in gids {
            let is_known = std::mem::replace(&mut recent[gid as usize % 1024], gid) == gid;
            if !is_known && distinct.len() < MAX_DISTINCT_TILES && self.tile(gid).is_some() {
                distinct.insert(gid & GID_MASK);
            }
        }
        distinct
    }

    /// The tiles that any layer or object has.
    pub fn used_gids(&self) -> BTreeSet<u32> {
        let cells = self.layers.iter().flat_map(|layer| self.cells(layer)).map(|(_, _, gid)| gid);
        self.distinct_gids(cells.chain(self.objects().filter_map(|(_, object)| object.gid)))
    }

    /// A layer's offset, to the nearest tile.
    pub fn shift(&self, layer: &Layer) -> (i64, i64) {
        let (x, y) = layer.style.offset_pixels;
        let tiles = |pixels: f64, side: u32| (pixels / f64::from(side)).round() as i64;
        (tiles(x, self.tile_width), tiles(y, self.tile_height))
    }

    /// The column, row and gid of each cell of a layer that holds a tile.
    pub fn cells<'a>(&self, layer: &'a Layer) -> impl Iterator<Item = (i64, i64, u32)> + 'a {
        let (dx, dy) = self.shift(layer);
        layer.chunks.iter().flat_map(move |chunk| {
            let rows = chunk.gids.chunks(chunk.width).zip(chunk.y + dy..);
            rows.flat_map(move |(row, y)| {
                let filled = row.iter().zip(chunk.x + dx..).filter(|(gid, _)| *gid & GID_MASK != 0);
                filled.map(move |(&gid, x)| (x, y, gid))
            })
        })
    }
}
