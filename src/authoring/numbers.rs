//! Numbers as creators write them, in tiles and seconds, turned into the game's integers.

use std::ops::RangeInclusive;

use crate::content::TILE;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Whole,
    /// Tiles, or tiles a second.
    Tiles,
    Seconds,
}

/// An integer type that the rules store.
pub trait Stored: Copy + Into<f64> + TryFrom<i64> {}

impl<T: Copy + Into<f64> + TryFrom<i64>> Stored for T {}

/// Converts a number, or says which ones `name` may have.
pub fn convert<T: Stored>(
    name: &str,
    number: f64,
    unit: Unit,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let scale = match unit {
        Unit::Whole => 1.0,
        Unit::Tiles => TILE.into(),
        Unit::Seconds => 1000.0,
    };
    let (min, max) = ((*range.start()).into() / scale, (*range.end()).into() / scale);
    let fits = (min..=max).contains(&number) && (unit != Unit::Whole || number.fract() == 0.0);
    // Rounds down, as the built-in rules do; the nudge keeps 1.005 s from becoming 1004 ms.
    let stored = T::try_from((number * scale + 1e-6) as i64).ok().filter(|_| fits);
    stored.ok_or_else(|| {
        let shown = if number.abs() < 1e20 { format!("{number}") } else { format!("{number:e}") };
        let kind = if unit == Unit::Whole { "a whole number " } else { "" };
        format!("{name} is {shown}, which is out of range; it must be {kind}from {min} to {max}")
    })
}
