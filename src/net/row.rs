//! One thing, as a guest knows it, and its fields on the wire.

use super::bits::{BitReader, BitWriter};
use crate::content::{Rules, TILE};
use crate::limits::MAX_PARTY;
use crate::rules::{Heading, Kind, Pos, Seat, stride};

/// Guests know positions to half of this, either way.
pub(super) const GRAIN: i32 = TILE / 16;

/// One thing in a guest's sight.
///
/// The owner copies thousands each tick. At 32 aligned bytes a copy is four moves, and not a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct Row {
    /// This guest's own number for it.
    pub id: u32,
    pub kind: Kind,
    pub pos: Pos,
    pub heading: Heading,
    pub moving: bool,
    /// Its step each tick, which follows from the three fields above.
    pub velocity: [i16; 2],
    pub hp: u16,
    pub detail: Detail,
    /// On the owner, the tick since which the guest's copy may have been wrong. Never sent.
    pub stale_since: u32,
}

/// The fields that seldom change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    pub flags: u8,
    /// A player's seat, or a monster's possessor.
    pub holder: Option<Seat>,
    /// For a monster, the hp that the party's size added. For a light, its radius. For a player,
    /// one more than the item in each hand, left in the low byte.
    pub extra: u16,
}

const _: () = assert!(size_of::<Row>() == 32);
const _: () = assert!(crate::limits::MAX_MONSTER_ATTACKS <= 4, "a wind-up's turn has two bits");

impl Detail {
    pub const OPEN: u8 = 1;
    pub const LOCKED: u8 = 2;
    pub const WINDING_UP: u8 = 4;
    /// Its possessor rides in it.
    pub const STEERED: u8 = 8;
    /// A projectile of the party's.
    pub const FRIENDLY: u8 = 16;
    const FLAG_BITS: u32 = 5;

    /// The flags of a monster that winds up the `turn`th of its attacks. The number takes the place
    /// of `OPEN` and `LOCKED`, which no monster needs.
    pub(super) fn winding_up(turn: u8) -> u8 {
        Self::WINDING_UP | turn & 3
    }

    /// Which of its attacks a monster is winding up.
    pub fn wound_up(self) -> Option<usize> {
        self.has(Self::WINDING_UP).then_some((self.flags & 3).into())
    }

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn write(self, base: Self, writer: &mut BitWriter) {
        if writer.flag(self.flags != base.flags) {
            writer.bits(self.flags.into(), Self::FLAG_BITS);
        }
        if writer.flag(self.holder != base.holder) && writer.flag(self.holder.is_some()) {
            writer.bits(self.holder.unwrap_or(0).into(), MAX_PARTY.ilog2());
        }
        writer.change(base.extra.into(), self.extra.into(), 4);
    }

    pub(super) fn read(mut self, reader: &mut BitReader) -> Option<Self> {
        if reader.flag()? {
            self.flags = reader.bits(Self::FLAG_BITS)? as u8;
        }
        if reader.flag()? {
            self.holder =
                if reader.flag()? { Some(reader.bits(MAX_PARTY.ilog2())? as u8) } else { None };
        }
        self.extra = reader.change(self.extra.into(), 4)?.try_into().ok()?;
        Some(self)
    }
}

/// The nearest whole number of grains.
#[inline(always)]
pub(super) fn grains(units: i32) -> i32 {
    (units + GRAIN / 2) >> GRAIN.ilog2()
}

/// Writes a position within 16 tiles of `eye`, and returns it as it will be read.
pub(super) fn write_near(pos: Pos, eye: Pos, writer: &mut BitWriter) -> Pos {
    let [x, y] = [(pos.x, eye.x), (pos.y, eye.y)].map(|(units, eye)| {
        let offset = (grains(units) - grains(eye)).clamp(-256, 255);
        writer.bits((offset + 256) as u32, 9);
        (grains(eye) + offset) * GRAIN
    });
    Pos { x, y }
}

pub(super) fn read_near(eye: Pos, reader: &mut BitReader) -> Option<Pos> {
    let mut axis = |eye| Some((grains(eye) + reader.bits(9)? as i32 - 256) * GRAIN);
    Some(Pos { x: axis(eye.x)?, y: axis(eye.y)? })
}

/// Reads an index into a list of `count` kinds.
pub(super) fn read_id(reader: &mut BitReader, order: u32, count: usize) -> Option<u8> {
    reader.number(order).filter(|&id| (id as usize) < count).map(|id| id as u8)
}

impl Row {
    pub(super) fn set_course(&mut self, heading: Heading, moving: bool, rules: &Rules) {
        let speed = match self.kind {
            _ if !moving => 0,
            Kind::Player => rules.player.speed,
            Kind::Monster(kind) => rules.monster(kind).speed,
            Kind::Projectile(attack) => rules.attack(attack).speed.clamp(0, 200 * TILE),
            _ => 0,
        };
        let Pos { x, y } = heading.offset(stride(speed));
        (self.heading, self.moving, self.velocity) = (heading, moving, [x as i16, y as i16]);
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

    /// Every field that can change, other than its position, in one word that is quick to compare.
    #[inline(always)]
    pub(super) fn condition(&self) -> u64 {
        let Detail { flags, holder, extra } = self.detail;
        let holder = if let Some(seat) = holder { u64::from(seat) + 1 } else { 0 };
        u64::from(self.hp)
            | u64::from(extra) << 16
            | u64::from(self.heading.0) << 32
            | u64::from(flags) << 40
            | holder << 48
            | u64::from(self.moving) << 63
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
            Kind::Player | Kind::Monster(_) => Heading::WALK_BITS,
            _ => 0,
        }
    }

    pub(super) fn write_course(&self, writer: &mut BitWriter) {
        writer.flag(self.moving);
        writer.bits(u32::from(self.heading.0) >> (8 - self.heading_bits()), self.heading_bits());
    }

    pub(super) fn read_course(&mut self, reader: &mut BitReader, rules: &Rules) -> Option<()> {
        let (moving, angle) = (reader.flag()?, reader.bits(self.heading_bits())?);
        self.set_course(Heading((angle << (8 - self.heading_bits())) as u8), moving, rules);
        Some(())
    }

    /// Writes everything but the id, and returns the row as it will be read.
    pub(super) fn write_new(&self, eye: Pos, rules: &Rules, writer: &mut BitWriter) -> Self {
        let (class, id) = match self.kind {
            Kind::Monster(id) => (0, Some(id)),
            Kind::Player => (1, None),
            Kind::Projectile(id) => (2, Some(id)),
            Kind::Item(id) => (3, Some(id)),
            Kind::Light => (4, None),
            Kind::Door => (5, None),
            Kind::Chest => (6, None),
            Kind::Exit => (7, None),
        };
        writer.number(class, 0);
        id.into_iter().for_each(|id| writer.number(id.into(), 0));
        let pos = write_near(self.pos, eye, writer);
        self.write_course(writer);
        writer.change(Self::usual_hp(self.kind, rules).into(), self.hp.into(), 4);
        if writer.flag(self.detail != Detail::default()) {
            self.detail.write(Detail::default(), writer);
        }
        Self { pos, ..*self }
    }

    pub(super) fn read_new(
        id: u32,
        eye: Pos,
        rules: &Rules,
        reader: &mut BitReader,
    ) -> Option<Self> {
        let kind = match reader.number(0)? {
            0 => Kind::Monster(read_id(reader, 0, rules.monsters.len())?),
            1 => Kind::Player,
            2 => Kind::Projectile(read_id(reader, 0, rules.attacks.len())?),
            3 => Kind::Item(read_id(reader, 0, rules.items.len())?),
            4 => Kind::Light,
            5 => Kind::Door,
            6 => Kind::Chest,
            7 => Kind::Exit,
            _ => return None,
        };
        let mut row = Self { id, kind, pos: read_near(eye, reader)?, ..Self::default() };
        row.read_course(reader, rules)?;
        row.hp = reader.change(Self::usual_hp(kind, rules).into(), 4)?.try_into().ok()?;
        if reader.flag()? {
            row.detail = row.detail.read(reader)?;
        }
        Some(row)
    }
}
