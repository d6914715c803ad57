//! Reads what the Tiled editor saves.
//!
//! XML and JSON both become one tree of elements, shaped like TMX. Everything after that, from
//! tilesets to templates, is written once and cannot differ between the two.

mod data;
mod element;
mod json;
mod map;
mod object;
mod project;
mod style;
mod tileset;
mod xml;

pub(super) use element::{Properties, as_flag, is_true};
pub(super) use map::{Layer, Map, read_map};
pub(super) use object::{Object, Shape};
pub(super) use tileset::{Image, Tile, Tileset, read_tileset};

/// Clears the four high bits of a gid, which flip and turn the tile.
pub(super) const GID_MASK: u32 = 0x0FFF_FFFF;
pub(super) const FLIP_X: u32 = 1 << 31;
pub(super) const FLIP_Y: u32 = 1 << 30;
pub(super) const FLIP_DIAGONAL: u32 = 1 << 29;
