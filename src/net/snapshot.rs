//! One guest's frame of one tick, as the difference from a frame that it acknowledged.
//!
//! Each snapshot decodes on its own against that base, so a lost one is never sent again.

use super::bits::{BitReader, BitWriter};
use super::delta::{Attempt, Delta};
use super::hero::MyHero;
use super::interest::InSight;
use super::row::{Row, read_id, read_near, write_near};
use super::sent_row::SentRow;
use crate::content::{AbilityId, AttackId, MonsterId, Rules, TILE};
use crate::limits::MAX_POSSESSIONS;
use crate::rules::{Heading, LAST_TICK, Pos, slowed, stride};

/// A frame is named by the low bits of its tick, which repeat after 51 s.
const TICK_BITS: u32 = 10;
/// The first byte has this many of them, and then the set bit that marks a snapshot's packet.
const FIRST_TICK_BITS: u32 = 7;
/// Cues may take a quarter of the bits beyond these, when the rows do not all fit.
const BITS_FOR_ROWS_ALONE: usize = 320;
const LENGTH_QUANTUM: i32 = TILE / 4;

/// What a guest knows at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame<R = Row> {
    pub tick: u32,
    pub visit: u32,
    pub me: Me,
    /// In order of id.
    pub rows: Vec<R>,
}

/// The owner's copy of a frame that it has sent.
pub type SentFrame = Frame<SentRow>;

/// What a guest should know at one tick, if the snapshot has room for it all.
#[derive(Clone, Copy, Debug)]
pub struct Draft<'a> {
    pub tick: u32,
    pub visit: u32,
    pub me: &'a Me,
    pub in_sight: InSight<'a>,
    pub cues: &'a [Cue],
}

/// Writes snapshots. One serves all guests, so that its space stays in the processor's cache.
#[derive(Debug, Default)]
pub struct Encoder {
    writer: BitWriter,
    attempt: Attempt,
}

/// The guest's own character, exactly, so that it can replay its steps from here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Me {
    pub pos: Pos,
    pub heading: Heading,
    /// How many of this link's steps the owner has taken or skipped.
    pub steps: u32,
    /// The number of the last request that was applied, and of the last that is confirmed.
    pub applied: u32,
    pub confirmed: u32,
    pub hp: u16,
    pub resting: bool,
    pub may_join_friend: bool,
    /// Whether it rides in the first of `possessions`.
    pub steering: bool,
    pub possessions: [Option<MonsterId>; MAX_POSSESSIONS],
    pub hero: MyHero,
}

/// Something to show once. Losing one loses nothing but a flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Strike { by: u32, attack: AttackId, aim: Heading, length: i32 },
    Blast { at: Pos, attack: AttackId, hostile: bool },
    Death { at: Pos, kind: MonsterId },
    Ability { by: u32, ability: AbilityId },
}

impl Me {
    pub fn steered(&self) -> Option<MonsterId> {
        self.possessions[0].filter(|_| self.steering)
    }

    /// Its speed while nothing slows it.
    #[inline(always)]
    pub fn speed(&self, rules: &Rules) -> i32 {
        match self.steered() {
            Some(kind) => rules.monster(kind).speed,
            None => rules.hero_speed(self.hero.class),
        }
    }

    /// Where the steps since `base` lead if they all went the present way.
    #[inline(always)]
    fn expected_pos(&self, base: &Self, rules: &Rules) -> Pos {
        let steps = self.steps.wrapping_sub(base.steps).min(Frame::OLDEST_BASE_TICKS) as i32;
        let speed = slowed(base.speed(rules), base.hero.status.slow_percent);
        let step = self.heading.offset(stride(speed));
        base.pos + Pos { x: step.x * steps, y: step.y * steps }
    }

    #[inline(always)]
    fn write(&self, base: &Self, age_ticks: u32, rules: &Rules, writer: &mut BitWriter) {
        let step_each_tick = base.steps.wrapping_add(age_ticks);
        if writer.flag(self.steps != step_each_tick) && writer.flag(self.steps != base.steps) {
            writer.signed(self.steps.wrapping_sub(step_each_tick) as i32, 1);
        }
        if writer.flag(self.heading != base.heading) {
            writer.bits(u32::from(self.heading.0) >> (8 - Heading::WALK_BITS), Heading::WALK_BITS);
        }
        let miss = self.pos - self.expected_pos(base, rules);
        if writer.flag(miss != Pos::default()) {
            writer.signed(miss.x, 8);
            writer.signed(miss.y, 8);
        }
        let has_new_status = self.resting != base.resting
            || self.may_join_friend != base.may_join_friend
            || self.steering != base.steering
            || self.possessions != base.possessions
            || self.hero != base.hero;
        let has_new_numbers =
            (self.applied, self.confirmed, self.hp) != (base.applied, base.confirmed, base.hp);
        if writer.flag(has_new_numbers || has_new_status) {
            self.write_condition(base, has_new_status, writer);
        }
    }

    fn write_condition(&self, base: &Self, has_new_status: bool, writer: &mut BitWriter) {
        writer.change(base.applied, self.applied, 2);
        writer.change(base.confirmed, self.confirmed, 2);
        writer.change(base.hp.into(), self.hp.into(), 3);
        if writer.flag(has_new_status) {
            writer.flag(self.resting);
            writer.flag(self.may_join_friend);
            writer.flag(self.steering);
            for kind in self.possessions {
                writer.number(kind.map_or(0, |kind| u32::from(kind.0) + 1), 0);
            }
            if writer.flag(self.hero != base.hero) {
                self.hero.write(&base.hero, writer);
            }
        }
    }

    fn read(base: &Self, age_ticks: u32, rules: &Rules, reader: &mut BitReader) -> Option<Self> {
        let mut me = *base;
        let step_each_tick = base.steps.wrapping_add(age_ticks);
        if !reader.flag()? {
            me.steps = step_each_tick;
        } else if reader.flag()? {
            me.steps = step_each_tick.wrapping_add_signed(reader.signed(1)?);
        }
        if reader.flag()? {
            me.heading =
                Heading((reader.bits(Heading::WALK_BITS)? << (8 - Heading::WALK_BITS)) as u8);
        }
        me.pos = me.expected_pos(base, rules);
        if reader.flag()? {
            let miss = Pos { x: reader.signed(8)?, y: reader.signed(8)? };
            if !miss.is_sane() {
                return None;
            }
            me.pos = me.pos + miss;
        }
        if reader.flag()? {
            me.read_condition(rules, reader)?;
        }
        me.pos.is_sane().then_some(me)
    }

    fn read_condition(&mut self, rules: &Rules, reader: &mut BitReader) -> Option<()> {
        self.applied = reader.change(self.applied, 2)?;
        self.confirmed = reader.change(self.confirmed, 2)?;
        self.hp = reader.change(self.hp.into(), 3)?.try_into().ok()?;
        if reader.flag()? {
            self.resting = reader.flag()?;
            self.may_join_friend = reader.flag()?;
            self.steering = reader.flag()?;
            for kind in &mut self.possessions {
                *kind = read_id(reader, 0, rules.monsters.len() + 1)?.checked_sub(1).map(MonsterId);
            }
            if reader.flag()? {
                self.hero.read(rules, reader)?;
            }
        }
        Some(())
    }
}

impl Cue {
    /// The most that one snapshot carries.
    pub const MAX: usize = 32;
    const LONGEST_BITS: usize = 56;
    const USUAL_BITS: usize = 24;

    /// A cue starts with flags, lowest first: there is one, it is not a strike, it is a death.
    /// An ability is written as a strike, with its number counted on from the last attack's.
    #[inline(always)]
    fn write(self, frame: &SentFrame, rules: &Rules, writer: &mut BitWriter) {
        match self {
            Self::Strike { by, attack, aim, length } => {
                let Some(index) = Self::write_striker(by, frame, writer) else { return };
                writer.number(attack.0.into(), 2);
                // Most things strike nearly the way that they face.
                let facing = frame.rows[index].at(frame.tick).course().heading;
                let off_course = aim.0.wrapping_sub(facing.0).cast_signed();
                if writer.flag((-4..4).contains(&off_course)) {
                    writer.bits((off_course + 4) as u32, 3);
                } else {
                    writer.bits(aim.0.into(), 8);
                }
                writer.number(((length + LENGTH_QUANTUM / 2) / LENGTH_QUANTUM) as u32, 3);
            }
            Self::Ability { by, ability } => {
                if Self::write_striker(by, frame, writer).is_some() {
                    writer.number((rules.attacks.len() + ability.index()) as u32, 2);
                }
            }
            Self::Blast { at, attack, hostile } => {
                writer.bits(0b011, 3);
                write_near(at, frame.me.pos, writer);
                writer.number(attack.0.into(), 2);
                writer.flag(hostile);
            }
            Self::Death { at, kind } => {
                writer.bits(0b111, 3);
                write_near(at, frame.me.pos, writer);
                writer.number(kind.0.into(), 0);
            }
        }
    }

    /// Gives the index of the row, or writes nothing if the frame had no room for that.
    fn write_striker(by: u32, frame: &SentFrame, writer: &mut BitWriter) -> Option<usize> {
        let index = frame.rows.binary_search_by_key(&by, SentRow::id).ok()?;
        writer.bits((index as u32) << 2 | 0b01, 2 + frame.rows.len().next_power_of_two().ilog2());
        Some(index)
    }

    fn read(frame: &Frame, rules: &Rules, reader: &mut BitReader) -> Option<Self> {
        if !reader.flag()? {
            let index = reader.bits(frame.rows.len().next_power_of_two().ilog2())?;
            let striker = frame.rows.get(index as usize)?;
            let number = reader.number(2)? as usize;
            if let Some(ability) = number.checked_sub(rules.attacks.len()) {
                let cue = Self::Ability { by: striker.id, ability: AbilityId::at(ability) };
                return (ability < rules.abilities.len()).then_some(cue);
            }
            return Some(Self::Strike {
                by: striker.id,
                attack: AttackId::at(number),
                aim: Heading(if reader.flag()? {
                    striker.course().heading.0.wrapping_add(reader.bits(3)? as u8).wrapping_sub(4)
                } else {
                    reader.bits(8)? as u8
                }),
                length: i32::from(read_id(reader, 3, 256)?) * LENGTH_QUANTUM,
            });
        }
        let (is_death, at) = (reader.flag()?, read_near(frame.me.pos, reader)?);
        Some(if is_death {
            Self::Death { at, kind: MonsterId(read_id(reader, 0, rules.monsters.len())?) }
        } else {
            Self::Blast {
                at,
                attack: AttackId(read_id(reader, 2, rules.attacks.len())?),
                hostile: reader.flag()?,
            }
        })
    }
}

impl Encoder {
    /// Encodes a draft against an earlier frame of the same visit, within `limit_bytes` unless even
    /// its removals do not fit. `frame` becomes what the guest will have.
    #[inline(always)]
    pub fn encode(
        &mut self,
        draft: &Draft,
        base: Option<&SentFrame>,
        rules: &Rules,
        limit_bytes: usize,
        frame: &mut SentFrame,
    ) -> &mut BitWriter {
        let (Self { writer, attempt }, &Draft { tick, visit, cues, .. }) = (self, draft);
        let age_ticks = base.map_or(0, |base| tick - base.tick);
        writer.rewind(0);
        let first_byte = (tick % (1 << FIRST_TICK_BITS)) | (1 << FIRST_TICK_BITS);
        writer.bits(tick >> FIRST_TICK_BITS << u8::BITS | first_byte, TICK_BITS + 1);
        writer.number(age_ticks, 2);
        let blank;
        let (base_me, base_rows) = if let Some(base) = base {
            (&base.me, &base.rows[..])
        } else {
            writer.number(tick >> TICK_BITS, 4);
            writer.number(visit, 2);
            blank = Me::default();
            (&blank, &[][..])
        };
        frame.tick = tick;
        frame.visit = visit;
        frame.me = *draft.me;
        frame.me.write(base_me, age_ticks, rules, writer);
        let limit_bits = (limit_bytes * 8).saturating_sub(1);
        let for_cues = cues.len() * Cue::USUAL_BITS + Cue::LONGEST_BITS;
        let for_rows =
            limit_bits - for_cues.min(limit_bits.saturating_sub(BITS_FOR_ROWS_ALONE) / 4);
        let for_rows = if cues.is_empty() { limit_bits } else { for_rows };
        let delta = frame.delta(base_rows, age_ticks, rules);
        delta.write(&draft.in_sight, for_rows, writer, attempt, &mut frame.rows);
        for cue in &cues[..cues.len().min(Cue::MAX)] {
            if writer.len_bits() + Cue::LONGEST_BITS <= limit_bits {
                cue.write(frame, rules, writer);
            }
        }
        writer.flag(false);
        writer
    }
}

impl Frame {
    /// A base older than this is given up, and the next snapshot stands alone.
    pub const OLDEST_BASE_TICKS: u32 = 200;

    /// Decodes a snapshot against the frames that the guest still has, newest last. Also returns
    /// the tick of the base that it used.
    pub fn decode(bits: &[u8], kept: &[Self], rules: &Rules) -> Option<(Self, Vec<Cue>, u32)> {
        let blank = Self::default();
        let mut reader = BitReader::new(bits);
        let (first_bits, _mark) = (reader.bits(FIRST_TICK_BITS)?, reader.flag()?);
        let low_bits = first_bits | reader.bits(TICK_BITS - FIRST_TICK_BITS)? << FIRST_TICK_BITS;
        let age_ticks = reader.number(2).filter(|&age| age <= Self::OLDEST_BASE_TICKS)?;
        let (base, tick, visit) = if age_ticks == 0 {
            (&blank, reader.number(4)?.checked_mul(1 << TICK_BITS)? | low_bits, reader.number(2)?)
        } else {
            let is_base = |frame: &&Self| (frame.tick + age_ticks) % (1 << TICK_BITS) == low_bits;
            let base = kept.iter().rfind(is_base)?;
            (base, base.tick + age_ticks, base.visit)
        };
        if tick >= LAST_TICK {
            return None;
        }
        let me = Me::read(&base.me, age_ticks, rules, &mut reader)?;
        let mut frame = Self { tick, visit, me, rows: Vec::new() };
        frame.rows = frame.delta(&base.rows, age_ticks, rules).read(&mut reader)?;
        let mut cues = Vec::new();
        while reader.flag()? {
            if cues.len() == Cue::MAX {
                return None;
            }
            cues.push(Cue::read(&frame, rules, &mut reader)?);
        }
        reader.finish().map(|()| (frame, cues, base.tick))
    }

    pub fn row(&self, id: u32) -> Option<&Row> {
        self.rows.binary_search_by_key(&id, |row| row.id).ok().map(|index| &self.rows[index])
    }
}

impl<R> Frame<R> {
    #[inline(always)]
    fn delta<'a>(&self, base: &'a [R], age_ticks: u32, rules: &'a Rules) -> Delta<'a, R> {
        Delta { rules, base, age_ticks: age_ticks as i32, tick: self.tick, eye: self.me.pos }
    }
}
