//! What users store: compiled worlds and saves. `docs/formats.md` describes the files.
//!
//! Nothing here can see the live state, so reshaping the game cannot change a file. Each version
//! lists its fields: a `v1` list is frozen, and a `v2` list gives each field a number.
//!
//! To add a field or a variant to version 2, give it a number that its type has never used. Its empty
//! value, such as 0 or `None`, must mean what older files meant: `tagged` says why.
#![allow(missing_docs, reason = "public only to the tests; a name that says it all has no comment")]

pub mod dungeon_save;
pub mod generator;
pub mod party_save;
mod tagged;
pub mod world;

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
