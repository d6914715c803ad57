//! The tiles of a level. The owner has all of them; a guest has those that it has seen.

use super::{Pos, Tile};
use crate::content::{Map, TILE};
use crate::limits::MAX_SIGHT_TILES;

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

/// How far a [`Square`] reaches from its centre.
pub(super) const SQUARE_REACH: i32 = MAX_SIGHT_TILES as i32;

/// Bit `i` of row `j` is the tile `i` across and `j` down from the corner. The last row and the
/// last column are spare.
pub(super) type Square = [u32; 32];

/// 64 tiles in row order. Each word has a bit for each of them: whether it blocks steps, whether it
/// blocks sight, whether it is a door, and whether it is a corridor or unknown.
type Strip = [u64; 4];
const STEPS: usize = 0;
const SIGHT: usize = 1;

/// A strip of nothing but this ground.
fn strip_of(ground: Ground) -> Strip {
    let all = |holds: bool| if holds { u64::MAX } else { 0 };
    [
        all(ground.blocks()),
        all(ground.blocks_sight()),
        all(matches!(ground, Ground::OpenDoor | Ground::ClosedDoor)),
        all(matches!(ground, Ground::Corridor | Ground::Unknown)),
    ]
}

/// A grid of [`Ground`]. It is kept as bits, as a map is, so that the largest level is built within
/// a callback, and sight and paths take a whole row at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terrain {
    width: u16,
    height: u16,
    /// The bits after the last tile are zero.
    strips: Vec<Strip>,
}

impl Terrain {
    fn of_strips(width: u16, height: u16, mut strips: Vec<Strip>) -> Self {
        let spare = 64 * strips.len() - usize::from(width) * usize::from(height);
        for word in strips.last_mut().into_iter().flatten() {
            *word &= u64::MAX >> spare;
        }
        Self { width, height, strips }
    }

    pub fn filled(width: u16, height: u16, ground: Ground) -> Self {
        let tiles = usize::from(width) * usize::from(height);
        Self::of_strips(width, height, vec![strip_of(ground); tiles.div_ceil(64)])
    }

    /// An authored level, with every door closed.
    pub fn of_map(map: &Map) -> Self {
        let count = (usize::from(map.width) * usize::from(map.height)).div_ceil(64);
        let mut strips = vec![[0; 4]; count];
        for (strip, solid) in strips.iter_mut().zip(map.solid.chunks(8)) {
            strip[STEPS] = word_of(solid);
            strip[SIGHT] = strip[STEPS];
        }
        for (strip, see_through) in strips.iter_mut().zip(map.see_through.chunks(8)) {
            strip[SIGHT] &= !word_of(see_through);
        }
        let mut terrain = Self::of_strips(map.width, map.height, strips);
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
        let Some(index) = self.index(tile) else { return Ground::Unknown };
        let [steps, sight, door, other] = &self.strips[index / 64];
        let bit = 1 << (index % 64);
        match (steps & bit != 0, door & bit != 0, other & bit != 0) {
            (false, true, _) => Ground::OpenDoor,
            (false, _, true) => Ground::Corridor,
            (false, ..) => Ground::Room,
            (true, true, _) => Ground::ClosedDoor,
            (true, _, true) => Ground::Unknown,
            _ if sight & bit != 0 => Ground::Wall,
            _ => Ground::Fence,
        }
    }

    pub fn set(&mut self, tile: Tile, ground: Ground) {
        if let Some(index) = self.index(tile) {
            self.set_some(index / 64, 1 << (index % 64), ground);
        }
    }

    /// Sets the tiles that have a bit, among the 64 from `64 * strip` in row order.
    pub(super) fn set_some(&mut self, strip: usize, bits: u64, ground: Ground) {
        for (word, wanted) in self.strips[strip].iter_mut().zip(&strip_of(ground)) {
            *word = *word & !bits | wanted & bits;
        }
    }

    #[inline(always)]
    fn stops(&self, what: usize, tile: Tile) -> bool {
        let Some(index) = self.index(tile) else { return true };
        self.strips[index / 64][what] >> (index % 64) & 1 == 1
    }

    pub fn blocks(&self, tile: Tile) -> bool {
        self.stops(STEPS, tile)
    }

    pub fn blocks_sight(&self, tile: Tile) -> bool {
        self.stops(SIGHT, tile)
    }

    /// True only if no tile of a rectangle, of fewer than 64 across, blocks steps. One that lies
    /// across two strips gives false in any case.
    #[inline(always)]
    pub(super) fn is_plainly_open(&self, top_left: Tile, bottom_right: Tile) -> bool {
        self.is_plainly_free(STEPS, top_left, bottom_right)
    }

    #[inline(always)]
    fn is_plainly_free(&self, what: usize, (left, top): Tile, (right, bottom): Tile) -> bool {
        let (Some(mut index), Some(last)) = (self.index((left, top)), self.index((right, bottom)))
        else {
            return false;
        };
        let columns = (2 << (right - left)) - 1;
        while index <= last {
            if !self.strips[index / 64][what] >> (index % 64) & columns != columns {
                return false;
            }
            index += usize::from(self.width);
        }
        true
    }

    /// The tiles around `centre` that block steps.
    pub(super) fn step_blockers(&self, centre: Tile) -> Square {
        self.square(STEPS, centre)
    }

    /// The tiles around `centre` that block sight.
    pub(super) fn sight_blockers(&self, centre: Tile) -> Square {
        self.square(SIGHT, centre)
    }

    fn square(&self, what: usize, centre: Tile) -> Square {
        let mut rows = [u32::MAX; 32];
        let (left, top) = (centre.0 - SQUARE_REACH, centre.1 - SQUARE_REACH);
        let (from, to) = (left.max(0), (left + 2 * SQUARE_REACH + 1).min(self.width.into()));
        if from >= to {
            return rows;
        }
        let outside = !(((1 << (to - from)) - 1) << (from - left));
        for (down, row) in rows.iter_mut().enumerate() {
            let Some(index) = self.index((from, top + down as i32)) else { continue };
            let mut bits = self.strips[index / 64][what] >> (index % 64);
            if let Some(next) = self.strips.get(index / 64 + 1) {
                bits |= next[what] << 1 << (63 - index % 64);
            }
            *row = (bits as u32) << (from - left) | outside;
        }
        rows
    }

    /// The last point that a shot reaches on the line from `from` to `to`.
    pub fn cast(&self, from: Pos, to: Pos) -> Pos {
        self.trace(SIGHT, from, to)
    }

    /// The last point that feet reach on the line from `from` to `to`.
    pub fn walk(&self, from: Pos, to: Pos) -> Pos {
        self.trace(STEPS, from, to)
    }

    fn trace(&self, what: usize, from: Pos, to: Pos) -> Pos {
        let blocks = |tile| self.stops(what, tile);
        let offset = to - from;
        let samples = offset.x.abs().max(offset.y.abs()) / (TILE / 4) + 1;
        let ((x, y), (to_x, to_y)) = (from.tile(), to.tile());
        // Most lines are short and on open ground, and each sample takes two divisions.
        if (x - to_x).abs() < 16
            && self.is_plainly_free(what, (x.min(to_x), y.min(to_y)), (x.max(to_x), y.max(to_y)))
        {
            return to;
        }
        let mut reached = from;
        for sample in 1..samples + 1 {
            let next = from + offset.scaled(sample, samples);
            let (here, there) = (reached.tile(), next.tile());
            // Two walls that touch at a corner leave no gap.
            if here != there
                && (blocks(there) || (blocks((here.0, there.1)) && blocks((there.0, here.1))))
            {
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

/// The bits of at most eight bytes.
#[inline(always)]
fn word_of(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[cfg(test)]
mod tests {
    use super::Ground::*;
    use super::*;

    #[test]
    fn each_tile_is_as_it_was_set_alone_and_in_every_square() {
        let grounds = [Room, Corridor, OpenDoor, ClosedDoor, Wall, Fence, Unknown];
        let (width, height) = (45, 7);
        let ground_at = |(x, y): Tile| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            if is_inside { grounds[(x * x / 3 + y) as usize % grounds.len()] } else { Unknown }
        };
        let tiles = || (-17..width + 17).flat_map(|x| (-17..height + 17).map(move |y| (x, y)));
        let [terrain, other] = [Unknown, Room].map(|ground| {
            let mut terrain = Terrain::filled(width as u16, height as u16, ground);
            tiles().for_each(|tile| terrain.set(tile, ground_at(tile)));
            terrain
        });
        assert_eq!(terrain, other);
        for centre in tiles() {
            assert_eq!(terrain.get(centre), ground_at(centre));
            let (steps, sight) = (terrain.step_blockers(centre), terrain.sight_blockers(centre));
            for (across, down) in (0..31).flat_map(|x| (0..31).map(move |y| (x, y))) {
                let ground = ground_at((centre.0 + across - 15, centre.1 + down - 15));
                assert_eq!(steps[down as usize] >> across & 1 == 1, ground.blocks());
                assert_eq!(sight[down as usize] >> across & 1 == 1, ground.blocks_sight());
            }
        }
    }
}
