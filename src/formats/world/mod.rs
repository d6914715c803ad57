//! The compiled world as a file.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 4 | `TPWD` |
//! | 2 | Format version |
//! | 4 | Length of the game section |
//! | 4 | CRC-32 of the game section |
//! | that length | The game section: a `World`, in postcard as `v1` lists it or in CBOR as `v2` does |
//! | rest | The art section, which only hosts read |

mod story;
pub(super) mod v1;
mod v2;

use super::Unreadable;
use super::tagged::{self, Stored, Writer};
use crate::content::{Level, World};
use crate::limits::MAX_WORLD_BYTES;
use crate::script::{Error, envelope::checksum};

const MAGIC: &[u8; 4] = b"TPWD";
/// The format that [`encode`] writes.
pub const VERSION: u16 = 2;
/// Room for any game section of version 1, whose fields had no tags.
pub const MAX_GAME_SECTION_BYTES: usize = 4 * v1::MAX_GAME_SECTION_BYTES;

/// A compiled world, opened and checked.
#[derive(Debug)]
pub struct WorldFile<'a> {
    /// The rules and levels.
    pub world: World,
    /// Tile layers and images.
    pub art: &'a [u8],
}

/// Writes a world and its art.
#[cfg(any(feature = "authoring", not(target_arch = "wasm32")))]
pub fn encode(world: &World, art: &[u8]) -> Vec<u8> {
    let game = tagged::encode(world);
    let length = (game.len() as u32).to_le_bytes();
    let sum = checksum(&game).to_le_bytes();
    [MAGIC, &VERSION.to_le_bytes()[..], &length, &sum, &game, art].concat()
}

/// Opens a compiled world of any version.
///
/// # Errors
/// Says whether the file is something else, newer, damaged or out of bounds.
pub fn decode(bytes: &[u8]) -> Result<WorldFile<'_>, Error> {
    let unusable = |cause: &str| Error(format!("world: {cause}"));
    let Some((version, rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk)
    else {
        return Err(unusable("it is not a compiled world; make one with `torchpass build`"));
    };
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(unusable(&format!(
            "its format version {version} is newer than this module's {VERSION}"
        )));
    }
    let (game, art) =
        sections(rest).ok_or_else(|| unusable("it is damaged: its checksum does not match"))?;
    let limit = if version == 1 { v1::MAX_GAME_SECTION_BYTES } else { MAX_GAME_SECTION_BYTES };
    if bytes.len() > MAX_WORLD_BYTES || game.len() > limit {
        return Err(unusable("it is too large"));
    }
    let stored = match version {
        1 => v1::read(game),
        2 => tagged::decode(game),
        _ => Err(Unreadable::Malformed),
    };
    let world = stored.map_err(|why| unusable(why.cause()))?;
    world.check().map_err(|part| unusable(&format!("out of bounds: {part}")))?;
    Ok(WorldFile { world, art })
}

fn sections(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (sum, rest) = rest.split_first_chunk()?;
    let (game, art) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    (checksum(game) == u32::from_le_bytes(*sum)).then_some((game, art))
}

/// Equal for two worlds only if they play the same, whichever format each was read from.
pub fn fingerprint(world: &World) -> u32 {
    checksum(&tagged::encode(world))
}

/// What a save knows each level by: its layout and its waves, with kinds by name. Neither the
/// level's own name, nor the rules, nor any other level counts.
pub fn level_fingerprints(world: &World) -> Vec<u32> {
    let fingerprint = |level: &Level| {
        let mut writer = Writer { bytes: Vec::new(), names: Some(&world.rules) };
        level.layout.write(&mut writer);
        level.waves.write(&mut writer);
        checksum(&writer.bytes)
    };
    world.levels.iter().map(fingerprint).collect()
}
