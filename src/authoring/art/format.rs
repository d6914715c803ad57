//! The art's format version, and the types of version 1, whose layout may never change.

use serde::{Deserialize, Serialize};

pub(super) const VERSION: u16 = 2;

/// A range of the blobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blob {
    /// Its first byte.
    pub start: u32,
    /// Its length in bytes.
    pub length: u32,
}

/// How one authored level looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelArt {
    /// The width of the map's grid, in pixels.
    pub tile_width: u32,
    /// The height of the map's grid, in pixels.
    pub tile_height: u32,
    /// Tiles across.
    pub width: u16,
    /// Tiles down.
    pub height: u16,
    /// Ordered by first gid.
    pub tilesets: Vec<TilesetArt>,
    /// The visible layers, from the bottom up.
    pub layers: Vec<LayerArt>,
}

/// A tileset, with the fields that Tiled gives it. Lengths are in pixels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetArt {
    /// The gid of its tile 0.
    pub first_gid: u32,
    /// Tiles in a row of its image.
    pub columns: u32,
    /// A tile's width.
    pub tile_width: u32,
    /// A tile's height.
    pub tile_height: u32,
    /// The border around the tiles.
    pub margin: u32,
    /// The gap between two tiles.
    pub spacing: u32,
    /// The colour of its image to leave out, as `0xRRGGBB`.
    pub transparent_colour: Option<u32>,
    /// The image file, unless it is missing or unused.
    pub image: Option<Blob>,
    /// For a collection, the id and image file of each tile in use.
    pub images: Vec<(u32, Blob)>,
}

/// One layer of tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerArt {
    /// Its name in the map.
    pub name: String,
    /// From 0 to 1.
    pub opacity: f32,
    /// A little-endian `u32` for each tile of the level, row by row, with Tiled's flip bits.
    pub gids: Blob,
}
