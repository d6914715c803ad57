//! The owner's side of a delta.

use super::{
    Attempt, CHANGE_BITS, COMMON_CHANGES, Delta, GONE, HP_OR_ATTRIBUTES, LONGEST_TURN_TICKS, MOVED,
    TURNED, after_turn, turn_bits,
};
use crate::net::bits::BitWriter;
use crate::net::row::{QUANTUM, Row, quantise};
use crate::net::{InSight, SentRow, Track};
use crate::rules::Pos;

/// For each set of changes, the flag that says that there are some, then their code, and the length
/// of both.
const CHANGE_CODES: [(u8, u8); 1 << CHANGE_BITS] = {
    let common = COMMON_CHANGES.len();
    let mut codes = [(0, 0); 1 << CHANGE_BITS];
    let mut changes = 0;
    while changes < codes.len() {
        codes[changes] =
            (1 | (changes as u8) << (1 + common), 1 + common as u8 + CHANGE_BITS as u8);
        changes += 1;
    }
    let mut place = 0;
    while place < common {
        codes[COMMON_CHANGES[place] as usize] = (1 | 2 << place, place as u8 + 2);
        place += 1;
    }
    codes
};

#[inline(always)]
fn code_of(changes: u32) -> (u64, u32) {
    let (code, length) = CHANGE_CODES[changes as usize];
    (code.into(), length.into())
}

/// How many ticks ago a row most likely took its new course: 1 or more. Both are as of now.
#[inline(always)]
fn turned_ago(old: &Row, new: &Row, age_ticks: i32) -> i32 {
    let (mut best, mut least_miss) = (1, i64::MAX);
    let each_tick = new.travel(1) - old.travel(1);
    let mut would_be_at = old.pos;
    for ago in 1..age_ticks.min(LONGEST_TURN_TICKS) + 1 {
        would_be_at = would_be_at + each_tick;
        let miss = would_be_at.distance_squared(new.pos);
        best = if miss < least_miss { ago } else { best };
        least_miss = least_miss.min(miss);
    }
    best
}

/// How far off a position is on each axis, in quanta.
#[inline(always)]
fn miss(expected: Pos, actual: Pos) -> (i32, i32) {
    (quantise(actual.x - expected.x), quantise(actual.y - expected.y))
}

/// How many of at most 32 old rows match the tracks, from the first on, and a bit for each of those
/// whose thing has left its course since the guest had it right.
///
/// This is the owner's busiest loop. A branch for each row would often be mispredicted.
#[inline(never)]
fn matching_run(
    olds: &[SentRow],
    tracks: &[Track],
    things: &[Row],
    base_tick: u32,
) -> (usize, u32) {
    let tracks = &tracks[..olds.len()];
    let (mut length, mut in_doubt) = (0, 0);
    while length < olds.len() && olds[length].id() == tracks[length].id {
        let new = &things[usize::from(tracks[length].slot)];
        in_doubt |= u32::from(new.as_of > olds[length].at(base_tick).as_of) << length;
        length += 1;
    }
    (length, in_doubt)
}

/// Where in a delta a row of the base is.
struct Place {
    track: usize,
    flags_to_come: usize,
}

impl Delta<'_, SentRow> {
    /// Writes all that `attempt` does not leave out, and puts what the guest will have in `rows`.
    pub(super) fn write_rows(
        &self,
        wanted: &InSight,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
        rows: &mut Vec<SentRow>,
    ) {
        attempt.begin(wanted.tracks.len());
        rows.clear();
        self.write_base_rows(wanted, writer, attempt, rows);
        if rows.len() < wanted.tracks.len() {
            self.write_additions(wanted, writer, attempt, rows);
        }
        writer.flag(false);
    }

    /// Writes a flag for each row of the base, and after a set one what has changed. Puts those that
    /// are still wanted in `rows`.
    #[inline(always)]
    fn write_base_rows(
        &self,
        wanted: &InSight,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
        rows: &mut Vec<SentRow>,
    ) {
        let (base, tracks) = (self.base, wanted.tracks);
        let (mut done, mut next) = (0, 0);
        while done < base.len() {
            if next == tracks.len() || tracks[next].id > base[done].id() {
                let (code, length) = code_of(GONE);
                writer.append(code, length);
                done += 1;
                continue;
            } else if tracks[next].id < base[done].id() {
                next += 1;
                continue;
            }
            let (olds, kept) = (base.split_at(done).1, rows.len());
            let most = olds.len().min(tracks.len() - next).min(u32::BITS as usize);
            let (length, mut in_doubt) =
                matching_run(&olds[..most], &tracks[next..], wanted.rows, self.base_tick());
            rows.extend_from_slice(&olds[..length]);
            let mut flagged = 0;
            while in_doubt != 0 {
                let index = in_doubt.trailing_zeros() as usize;
                in_doubt &= in_doubt - 1;
                writer.zeros(index - flagged);
                flagged = index + 1;
                let new = wanted.row(&tracks[next + index]);
                let place = Place { track: next + index, flags_to_come: olds.len() - index };
                self.correct(&mut rows[kept + index], new, place, writer, attempt);
            }
            writer.zeros(length - flagged);
            done += length;
            next += length;
        }
    }

    /// Changes `sent` to `new`, unless it is right as it is or is left out.
    #[inline(always)]
    fn correct(
        &self,
        sent: &mut SentRow,
        new: &Row,
        Place { track, flags_to_come }: Place,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
    ) {
        let old = &sent.at(self.tick);
        if old.is_in_same_state(new) && miss(old.pos, new.pos) == (0, 0) {
            writer.flag(false);
            sent.set_wrong_since(None);
        } else if attempt.admits(track, writer.len_bits() + flags_to_come) {
            let after_flag = writer.len_bits() + 1;
            let pos = self.write_change(old, new, writer);
            *sent = SentRow::new(Row { id: old.id, pos, ..*new }, self.tick);
            attempt.charge(track, writer.len_bits() - after_flag);
        } else {
            writer.flag(false);
            sent.set_wrong_since(Some(sent.at(self.base_tick()).as_of));
        }
    }

    fn write_additions(
        &self,
        wanted: &InSight,
        writer: &mut BitWriter,
        attempt: &mut Attempt,
        rows: &mut Vec<SentRow>,
    ) {
        let mut last_id = self.base.last().map_or(0, SentRow::id);
        // Unless one was left out before, the rows are the first of the tracks.
        let has_gaps = rows.last().is_some_and(|row| row.id() != wanted.tracks[rows.len() - 1].id);
        let kept = rows.len();
        let first = if has_gaps { 0 } else { kept };
        let mut passed = first;
        for index in first..wanted.tracks.len() {
            let track = &wanted.tracks[index];
            if passed < kept && rows[passed].id() == track.id {
                passed += 1;
            } else if attempt.admits(index, writer.len_bits()) {
                let (new, from_bit) = (wanted.row(track), writer.len_bits());
                writer.flag(true);
                writer.signed(track.id.wrapping_sub(last_id).wrapping_sub(1) as i32, 0);
                let pos = new.write_new(self.eye, self.rules, writer);
                let mut sent = SentRow::new(Row { id: track.id, pos, ..*new }, self.tick);
                // At the very edge of sight, a position can be out of the range that is written.
                sent.set_wrong_since((miss(pos, new.pos) != (0, 0)).then_some(0));
                rows.push(sent);
                attempt.charge(index, writer.len_bits() - from_bit);
                last_id = track.id;
            }
        }
        if has_gaps {
            merge(rows, kept);
        }
    }

    /// Writes what has changed in a row, and returns where the guest will have it. `old` has been
    /// moved on to this tick.
    #[inline(always)]
    fn write_change(&self, old: &Row, new: &Row, writer: &mut BitWriter) -> Pos {
        let turned = !old.has_same_course(new);
        let ago = if turned { turned_ago(old, new, self.age_ticks) } else { 0 };
        let expected = after_turn(old, new, 0, ago);
        let (across, down) = miss(expected, new.pos);
        let moved = across | down != 0;
        let hp_or_attributes = (old.hp() != new.hp()) | (old.attributes() != new.attributes());
        let bit = |bit, is_set| if is_set { bit } else { 0 };
        let changes =
            bit(TURNED, turned) | bit(MOVED, moved) | bit(HP_OR_ATTRIBUTES, hp_or_attributes);
        // Most changes are only a turn, which then goes in one write with their code.
        let (mut code, mut length) = code_of(changes);
        if hp_or_attributes {
            writer.append(code, length);
            (code, length) = (0, 0);
            writer.change(old.hp().into(), new.hp().into(), 3);
            new.attributes().write(old.attributes(), writer);
        }
        if turned {
            let (course, course_bits) = new.course_code(self.rules);
            // With the same velocity, `ago` is 1 and need not be said.
            let ago_bits = if old.velocity == new.velocity { 0 } else { turn_bits(self.age_ticks) };
            code |= (course | (ago as u64 - 1) << course_bits) << length;
            length += course_bits + ago_bits;
        }
        writer.append(code, length);
        if moved {
            writer.signed(across, 2);
            writer.signed(down, 2);
        }
        expected + Pos { x: across * QUANTUM, y: down * QUANTUM }
    }
}

/// Puts rows in order of id, when those before `split` are and those after it are. Inserting each
/// in its place would move the rest each time.
fn merge(rows: &mut [SentRow], mut split: usize) {
    let added = rows[split..].to_vec();
    for (before, row) in added.iter().enumerate().rev() {
        while split > 0 && rows[split - 1].id() > row.id() {
            rows[split + before] = rows[split - 1];
            split -= 1;
        }
        rows[split + before] = *row;
    }
}
