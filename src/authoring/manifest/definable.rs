//! What a section of named kinds must say of itself.

use super::table::Table;
use crate::authoring::names::{KindId, Kinds, Names};
use crate::limits::MAX_KINDS;

/// One sort of thing that `world.toml` can define.
pub trait Definable: Clone {
    /// The key of its section.
    const SECTION: &'static str;
    /// The keys that a new one must have, unless it is like another.
    const REQUIRED: &'static [&'static str];
    /// How many a world may have.
    const MOST: usize = MAX_KINDS;
    type Id: KindId;
    fn kinds(names: &Names) -> &Kinds<Self::Id>;
    fn blank(name: &str) -> Self;
    fn name(&mut self) -> &mut String;
    fn read(&mut self, table: &mut Table, names: &Names);

    fn required(_: &Table) -> &'static [&'static str] {
        Self::REQUIRED
    }
}
