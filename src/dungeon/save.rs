//! A campaign as a save: a checkpoint, and the names that give its numbers meaning.
//!
//! In the world that made it, a save resumes exactly. After the world is edited, its characters
//! start afresh on the level of the same name, carrying the items of the same names.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::room::Room;
use crate::content::Rules;
use crate::limits::{MAX_BAG_SLOTS, MAX_KINDS};
use crate::rules::{Absent, Character, Game, Inventory, State, at_most};
use crate::script::envelope::{Envelope, SavedGame, unusable};
use crate::script::{Effect, Effects, Error, Event};

const FORMAT_VERSION: u16 = 1;
/// The time between two saves, and so the most play that a lone owner's crash can lose.
pub(super) const INTERVAL_MS: u64 = 4000;

/// A save this far ahead of its room holds other play, and is not just a rollback's lost moment.
pub(super) const FORK_TICKS: u32 = crate::rules::ticks(15_000);

#[derive(Serialize, Deserialize)]
struct Save<'a> {
    world_name: &'a str,
    fingerprint: u32,
    level_name: &'a str,
    #[serde(borrow, deserialize_with = "at_most::<MAX_KINDS, _, _>")]
    item_names: Vec<&'a str>,
    checkpoint: &'a [u8],
}

/// The effect that saves `checkpoint`, whose state is `state`.
pub(super) fn seal(state: &State, checkpoint: &[u8], room: &Room) -> Effect {
    let world = &room.world;
    let save = Save {
        world_name: &world.name,
        fingerprint: room.fingerprint,
        level_name: &world.levels[usize::from(state.level)].name,
        item_names: world.rules.items.iter().map(|item| item.name.as_str()).collect(),
        checkpoint,
    };
    let body = postcard::to_extend(&save, Vec::new()).unwrap_or_default();
    // After a rollback or a restart the tick is lower than before, and a store keeps the highest.
    let campaign = state.campaign;
    let last = room.last_save.get().filter(|last| last.0 == campaign);
    let revision = last.map_or(0, |last| last.1.saturating_add(1)).max(state.tick.into());
    room.last_save.set(Some((campaign, revision)));
    Envelope { game: SavedGame::Dungeon, version: FORMAT_VERSION, campaign, revision, body: &body }
        .seal()
}

/// Saves a game that the room is not playing, and says so.
pub(super) fn set_aside(game: &Game, room: &Room, out: &mut Effects) {
    let running = room.last_save.get();
    out.push(seal(&game.state, &game.checkpoint(), room));
    room.last_save.set(running);
    let text = "Your save is ahead of this room, so it is kept as a separate campaign.";
    out.event(Event::Warning { code: "saveForked", text });
}

/// The saved game, with all its players absent.
pub(super) fn open(bytes: &[u8], room: &Room) -> Result<Game, Error> {
    let malformed = || unusable("it is damaged: its contents are malformed");
    let envelope = Envelope::open(bytes, SavedGame::Dungeon, FORMAT_VERSION)?;
    let save: Save = postcard::from_bytes(envelope.body).map_err(|_| malformed())?;
    if save.world_name != room.world.name {
        let (saved, playing) = (save.world_name, &room.world.name);
        return Err(unusable(&format!(
            "it belongs to the world \"{saved}\", and this is \"{playing}\""
        )));
    }
    let game = if save.fingerprint == room.fingerprint {
        Game::restore(Rc::clone(&room.world), save.checkpoint)
    } else {
        carry_over(&save, room)
    };
    let mut game = game.ok_or_else(malformed)?;
    game.empty_the_room();
    room.last_save.set(Some((envelope.campaign, envelope.revision)));
    Ok(game)
}

fn carry_over(save: &Save, room: &Room) -> Option<Game> {
    let old = State::peek(save.checkpoint)?;
    let State { campaign, secret, tick, visit, score, .. } = old;
    let mut state = State { campaign, secret, tick, visit, score, ..State::default() };
    for character in old.characters().filter(|character| character.user_id.is_some()) {
        let character = renamed(character, &save.item_names, &room.world.rules)?;
        state.items_in_play += character.sheet.items.iter().count() as u32;
        state.absent.push(Absent { character, incarnation: 0, left_at: tick });
    }
    let level = room.world.levels.iter().position(|level| level.name == save.level_name);
    let is_valid = state.is_valid(&room.world);
    is_valid.then(|| Game::starting_on(Rc::clone(&room.world), state, level.unwrap_or(0) as u8))
}

/// A character with its items under the new rules' ids. Those that the world no longer has are
/// kept by name, in case it gets them back.
fn renamed(old: &Character, old_names: &[&str], rules: &Rules) -> Option<Character> {
    let mut items = Inventory::default();
    let mut dormant = old.dormant.clone();
    for (slot, kind) in old.sheet.items.iter() {
        let name = *old_names.get(usize::from(kind))?;
        items.set(slot, rules.item_named(name));
        if items.get(slot).is_none() {
            dormant.push(name.into());
        }
    }
    dormant.retain(|name| {
        let free = Inventory::slots(MAX_BAG_SLOTS).find(|&slot| items.get(slot).is_none());
        let Some((slot, kind)) = free.zip(rules.item_named(name)) else { return true };
        items.set(slot, Some(kind));
        false
    });
    dormant.truncate(Character::MAX_DORMANT);
    let mut character = Character { dormant, visit: 0, ..old.clone() };
    character.sheet.items = items;
    Some(character)
}
