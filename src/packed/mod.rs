//! Values in [postcard], which has no tags: packets, checkpoints, and the files of release 0.1.
//!
//! The bytes are postcard's, and so is the code for each number and string. Only the walk over a
//! type is [`Reader`]'s, because it cannot fail: a derived reader then has no early exits, each of
//! which would drop the fields read so far. That makes such readers a third of the size.
//!
//! So a type that is read here must take whatever its fields are. Derive `Deserialize` with no
//! `alias`, `try_from` or `NonZero`, bound its lists with [`at_most`], and check it afterwards.

mod list;
mod reader;

use serde::{Deserialize, Serialize};

pub use list::{at_most, refuse};
pub use reader::{Reader, Unreadable};

pub fn to_vec<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(value, &mut bytes);
    bytes
}

pub fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    let written = postcard::serialize_with_flavor(value, Append(bytes));
    assert!(written.is_ok(), "a vector takes any value");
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

struct Append<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Append<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests;
