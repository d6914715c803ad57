//! A generated level's tiles, sent as they come into sight.

use super::bits::{BitReader, BitWriter};
use crate::rules::{Fov, Ground, Terrain, Tile};

/// A door goes as closed. Its entity says when it is not.
const GROUNDS: [Ground; 4] = [Ground::Room, Ground::Corridor, Ground::Wall, Ground::ClosedDoor];
const SIDE: u32 = Fov::SIDE as u32;

fn code_of(ground: Ground) -> u32 {
    let ground = if ground == Ground::OpenDoor { Ground::ClosedDoor } else { ground };
    GROUNDS.iter().position(|&listed| listed == ground).unwrap_or_default() as u32
}

/// A bit for each tile that one guest has been sent.
#[derive(Clone, Debug, Default)]
pub struct SentTiles(Vec<u8>);

impl SentTiles {
    /// The tiles of `fov` that were not sent before, or nothing if there are none.
    pub fn news(&mut self, terrain: &Terrain, fov: &Fov) -> Vec<u8> {
        let tiles = usize::from(terrain.width()) * usize::from(terrain.height());
        self.0.resize(tiles.div_ceil(8), 0);
        let mut writer = BitWriter::default();
        writer.signed(fov.corner.0, 6);
        writer.signed(fov.corner.1, 6);
        let mut next = 0;
        for (tile, index) in fov.tiles().filter_map(|tile| Some((tile, terrain.index(tile)?))) {
            let (byte, bit) = (&mut self.0[index / 8], 1 << (index % 8));
            if *byte & bit == 0 {
                *byte |= bit;
                let place = (tile.1 - fov.corner.1) as u32 * SIDE + (tile.0 - fov.corner.0) as u32;
                writer.number(place - next, 0);
                writer.bits(code_of(terrain.get(tile)), 2);
                next = place + 1;
            }
        }
        writer.number(SIDE * SIDE - next, 0);
        if next == 0 { Vec::new() } else { writer.finish() }
    }
}

/// The tiles that [`SentTiles::news`] wrote.
pub fn read_tiles(bytes: &[u8]) -> Option<Vec<(Tile, Ground)>> {
    let mut tiles = Vec::new();
    if bytes.is_empty() {
        return Some(tiles);
    }
    let mut reader = BitReader::new(bytes);
    let (left, top) =
        (i16::try_from(reader.signed(6)?).ok()?, i16::try_from(reader.signed(6)?).ok()?);
    let mut next: u32 = 0;
    loop {
        let place = next.checked_add(reader.number(0)?)?;
        if place >= SIDE * SIDE {
            return reader.finish().map(|()| tiles);
        }
        let tile =
            (i32::from(left) + (place % SIDE) as i32, i32::from(top) + (place / SIDE) as i32);
        tiles.push((tile, GROUNDS[reader.bits(2)? as usize]));
        next = place + 1;
    }
}
