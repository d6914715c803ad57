//! The compiled world as a file.
//!
//! | Bytes | Field, little-endian |
//! |---|---|
//! | 4 | `TPWD` |
//! | 2 | Format version |
//! | 4 | Length of the game section |
//! | 4 | CRC-32 of the game section: the world's fingerprint |
//! | that length | The game section: a [`World`] in postcard |
//! | rest | The art section, which only hosts read |

use super::World;
use crate::limits::MAX_WORLD_BYTES;
use crate::script::{Error, envelope::checksum};

const MAGIC: &[u8; 4] = b"TPWD";
/// The format that [`encode`] writes.
pub const FORMAT_VERSION: u16 = 1;
/// Decoding can take several times a section's length, and must fit the module's memory.
pub const MAX_GAME_SECTION_BYTES: usize = 1 << 20;

/// A compiled world, opened and checked.
#[derive(Debug)]
pub struct WorldFile<'a> {
    /// The rules and levels.
    pub world: World,
    /// Equal for two files only if they play the same.
    pub fingerprint: u32,
    /// Tile layers and images.
    pub art: &'a [u8],
}

/// Writes a world and its art.
#[cfg(any(feature = "authoring", not(target_arch = "wasm32")))]
pub fn encode(world: &World, art: &[u8]) -> Vec<u8> {
    let game = postcard::to_allocvec(world).unwrap_or_default();
    let length = (game.len() as u32).to_le_bytes();
    let sum = checksum(&game).to_le_bytes();
    [MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &length, &sum, &game, art].concat()
}

/// Opens a compiled world.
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
    if version != FORMAT_VERSION {
        return Err(unusable(&format!(
            "its format version is {version}, and this module reads {FORMAT_VERSION}"
        )));
    }
    let (fingerprint, game, art) =
        sections(rest).ok_or_else(|| unusable("it is damaged: its checksum does not match"))?;
    if bytes.len() > MAX_WORLD_BYTES || game.len() > MAX_GAME_SECTION_BYTES {
        return Err(unusable("it is too large"));
    }
    let world: World = postcard::from_bytes(game).map_err(|_| unusable("it is malformed"))?;
    world.check().map_err(|part| unusable(&format!("out of bounds: {part}")))?;
    Ok(WorldFile { world, fingerprint, art })
}

fn sections(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (sum, rest) = rest.split_first_chunk()?;
    let (game, art) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    (checksum(game) == u32::from_le_bytes(*sum)).then_some((checksum(game), game, art))
}
