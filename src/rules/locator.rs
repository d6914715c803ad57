//! Finds the things near a tile, 64 at a time. Testing each thing against each guest, and each
//! player against each monster, is a tenth of the owner's tick.

use super::{Pos, Tile};

/// Coordinates repeat after this many tiles, so a thing far away may be taken for a near one.
const PERIOD: usize = 64;

/// For each coordinate, a bit for each thing that is at it or before it.
#[derive(Clone, Debug)]
struct Axis([u64; PERIOD]);

impl Axis {
    #[inline(always)]
    fn place(coordinate: i32) -> usize {
        coordinate as usize % PERIOD
    }

    #[inline(always)]
    fn shift(&mut self, bit: u64, from: i32, to: i32) {
        let (from, to) = (Self::place(from), Self::place(to));
        for place in from.min(to)..from.max(to) {
            self.0[place] ^= bit;
        }
    }

    #[inline(always)]
    fn within(&self, reach: i32, centre: i32) -> u64 {
        let (before, last) = (Self::place(centre - reach - 1), Self::place(centre + reach));
        let wrapped = if last < before { self.0[PERIOD - 1] } else { 0 };
        self.0[before] ^ self.0[last] ^ wrapped
    }
}

#[derive(Clone, Debug)]
pub struct Locator {
    across: Axis,
    down: Axis,
}

impl Locator {
    pub const THINGS: usize = u64::BITS as usize;
    pub const EMPTY: Self = Self { across: Axis([0; PERIOD]), down: Axis([0; PERIOD]) };

    /// With every thing on the first tile.
    pub fn at_origin() -> Self {
        Self { across: Axis([u64::MAX; PERIOD]), down: Axis([u64::MAX; PERIOD]) }
    }

    /// Follows one thing from a tile to another.
    pub fn shift(&mut self, index: usize, from: Tile, to: Tile) {
        self.across.shift(1 << index, from.0, to.0);
        self.down.shift(1 << index, from.1, to.1);
    }

    /// Takes the places of at most [`Self::THINGS`] things.
    pub fn locate<T>(&mut self, things: &[T], place_of: impl Fn(&T) -> Pos) {
        *self = Self::EMPTY;
        for (index, thing) in things.iter().enumerate() {
            let (x, y) = place_of(thing).tile();
            self.across.0[Axis::place(x)] |= 1 << index;
            self.down.0[Axis::place(y)] |= 1 << index;
        }
        let (mut across, mut down) = (0, 0);
        for place in 0..PERIOD {
            across |= self.across.0[place];
            down |= self.down.0[place];
            self.across.0[place] = across;
            self.down.0[place] = down;
        }
    }

    /// A bit for each thing in the square that reaches this far from a tile, and for a few others.
    #[inline(always)]
    pub fn near(&self, (x, y): Tile, reach: i32) -> u64 {
        self.across.within(reach, x) & self.down.within(reach, y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_exactly_the_things_in_a_square_at_the_edge_and_across_the_period() {
        let tiles: Vec<Tile> =
            (0..64).map(|index| (index * 7 % 40, 50 + index * 11 % 40)).collect();
        let mut locator = Locator::EMPTY;
        locator.locate(&tiles, |&tile| Pos::centre_of(tile));
        for &eye in &tiles {
            for (index, (x, y)) in tiles.iter().enumerate() {
                let is_near = (x - eye.0).abs() <= 15 && (y - eye.1).abs() <= 15;
                assert_eq!(locator.near(eye, 15) >> index & 1 == 1, is_near);
            }
        }
    }

    #[test]
    fn following_things_one_by_one_is_the_same_as_locating_them_anew() {
        let (mut tiles, mut followed) = ([(0, 0); Locator::THINGS], Locator::at_origin());
        for step in 0..500 {
            let (index, to) = (step as usize * 5 % Locator::THINGS, (step * 37 % 150, step % 70));
            followed.shift(index, std::mem::replace(&mut tiles[index], to), to);
            let mut anew = Locator::EMPTY;
            anew.locate(&tiles, |&tile| Pos::centre_of(tile));
            assert_eq!((followed.across.0, followed.down.0), (anew.across.0, anew.down.0));
        }
    }
}
