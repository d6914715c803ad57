//! Positions, tiles and directions.

use serde::{Deserialize, Serialize};

use crate::content::TILE;

/// A column and a row.
pub type Tile = (i32, i32);

/// A point or an offset, in [`TILE`] units to a tile, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    /// No level reaches this far, and sums of such positions cannot overflow.
    const FAR: i32 = 1 << 22;

    pub fn centre_of((x, y): Tile) -> Self {
        Self { x: x * TILE + TILE / 2, y: y * TILE + TILE / 2 }
    }

    /// The position at a host's coordinates, in tiles.
    pub fn from_tiles(x: f64, y: f64) -> Self {
        let units = |tiles: f64| ((tiles * f64::from(TILE)) as i32).clamp(-Self::FAR, Self::FAR);
        Self { x: units(x), y: units(y) }
    }

    pub fn to_tiles(self) -> [f64; 2] {
        [self.x, self.y].map(|units| f64::from(units) / f64::from(TILE))
    }

    #[inline(always)]
    pub fn tile(self) -> Tile {
        (self.x >> TILE.ilog2(), self.y >> TILE.ilog2())
    }

    /// Whether a position that came from outside is safe to compute with.
    pub fn is_sane(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= Self::FAR.unsigned_abs()
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    #[inline(always)]
    pub fn distance_squared(self, other: Self) -> i64 {
        (self - other).dot(self - other)
    }

    /// Rounded down. A float's root is one instruction, and exact on every machine below 2^52.
    pub fn distance(self, other: Self) -> i32 {
        (self.distance_squared(other) as f64).sqrt() as i32
    }

    pub fn within(self, range: i32, other: Self) -> bool {
        self.distance_squared(other) <= i64::from(range) * i64::from(range)
    }

    /// Whether the line from `from` to `to`, which is `length` long, passes within `width`.
    pub fn is_on_line(self, [from, to]: [Self; 2], length: i32, width: i32) -> bool {
        let (line, length) = (to - from, length.max(1));
        let along = ((self - from).dot(line) / i64::from(length)).clamp(0, length.into());
        (from + line.scaled(along as i32, length)).within(width, self)
    }

    /// This offset times `numerator / denominator`.
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |units| {
            (i64::from(units) * i64::from(numerator) / i64::from(denominator.max(1))) as i32
        };
        Self { x: scale(self.x), y: scale(self.y) }
    }
}

impl std::ops::Add for Pos {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl std::ops::Sub for Pos {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A direction in 256ths of a turn, from +x towards +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Heading(pub u8);

const ONE: i32 = 1 << 14;
/// The sine over a quarter turn, times [`ONE`].
const SINE: [i16; 65] = [
    0, 402, 804, 1205, 1606, 2006, 2404, 2801, 3196, 3590, 3981, 4370, 4756, 5139, 5520, 5897,
    6270, 6639, 7005, 7366, 7723, 8076, 8423, 8765, 9102, 9434, 9760, 10080, 10394, 10702, 11003,
    11297, 11585, 11866, 12140, 12406, 12665, 12916, 13160, 13395, 13623, 13842, 14053, 14256,
    14449, 14635, 14811, 14978, 15137, 15286, 15426, 15557, 15679, 15791, 15893, 15986, 16069,
    16143, 16207, 16261, 16305, 16340, 16364, 16379, 16384,
];

#[inline(always)]
fn sine(angle: u8) -> i32 {
    let within_half = usize::from(angle % 128);
    let size = i32::from(SINE[within_half.min(128 - within_half)]);
    if angle < 128 { size } else { -size }
}

impl Heading {
    /// Walkers take one of 32 directions, so that the wire needs this many bits for one.
    pub const WALK_BITS: u32 = 5;
    const WALK_STEP: u8 = 1 << (8 - Self::WALK_BITS);

    /// The direction of an offset, or none for a zero one.
    pub fn of(offset: Pos) -> Option<Self> {
        let (across, down) = (i64::from(offset.x).abs(), i64::from(offset.y).abs());
        if across == 0 && down == 0 {
            return None;
        }
        // A binary search of the first quadrant. It compares the offset with the direction halfway
        // between two headings, which is their sum, so the result is the nearest heading.
        let (mut low, mut high) = (0, 64);
        while low < high {
            let middle = (low + high) / 2;
            let sin = i64::from(SINE[middle]) + i64::from(SINE[middle + 1]);
            let cos = i64::from(SINE[64 - middle]) + i64::from(SINE[63 - middle]);
            if down * cos > across * sin { low = middle + 1 } else { high = middle }
        }
        let angle = if offset.x < 0 { 128 - low } else { low } as u8;
        Some(Self(if offset.y < 0 { angle.wrapping_neg() } else { angle }))
    }

    /// The direction of a host's vector of any length, or none for zero or not a number.
    pub fn of_vector([x, y]: [f64; 2]) -> Option<Self> {
        let scale = f64::from(ONE) / x.abs().max(y.abs());
        Self::of(Pos { x: (x * scale) as i32, y: (y * scale) as i32 })
            .filter(|_| x.is_finite() && y.is_finite() && scale.is_finite())
    }

    /// The nearest direction that a walker can take.
    pub fn for_walking(self) -> Self {
        Self(self.0.wrapping_add(Self::WALK_STEP / 2) & !(Self::WALK_STEP - 1))
    }

    /// The smaller angle between two directions, in 256ths of a turn.
    pub fn angle_to(self, other: Self) -> u8 {
        self.0.wrapping_sub(other.0).cast_signed().unsigned_abs()
    }

    /// An offset of `length` units in this direction.
    pub fn offset(self, length: i32) -> Pos {
        let scale = |sine: i32| (i64::from(sine) * i64::from(length) / i64::from(ONE)) as i32;
        Pos { x: scale(sine(self.0.wrapping_add(64))), y: scale(sine(self.0)) }
    }

    pub fn radians(self) -> f64 {
        f64::from(self.0) * std::f64::consts::TAU / 256.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_heading_is_the_heading_of_its_own_offset() {
        for heading in (0..=255).map(Heading) {
            assert_eq!(Heading::of(heading.offset(5 * TILE)), Some(heading));
        }
    }

    #[test]
    fn a_distance_is_the_whole_root_of_its_square() {
        for x in (0..4 * Pos::FAR).step_by(997) {
            for pos in [0, 1, x, (2 * x).isqrt()].map(|y| Pos { x, y }) {
                assert_eq!(i64::from(pos.distance(Pos::default())), pos.dot(pos).isqrt());
            }
        }
    }

    #[test]
    fn a_vector_that_is_zero_or_not_finite_has_no_heading() {
        for vector in [[0.0, 0.0], [f64::NAN, 1.0], [f64::INFINITY, 0.0]] {
            assert_eq!(Heading::of_vector(vector), None);
        }
        assert_eq!(Heading::of_vector([0.0, -1e300]), Some(Heading(192)));
    }
}
