//! Paths near a walker, by flooding a square of tiles a whole row at a time.
//!
//! The square is the same for every search, so one monster's work never depends on another's.

use super::{Terrain, Tile};

const REACH: i32 = 15;
const SIDE: usize = 2 * REACH as usize + 1;
const LONGEST_PATH: usize = 64;

/// Bit `i` of row `j` is the tile `i` across and `j` down from the corner.
struct Flood {
    corner: Tile,
    open: [u32; SIDE],
    reached: [u32; SIDE],
}

impl Flood {
    /// A flood from `source` in the square around `centre`, if the source is in it.
    fn new(terrain: &Terrain, centre: Tile, source: Tile) -> Option<Self> {
        let corner = (centre.0 - REACH, centre.1 - REACH);
        let mut flood = Self { corner, open: [0; SIDE], reached: [0; SIDE] };
        let (across, down) = flood.place(source)?;
        flood.reached[down] = 1 << across;
        for (row, y) in flood.open.iter_mut().zip(corner.1..) {
            for across in 0..SIDE as i32 {
                *row |= u32::from(!terrain.blocks((corner.0 + across, y))) << across;
            }
        }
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
        let before = self.reached;
        for (down, &row) in before.iter().enumerate() {
            let beside = before[down.saturating_sub(1)] | before[(down + 1).min(SIDE - 1)];
            self.reached[down] |= (row << 1 | row >> 1 | beside) & self.open[down];
        }
        self.reached != before
    }
}

/// The neighbouring tile to walk to next, on a shortest way to `goal`.
pub(super) fn next_tile(terrain: &Terrain, from: Tile, goal: Tile) -> Option<Tile> {
    let mut flood = Flood::new(terrain, from, goal)?;
    let beside = |(across, down): Tile| (from.0 + across, from.1 + down);
    let cuts_no_corner = |&(across, down): &Tile| {
        !terrain.blocks(beside((across, 0))) && !terrain.blocks(beside((0, down)))
    };
    let directions = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    for _ in 0..LONGEST_PATH {
        let next = directions
            .into_iter()
            .filter(cuts_no_corner)
            .map(beside)
            .find(|&tile| flood.has_reached(tile));
        if next.is_some() || !flood.spread() {
            return next;
        }
    }
    None
}

/// The tiles that are `steps` from `centre` on foot, or the furthest in a smaller space.
pub(super) fn ring(terrain: &Terrain, centre: Tile, steps: usize) -> Vec<Tile> {
    let Some(mut flood) = Flood::new(terrain, centre, centre) else { return vec![centre] };
    let mut inside = [0; SIDE];
    for _ in 0..steps {
        let before = flood.reached;
        if flood.spread() {
            inside = before;
        }
    }
    let mut tiles = Vec::new();
    for (down, (reached, inside)) in flood.reached.iter().zip(inside).enumerate() {
        let columns = (0..SIDE as i32).filter(|across| (reached & !inside) >> across & 1 == 1);
        tiles.extend(columns.map(|across| (flood.corner.0 + across, flood.corner.1 + down as i32)));
    }
    tiles
}
