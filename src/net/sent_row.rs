//! A row as the owner remembers that it sent it.

use super::Row;
use crate::rules::Pos;

/// It reads the same on every tick for as long as its thing keeps its course, so it goes from one
/// frame to the next by a plain copy. Moving each row along took a twentieth of the owner's tick.
///
/// Inside, `pos` is where its course would have begun on tick zero, which may wrap around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SentRow(Row);

impl SentRow {
    /// As `as_of`, for a row that is right in whichever frame holds it.
    const STILL_RIGHT: u32 = u32::MAX;

    /// A row that the guest has right on this tick.
    #[inline(always)]
    pub(super) fn new(row: Row, tick: u32) -> Self {
        Self(Row { pos: moved(&row, tick.wrapping_neg()), as_of: Self::STILL_RIGHT, ..row })
    }

    #[inline(always)]
    pub(super) fn id(&self) -> u32 {
        self.0.id
    }

    /// The row in the guest's frame of this tick. `as_of` is the latest tick on which it was right.
    #[inline(always)]
    pub fn at(&self, tick: u32) -> Row {
        Row { pos: moved(&self.0, tick), as_of: self.0.as_of.min(tick), ..self.0 }
    }

    /// Notes the latest tick on which the guest had it right, or none if it has it right now.
    #[inline(always)]
    pub(super) fn set_wrong_since(&mut self, tick: Option<u32>) {
        self.0.as_of = tick.unwrap_or(Self::STILL_RIGHT);
    }
}

#[inline(always)]
fn moved(row: &Row, ticks: u32) -> Pos {
    let axis = |from: i32, step: i16| from.wrapping_add(i32::from(step).wrapping_mul(ticks as i32));
    Pos { x: axis(row.pos.x, row.velocity[0]), y: axis(row.pos.y, row.velocity[1]) }
}
