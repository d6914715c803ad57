//! The dungeon's save. `rules/saving` turns a game into a [`Save`] and back.

mod bound;
mod kinds;
mod levels;
mod v1;
mod v2;

pub use kinds::Kinds;
pub use levels::Found;
pub use v2::*;

use super::{Unreadable, tagged};
use crate::content::World;
use crate::limits::{MAX_BANS, MAX_LEVELS, MAX_SAVE_BYTES, MAX_SAVED_THINGS};
use crate::script::envelope::{Envelope, SavedGame, checksum, unusable};
use crate::script::{Effect, Error};

const VERSION: u16 = 2;
const ENVELOPE_BYTES: usize = 27;

/// The effect that stores a save.
pub fn write(mut save: Save) -> Effect {
    let mut most_things = MAX_SAVED_THINGS;
    let body = loop {
        bound::keep_within(&mut save.levels, most_things);
        let body = tagged::encode(&save);
        // Characters always have room: the levels give way to them.
        if body.len() <= MAX_SAVE_BYTES - ENVELOPE_BYTES || most_things == 0 {
            break body;
        }
        most_things /= 2;
    };
    let (campaign, revision, body) = (save.campaign, save.revision, &body);
    Envelope { game: SavedGame::Dungeon, version: VERSION, campaign, revision, body }.seal()
}

/// Reads a save of any version. Whether its numbers make sense is for the rules to say.
///
/// Version 1 names no monsters, so its level is kept only if `world` is the one that it was made in.
pub fn read(bytes: &[u8], world: Option<&World>) -> Result<Save, Error> {
    let envelope = Envelope::open(bytes, SavedGame::Dungeon, VERSION)?;
    let save = match envelope.version {
        1 => v1::read(envelope.body, world).ok_or(Unreadable::Malformed),
        2 => tagged::decode(envelope.body),
        _ => Err(Unreadable::Malformed),
    };
    let mut save = save.map_err(|why| unusable(why.cause()))?;
    if save.lineage == Lineage::default() {
        save.lineage = lineage_of_its_own(&envelope);
    }
    if save.levels.len() > MAX_LEVELS || save.access.bans.len() > MAX_BANS {
        return Err(malformed());
    }
    if let Some(world) = world.filter(|world| !World::was_called(&world.name, &save.world)) {
        let (saved, playing) = (&save.world, &world.name);
        return Err(unusable(&format!(
            "it belongs to the world \"{saved}\", and this is \"{playing}\""
        )));
    }
    Ok(Save { campaign: envelope.campaign, revision: envelope.revision, ..save })
}

/// Nothing is known of a save's past if it has no lineage, so it is the ancestor only of what is
/// played from these very bytes.
fn lineage_of_its_own(envelope: &Envelope) -> Lineage {
    let root = Span { branch: checksum(envelope.body), first_tick: 0, last_tick: 0 };
    let spans = vec![root];
    Lineage { campaign: envelope.campaign, spans, last_reward: 0, confirmed: Some(root) }
}

/// The error for a save that reads, and whose numbers make no sense.
pub fn malformed() -> Error {
    unusable(Unreadable::Malformed.cause())
}

impl Save {
    pub fn name_of(&self, kind: Kind) -> Option<&str> {
        self.kinds.get(usize::from(kind.0)).map(String::as_str)
    }
}
