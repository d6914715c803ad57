//! The party list, and its changes.

use serde::{Deserialize, Serialize};

use super::bits::{BitReader, BitWriter};
use crate::content::{ClassId, LevelId};
use crate::limits::{MAX_NAME_BYTES, MAX_PARTY};
use crate::rules::{Seat, Seats};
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
    pub is_bot: bool,
    /// Whoever looks it up checks it.
    pub class: Option<ClassId>,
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
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    pub figures: Vec<u8>,
}

impl Default for PartyTable {
    fn default() -> Self {
        Self { members: vec![None; MAX_PARTY], figures: [Figures::default(); MAX_PARTY] }
    }
}

impl Figures {
    #[inline(always)]
    fn is_same_but_for_hp(&self, other: &Self) -> bool {
        let Self { hp: _, level, xp, score, on_level, is_bot, class } = *self;
        (level, xp, score) == (other.level, other.xp, other.score)
            && on_level == other.on_level
            && is_bot == other.is_bot
            && class == other.class
    }

    /// Most changes are to hp alone, and most others are kills, which score what they give in xp.
    fn write(&self, old: &Self, writer: &mut BitWriter) {
        if writer.flag(self.is_same_but_for_hp(old)) {
            writer.signed(self.hp.wrapping_sub(old.hp) as i32, 3);
            return;
        }
        writer.change(old.hp, self.hp, 3);
        let gained = self.xp.wrapping_sub(old.xp);
        writer.signed(gained as i32, 4);
        let usual = Self { xp: self.xp, score: old.score.wrapping_add(gained), ..*old };
        if writer.flag(!self.is_same_but_for_hp(&usual)) {
            writer.change(usual.level, self.level, 0);
            writer.change(usual.score, self.score, 4);
            writer.change(usual.on_level.0.into(), self.on_level.0.into(), 2);
            writer.flag(self.is_bot);
            writer.number(self.class.map_or(0, |class| u32::from(class.0) + 1), 0);
        }
    }

    /// Every number wraps, so that whether the changes can be read does not depend on the table.
    fn read(&mut self, reader: &mut BitReader) -> Option<()> {
        if reader.flag()? {
            self.hp = self.hp.wrapping_add_signed(reader.signed(3)?);
            return Some(());
        }
        self.hp = reader.change(self.hp, 3)?;
        let gained = reader.signed(4)?;
        self.xp = self.xp.wrapping_add_signed(gained);
        self.score = self.score.wrapping_add_signed(gained);
        if reader.flag()? {
            self.level = reader.change(self.level, 0)?;
            self.score = reader.change(self.score, 4)?;
            self.on_level = LevelId(reader.change(self.on_level.0.into(), 2)? as u8);
            self.is_bot = reader.flag()?;
            self.class = reader.number(0)?.checked_sub(1).map(|id| ClassId(id as u8));
        }
        Some(())
    }
}

impl PartyChanges {
    /// The changes to some seats' figures, from those that were `sent` to those `now`, which become
    /// the sent ones.
    pub fn of_figures(
        seats: Seats,
        sent: &mut [Figures; MAX_PARTY],
        now: &[Figures; MAX_PARTY],
    ) -> Self {
        let mut writer = BitWriter::default();
        let mut next_seat = 0;
        for seat in 0..MAX_PARTY {
            let (old, new) = (&mut sent[seat], &now[seat]);
            if seats.0 >> seat & 1 == 1 && (old.hp != new.hp || !new.is_same_but_for_hp(old)) {
                writer.number((seat - next_seat) as u32, 1);
                new.write(old, &mut writer);
                *old = *new;
                next_seat = seat + 1;
            }
        }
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
        while reader.finish().is_none() {
            let seat = next_seat.checked_add(reader.number(1)? as usize)?;
            figures.get_mut(seat)?.read(&mut reader)?;
            next_seat = seat + 1;
        }
        Some(())
    }
}
