//! Values in [postcard], which has no tags: packets, checkpoints, and the files of release 0.1.
//!
//! The bytes are postcard's, but the reader and the writer are our own, because they cannot fail:
//! derived code then has no early exits, each of which would drop the fields read so far. That
//! makes a derived reader a third of the size.
//!
//! So a type that is read here must take whatever its fields are. Derive `Deserialize` with no
//! `alias`, `try_from` or `NonZero`, bound its lists with [`at_most`], and check it afterwards.

mod list;
mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub use list::{at_most, refuse};
pub use reader::{Reader, Unreadable};

pub fn to_vec<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(value, &mut bytes);
    bytes
}

pub fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    let Ok(()) = value.serialize(&mut writer::Writer(bytes));
}

/// For `serialize_with`. serde would write a slice as a sequence: the same bytes, but a call for each.
pub fn in_one_copy<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// The value that `bytes` begin with, and the rest of them.
pub fn take_from_bytes<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
) -> Result<(T, &'a [u8]), Unreadable> {
    let mut reader = Reader::new(bytes);
    let value = reader.read();
    Ok((value, reader.rest()?))
}

/// The value that is the whole of `bytes`.
pub fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Unreadable> {
    let mut reader = Reader::new(bytes);
    let value = reader.read();
    if reader.rest()?.is_empty() { Ok(value) } else { Err(Unreadable::Malformed) }
}

#[cfg(test)]
mod tests;
