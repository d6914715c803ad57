//! Questions about saves, which need no room and no world.

use serde::Serialize;

use crate::formats::{dungeon_save, party_save};
use crate::rules::{Relation, TICK_MS};
use crate::script::Error;
use crate::script::envelope::{Envelope, SavedGame};
use crate::sorting::NameIndex;

/// What a save holds.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SaveSummary {
    behaviour: &'static str,
    campaign: String,
    revision: u64,
    version: u16,
    blank: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_ms: Option<u64>,
    characters: Vec<SavedCharacter>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct SavedCharacter {
    user_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    level: u32,
    xp: u32,
    items: Vec<String>,
}

#[allow(clippy::large_enum_variant, reason = "there are never more than two at once")]
enum AnySave {
    Party(party_save::Save),
    Dungeon(dungeon_save::Save),
}

/// Also returns the version of its format.
fn read(bytes: &[u8]) -> Result<(AnySave, u16), Error> {
    match Envelope::open(bytes, SavedGame::Party, u16::MAX) {
        Ok(envelope) => Ok((AnySave::Party(party_save::read(bytes)?), envelope.version)),
        Err(_) => {
            let version = Envelope::open(bytes, SavedGame::Dungeon, u16::MAX)?.version;
            Ok((AnySave::Dungeon(dungeon_save::read(bytes, None)?), version))
        }
    }
}

pub(super) fn summary(bytes: &[u8]) -> Result<SaveSummary, Error> {
    let (save, version) = read(bytes)?;
    let summary = match save {
        AnySave::Party(save) => party_summary(&save),
        AnySave::Dungeon(save) => dungeon_summary(&save)?,
    };
    Ok(SaveSummary { version, ..summary })
}

fn party_summary(save: &party_save::Save) -> SaveSummary {
    let characters = save.characters.iter().map(|it| SavedCharacter {
        user_id: it.user_id.clone(),
        level: it.level,
        xp: it.xp,
        ..SavedCharacter::default()
    });
    SaveSummary {
        behaviour: "party",
        campaign: format!("{:016x}", save.campaign),
        revision: save.revision,
        blank: has_progress_of(&party_save::Save::default(), save),
        characters: characters.collect(),
        ..SaveSummary::default()
    }
}

fn dungeon_summary(save: &dungeon_save::Save) -> Result<SaveSummary, Error> {
    // Each item repeats its kind's name, so a crafted save could ask for any amount of text.
    const MAX_ITEM_NAME_BYTES: usize = 8 << 20;
    let name_of = |item: &dungeon_save::Carried| save.name_of(item.kind).unwrap_or_default();
    let items = save.characters.iter().flat_map(|character| character.items.iter());
    let name_bytes: u64 =
        items.map(|item| (size_of::<String>() + name_of(item).len()) as u64).sum();
    if name_bytes > MAX_ITEM_NAME_BYTES as u64 {
        return Err(dungeon_save::malformed());
    }
    let characters = save.characters.iter().filter_map(|it| {
        Some(SavedCharacter {
            user_id: it.user_id.clone()?,
            name: it.name.clone(),
            level: it.level,
            xp: it.xp,
            items: it.items.iter().map(|item| name_of(item).into()).collect(),
        })
    });
    Ok(SaveSummary {
        behaviour: "dungeon",
        campaign: format!("{:016x}", save.lineage.campaign),
        revision: save.revision,
        blank: save.lineage.spans.is_empty(),
        world: Some(save.world.clone()),
        level_name: save.levels.last().map(|level| level.name.clone()),
        played_ms: Some(u64::from(save.tick) * u64::from(TICK_MS)),
        characters: characters.collect(),
        ..SaveSummary::default()
    })
}

pub(super) fn compare(save: &[u8], other: &[u8]) -> Result<Relation, Error> {
    Ok(match (read(save)?.0, read(other)?.0) {
        (AnySave::Dungeon(save), AnySave::Dungeon(other)) => Relation::between(&save, &other),
        (AnySave::Party(save), AnySave::Party(other)) if save.campaign == other.campaign => {
            Relation::of(has_progress_of(&save, &other), has_progress_of(&other, &save))
        }
        _ => Relation::Unrelated,
    })
}

/// The party game's only rewards are levels and xp, which are never spent. It needs no lineage.
fn has_progress_of(save: &party_save::Save, other: &party_save::Save) -> bool {
    const NEWCOMER: (u32, u32) = (1, 0);
    let by_user = NameIndex::new(save.characters.iter().map(|it| Some(it.user_id.as_str())));
    let has = |wanted: &party_save::Character| {
        let found = by_user.find(&wanted.user_id).map(|index| &save.characters[index]);
        found.map_or(NEWCOMER, |it| (it.level, it.xp))
    };
    other.characters.iter().all(|it| has(it) >= (it.level, it.xp))
}
