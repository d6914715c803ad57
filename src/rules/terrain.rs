//! The tiles of a level. The owner has all of them; a guest has those that it has seen.

use super::{Pos, Tile};
use crate::content::{Map, TILE};

/// What a tile is. Whatever blocks sight also blocks shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Room,
    Corridor,
    OpenDoor,
    ClosedDoor,
    Wall,
    /// A fence, water or a desk, which blocks steps alone.
    Fence,
    /// Not seen yet, or outside the level. It blocks, so a guest never predicts a step into it.
    Unknown,
}

impl Ground {
    pub fn blocks(self) -> bool {
        !matches!(self, Self::Room | Self::Corridor | Self::OpenDoor)
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::ClosedDoor | Self::Wall | Self::Unknown)
    }

    pub fn door(open: bool) -> Self {
        if open { Self::OpenDoor } else { Self::ClosedDoor }
    }
}

/// A grid of [`Ground`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    width: u16,
    height: u16,
    tiles: Vec<Ground>,
}

impl Terrain {
    pub fn filled(width: u16, height: u16, ground: Ground) -> Self {
        Self { width, height, tiles: vec![ground; usize::from(width) * usize::from(height)] }
    }

    /// A level from its tiles, row by row.
    pub(super) fn of_tiles(width: u16, height: u16, tiles: Vec<Ground>) -> Self {
        debug_assert_eq!(tiles.len(), usize::from(width) * usize::from(height));
        Self { width, height, tiles }
    }

    /// An authored level, with every door closed.
    pub fn of_map(map: &Map) -> Self {
        let mut terrain = Self::filled(map.width, map.height, Ground::Room);
        for (byte, (tiles, &solid)) in terrain.tiles.chunks_mut(8).zip(&map.solid).enumerate() {
            if solid != 0 {
                let see_through = map.see_through.get(byte).copied().unwrap_or(0);
                for (bit, tile) in tiles.iter_mut().enumerate() {
                    if solid >> bit & 1 == 1 {
                        *tile =
                            if see_through >> bit & 1 == 1 { Ground::Fence } else { Ground::Wall };
                    }
                }
            }
        }
        for door in map.objects.iter().filter(|it| it.object.is_door()) {
            terrain.set((door.x.into(), door.y.into()), Ground::ClosedDoor);
        }
        terrain
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.height
    }

    /// The tile's place in row order, if it is in the level.
    #[inline(always)]
    pub fn index(&self, (x, y): Tile) -> Option<usize> {
        let inside = (x as u32) < u32::from(self.width) && (y as u32) < u32::from(self.height);
        inside.then(|| y as usize * usize::from(self.width) + x as usize)
    }

    pub fn get(&self, tile: Tile) -> Ground {
        self.index(tile).map_or(Ground::Unknown, |index| self.tiles[index])
    }

    pub fn set(&mut self, tile: Tile, ground: Ground) {
        if let Some(index) = self.index(tile) {
            self.tiles[index] = ground;
        }
    }

    #[inline]
    pub fn blocks(&self, tile: Tile) -> bool {
        self.index(tile).is_none_or(|index| self.tiles[index].blocks())
    }

    #[inline(always)]
    pub fn blocks_sight(&self, tile: Tile) -> bool {
        self.index(tile).is_none_or(|index| self.tiles[index].blocks_sight())
    }

    /// A bit for each of `count` tiles that blocks sight, from a tile to the right. At most 31.
    pub(super) fn sight_blockers(&self, (left, y): Tile, count: i32) -> u32 {
        let mut bits = (1_u32 << count) - 1;
        let (from, to) = (left.max(0), (left + count).min(self.width.into()));
        if let Some(start) = self.index((from, y)).filter(|_| from < to) {
            let mut bit = 1 << (from - left);
            for ground in &self.tiles[start..start + (to - from) as usize] {
                bits ^= if ground.blocks_sight() { 0 } else { bit };
                bit <<= 1;
            }
        }
        bits
    }

    /// The last point that a shot reaches on the line from `from` to `to`.
    pub fn cast(&self, from: Pos, to: Pos) -> Pos {
        self.trace(from, to, Self::blocks_sight)
    }

    /// The last point that feet reach on the line from `from` to `to`.
    pub fn walk(&self, from: Pos, to: Pos) -> Pos {
        self.trace(from, to, Self::blocks)
    }

    fn trace(&self, from: Pos, to: Pos, blocks: impl Fn(&Self, Tile) -> bool) -> Pos {
        let offset = to - from;
        let samples = offset.x.abs().max(offset.y.abs()) / (TILE / 4) + 1;
        let mut reached = from;
        for sample in 1..samples + 1 {
            let next = from + offset.scaled(sample, samples);
            let (here, there) = (reached.tile(), next.tile());
            // Two walls that touch at a corner leave no gap.
            let pinched = || blocks(self, (here.0, there.1)) && blocks(self, (there.0, here.1));
            if here != there && (blocks(self, there) || pinched()) {
                break;
            }
            reached = next;
        }
        reached
    }

    pub fn is_clear(&self, from: Pos, to: Pos) -> bool {
        self.cast(from, to) == to
    }
}
