//! One thing, as a guest knows it, and its fields on the wire.

use super::bits::{BitReader, BitWriter};
use super::{Attribute, Attributes};
use crate::content::{AttackId, ItemId, LevelId, MonsterId, Rules, TILE, ranges};
use crate::limits::{MAX_LEVELS, MAX_PHASES};
use crate::rules::{Heading, Kind, PlacementId, Pos, STROLL_SPEED, slowed, stride};

/// The unit of positions on the wire. Guests know a position to half of this, either way.
pub(super) const QUANTUM: i32 = TILE / 16;
/// Each axis of a position near the eye, in quanta: 16 tiles either way.
const NEAR_BITS: u32 = 9;
const NEAR_RANGE: i32 = 1 << (NEAR_BITS - 1);

/// One thing in a guest's sight. The owner copies thousands each tick, so it is kept small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// This guest's own number for it.
    pub id: u32,
    pub kind: Kind,
    pub pos: Pos,
    pub heading: Heading,
    pub moving: bool,
    /// How many of a monster's phases have begun. It is sent with the course, whose speed it sets.
    pub phase: u8,
    /// Its step each tick, which follows from its kind, phase, class, slow and course.
    pub velocity: [i16; 2],
    /// For items, how many more than one the pile has.
    pub hp: u16,
    pub attributes: Attributes,
    /// On the owner, the tick since which the guest's copy may have been wrong. Never sent.
    pub stale_since: u32,
}

/// The nearest whole number of quanta.
#[inline(always)]
pub(super) fn quantise(units: i32) -> i32 {
    (units + QUANTUM / 2) >> QUANTUM.ilog2()
}

/// Writes a position within 16 tiles of `eye`, and returns it as it will be read.
pub(super) fn write_near(pos: Pos, eye: Pos, writer: &mut BitWriter) -> Pos {
    let mut write_axis = |units, eye| {
        let offset = (quantise(units) - quantise(eye)).clamp(-NEAR_RANGE, NEAR_RANGE - 1);
        writer.bits((offset + NEAR_RANGE) as u32, NEAR_BITS);
        (quantise(eye) + offset) * QUANTUM
    };
    Pos { x: write_axis(pos.x, eye.x), y: write_axis(pos.y, eye.y) }
}

pub(super) fn read_near(eye: Pos, reader: &mut BitReader) -> Option<Pos> {
    let mut read_axis = |eye| {
        let offset = reader.bits(NEAR_BITS)? as i32 - NEAR_RANGE;
        Some((quantise(eye) + offset) * QUANTUM)
    };
    Some(Pos { x: read_axis(eye.x)?, y: read_axis(eye.y)? })
}

/// Reads an index into a list of `count` kinds.
pub(super) fn read_id(reader: &mut BitReader, order: u32, count: usize) -> Option<u8> {
    reader.number(order).filter(|&id| (id as usize) < count).map(|id| id as u8)
}

impl Row {
    pub(super) fn set_course(&mut self, heading: Heading, moving: bool, rules: &Rules) {
        let speed = match self.kind {
            _ if !moving => 0,
            Kind::Player => rules.hero_speed(self.attributes.class()),
            Kind::Monster(kind) => rules.monster(kind).speed_in(self.phase),
            Kind::Talker(_) => STROLL_SPEED,
            // A packet may call any attack a projectile, and only a real one's speed is checked.
            Kind::Projectile(attack) => {
                rules.attack(attack).speed.clamp(0, *ranges::PROJECTILE_SPEED.end())
            }
            _ => 0,
        };
        let speed = slowed(speed, self.attributes.get(Attribute::SlowPercent) as u8);
        let Pos { x, y } = heading.offset(stride(speed));
        self.heading = heading;
        self.moving = moving;
        self.velocity = [x as i16, y as i16];
    }

    /// Where it will be after `ticks` on its present course.
    #[inline(always)]
    pub fn extrapolated(&self, ticks: i32) -> Pos {
        self.pos + self.travel(ticks)
    }

    /// How far it goes in `ticks` on its present course.
    #[inline(always)]
    pub fn travel(&self, ticks: i32) -> Pos {
        Pos { x: i32::from(self.velocity[0]) * ticks, y: i32::from(self.velocity[1]) * ticks }
    }

    /// Whether everything that can change, other than the position, is the same in both.
    #[inline(always)]
    pub(super) fn is_in_same_state(&self, other: &Self) -> bool {
        self.heading == other.heading
            && self.moving == other.moving
            && self.phase == other.phase
            && self.hp == other.hp
            && self.attributes == other.attributes
    }

    /// The hp of a thing of this kind that nothing has touched.
    fn usual_hp(kind: Kind, rules: &Rules) -> u16 {
        match kind {
            Kind::Player => rules.player.hp,
            Kind::Monster(kind) => rules.monster(kind).hp,
            _ => 0,
        }
    }

    fn heading_bits(&self) -> u32 {
        match self.kind {
            Kind::Projectile(_) => 8,
            Kind::Player | Kind::Monster(_) | Kind::Talker(_) => Heading::WALK_BITS,
            _ => 0,
        }
    }

    fn phase_bits(&self, rules: &Rules) -> u32 {
        match self.kind {
            Kind::Monster(kind) if !rules.monster(kind).phases.is_empty() => MAX_PHASES.ilog2() + 1,
            _ => 0,
        }
    }

    pub(super) fn write_course(&self, rules: &Rules, writer: &mut BitWriter) {
        if let bits @ 1.. = self.phase_bits(rules) {
            writer.bits(self.phase.into(), bits);
        }
        writer.flag(self.moving);
        writer.bits(u32::from(self.heading.0) >> (8 - self.heading_bits()), self.heading_bits());
    }

    pub(super) fn read_course(&mut self, reader: &mut BitReader, rules: &Rules) -> Option<()> {
        self.phase = reader.bits(self.phase_bits(rules))? as u8;
        let (moving, angle) = (reader.flag()?, reader.bits(self.heading_bits())?);
        self.set_course(Heading((angle << (8 - self.heading_bits())) as u8), moving, rules);
        Some(())
    }

    /// Writes everything but the id, and returns the row as it will be read.
    pub(super) fn write_new(&self, eye: Pos, rules: &Rules, writer: &mut BitWriter) -> Self {
        write_kind(self.kind, writer);
        let pos = write_near(self.pos, eye, writer);
        self.write_course(rules, writer);
        writer.change(Self::usual_hp(self.kind, rules).into(), self.hp.into(), 4);
        self.attributes.write(Attributes::default(), writer);
        Self { pos, ..*self }
    }

    pub(super) fn read_new(
        id: u32,
        eye: Pos,
        rules: &Rules,
        reader: &mut BitReader,
    ) -> Option<Self> {
        let kind = read_kind(rules, reader)?;
        let mut row = Self { id, kind, pos: read_near(eye, reader)?, ..Self::default() };
        row.read_course(reader, rules)?;
        row.hp = reader.change(Self::usual_hp(kind, rules).into(), 4)?.try_into().ok()?;
        row.read_attributes(reader, rules)?;
        Some(row)
    }

    /// A class or a slow changes the speed of its course.
    pub(super) fn read_attributes(&mut self, reader: &mut BitReader, rules: &Rules) -> Option<()> {
        self.attributes = self.attributes.read(reader)?;
        self.set_course(self.heading, self.moving, rules);
        Some(())
    }
}

/// The commonest kinds have the lowest tags, which are the shortest.
fn write_kind(kind: Kind, writer: &mut BitWriter) {
    let (tag, id) = match kind {
        Kind::Monster(id) => (0, Some(id.0.into())),
        Kind::Player => (1, None),
        Kind::Projectile(id) => (2, Some(id.0.into())),
        Kind::Item(id) => (3, Some(id.0.into())),
        Kind::Light => (4, None),
        Kind::Door => (5, None),
        Kind::Chest => (6, None),
        Kind::Exit => (7, None),
        Kind::Warp(to) => (8, Some(to.0.into())),
        Kind::Talker(id) => (9, Some(u32::from(id.0))),
    };
    writer.number(tag, 0);
    if let Some(id) = id {
        writer.number(id, 0);
    }
}

fn read_kind(rules: &Rules, reader: &mut BitReader) -> Option<Kind> {
    Some(match reader.number(0)? {
        0 => Kind::Monster(MonsterId(read_id(reader, 0, rules.monsters.len())?)),
        1 => Kind::Player,
        2 => Kind::Projectile(AttackId(read_id(reader, 0, rules.attacks.len())?)),
        3 => Kind::Item(ItemId(read_id(reader, 0, rules.items.len())?)),
        4 => Kind::Light,
        5 => Kind::Door,
        6 => Kind::Chest,
        7 => Kind::Exit,
        // The rules do not know the levels, so whoever looks these up checks them.
        8 => Kind::Warp(LevelId(read_id(reader, 0, MAX_LEVELS)?)),
        9 => Kind::Talker(PlacementId(reader.number(0)?.try_into().ok()?)),
        _ => return None,
    })
}
