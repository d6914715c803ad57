//! The party list, and its changes.

use serde::{Deserialize, Serialize};

use super::bits::{BitReader, BitWriter};
use crate::content::LevelId;
use crate::limits::{MAX_NAME_BYTES, MAX_PARTY};
use crate::rules::Seat;
use crate::script::NetId;

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub net_id: NetId,
    pub name: String,
}

/// A member's public numbers. A level of zero means that none is confirmed yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub hp: u32,
    pub level: u32,
    pub xp: u32,
    pub score: u32,
    /// The level of the world that it is on. Whoever looks it up checks it.
    pub on_level: LevelId,
}

/// One copy of the party list, by seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartyTable {
    pub members: Vec<Option<Member>>,
    pub figures: [Figures; MAX_PARTY],
}

/// What turns one [`PartyTable`] into another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyChanges {
    pub members: Vec<(Seat, Option<Member>)>,
    /// Bit-packed: for each changed row, the gap to its seat and the changes to its figures.
    pub figures: Vec<u8>,
}

impl Default for PartyTable {
    fn default() -> Self {
        Self { members: vec![None; MAX_PARTY], figures: [Figures::default(); MAX_PARTY] }
    }
}

impl PartyChanges {
    /// The changes from the figures that were `sent` to those `now`, which become the sent ones.
    pub fn of_figures(sent: &mut [Figures; MAX_PARTY], now: &[Figures; MAX_PARTY]) -> Self {
        let mut writer = BitWriter::default();
        let mut next_seat = 0;
        for (seat, (old, new)) in (0..).zip(sent.iter().zip(now)) {
            if old == new {
                continue;
            }
            writer.number(seat - next_seat + 1, 1);
            writer.change(old.hp, new.hp, 3);
            if writer.flag(Figures { hp: new.hp, ..*old } != *new) {
                writer.change(old.level, new.level, 0);
                writer.change(old.xp, new.xp, 4);
                // Most kills score what they give in xp.
                writer.change(old.score.wrapping_add(new.xp.wrapping_sub(old.xp)), new.score, 4);
                writer.change(old.on_level.0.into(), new.on_level.0.into(), 2);
            }
            next_seat = seat + 1;
        }
        if next_seat > 0 {
            writer.number(0, 1);
        }
        *sent = *now;
        Self { members: Vec::new(), figures: writer.finish() }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.figures.is_empty()
    }

    /// Whether applying it would succeed, which does not depend on the table.
    pub fn is_valid(&self) -> bool {
        let fits = |(seat, member): &(Seat, Option<Member>)| {
            seat.index() < MAX_PARTY
                && member.as_ref().is_none_or(|it| it.name.len() <= MAX_NAME_BYTES)
        };
        self.members.iter().all(fits) && self.read(&mut [Figures::default(); MAX_PARTY]).is_some()
    }

    /// Applies changes that are valid.
    pub fn apply(self, table: &mut PartyTable) {
        self.read(&mut table.figures);
        for (seat, member) in self.members {
            table.members[seat.index()] = member;
        }
    }

    fn read(&self, figures: &mut [Figures; MAX_PARTY]) -> Option<()> {
        let mut reader = BitReader::new(&self.figures);
        let mut next_seat: usize = 0;
        while !self.figures.is_empty() {
            let Some(gap) = reader.number(1)?.checked_sub(1) else { break };
            let seat = next_seat.checked_add(gap as usize)?;
            let row = figures.get_mut(seat)?;
            row.hp = reader.change(row.hp, 3)?;
            if reader.flag()? {
                let old_xp = row.xp;
                row.level = reader.change(row.level, 0)?;
                row.xp = reader.change(row.xp, 4)?;
                row.score =
                    reader.change(row.score.wrapping_add(row.xp.wrapping_sub(old_xp)), 4)?;
                // It wraps, so that whether the changes can be read does not depend on the table.
                row.on_level = LevelId(reader.change(row.on_level.0.into(), 2)? as u8);
            }
            next_seat = seat + 1;
        }
        reader.finish()
    }
}
