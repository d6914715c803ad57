//! The difference between the rows that a guest acknowledged and those that it should have.
//!
//! Both sides move each old row along its course first, so a thing that keeps walking costs one
//! bit. The owner encodes against the rows as the guest decoded them, and not against the exact
//! ones, so rounding errors do not build up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Attribute;
use super::bits::{BitReader, BitWriter};
use super::row::{QUANTUM, Row, quantise};
use crate::content::{Rules, TILE};
use crate::limits::MAX_VISIBLE;
use crate::rules::{Kind, Pos};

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
pub(super) struct Delta<'a> {
    pub rules: &'a Rules,
    /// The acknowledged rows, in order of id.
    pub base: &'a [Row],
    pub age_ticks: i32,
    pub tick: u32,
    pub eye: Pos,
}

/// One try at writing the rows. An index is one among the wanted rows. An owner keeps one for each
/// guest, since allocating these lists anew was a twentieth of its tick.
#[derive(Debug, Default)]
pub struct Attempt {
    /// The rows that the guest will have. They go into its frame.
    rows: Vec<Row>,
    /// The index of each row that was written, and its bits.
    costs: Vec<(u16, u16)>,
    /// By index, or empty while everything fits.
    left_out: Vec<bool>,
}

impl Attempt {
    /// Takes the allocation of a frame that is no longer needed.
    pub fn reuse(&mut self, rows: Vec<Row>) {
        self.rows = rows;
    }

    #[inline(always)]
    fn includes(&self, index: usize) -> bool {
        self.left_out.get(index) != Some(&true)
    }

    fn charge(&mut self, index: usize, bits: usize) {
        self.costs.push((index as u16, bits as u16));
    }
}

#[inline(always)]
fn write_changes(changes: u32, writer: &mut BitWriter) {
    match COMMON_CHANGES.iter().position(|&common| common == changes) {
        Some(place) => writer.bits(1 << place, place as u32 + 1),
        None => {
            writer.bits(0, COMMON_CHANGES.len() as u32);
            writer.bits(changes, CHANGE_BITS);
        }
    }
}

fn read_changes(reader: &mut BitReader) -> Option<u32> {
    for common in COMMON_CHANGES {
        if reader.flag()? {
            return Some(common);
        }
    }
    reader.bits(CHANGE_BITS)
}

/// Where a row is if it took its new course `ago` ticks before now.
#[inline(always)]
fn after_turn(old: &Row, new: &Row, age_ticks: i32, ago: i32) -> Pos {
    old.extrapolated(age_ticks - ago) + new.travel(ago)
}

/// The bits that say on which of the ticks since the base a row turned.
fn turn_bits(age_ticks: i32) -> u32 {
    (age_ticks.min(LONGEST_TURN_TICKS) as u32).next_power_of_two().ilog2()
}

/// How many ticks ago a row most likely took its new course: 1 or more.
fn turned_ago(old: &Row, new: &Row, age_ticks: i32) -> i32 {
    let (mut best, mut least_miss) = (1, i64::MAX);
    for ago in 1..age_ticks.min(LONGEST_TURN_TICKS) + 1 {
        let miss = after_turn(old, new, age_ticks, ago).distance_squared(new.pos);
        if miss < least_miss {
            best = ago;
            least_miss = miss;
        }
    }
    best
}

/// How far off a position is on each axis, in quanta.
#[inline(always)]
fn miss(expected: Pos, actual: Pos) -> (i32, i32) {
    (quantise(actual.x - expected.x), quantise(actual.y - expected.y))
}

impl Delta<'_> {
    /// Writes as much of `wanted` as keeps the writer within `limit_bits`, most urgent first.
    /// Returns the rows that the guest will have. Removals are always written.
    pub fn write(
        &self,
        wanted: &[Row],
        limit_bits: usize,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
    ) -> Vec<Row> {
        let start = writer.len_bits();
        attempt.left_out.clear();
        self.write_rows(wanted, writer, attempt);
        if writer.len_bits() > limit_bits {
            attempt.left_out.resize(wanted.len(), false);
            self.write_most_urgent(wanted, limit_bits, start, writer, attempt);
        }
        std::mem::take(&mut attempt.rows)
    }

    fn write_most_urgent(
        &self,
        wanted: &[Row],
        limit_bits: usize,
        start: usize,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
    ) {
        let mut least_urgent_first = BinaryHeap::with_capacity(attempt.costs.len());
        for &(index, bits) in &attempt.costs {
            let urgency = self.urgency(&wanted[usize::from(index)]);
            least_urgent_first.push((Reverse(urgency), index, bits));
        }
        // Leaving out a new row lengthens the next one's id, so a second try can still be too long.
        while writer.len_bits() > limit_bits && !least_urgent_first.is_empty() {
            let mut excess = writer.len_bits() - limit_bits;
            while excess > 0
                && let Some((_, index, bits)) = least_urgent_first.pop()
            {
                attempt.left_out[usize::from(index)] = true;
                excess = excess.saturating_sub(bits.into());
            }
            writer.rewind(start);
            self.write_rows(wanted, writer, attempt);
        }
    }

    /// Near, fast and dangerous things come first, and waiting raises the rest.
    fn urgency(&self, row: &Row) -> u32 {
        let old =
            self.base.binary_search_by_key(&row.id, |it| it.id).map(|index| &self.base[index]);
        let waited_ticks = self.tick.saturating_sub(old.unwrap_or(row).stale_since).min(1000);
        let is_threat = match row.kind {
            Kind::Monster(_) => row.attributes.possessor().is_none(),
            Kind::Projectile(_) => !row.attributes.has(Attribute::Friendly),
            _ => false,
        };
        let is_moving = row.moving || old.is_ok_and(|it| it.moving);
        let weight = if is_threat { 8 } else { 1 } * if is_moving { 2 } else { 1 };
        let distance_tiles = (row.pos.distance(self.eye) / TILE).min(32) as u32;
        (waited_ticks + 8) * weight * (1 << 16) / (distance_tiles + 1).pow(3)
    }

    fn write_rows(&self, wanted: &[Row], writer: &mut BitWriter, attempt: &mut Attempt) {
        let mut rows = std::mem::take(&mut attempt.rows);
        attempt.costs.clear();
        rows.resize(self.base.len(), Row::default());
        let (slots, mut kept, mut next) = (&mut rows[..], 0, 0);
        for old in self.base {
            while next < wanted.len() && wanted[next].id < old.id {
                next += 1;
            }
            if next == wanted.len() || wanted[next].id != old.id {
                writer.flag(true);
                write_changes(GONE, writer);
                continue;
            }
            let (new, pos) = (&wanted[next], old.extrapolated(self.age_ticks));
            let (across, down) = miss(pos, new.pos);
            let is_right = (across, down) == (0, 0) && old.is_in_same_state(new);
            if writer.flag(!is_right && attempt.includes(next)) {
                let from_bit = writer.len_bits();
                let pos = self.write_change(old, new, writer);
                slots[kept] = Row { pos, stale_since: self.tick, ..*new };
                attempt.charge(next, writer.len_bits() - from_bit);
            } else {
                let stale_since = if is_right { self.tick } else { old.stale_since };
                slots[kept] = Row { pos, stale_since, ..*old };
            }
            kept += 1;
        }
        rows.truncate(kept);
        attempt.rows = rows;
        if kept < wanted.len() {
            self.write_additions(wanted, writer, attempt);
        }
        writer.flag(false);
    }

    fn write_additions(&self, wanted: &[Row], writer: &mut BitWriter, attempt: &mut Attempt) {
        let (mut place, mut last_id) = (0, self.base.last().map_or(0, |row| row.id));
        for (index, new) in wanted.iter().enumerate() {
            if attempt.rows.get(place).is_some_and(|row| row.id == new.id) {
                place += 1;
            } else if attempt.includes(index) {
                let from_bit = writer.len_bits();
                writer.flag(true);
                writer.signed(new.id.wrapping_sub(last_id).wrapping_sub(1) as i32, 0);
                let row = new.write_new(self.eye, self.rules, writer);
                attempt.rows.insert(place, Row { stale_since: self.tick, ..row });
                attempt.charge(index, writer.len_bits() - from_bit);
                place += 1;
                last_id = new.id;
            }
        }
    }

    /// Writes what has changed in a row, and returns where the guest will have it.
    fn write_change(&self, old: &Row, new: &Row, writer: &mut BitWriter) -> Pos {
        let turned = (old.heading, old.moving, old.phase) != (new.heading, new.moving, new.phase);
        let ago = if turned { turned_ago(old, new, self.age_ticks) } else { 0 };
        let expected = after_turn(old, new, self.age_ticks, ago);
        let (across, down) = miss(expected, new.pos);
        let moved = (across, down) != (0, 0);
        let hp_or_attributes = old.hp != new.hp || old.attributes != new.attributes;
        let bit = |bit, is_set| if is_set { bit } else { 0 };
        let changes =
            bit(TURNED, turned) | bit(MOVED, moved) | bit(HP_OR_ATTRIBUTES, hp_or_attributes);
        write_changes(changes, writer);
        if hp_or_attributes {
            writer.change(old.hp.into(), new.hp.into(), 3);
            new.attributes.write(old.attributes, writer);
        }
        if turned {
            new.write_course(self.rules, writer);
            if old.velocity != new.velocity {
                writer.bits(ago as u32 - 1, turn_bits(self.age_ticks));
            }
        }
        if moved {
            writer.signed(across, 2);
            writer.signed(down, 2);
        }
        expected + Pos { x: across * QUANTUM, y: down * QUANTUM }
    }

    pub fn read(&self, reader: &mut BitReader) -> Option<Vec<Row>> {
        let mut rows = Vec::with_capacity(self.base.len() + 4);
        for old in self.base {
            if !reader.flag()? {
                rows.push(Row { pos: old.extrapolated(self.age_ticks), ..*old });
            } else if let changes @ 1.. = read_changes(reader)? {
                rows.push(self.read_change(old, changes, reader)?);
            }
        }
        let mut last_id = self.base.last().map_or(0, |row| row.id);
        while reader.flag()? {
            last_id = last_id.wrapping_add(1).wrapping_add_signed(reader.signed(0)?);
            let place = rows.binary_search_by_key(&last_id, |row| row.id).err()?;
            rows.insert(place, Row::read_new(last_id, self.eye, self.rules, reader)?);
            if rows.len() > MAX_VISIBLE {
                return None;
            }
        }
        rows.iter().all(|row| row.pos.is_sane()).then_some(rows)
    }

    fn read_change(&self, old: &Row, changes: u32, reader: &mut BitReader) -> Option<Row> {
        let (mut row, mut ago) = (*old, 0);
        if changes & HP_OR_ATTRIBUTES != 0 {
            row.hp = reader.change(old.hp.into(), 3)?.try_into().ok()?;
            row.read_attributes(reader, self.rules)?;
        }
        if changes & TURNED != 0 {
            row.read_course(reader, self.rules)?;
            if old.velocity != row.velocity {
                ago = reader.bits(turn_bits(self.age_ticks))? as i32 + 1;
            }
        }
        row.pos = after_turn(old, &row, self.age_ticks, ago);
        if changes & MOVED != 0 {
            let mut axis = || reader.signed(2).filter(|it| it.unsigned_abs() < 1 << 20);
            row.pos = row.pos + Pos { x: axis()? * QUANTUM, y: axis()? * QUANTUM };
        }
        Some(row)
    }
}
