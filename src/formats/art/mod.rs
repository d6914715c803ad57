//! The art section of a compiled world, which only hosts read.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 2 | The art's own format version |
//! | 4 | Length of the index |
//! | that length | The index: in postcard in version 1, and an [`Index`] in CBOR in version 2 |
//! | rest | The blobs that the index points into: image files, and each layer's gids in zlib |

mod v1;
mod v2;

pub use v2::*;

use super::{Unreadable, cbor};

const VERSION: u16 = 2;
pub const DAMAGED: &str = "world: its art is damaged";

pub fn write(index: &Index, blobs: &[u8]) -> Vec<u8> {
    let index = cbor::encode(index);
    [&VERSION.to_le_bytes()[..], &(index.len() as u32).to_le_bytes(), &index, blobs].concat()
}

/// The index and the blobs of a section of any version. Nothing in the index has been checked.
pub fn read(section: &[u8]) -> Result<(Index, &[u8]), String> {
    let (version, rest) = section.split_first_chunk().ok_or(DAMAGED)?;
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "world: its art's format version {version} is newer than this module's {VERSION}"
        ));
    }
    let (length, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let (index, blobs) =
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or(DAMAGED)?;
    let index = match version {
        1 => v1::read(index),
        2 => cbor::decode(index),
        _ => Err(Unreadable::Malformed),
    };
    match index {
        Ok(index) => Ok((index, blobs)),
        Err(Unreadable::Malformed) => Err(DAMAGED.into()),
        Err(newer) => Err(format!("world: {}", newer.cause())),
    }
}
