//! Version 1 of a compiled world, which release 0.1 wrote.

mod downgrade;
mod layout;
mod upgrade;

use super::numbering::Numbering;
use super::{store, v2};
use crate::content::World;
use crate::formats::Unreadable;
use crate::script::envelope::checksum;

/// Reading takes several times a section's length, and must fit the module's memory.
pub(super) const MAX_GAME_SECTION_BYTES: usize = 1 << 20;

pub(super) fn read(game_section: &[u8]) -> Result<v2::World, Unreadable> {
    postcard::from_bytes(game_section).map(upgrade::world).map_err(|_| Unreadable::Malformed)
}

/// The fingerprint that release 0.1 gave this world, if it had this name and just these items
/// there: the checksum of its game section. Later releases add built-in items to every world.
pub fn fingerprint(world: &World, name: &str, item_names: &[&str]) -> Option<u32> {
    let rules = &world.rules;
    let ids: Vec<_> =
        item_names.iter().map(|name| rules.item_named(name)).collect::<Option<_>>()?;
    let items = ids.iter().map(|&id| store::item(rules.item(id))).collect();
    let stored = store::world(world, &world.levels, &mut Numbering::with_items_first(&ids));
    let stored = v2::World { name: name.into(), ..stored };
    Some(checksum(&postcard::to_allocvec(&downgrade::world(stored, items)).ok()?))
}

/// Where an authored level's objects are now, since a later compiler may make more of one map.
pub struct ObjectIndices {
    /// For each object that release 0.1 made, its index now.
    pub of_released: Vec<u16>,
    pub count_now: usize,
}

/// Gives `None` for a generated level, which has the same objects as it had then.
pub fn object_indices(world: &World, level: usize) -> Option<ObjectIndices> {
    let stored = store::level(world.levels.get(level)?, &mut Numbering::as_in_the_rules());
    let v2::Layout::Map(map) = stored.layout else { return None };
    let released =
        (0..).zip(map.objects.iter()).filter(|(_, it)| downgrade::is_released(&it.object));
    let of_released = released.map(|(index, _)| index).collect();
    Some(ObjectIndices { of_released, count_now: map.objects.len() })
}
