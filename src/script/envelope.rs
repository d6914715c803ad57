//! The wrapper around every save: whose it is, its format version and a checksum.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 4 | `TPSV` |
//! | 4 | CRC-32 of all that follows |
//! | 1 | The game: 1 party, 2 dungeon |
//! | 2 | The version of that game's format |
//! | 8 | Campaign |
//! | 8 | Revision |
//! | rest | The game's own bytes |

use std::sync::LazyLock;

use super::{Effect, Error};
use crate::limits::MAX_SAVE_BYTES;

const MAGIC: &[u8; 4] = b"TPSV";

/// The CRC-32 that zip and PNG use.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    // Sixteen bytes at a step halve the fuel. The tables are 16 KiB that no module should ship.
    type Crc = crc::Crc<u32, crc::Table<16>>;
    static CRC: LazyLock<Crc> = LazyLock::new(|| Crc::new(&crc::CRC_32_ISO_HDLC));
    CRC.checksum(bytes)
}

/// The CRC-8 that ends each of the dungeon's packets.
pub(crate) fn packet_check(bytes: &[u8]) -> u8 {
    type Crc = crc::Crc<u8, crc::Table<16>>;
    static CRC: LazyLock<Crc> = LazyLock::new(|| Crc::new(&crc::CRC_8_AUTOSAR));
    CRC.checksum(bytes)
}

/// The behaviour that a save belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SavedGame {
    Party = 1,
    Dungeon = 2,
}

/// A save, opened or about to be sealed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope<'a> {
    pub game: SavedGame,
    pub version: u16,
    pub campaign: u64,
    pub revision: u64,
    pub body: &'a [u8],
}

/// An error about the save. Hosts tell it from others by its first word.
pub(crate) fn unusable(cause: &str) -> Error {
    Error(format!("save: {cause}"))
}

impl<'a> Envelope<'a> {
    /// The effect that stores this save.
    pub fn seal(&self) -> Effect {
        let mut bytes = Vec::with_capacity(27 + self.body.len());
        bytes.extend_from_slice(MAGIC);
        bytes.extend_from_slice(&[0, 0, 0, 0, self.game as u8]);
        bytes.extend_from_slice(&self.version.to_le_bytes());
        bytes.extend_from_slice(&self.campaign.to_le_bytes());
        bytes.extend_from_slice(&self.revision.to_le_bytes());
        bytes.extend_from_slice(self.body);
        let sum = checksum(&bytes[8..]);
        bytes[4..8].copy_from_slice(&sum.to_le_bytes());
        Effect::Save { campaign: format!("{:016x}", self.campaign), revision: self.revision, bytes }
    }

    /// Opens a save of `game` whose format is `newest_version` or older.
    pub fn open(bytes: &'a [u8], game: SavedGame, newest_version: u16) -> Result<Self, Error> {
        if bytes.len() > MAX_SAVE_BYTES {
            return Err(unusable("it is larger than 4 MiB"));
        }
        let sealed = bytes.strip_prefix(MAGIC);
        let sealed = sealed.ok_or_else(|| unusable("it is damaged, or not a Torchpass save"))?;
        let (found, envelope) = Self::read(sealed, game)
            .ok_or_else(|| unusable("it is damaged: its checksum does not match"))?;
        if found != game as u8 {
            return Err(unusable("it belongs to another behaviour"));
        }
        if envelope.version > newest_version {
            return Err(unusable(&format!(
                "its format version {} is newer than this module's {newest_version}",
                envelope.version
            )));
        }
        Ok(envelope)
    }

    fn read(sealed: &'a [u8], game: SavedGame) -> Option<(u8, Self)> {
        let (sum, summed) = sealed.split_first_chunk()?;
        let (found, rest) = summed.split_first()?;
        let (version, rest) = rest.split_first_chunk()?;
        let (campaign, rest) = rest.split_first_chunk()?;
        let (revision, body) = rest.split_first_chunk()?;
        let envelope = Self {
            game,
            version: u16::from_le_bytes(*version),
            campaign: u64::from_le_bytes(*campaign),
            revision: u64::from_le_bytes(*revision),
            body,
        };
        (u32::from_le_bytes(*sum) == checksum(summed)).then_some((*found, envelope))
    }
}
