//! Opens a world's art as untrusted input: a room hands its world to everyone who joins.

use std::collections::BTreeMap;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::format::{Blob, LevelArt, VERSION};
use super::media;
use crate::authoring::limits::{
    MAX_FILES, MAX_LAYER_CELLS, MAX_LAYERS, MAX_TILE_PIXELS, MAX_TILESETS,
};
use crate::content::{Layout, Level};
use crate::formats::world;
use crate::limits::MAX_WORLD_BYTES;

const DAMAGED: &str = "world: its art is damaged";
/// Decoding postcard takes many times its length.
const MAX_POSTCARD_INDEX_BYTES: usize = 1 << 20;

/// The part of the index that is read here.
#[derive(Deserialize)]
struct Index {
    levels: Vec<Option<LevelArt>>,
}

/// A world's art, checked and unpacked.
#[derive(Debug, Serialize)]
pub struct Art {
    /// The world's name.
    pub name: String,
    /// For each level, its art, unless it is generated or none of its images was found.
    pub levels: Vec<Option<LevelArt>>,
    /// What the levels' blobs point into. Gids are no longer compressed, and are aligned.
    #[serde(skip)]
    pub blobs: Vec<u8>,
}

impl Art {
    /// The bytes of one of this art's blobs.
    pub fn blob(&self, blob: Blob) -> &[u8] {
        slice(&self.blobs, blob).unwrap_or_default()
    }
}

/// Reads the art of a compiled world.
///
/// # Errors
/// Says whether the file is something else, newer or damaged.
pub fn read(bytes: &[u8]) -> Result<Art, String> {
    let file = world::decode(bytes).map_err(|error| error.to_string())?;
    let (name, levels) = (file.world.name, file.world.levels);
    if file.art.is_empty() {
        return Ok(Art { name, levels: vec![None; levels.len()], blobs: Vec::new() });
    }
    let (version, rest) = file.art.split_first_chunk().ok_or(DAMAGED)?;
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "world: its art's format version {version} is newer than this module's {VERSION}"
        ));
    }
    let (levels, blobs) = unpack(version, rest, &levels).ok_or(DAMAGED)?;
    Ok(Art { name, levels, blobs })
}

fn unpack(
    version: u16,
    section: &[u8],
    levels: &[Level],
) -> Option<(Vec<Option<LevelArt>>, Vec<u8>)> {
    let (length, rest) = section.split_first_chunk()?;
    let (index, packed) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let mut arts: Vec<Option<LevelArt>> = match version {
        1 if index.len() > MAX_POSTCARD_INDEX_BYTES => return None,
        1 => postcard::from_bytes(index).ok()?,
        2 => serde_json::from_slice::<Index>(index).ok()?.levels,
        _ => return None,
    };
    let cells = arts.iter().flatten().map(|art| area(art) as u64 * art.layers.len() as u64);
    let fits = arts.len() == levels.len()
        && arts
            .iter()
            .zip(levels)
            .all(|(art, level)| art.as_ref().is_none_or(|art| suits(art, level)))
        && cells.sum::<u64>() <= MAX_LAYER_CELLS;
    let mut unpacker = fits.then(|| Unpacker {
        packed,
        blobs: Vec::new(),
        images: BTreeMap::new(),
        taken_bytes: 0,
    })?;
    for art in arts.iter_mut().flatten() {
        unpacker.level(art)?;
    }
    Some((arts, unpacker.blobs))
}

fn area(art: &LevelArt) -> usize {
    usize::from(art.width) * usize::from(art.height)
}

fn suits(art: &LevelArt, level: &Level) -> bool {
    let Layout::Map(map) = &level.layout else { return false };
    let mut pixels = art
        .tilesets
        .iter()
        .flat_map(|set| [set.tile_width, set.tile_height, set.margin, set.spacing]);
    (map.width, map.height) == (art.width, art.height)
        && [art.tile_width, art.tile_height].iter().all(|side| (1..=MAX_TILE_PIXELS).contains(side))
        && art.tilesets.len() <= MAX_TILESETS
        && art.layers.len() <= MAX_LAYERS
        && pixels.all(|length| length <= MAX_TILE_PIXELS)
        && art.layers.iter().all(|layer| (0.0..=1.0).contains(&layer.opacity))
}

fn slice(blobs: &[u8], blob: Blob) -> Option<&[u8]> {
    blobs.get(blob.start as usize..)?.get(..blob.length as usize)
}

struct Unpacker<'a> {
    packed: &'a [u8],
    blobs: Vec<u8>,
    /// Where each image went, by where it came from.
    images: BTreeMap<u32, Blob>,
    taken_bytes: usize,
}

impl<'a> Unpacker<'a> {
    fn level(&mut self, art: &mut LevelArt) -> Option<()> {
        let length = area(art) * 4;
        for layer in &mut art.layers {
            let gids = decompress_to_vec_zlib_with_limit(self.take(layer.gids)?, length).ok()?;
            layer.gids = (gids.len() == length).then(|| self.add(&gids))?;
        }
        for tileset in &mut art.tilesets {
            for image in
                tileset.images.iter_mut().map(|entry| &mut entry.1).chain(&mut tileset.image)
            {
                *image = self.image(*image)?;
            }
        }
        Some(())
    }

    fn image(&mut self, packed: Blob) -> Option<Blob> {
        if let Some(known) = self.images.get(&packed.start) {
            return Some(*known);
        }
        let bytes = self.take(packed)?;
        let usable = media::measure(bytes).is_ok() && self.images.len() < MAX_FILES;
        let added = usable.then(|| self.add(bytes))?;
        self.images.insert(packed.start, added);
        Some(added)
    }

    /// Blobs that overlap could otherwise multiply the work.
    fn take(&mut self, blob: Blob) -> Option<&'a [u8]> {
        let bytes = slice(self.packed, blob)?;
        self.taken_bytes += bytes.len();
        (self.taken_bytes <= MAX_WORLD_BYTES).then_some(bytes)
    }

    fn add(&mut self, bytes: &[u8]) -> Blob {
        self.blobs.resize(self.blobs.len().next_multiple_of(4), 0);
        let blob = Blob { start: self.blobs.len() as u32, length: bytes.len() as u32 };
        self.blobs.extend(bytes);
        blob
    }
}
