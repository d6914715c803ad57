//! Paths near a walker, by flooding a square of tiles a whole row at a time.
//!
//! The square is the same for every search, so one monster's work never depends on another's.

use super::terrain::{SQUARE_REACH as REACH, Square};
use super::{Terrain, Tile};

const SIDE: usize = 2 * REACH as usize + 1;
const LONGEST_PATH: usize = 64;

struct Flood {
    corner: Tile,
    blocked: Square,
    reached: Square,
}

impl Flood {
    /// A flood from `source` in the square around `centre`, if the source is in it.
    fn new(terrain: &Terrain, centre: Tile, source: Tile) -> Option<Self> {
        let corner = (centre.0 - REACH, centre.1 - REACH);
        let mut flood = Self { corner, blocked: terrain.step_blockers(centre), reached: [0; 32] };
        let (across, down) = flood.place(source)?;
        flood.reached[down] = 1 << across;
        Some(flood)
    }

    fn place(&self, (x, y): Tile) -> Option<(usize, usize)> {
        let (across, down) = ((x - self.corner.0) as usize, (y - self.corner.1) as usize);
        (across < SIDE && down < SIDE).then_some((across, down))
    }

    fn has_reached(&self, tile: Tile) -> bool {
        self.place(tile).is_some_and(|(across, down)| self.reached[down] >> across & 1 == 1)
    }

    /// Spreads one tile further. False once it has nowhere to go.
    fn spread(&mut self) -> bool {
        let (mut above, mut news) = (0, 0);
        for down in 0..SIDE {
            let row = self.reached[down];
            let beside = row << 1 | row >> 1 | above | self.reached[down + 1];
            let new = beside & !(row | self.blocked[down]);
            self.reached[down] = row | new;
            news |= new;
            above = row;
        }
        news != 0
    }
}

/// The neighbouring tile to walk to next, on a shortest way to `goal`.
pub(super) fn next_tile(terrain: &Terrain, from: Tile, goal: Tile) -> Option<Tile> {
    let mut flood = Flood::new(terrain, from, goal)?;
    let directions = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let is_open = |tile| !terrain.blocks(tile);
    let mut choices = Vec::with_capacity(directions.len());
    for &(across, down) in &directions {
        // No step cuts a corner.
        if is_open((from.0 + across, from.1)) && is_open((from.0, from.1 + down)) {
            choices.push((from.0 + across, from.1 + down));
        }
    }
    for _ in 0..LONGEST_PATH {
        let next = choices.iter().copied().find(|&tile| flood.has_reached(tile));
        if next.is_some() || !flood.spread() {
            return next;
        }
    }
    None
}

/// The tiles that are `steps` from `centre` on foot, or the furthest in a smaller space.
pub(super) fn ring(terrain: &Terrain, centre: Tile, steps: usize) -> Vec<Tile> {
    let Some(mut flood) = Flood::new(terrain, centre, centre) else { return vec![centre] };
    let mut inside = [0; 32];
    for _ in 0..steps {
        let before = flood.reached;
        if flood.spread() {
            inside = before;
        }
    }
    let mut tiles = Vec::new();
    for (down, (reached, inside)) in flood.reached.iter().zip(&inside).enumerate() {
        let mut columns = reached & !inside;
        while columns != 0 {
            let across = columns.trailing_zeros() as i32;
            columns &= columns - 1;
            tiles.push((flood.corner.0 + across, flood.corner.1 + down as i32));
        }
    }
    tiles
}
