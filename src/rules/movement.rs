//! The one movement function, run by the owner and by each guest's prediction.

use serde::{Deserialize, Serialize};

use super::{Heading, Pos, TICK_MS, Terrain};
use crate::content::TILE;

/// Half the side of a walker's square body.
pub(super) const HALF_BODY: i32 = TILE / 4;

/// How a guest took a step: slowed by this percentage, or as part of a dash. The owner takes the
/// step the same way as far as its rules allow, so that the two agree on where it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gait(pub u8);

impl Gait {
    pub const DASH: Self = Self(u8::MAX);
}

/// What is left of a speed that has lost `percent`.
#[inline]
pub fn slowed(speed: i32, percent: u8) -> i32 {
    if percent == 0 { speed } else { speed * i32::from(100u8.saturating_sub(percent)) / 100 }
}

/// The length of one tick's step at `speed` units a second.
pub fn stride(speed: i32) -> i32 {
    (speed * TICK_MS as i32 + 500) / 1000
}

/// Where a walker is after one tick.
#[inline(always)]
pub fn step(terrain: &Terrain, from: Pos, heading: Heading, speed: i32) -> Pos {
    slide(terrain, from, heading.offset(stride(speed)))
}

/// Moves by an offset shorter than a tile, along any wall in the way.
pub(super) fn slide(terrain: &Terrain, from: Pos, by: Pos) -> Pos {
    // Most steps are far from any wall, and this finds that out in half the time.
    let reach = Pos { x: HALF_BODY + by.x.abs(), y: HALF_BODY + by.y.abs() };
    if terrain.is_plainly_open((from - reach).tile(), (from + reach - Pos { x: 1, y: 1 }).tile()) {
        return from + by;
    }
    let (x, y) = along_axis(from.x, from.y, by.x, by.y, |x, y| terrain.blocks((x, y)));
    let (y, x) = along_axis(y, x, by.y, by.x, |y, x| terrain.blocks((x, y)));
    Pos { x, y }
}

/// Where a walker ends up who makes for `goal` in short hops, sliding along any wall.
pub(super) fn follow_line(terrain: &Terrain, from: Pos, goal: Pos) -> Pos {
    const LONGEST_HOP: i32 = TILE / 2;
    let hops = from.distance(goal) / (TILE / 4) + 1;
    let mut at = from;
    for hop in 1..=hops {
        let waypoint = from + (goal - from).scaled(hop, hops);
        let by = (waypoint - at).scaled(LONGEST_HOP, at.distance(waypoint).max(LONGEST_HOP));
        at = slide(terrain, at, by);
    }
    at
}

/// Moves `by` on one axis, and returns the position along and across it.
fn along_axis(
    along: i32,
    across: i32,
    by: i32,
    by_across: i32,
    blocks: impl Fn(i32, i32) -> bool,
) -> (i32, i32) {
    let tile = |units: i32| units >> TILE.ilog2();
    let ahead = tile(if by > 0 { along + by + HALF_BODY - 1 } else { along + by - HALF_BODY });
    let (near_side, far_side) = (tile(across - HALF_BODY), tile(across + HALF_BODY - 1));
    let is_wide = far_side != near_side;
    if by == 0 || !(blocks(ahead, near_side) || (is_wide && blocks(ahead, far_side))) {
        return (along + by, across);
    }
    let stop = if by > 0 {
        (ahead * TILE - HALF_BODY).max(along)
    } else {
        ((ahead + 1) * TILE + HALF_BODY).min(along)
    };
    if by_across != 0 || blocks(ahead, tile(across)) {
        return (stop, across);
    }
    // Only the edge of its body is in the way of the corner, so the rest of the step moves it
    // sideways, towards the middle of its tile.
    let unspent = by.abs() - (stop - along).abs();
    let to_middle = tile(across) * TILE + TILE / 2 - across;
    (stop, across + to_middle.clamp(-unspent, unspent))
}
