//! A guest's side of a delta.

use super::{
    CHANGE_BITS, COMMON_CHANGES, Delta, HP_OR_ATTRIBUTES, MOVED, TURNED, after_turn, turn_bits,
};
use crate::limits::MAX_VISIBLE;
use crate::net::bits::BitReader;
use crate::net::row::{QUANTUM, Row};
use crate::rules::Pos;

fn read_changes(reader: &mut BitReader) -> Option<u32> {
    for common in COMMON_CHANGES {
        if reader.flag()? {
            return Some(common);
        }
    }
    reader.bits(CHANGE_BITS)
}

impl Delta<'_, Row> {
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
        let (mut course, mut hp, mut attributes) = (old.course(), old.hp(), old.attributes());
        if changes & HP_OR_ATTRIBUTES != 0 {
            hp = reader.change(hp.into(), 3)?.try_into().ok()?;
            attributes = attributes.read(reader)?;
        }
        if changes & TURNED != 0 {
            course = old.read_course(reader, self.rules)?;
        }
        let (mut row, mut ago) = (*old, 0);
        row.set_state(course, hp, attributes);
        row.set_velocity(self.rules);
        if changes & TURNED != 0 && old.velocity != row.velocity {
            ago = reader.bits(turn_bits(self.age_ticks))? as i32 + 1;
        }
        row.pos = after_turn(old, &row, self.age_ticks, ago);
        if changes & MOVED != 0 {
            let mut axis = || reader.signed(2).filter(|it| it.unsigned_abs() < 1 << 20);
            row.pos = row.pos + Pos { x: axis()? * QUANTUM, y: axis()? * QUANTUM };
        }
        Some(row)
    }
}
