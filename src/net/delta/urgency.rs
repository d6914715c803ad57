//! Fitting a delta into a limit, by leaving out what can best wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Delta;
use crate::content::TILE;
use crate::net::bits::BitWriter;
use crate::net::{Attribute, Attributes, InSight, Row, SentRow, Track};
use crate::rules::Kind;

// What a plan sets aside: a little over the usual cost of a row that has just changed, of one that
// was left out before, of a new one, and of a new one's attributes.
const CHANGE_BITS: u8 = 16;
const LATE_CHANGE_BITS: u8 = 32;
const ADDITION_BITS: u8 = 44;
const ATTRIBUTES_BITS: u8 = 32;
const REMOVAL_BITS: usize = 2;
/// A row that has nothing set aside is written while this many bits are spare.
const SPARE_BITS: usize = 96;
/// A plan tells apart four degrees of urgency in each doubling.
const DEGREES: usize = 128;

/// Whether a row is written, if the guest has it wrong.
#[derive(Clone, Copy, Debug)]
enum Priority {
    Written,
    /// If its degree of urgency is among those that the plan has room for.
    Planned {
        degree: u8,
        bits: u8,
    },
    LeftOut,
}

/// One try at writing the rows. It is kept between snapshots for the sake of its allocations.
#[derive(Debug, Default)]
pub struct Attempt {
    /// Each track that was written, and its bits. Those past `charged` are spare.
    costs: Vec<(u16, u16)>,
    charged: usize,
    /// For each track, or empty while everything is tried.
    priorities: Vec<Priority>,
    limit_bits: usize,
    /// What a plan has set aside for the rows that are still to come, by their degree and in all.
    bits_by_degree: Vec<u16>,
    reserved_bits: usize,
    /// Nothing is set aside below this degree.
    least_degree: u8,
}

impl Attempt {
    #[inline(always)]
    pub(super) fn begin(&mut self, tracks: usize) {
        if self.costs.len() < tracks {
            self.costs.resize(tracks, (0, 0));
        }
        self.charged = 0;
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, track: usize, bits: usize) {
        self.costs[self.charged] = (track as u16, bits as u16);
        self.charged += 1;
    }

    /// Whether to write a track, if the snapshot has `used_bits` without it.
    #[inline(always)]
    pub(super) fn admits(&mut self, track: usize, used_bits: usize) -> bool {
        match self.priorities.get(track) {
            None | Some(Priority::Written) => true,
            Some(&Priority::Planned { degree, bits }) if degree >= self.least_degree => {
                self.take_reserved(degree, bits, used_bits)
            }
            Some(Priority::Planned { .. }) => {
                used_bits + self.reserved_bits + SPARE_BITS <= self.limit_bits
            }
            Some(Priority::LeftOut) => false,
        }
    }

    fn take_reserved(&mut self, degree: u8, bits: u8, used_bits: usize) -> bool {
        if used_bits + self.reserved_bits > self.limit_bits {
            self.cut_plan(used_bits);
        }
        let set_aside = &mut self.bits_by_degree[usize::from(degree)];
        let Some(left) = set_aside.checked_sub(bits.into()) else { return false };
        *set_aside = left;
        self.reserved_bits -= usize::from(bits);
        true
    }

    /// Gives up the least urgent rows until the rest fit. If guesses that were too low cost the last
    /// rows instead, a new thing would never be shown: new things are written last.
    fn cut_plan(&mut self, used_bits: usize) {
        let mut excess = (used_bits + self.reserved_bits).saturating_sub(self.limit_bits);
        self.reserved_bits = self.reserved_bits.saturating_sub(excess);
        for bits in &mut self.bits_by_degree[self.least_degree.into()..] {
            let Some(left) = excess.checked_sub((*bits).into()) else {
                *bits -= excess as u16;
                return;
            };
            (*bits, excess) = (0, left);
            self.least_degree += 1;
        }
    }
}

impl Delta<'_, SentRow> {
    /// Writes as much of `wanted` as keeps the writer within `limit_bits`, most urgent first, and
    /// puts what the guest will have in `rows`. Removals are always written.
    ///
    /// Trying every row and then leaving some out fits the most. A plan takes far less fuel.
    #[inline(always)]
    pub fn write(
        &self,
        wanted: &InSight,
        limit_bits: usize,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
        rows: &mut Vec<SentRow>,
    ) {
        let start = writer.len_bits();
        attempt.priorities.clear();
        attempt.limit_bits = limit_bits;
        if wanted.needs_plan {
            self.plan(wanted, start, attempt);
        }
        self.write_rows(wanted, writer, attempt, rows);
        if writer.len_bits() > limit_bits {
            self.trim(wanted, start, writer, attempt, rows);
        }
    }

    /// Sets bits aside for the most urgent rows, by a guess at what each will take.
    fn plan(&self, wanted: &InSight, used_bits: usize, attempt: &mut Attempt) {
        attempt.priorities.resize(wanted.tracks.len(), Priority::LeftOut);
        let priorities = &mut attempt.priorities[..];
        attempt.bits_by_degree.clear();
        attempt.bits_by_degree.resize(DEGREES, 0);
        let (bits_by_degree, mut wanted_bits) = (&mut attempt.bits_by_degree[..DEGREES], 0);
        let base_tick = self.base_tick();
        let (mut olds, mut removals) = (self.base, self.base.len());
        for (index, track) in wanted.tracks.iter().enumerate() {
            while let [first, rest @ ..] = olds
                && first.id() < track.id
            {
                olds = rest;
            }
            let (mut old, new, mut bits) = (None, wanted.row(track), ADDITION_BITS);
            if let [first, rest @ ..] = olds
                && first.id() == track.id
            {
                olds = rest;
                removals -= 1;
                let first = first.at(base_tick);
                if new.as_of <= first.as_of {
                    continue;
                }
                old = Some(first);
                bits = if first.as_of == base_tick { CHANGE_BITS } else { LATE_CHANGE_BITS };
            } else if new.attributes() != Attributes::default() {
                bits += ATTRIBUTES_BITS;
            }
            let degree = degree_of(self.urgency(track, old.as_ref(), new));
            bits_by_degree[degree] += u16::from(bits);
            wanted_bits += usize::from(bits);
            priorities[index] = Priority::Planned { degree: degree as u8, bits };
        }

        attempt.reserved_bits = wanted_bits + removals * REMOVAL_BITS + 1;
        attempt.least_degree = 0;
        attempt.cut_plan(used_bits + self.base.len());
    }

    /// Leaves out the least urgent of the rows that were written, until the rest fit.
    fn trim(
        &self,
        wanted: &InSight,
        start: usize,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
        rows: &mut Vec<SentRow>,
    ) {
        attempt.priorities.clear();
        attempt.priorities.resize(wanted.tracks.len(), Priority::LeftOut);
        let mut least_urgent_first = BinaryHeap::with_capacity(attempt.charged);
        for &(index, bits) in &attempt.costs[..attempt.charged] {
            let track = &wanted.tracks[usize::from(index)];
            let old = self.base.binary_search_by_key(&track.id, SentRow::id).ok();
            let old = old.map(|index| self.base[index].at(self.base_tick()));
            let urgency = self.urgency(track, old.as_ref(), wanted.row(track));
            least_urgent_first.push((Reverse(urgency), index, bits));
            attempt.priorities[usize::from(index)] = Priority::Written;
        }
        // Leaving out a new row lengthens the next one's id, so a second try can still be too long.
        while writer.len_bits() > attempt.limit_bits && !least_urgent_first.is_empty() {
            let mut excess = writer.len_bits() - attempt.limit_bits;
            while excess > 0
                && let Some((_, track, bits)) = least_urgent_first.pop()
            {
                attempt.priorities[usize::from(track)] = Priority::LeftOut;
                excess = excess.saturating_sub(bits.into());
            }
            writer.rewind(start);
            self.write_rows(wanted, writer, attempt, rows);
        }
    }

    /// Near, fast and dangerous things come first, and waiting raises the rest.
    #[inline(always)]
    fn urgency(&self, track: &Track, old: Option<&Row>, row: &Row) -> u32 {
        let wrong_since = old.map_or(track.since, |it| it.as_of);
        let waited_ticks = self.tick.saturating_sub(wrong_since).min(1000);
        let is_threat = match row.kind {
            Kind::Monster(_) => !row.attributes().has(Attribute::Possessor),
            Kind::Projectile(_) => !row.attributes().has(Attribute::Friendly),
            _ => false,
        };
        let is_moving = row.course().moving || old.is_some_and(|it| it.course().moving);
        let weight = if is_threat { 8 } else { 1 } * if is_moving { 2 } else { 1 };
        // A guest's map and its own steps depend on a door, which seldom changes.
        let farthest_tiles = if matches!(row.kind, Kind::Door) { 0 } else { 32 };
        let tiles = (row.pos.distance(self.eye) / TILE).min(farthest_tiles) as u32 + 1;
        (waited_ticks + 8) * weight * (1 << 16) / (tiles * tiles * tiles)
    }
}

/// A float's exponent and its two highest bits count quarters of a doubling.
#[inline(always)]
fn degree_of(urgency: u32) -> usize {
    const SHIFT: u32 = f32::MANTISSA_DIGITS - 3;
    ((((urgency | 1) as f32).to_bits() - 1f32.to_bits()) >> SHIFT) as usize % DEGREES
}
