//! The difference between the rows that a guest acknowledged and those that it should have.
//!
//! Both sides move each old row along its course first, so a thing that keeps walking costs one
//! bit. The owner encodes against the rows as the guest decoded them, and not against the exact
//! ones, so rounding errors do not build up.

mod read;
mod urgency;
mod write;

use super::Row;
use crate::content::Rules;
use crate::rules::Pos;
pub(super) use urgency::Attempt;

/// How far back the encoder looks for the tick on which a row turned.
const LONGEST_TURN_TICKS: i32 = 16;

// What has changed in a row.
const TURNED: u32 = 1;
/// It is not where its course leads.
const MOVED: u32 = 2;
const HP_OR_ATTRIBUTES: u32 = 4;
const GONE: u32 = 0;
const CHANGE_BITS: u32 = 3;
/// The commonest changes, which are sent as one bit, two, three and four.
const COMMON_CHANGES: [u32; 4] = [TURNED, GONE, HP_OR_ATTRIBUTES, MOVED];

/// What both sides know before the rows are read.
#[derive(Clone, Copy)]
pub(super) struct Delta<'a, R> {
    pub rules: &'a Rules,
    /// The acknowledged rows, in order of id.
    pub base: &'a [R],
    pub age_ticks: i32,
    pub tick: u32,
    pub eye: Pos,
}

impl<R> Delta<'_, R> {
    #[inline(always)]
    fn base_tick(&self) -> u32 {
        self.tick - self.age_ticks as u32
    }
}

/// Where a row is if it took its new course `ago` ticks before now.
#[inline(always)]
fn after_turn(old: &Row, new: &Row, age_ticks: i32, ago: i32) -> Pos {
    old.extrapolated(age_ticks - ago) + new.travel(ago)
}

/// The bits that say on which of the ticks since the base a row turned.
#[inline(always)]
fn turn_bits(age_ticks: i32) -> u32 {
    u32::BITS - (age_ticks.min(LONGEST_TURN_TICKS) as u32).saturating_sub(1).leading_zeros()
}
