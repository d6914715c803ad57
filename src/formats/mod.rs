//! What users store: compiled worlds and saves. `docs/formats.md` describes the files.
//!
//! Each version has types of its own, and nothing here can see the live state, so reshaping the
//! game cannot change a file. A `v1` file is frozen, and is read by upgrading it to `v2`.
//!
//! # Adding a field to version 2
//!
//! Give it a number that its type has never used, and make it an `Option`, a [`List`], or a value
//! with `#[cbor(skip_if = "is_default")]`. Those are left out of the bytes while they are empty, so
//! older files still open and no fingerprint changes. Text and bytes need `with = "owned"`. A type
//! that holds those or a [`List`], however deep, needs `context_bound = "Bounded"`.
#![allow(missing_docs, reason = "public only to the tests; a name that says it all has no comment")]

mod cbor;
pub mod dungeon_save;
pub mod generator;
mod owned;
pub mod party_save;
mod postcard_list;
pub mod world;

pub use cbor::{Bounded, List, is_default};
pub(crate) use postcard_list::at_most;

/// Why the inside of a file could not be read, although its checksum matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unreadable {
    Malformed,
    /// It holds a variant that only a later release knows.
    Newer,
}

impl Unreadable {
    fn cause(self) -> &'static str {
        match self {
            Self::Malformed => "it is damaged: its contents are malformed",
            Self::Newer => "it uses a feature of a newer release of Torchpass",
        }
    }
}
