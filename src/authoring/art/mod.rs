//! The art section of a compiled world: its pictures and sounds, which only hosts read.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 2 | The art's own format version |
//! | 4 | Length of the index |
//! | that length | The index, in JSON. In version 1: one optional [`LevelArt`] for each level, in postcard |
//! | rest | The blobs that the index points into: image and sound files, and data in zlib |
//!
//! [`read`] gives each level as tilesets and grids of tiles. `docs/formats.md` describes the rest.

mod blobs;
mod format;
mod media;
mod picture;
mod placed;
mod read;
mod sprites;
mod tile_object;
mod tiles;
mod write;

pub use format::{Blob, LayerArt, LevelArt, TilesetArt};
pub use read::{Art, read};
pub(super) use write::{ArtWriter, too_large};
