//! A game to and from the bytes that a host stores.

use std::rc::Rc;

use super::room::Room;
use crate::formats::dungeon_save;
use crate::rules::Game;
use crate::script::{Effect, Effects, Error, Event};

/// The time between two saves, and so the most play that a lone owner's crash can lose.
pub(super) const INTERVAL_MS: u64 = 4000;

/// A save this far ahead of its room holds other play, and is not just a rollback's lost moment.
pub(super) const FORK_TICKS: u32 = crate::rules::ticks(15_000);

/// The effect that saves a game.
pub(super) fn seal(game: &Game, room: &Room) -> Effect {
    let mut save = game.to_save(&room.level_fingerprints);
    // After a rollback or a restart the tick is lower than before, and a store keeps the highest.
    let campaign = save.campaign;
    let last = room.last_save.get().filter(|last| last.0 == campaign);
    save.revision = last.map_or(0, |last| last.1.saturating_add(1)).max(save.tick.into());
    room.last_save.set(Some((campaign, save.revision)));
    dungeon_save::write(save)
}

/// Saves a game that the room is not playing, and says so.
pub(super) fn set_aside(game: &Game, room: &Room, out: &mut Effects) {
    let running = room.last_save.get();
    out.push(seal(game, room));
    room.last_save.set(running);
    let text = "Your save is ahead of this room, so it is kept as a separate campaign.";
    out.event(Event::Warning { code: "saveForked", text });
}

/// The saved game, with all its players absent.
pub(super) fn open(bytes: &[u8], room: &Room) -> Result<Game, Error> {
    let save = dungeon_save::read(bytes, Some(&room.world))?;
    let game = Game::from_save(Rc::clone(&room.world), &room.level_fingerprints, &save);
    let game = game.ok_or_else(dungeon_save::malformed)?;
    room.last_save.set(Some((save.campaign, save.revision)));
    Ok(game)
}
