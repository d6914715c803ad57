//! The one movement function, run by the owner and by each guest's prediction.

use super::{Heading, Pos, TICK_MS, Terrain};
use crate::content::TILE;

/// Half the side of a walker's square body.
pub(super) const HALF_BODY: i32 = TILE / 4;

/// The length of one tick's step at `speed` units a second.
pub fn stride(speed: i32) -> i32 {
    (speed * TICK_MS as i32 + 500) / 1000
}

/// Where a walker is after one tick.
pub fn step(terrain: &Terrain, from: Pos, heading: Heading, speed: i32) -> Pos {
    slide(terrain, from, heading.offset(stride(speed)))
}

/// Moves by an offset shorter than a tile, along any wall in the way.
pub(super) fn slide(terrain: &Terrain, from: Pos, by: Pos) -> Pos {
    let (x, y) = along_axis(from.x, from.y, by.x, by.y, |x, y| terrain.blocks((x, y)));
    let (y, x) = along_axis(y, x, by.y, by.x, |y, x| terrain.blocks((x, y)));
    Pos { x, y }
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
    if by == 0 || !(blocks(ahead, near_side) || blocks(ahead, far_side)) {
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
