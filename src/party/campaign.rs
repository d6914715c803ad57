//! The characters that outlast a connection, when the host asks for saves.
//!
//! A save's body, version 1, is each character in turn: its `userId` as a `u16` length and UTF-8,
//! then hp, maximum hp, level and xp as `u32`.

use super::member::Character;
use super::wire::{Reader, write_character, write_text};
use crate::limits::{MAX_CHARACTERS, MAX_USER_ID_BYTES};
use crate::script::envelope::{Envelope, SavedGame, unusable};
use crate::script::{Effects, Error, Event};

const VERSION: u16 = 1;

pub(super) struct Campaign {
    id: u64,
    revision: u64,
    characters: Vec<(String, Character)>,
    /// Until this player leads, the id to change to if the room proves to be running already.
    spare_id: Option<u64>,
    has_said_full: bool,
}

impl Campaign {
    /// Opens the save, or without one begins a campaign named `new_id`.
    pub fn open(save: Option<&[u8]>, new_id: u64) -> Result<Self, Error> {
        let mut campaign = Self::new(new_id);
        if let Some(bytes) = save {
            let envelope = Envelope::open(bytes, SavedGame::Party, VERSION)?;
            campaign.characters = read_characters(envelope.body)
                .ok_or_else(|| unusable("it is damaged: a character in it cannot be read"))?;
            campaign.id = envelope.campaign;
            campaign.revision = envelope.revision;
            // A host that reuses its seed draws the saved campaign's own id.
            campaign.spare_id = Some(if new_id == envelope.campaign { !new_id } else { new_id });
        }
        Ok(campaign)
    }

    fn new(id: u64) -> Self {
        Self { id, revision: 0, characters: Vec::new(), spare_id: None, has_said_full: false }
    }

    /// A running room wins over a joiner's save. What this player saves later goes under another
    /// id, so that the save which it brought is never overwritten.
    pub fn yield_to_room(&mut self) {
        if let Some(id) = self.spare_id {
            *self = Self::new(id);
        }
    }

    /// This player leads, so from now on the room is this campaign.
    pub fn adopt_room(&mut self) {
        self.spare_id = None;
    }

    pub fn recall(&self, user_id: &str) -> Option<Character> {
        self.characters.iter().find(|(id, _)| id == user_id).map(|(_, character)| *character)
    }

    pub fn remember(&mut self, user_id: &str, character: Character, out: &mut Effects) {
        if let Some((_, known)) = self.characters.iter_mut().find(|(id, _)| id == user_id) {
            *known = character;
        } else if self.characters.len() < MAX_CHARACTERS {
            self.characters.push((user_id.into(), character));
        } else if !self.has_said_full {
            self.has_said_full = true;
            let text = "The campaign is full. New characters last only while they are connected.";
            out.event(Event::Warning { code: "campaignFull", text });
        }
    }

    pub fn save(&mut self, out: &mut Effects) {
        let mut body = Vec::new();
        for (user_id, character) in &self.characters {
            write_text(&mut body, user_id);
            write_character(&mut body, character);
        }
        self.revision = self.revision.saturating_add(1);
        let envelope = Envelope {
            game: SavedGame::Party,
            version: VERSION,
            campaign: self.id,
            revision: self.revision,
            body: &body,
        };
        out.push(envelope.seal());
    }
}

fn read_characters(body: &[u8]) -> Option<Vec<(String, Character)>> {
    let mut reader = Reader(body);
    let mut characters = Vec::new();
    while !reader.0.is_empty() && characters.len() < MAX_CHARACTERS {
        let user_id = reader.text().filter(|id| id.len() <= MAX_USER_ID_BYTES)?;
        characters.push((user_id.into(), reader.character()?));
    }
    reader.0.is_empty().then_some(characters)
}
