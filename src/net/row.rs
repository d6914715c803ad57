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

// Where `Row::rest` has each part, above the attributes' second word.
const HP_SHIFT: u32 = 16;
const HEADING_SHIFT: u32 = 32;
const MOVING_SHIFT: u32 = 40;
const PHASE_SHIFT: u32 = 48;

/// One thing in a guest's sight. The owner copies and compares thousands each tick, so all that can
/// change but its position is packed in two words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// This guest's own number for it.
    pub id: u32,
    pub kind: Kind,
    pub pos: Pos,
    /// Its step each tick, which follows from its kind, phase, class, slow and course.
    pub velocity: [i16; 2],
    /// Never sent. In a scene, the tick since which it has kept its state and followed its course. In
    /// what the owner has sent, the latest tick on which the guest had it right.
    pub as_of: u32,
    /// The first word of its attributes.
    pub attribute_bits: u64,
    /// Their second word, its hp and its course.
    pub rest: u64,
}

/// Which way a thing faces, and whether it goes that way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Course {
    pub heading: Heading,
    pub moving: bool,
    /// How many of a monster's phases have begun, which sets its speed.
    pub phase: u8,
}

/// The nearest whole number of quanta.
#[inline(always)]
pub(super) fn quantise(units: i32) -> i32 {
    (units + QUANTUM / 2) >> QUANTUM.ilog2()
}

/// Writes a position within 16 tiles of `eye`, and returns it as it will be read.
#[inline(always)]
pub(super) fn write_near(pos: Pos, eye: Pos, writer: &mut BitWriter) -> Pos {
    let (eye_x, eye_y) = (quantise(eye.x), quantise(eye.y));
    let across = (quantise(pos.x) - eye_x).clamp(-NEAR_RANGE, NEAR_RANGE - 1);
    let down = (quantise(pos.y) - eye_y).clamp(-NEAR_RANGE, NEAR_RANGE - 1);
    writer.bits(((down + NEAR_RANGE) << NEAR_BITS | (across + NEAR_RANGE)) as u32, 2 * NEAR_BITS);
    Pos { x: (eye_x + across) * QUANTUM, y: (eye_y + down) * QUANTUM }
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
    #[inline(always)]
    pub fn attributes(&self) -> Attributes {
        Attributes(self.attribute_bits, self.rest as u16)
    }

    /// For items, how many more than one the pile has.
    #[inline(always)]
    pub fn hp(&self) -> u16 {
        (self.rest >> HP_SHIFT) as u16
    }

    #[inline(always)]
    pub fn course(&self) -> Course {
        Course {
            heading: Heading((self.rest >> HEADING_SHIFT) as u8),
            moving: self.rest >> MOVING_SHIFT & 1 == 1,
            phase: (self.rest >> PHASE_SHIFT) as u8,
        }
    }

    /// Its velocity must be set anew after this.
    #[inline(always)]
    pub fn set_state(&mut self, course: Course, hp: u16, attributes: Attributes) {
        self.attribute_bits = attributes.0;
        self.rest = u64::from(attributes.1)
            | u64::from(hp) << HP_SHIFT
            | u64::from(course.heading.0) << HEADING_SHIFT
            | u64::from(course.moving) << MOVING_SHIFT
            | u64::from(course.phase) << PHASE_SHIFT;
    }

    #[inline(always)]
    pub(super) fn stop_if(&mut self, is_still: bool) {
        self.rest &= !(u64::from(is_still) << MOVING_SHIFT);
    }

    pub(super) fn set_velocity(&mut self, rules: &Rules) {
        let (Course { heading, moving, phase }, attributes) = (self.course(), self.attributes());
        let speed = match self.kind {
            _ if !moving => 0,
            Kind::Player => rules.hero_speed(attributes.class()),
            Kind::Monster(kind) => rules.monster(kind).speed_in(phase),
            Kind::Talker(_) => STROLL_SPEED,
            // A packet may call any attack a projectile, and only a real one's speed is checked.
            Kind::Projectile(attack) => {
                rules.attack(attack).speed.clamp(0, *ranges::PROJECTILE_SPEED.end())
            }
            _ => 0,
        };
        let speed = slowed(speed, attributes.get(Attribute::SlowPercent) as u8);
        let Pos { x, y } = heading.offset(stride(speed));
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
        (self.attribute_bits ^ other.attribute_bits) | (self.rest ^ other.rest) == 0
    }

    #[inline(always)]
    pub(super) fn has_same_course(&self, other: &Self) -> bool {
        (self.rest ^ other.rest) >> HEADING_SHIFT == 0
    }

    /// The hp of a thing of this kind that nothing has touched.
    #[inline(always)]
    fn usual_hp(kind: Kind, rules: &Rules) -> u16 {
        match kind {
            Kind::Player => rules.player.hp,
            Kind::Monster(kind) => rules.monster(kind).hp,
            _ => 0,
        }
    }

    #[inline(always)]
    fn heading_bits(&self) -> u32 {
        match self.kind {
            Kind::Projectile(_) => 8,
            Kind::Player | Kind::Monster(_) | Kind::Talker(_) => Heading::WALK_BITS,
            _ => 0,
        }
    }

    #[inline(always)]
    fn phase_bits(&self, rules: &Rules) -> u32 {
        match self.kind {
            Kind::Monster(kind) if !rules.monster(kind).phases.is_empty() => MAX_PHASES.ilog2() + 1,
            _ => 0,
        }
    }

    /// Its course on the wire, and how many bits that has.
    #[inline(always)]
    pub(super) fn course_code(&self, rules: &Rules) -> (u64, u32) {
        let Course { heading, moving, phase } = self.course();
        let (phase_bits, heading_bits) = (self.phase_bits(rules), self.heading_bits());
        let way = u32::from(heading.0) >> (8 - heading_bits) << 1 | u32::from(moving);
        ((way << phase_bits | u32::from(phase)).into(), phase_bits + 1 + heading_bits)
    }

    pub(super) fn read_course(&self, reader: &mut BitReader, rules: &Rules) -> Option<Course> {
        let phase = reader.bits(self.phase_bits(rules))? as u8;
        let (moving, bits) = (reader.flag()?, self.heading_bits());
        Some(Course { heading: Heading((reader.bits(bits)? << (8 - bits)) as u8), moving, phase })
    }

    /// Writes everything but the id, and returns the position as it will be read.
    #[inline(always)]
    pub(super) fn write_new(&self, eye: Pos, rules: &Rules, writer: &mut BitWriter) -> Pos {
        write_kind(self.kind, writer);
        let pos = write_near(self.pos, eye, writer);
        let (course, bits) = self.course_code(rules);
        writer.append(course, bits);
        writer.change(Self::usual_hp(self.kind, rules).into(), self.hp().into(), 4);
        self.attributes().write(Attributes::default(), writer);
        pos
    }

    pub(super) fn read_new(
        id: u32,
        eye: Pos,
        rules: &Rules,
        reader: &mut BitReader,
    ) -> Option<Self> {
        let kind = read_kind(rules, reader)?;
        let mut row = Self { id, kind, pos: read_near(eye, reader)?, ..Self::default() };
        let course = row.read_course(reader, rules)?;
        let hp = reader.change(Self::usual_hp(kind, rules).into(), 4)?.try_into().ok()?;
        row.set_state(course, hp, Attributes::default().read(reader)?);
        row.set_velocity(rules);
        Some(row)
    }
}

/// The commonest kinds have the lowest tags, which are the shortest.
#[inline(always)]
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
