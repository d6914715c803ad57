//! Gives the party a key that it needs, and that a player who is away took along.

use super::{Body, Entity, Kind, Party, Stack, Zone, ticks};
use crate::content::ItemId;

const CHECK_INTERVAL_TICKS: u32 = ticks(1000);

/// Drops such a key at the feet of the first player who is up.
pub(super) fn run(zone: &mut Zone, party: &mut Party, tick: u32) {
    if !tick.is_multiple_of(CHECK_INTERVAL_TICKS) {
        return;
    }
    let standing = party.among(zone.occupants()).find(|(_, player)| player.is_up());
    let Some(pos) = standing.map(|(_, player)| player.pos()) else { return };
    for kind in party.held_keys.overdue(tick) {
        if is_needed(kind, zone, party) && zone.spawn(pos, None, Body::Item(Stack::one(kind))) {
            party.held_keys.hand_over(kind);
        }
    }
}

fn is_needed(key: ItemId, zone: &Zone, party: &Party) -> bool {
    let is_locked_with_it = |entity: &Entity| matches!(entity.body, Body::Door(lock) | Body::Chest(lock) if lock.key == Some(key));
    // One that is still where the level placed it may be behind the very door.
    let is_dropped =
        |entity: &Entity| entity.kind() == Some(Kind::Item(key)) && entity.placement.is_none();
    zone.entities().iter().any(is_locked_with_it)
        && !zone.entities().iter().any(is_dropped)
        && party.among(zone.occupants()).all(|(_, player)| player.items().slot_of(key).is_none())
}
