//! Version 1 of a compiled world, which release 0.1 wrote.

mod layout;
mod released;

use crate::content::{Layout, World};
use crate::formats::Unreadable;
use crate::packed::{self, Reader};
use crate::script::envelope::checksum;
use released::{Released, Writer};

/// Reading takes several times a section's length, and must fit the module's memory.
pub(super) const MAX_GAME_SECTION_BYTES: usize = 1 << 20;

pub(super) fn read(game_section: &[u8]) -> Result<World, Unreadable> {
    let mut reader = Reader::new(game_section);
    let world = World::read(&mut reader);
    if reader.has_failed() { Err(Unreadable::Malformed) } else { Ok(world) }
}

/// The fingerprint that release 0.1 gave this world, if it had this name and just these items
/// there: the checksum of its game section. Later releases add built-in items to every world.
pub fn fingerprint(world: &World, name: &str, item_names: &[&str]) -> Option<u32> {
    let rules = &world.rules;
    let mut items = Vec::new();
    for name in item_names {
        items.push(rules.item_named(name)?);
    }
    let writer = &mut Writer { bytes: packed::to_vec(name), items: &items };
    rules.player.write(writer);
    rules.curve.write(writer);
    rules.attacks.write(writer);
    (items.len() as u32).write(writer);
    for &id in &items {
        rules.item(id).write(writer);
    }
    rules.monsters.write(writer);
    rules.loot.write(writer);
    world.levels.write(writer);
    Some(checksum(&writer.bytes))
}

/// Where an authored level's objects are now, since a later compiler may make more of one map.
pub struct ObjectIndices {
    /// For each object that release 0.1 made, its index now.
    pub of_released: Vec<u16>,
    pub count_now: usize,
}

/// Gives `None` for a generated level, which has the same objects as it had then.
pub fn object_indices(world: &World, level: usize) -> Option<ObjectIndices> {
    let Layout::Map(map) = &world.levels.get(level)?.layout else { return None };
    let released = (0..).zip(&map.objects).filter(|(_, it)| it.is_released());
    let of_released = released.map(|(index, _)| index).collect();
    Some(ObjectIndices { of_released, count_now: map.objects.len() })
}
