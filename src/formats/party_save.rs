//! The party game's save.
//!
//! The body of version 2 is a [`Save`] in CBOR. That of version 1 is each character in turn: its
//! `userId` as a `u16` length and UTF-8, then hp, maximum hp, level and xp as `u32`.
#![allow(clippy::needless_update, reason = "version 2 gains fields without a change to `read_v1`")]

use super::Unreadable;
use super::tagged::{self, stored_struct};
use crate::limits::{MAX_CHARACTERS, MAX_USER_ID_BYTES};
use crate::script::envelope::{Envelope, SavedGame, unusable};
use crate::script::{Effect, Error};

const VERSION: u16 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    /// Kept in the envelope, as is `revision`.
    pub campaign: u64,
    pub revision: u64,
    pub characters: Vec<Character>,
}
stored_struct!(Save { 0: characters } without: campaign, revision);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Character {
    pub user_id: String,
    pub hp: u32,
    pub max_hp: u32,
    pub level: u32,
    pub xp: u32,
}
stored_struct!(Character { 0: user_id, 1: hp, 2: max_hp, 3: level, 4: xp });

/// The effect that stores a save.
pub fn write(save: &Save) -> Effect {
    let (campaign, revision, body) = (save.campaign, save.revision, &tagged::encode(save));
    Envelope { game: SavedGame::Party, version: VERSION, campaign, revision, body }.seal()
}

/// Reads a save of any version. Whether a character's numbers make sense is for the game to say.
pub fn read(bytes: &[u8]) -> Result<Save, Error> {
    let envelope = Envelope::open(bytes, SavedGame::Party, VERSION)?;
    let save = match envelope.version {
        1 => read_v1(envelope.body).ok_or(Unreadable::Malformed),
        2 => tagged::decode(envelope.body),
        _ => Err(Unreadable::Malformed),
    };
    let save = save.map_err(|why| unusable(why.cause()))?;
    let characters = &save.characters;
    if characters.len() > MAX_CHARACTERS
        || characters.iter().any(|character| character.user_id.len() > MAX_USER_ID_BYTES)
    {
        return Err(unusable(Unreadable::Malformed.cause()));
    }
    Ok(Save { campaign: envelope.campaign, revision: envelope.revision, ..save })
}

fn read_v1(mut body: &[u8]) -> Option<Save> {
    let mut characters = Vec::new();
    while !body.is_empty() && characters.len() < MAX_CHARACTERS {
        let (length, rest) = body.split_first_chunk()?;
        let (user_id, rest) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        body = rest;
        let mut number = || {
            let (bytes, rest) = body.split_first_chunk()?;
            body = rest;
            Some(u32::from_le_bytes(*bytes))
        };
        characters.push(Character {
            user_id: str::from_utf8(user_id).ok()?.into(),
            hp: number()?,
            max_hp: number()?,
            level: number()?,
            xp: number()?,
            ..Character::default()
        });
    }
    body.is_empty().then(|| Save { characters, ..Save::default() })
}
