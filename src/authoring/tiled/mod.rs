//! Reads what the Tiled editor saves.
//!
//! XML and JSON both become one tree of elements, shaped like TMX. Everything after that, from
//! tilesets to templates, is written once and cannot differ between the two.

mod data;
mod element;
mod file;
mod gid;
mod json;
mod map;
mod map_file;
mod object;
mod project;
mod style;
mod templates;
mod tileset;
mod xml;

pub(super) use element::{Properties, as_flag, is_true};
pub(super) use gid::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, GID_MASK};
pub(super) use map::{Layer, Map};
pub(super) use map_file::read_map;
pub(super) use object::{Object, Shape};
pub(super) use tileset::{Image, Tile, Tileset, read_tileset};
