//! Line of sight by symmetric shadowcasting: one floor tile sees another exactly when the other
//! sees it.

use super::terrain::{SQUARE_REACH as REACH, Square};
use super::{Terrain, Tile};

/// The tiles that one tile sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fov {
    /// The top left of the square around the viewer.
    pub corner: Tile,
    /// Bit `i` of row `j` is the tile `i` across and `j` down from the corner.
    pub rows: [u32; Fov::SIDE],
}

/// A fraction with a positive denominator.
type Slope = (i32, i32);

impl Fov {
    pub const SIDE: usize = 2 * REACH as usize + 1;

    pub fn new(terrain: &Terrain, eye: Tile, radius_tiles: u8) -> Self {
        let mut fov = Self { corner: (eye.0 - REACH, eye.1 - REACH), rows: [0; Self::SIDE] };
        let radius = i32::from(radius_tiles);
        let walls = terrain.sight_blockers(eye);
        let mut columns = walls;
        transpose(&mut columns);
        let mut lit = [0; 32];
        light_up_and_down(&columns, &mut lit, radius);
        transpose(&mut lit);
        light_up_and_down(&walls, &mut lit, radius);
        for down in -radius..radius + 1 {
            let half_width = f64::from(radius * radius - down * down).sqrt() as i32;
            let row = (REACH + down) as usize;
            fov.rows[row] = lit[row] & bits(REACH - half_width, REACH + half_width);
        }
        fov.rows[REACH as usize] |= 1 << REACH;
        for seam in fov.seams(&walls) {
            fov.hide_behind(seam);
        }
        fov
    }

    pub fn eye(&self) -> Tile {
        (self.corner.0 + REACH, self.corner.1 + REACH)
    }

    #[inline(always)]
    pub fn contains(&self, (x, y): Tile) -> bool {
        let (across, down) = (x.wrapping_sub(self.corner.0), y.wrapping_sub(self.corner.1));
        // With no branch, since a crowd asks this thousands of times a tick, of tiles near and far.
        let is_inside = (across as u32).max(down as u32) < Self::SIDE as u32;
        let row = self.rows[(down as usize).min(Self::SIDE - 1)];
        is_inside & (row.wrapping_shr(across as u32) & 1 == 1)
    }

    /// Each tile in sight, in row order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        let (mut down, mut remaining) = (0, self.rows[0]);
        std::iter::from_fn(move || {
            while remaining == 0 {
                remaining = *self.rows.get(down + 1)?;
                down += 1;
            }
            let across = remaining.trailing_zeros();
            remaining &= remaining - 1;
            Some((self.corner.0 + across as i32, self.corner.1 + down as i32))
        })
    }

    /// Each pair of walls near what is in sight that touch only at a corner, counted from the eye.
    /// Shadowcasting takes walls for diamonds, and so it looks between two such.
    fn seams(&self, walls: &Square) -> Vec<[Tile; 2]> {
        let columns = self.rows.iter().fold(0, |all, row| all | row);
        let (left, right) = (columns.trailing_zeros() as i32, columns.ilog2() as i32);
        let top = self.rows.iter().take_while(|&&row| row == 0).count() as i32;
        let bottom = 2 * REACH - self.rows.iter().rev().take_while(|&&row| row == 0).count() as i32;
        let in_sight = bits(left, right);
        let mut seams = Vec::new();
        let mut upper = walls[top as usize] & in_sight;
        for row in top..bottom {
            let lower = walls[row as usize + 1] & in_sight;
            // Bit `i` is set where columns `i` and `i + 1` of the two rows are like a chessboard.
            let mut chequered = (upper ^ lower) & (upper ^ upper >> 1) & (lower ^ lower >> 1);
            while chequered != 0 {
                let column = chequered.trailing_zeros();
                chequered &= chequered - 1;
                let (x, y) = (column as i32 - REACH, row - REACH);
                let falls = upper >> column & 1 == 1;
                seams.push(if falls { [(x, y), (x + 1, y + 1)] } else { [(x + 1, y), (x, y + 1)] });
            }
            upper = lower;
        }
        seams
    }

    /// Hides each tile whose line to the eye crosses the line between two walls' centres.
    fn hide_behind(&mut self, [from, to]: [Tile; 2]) {
        let turn = |a: Tile, b: Tile| a.0 * b.1 - a.1 * b.0;
        let side_of = |(x, y): Tile| turn((to.0 - from.0, to.1 - from.1), (x - from.0, y - from.1));
        let (eye, before) = (self.eye(), *self);
        for (x, y) in before.tiles() {
            let tile = (x - eye.0, y - eye.1);
            if side_of(tile) * side_of((0, 0)) < 0 && turn(from, tile) * turn(to, tile) <= 0 {
                self.rows[(tile.1 + REACH) as usize] &= !(1 << (tile.0 + REACH));
            }
        }
    }
}

/// The bits from `first` to `last`, which is at most 30.
#[inline(always)]
fn bits(first: i32, last: i32) -> u32 {
    u32::MAX << first & ((2 << last) - 1)
}

/// Exchanges rows and columns, by swapping ever smaller blocks across the diagonal.
fn transpose(square: &mut Square) {
    let (mut size, mut low_halves) = (16, 0xffff);
    while size > 0 {
        let mut upper = 0;
        while upper < 32 {
            let lower = (upper | size) % 32;
            let unlike = (square[upper] >> size ^ square[lower]) & low_halves;
            square[upper] ^= unlike << size;
            square[lower] ^= unlike;
            upper = (lower + 1) & !size;
        }
        size /= 2;
        low_halves ^= low_halves << size;
    }
}

/// Lights the two quadrants whose rows run across. The other two are these, transposed.
fn light_up_and_down(walls: &Square, lit: &mut Square, radius: i32) {
    for outward in [1, -1] {
        Quadrant { walls, lit, outward, radius }.scan(1, (-1, 1), (1, 1));
    }
}

struct Quadrant<'a> {
    walls: &'a Square,
    lit: &'a mut Square,
    outward: i32,
    radius: i32,
}

impl Quadrant<'_> {
    /// Lights the row at `depth` between two slopes, and then each gap in it further out.
    fn scan(&mut self, depth: i32, start: Slope, end: Slope) {
        if depth > self.radius {
            return;
        }
        // Columns count from the left of the square, and a tie is rounded inwards.
        let first = (2 * depth * start.0 + (2 * REACH + 1) * start.1) / (2 * start.1);
        let last = 2 * REACH - ((2 * REACH + 1) * end.1 - 2 * depth * end.0) / (2 * end.1);
        let row = (REACH + self.outward * depth) as usize;
        let (span, walls) = (bits(first, last), self.walls[row]);
        // A floor tile is lit only if its centre is, which only the two at the ends may not be.
        let first_is_dark = (first - REACH) * start.1 < depth * start.0;
        let last_is_dark = (last - REACH) * end.1 > depth * end.0;
        let dark = u32::from(first_is_dark) << first | u32::from(last_is_dark) << last;
        self.lit[row] |= span & (walls | !dark);

        let mut floors = span & !walls;
        while floors != 0 {
            let from = floors.trailing_zeros() as i32;
            let until = from + (floors >> from).trailing_ones() as i32;
            floors &= u32::MAX << until;
            let left_edge = |column: i32| (2 * (column - REACH) - 1, 2 * depth);
            let gap_start = if from == first { start } else { left_edge(from) };
            let gap_end = if until > last { end } else { left_edge(until) };
            self.scan(depth + 1, gap_start, gap_end);
        }
    }
}

/// Fields of view that have been worked out, so that walking over known ground costs nothing.
#[derive(Clone, Debug)]
pub(super) struct SightCache {
    radius_tiles: u8,
    /// For each tile of a repeating square, one more than its index in `fovs`, or zero.
    slots: Vec<u16>,
    fovs: Vec<Fov>,
    /// With this many, it starts again.
    capacity: usize,
    /// Counts the times that it has started again.
    pub edition: u32,
}

impl SightCache {
    const SIDE: i32 = 64;
    /// So the caches of all zones together stay near 2 MiB, however the players are spread.
    const FOVS_EACH_PLAYER: usize = 256;

    pub fn new(radius_tiles: u8) -> Self {
        let slots = vec![0; Self::SIDE.pow(2) as usize];
        Self { radius_tiles, slots, fovs: Vec::new(), capacity: Self::FOVS_EACH_PLAYER, edition: 0 }
    }

    pub fn size_for(&mut self, players: u32) {
        self.capacity = Self::FOVS_EACH_PLAYER * players.max(1) as usize;
        if self.fovs.len() > self.capacity {
            self.clear();
        }
        self.fovs.shrink_to(self.capacity);
    }

    pub fn fov(&mut self, terrain: &Terrain, eye: Tile) -> &Fov {
        let wrap = |tiles: i32| tiles & (Self::SIDE - 1);
        let index = (wrap(eye.1) * Self::SIDE + wrap(eye.0)) as usize;
        if self.slots[index] == 0 && self.fovs.len() >= self.capacity {
            self.clear();
        }
        let slot = &mut self.slots[index];
        if *slot == 0 {
            self.fovs.push(Fov::new(terrain, eye, self.radius_tiles));
            *slot = self.fovs.len() as u16;
        }
        let fov = &mut self.fovs[usize::from(*slot) - 1];
        if fov.eye() != eye {
            *fov = Fov::new(terrain, eye, self.radius_tiles);
        }
        fov
    }

    /// Call it whenever the terrain changes.
    pub fn clear(&mut self) {
        self.edition = self.edition.wrapping_add(1);
        self.slots.fill(0);
        self.fovs.clear();
    }
}
