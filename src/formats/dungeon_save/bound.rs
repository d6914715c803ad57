//! Keeps what a save holds of its levels within a bound, so that it always fits.

use super::{Body, Level, Thing};

fn count(level: &Level) -> usize {
    level.things.len() + level.respawns.len()
}

fn is_litter(thing: &Thing) -> bool {
    matches!(&thing.body, Body::Item(item) if !item.is_quest) && thing.object.is_none()
}

/// Forgets litter, and then whole levels, beginning with the level that was played longest ago.
pub(super) fn keep_within(levels: &mut [Level], most_things: usize) {
    let mut excess = levels.iter().map(count).sum::<usize>().saturating_sub(most_things);
    for level in levels.iter_mut() {
        level.things.retain(|thing| {
            let is_forgotten = excess > 0 && is_litter(thing);
            excess -= usize::from(is_forgotten);
            !is_forgotten
        });
    }
    for level in levels.iter_mut().filter(|level| count(level) > 0) {
        if excess == 0 {
            break;
        }
        excess = excess.saturating_sub(count(level));
        *level = Level { name: std::mem::take(&mut level.name), ..Level::default() };
    }
}
