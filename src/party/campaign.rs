//! The characters that outlast a connection, when the host asks for saves.

use super::member::Character;
use crate::formats::party_save::{self, Save};
use crate::limits::MAX_CHARACTERS;
use crate::script::envelope::unusable;
use crate::script::{Effects, Error, Event};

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
            let save = party_save::read(bytes)?;
            campaign.characters = save
                .characters
                .iter()
                .map(load)
                .collect::<Option<_>>()
                .ok_or_else(|| unusable("it is damaged: a character in it cannot be read"))?;
            campaign.id = save.campaign;
            campaign.revision = save.revision;
            // A host that reuses its seed draws the saved campaign's own id.
            campaign.spare_id = Some(if new_id == save.campaign { !new_id } else { new_id });
        }
        Ok(campaign)
    }

    fn new(id: u64) -> Self {
        Self { id, revision: 0, characters: Vec::new(), spare_id: None, has_said_full: false }
    }

    /// A running room wins over a joiner's save. What this player saves later goes under another
    /// id, so that the save which it brought is never overwritten.
    pub fn fork_for_room(&mut self) {
        if let Some(id) = self.spare_id {
            *self = Self::new(id);
        }
    }

    /// This player leads, so from now on the room is this campaign.
    pub fn on_leading(&mut self) {
        self.spare_id = None;
    }

    pub fn saved_character(&self, user_id: &str) -> Option<Character> {
        self.characters.iter().find(|(id, _)| id == user_id).map(|(_, character)| *character)
    }

    pub fn remember(&mut self, user_id: &str, character: Character, out: &mut Effects) {
        let is_known = self.characters.iter().any(|(id, _)| id == user_id);
        if !is_known && self.characters.len() >= MAX_CHARACTERS {
            // A character that has earned nothing is the same as a new one, and needs no place.
            self.characters.retain(|(_, known)| *known != Character::NEW);
        }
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
        self.revision = self.revision.saturating_add(1);
        let characters = self.characters.iter().map(|(user_id, it)| store(user_id, it)).collect();
        out.push(party_save::write(&Save {
            campaign: self.id,
            revision: self.revision,
            characters,
        }));
    }
}

fn store(user_id: &str, &Character { hp, max_hp, level, xp }: &Character) -> party_save::Character {
    party_save::Character { user_id: user_id.into(), hp, max_hp, level, xp }
}

fn load(saved: &party_save::Character) -> Option<(String, Character)> {
    let party_save::Character { hp, max_hp, level, xp, .. } = *saved;
    let character = Character { hp, max_hp, level, xp };
    character.is_valid().then(|| (saved.user_id.clone(), character))
}
