//! An entity as it stands in a checkpoint.
//!
//! A level may hold 8,191 monsters. Derived code takes over 3,000 units of fuel to write or read
//! one, and a callback has 1,200 for each. So a monster is a row of numbers, seven bits to a byte,
//! with those that are usually zero last and left out.

use std::fmt;

use serde::de::{EnumAccess, VariantAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Body, Entity, Monster};
use crate::content::{AttackId, MonsterId};
use crate::rules::{EntityId, Heading, PlacementId, Pos, Seat, Seats, Status};

/// 25 numbers of five bytes fit. It is a power of two, so that a mask can stand for a bounds check.
const MAX_BYTES: usize = 128;
/// With room for the rest of a number that begins at the last place.
type Buffer = [u8; MAX_BYTES + 4];
/// How many of the numbers, which come last, are usually zero.
const RARE: usize = 14;

#[derive(Serialize)]
enum Record<'a> {
    Monster(#[serde(serialize_with = "crate::packed::in_one_copy")] &'a [u8]),
    Other(EntityId, Pos, Option<PlacementId>, Body),
}

/// Keeps a short step short, whichever way it goes.
fn zigzag(value: i16) -> u32 {
    u32::from((value << 1 ^ value >> 15) as u16)
}

fn unzigzag(value: u32) -> i16 {
    (value as u16 >> 1) as i16 ^ -((value & 1) as i16)
}

/// The low bytes of both axes come first, so that a step of under 128 units takes two or three bytes.
fn step_number([x, y]: [i16; 2]) -> u32 {
    let (x, y) = (zigzag(x), zigzag(y));
    x & 0xff | (y & 0xff) << 8 | (x & 0xff00) << 8 | (y & 0xff00) << 16
}

#[inline(always)]
fn is_same([x, y]: [i16; 2], [other_x, other_y]: [i16; 2]) -> bool {
    x == other_x && y == other_y
}

fn step_of(number: u32) -> [i16; 2] {
    let (x, y) = (number & 0xff | number >> 8 & 0xff00, number >> 8 & 0xff | number >> 16 & 0xff00);
    [unzigzag(x), unzigzag(y)]
}

/// A row that is being written.
struct Row<'a> {
    bytes: &'a mut Buffer,
    length: usize,
}

impl Row<'_> {
    /// Nearly every number has at most three bytes, and for those a loop would cost more.
    #[inline(always)]
    fn put(&mut self, number: u32) {
        let (bytes, at) = (&mut *self.bytes, self.length % MAX_BYTES);
        if number < 0x80 {
            bytes[at] = number as u8;
            self.length += 1;
        } else if number < 1 << 14 {
            bytes[at] = number as u8 | 0x80;
            bytes[at + 1] = (number >> 7) as u8;
            self.length += 2;
        } else {
            bytes[at] = number as u8 | 0x80;
            bytes[at + 1] = (number >> 7) as u8 | 0x80;
            bytes[at + 2] = (number >> 14) as u8;
            self.length += if number < 1 << 21 { 3 } else { finish_long(bytes, at, number) };
        }
    }
}

/// Adds the last bytes of a number of four or five, and returns which it has.
fn finish_long(bytes: &mut Buffer, at: usize, number: u32) -> usize {
    let has_five = number >= 1 << 28;
    bytes[at + 2] |= 0x80;
    bytes[at + 3] = (number >> 21) as u8 & 0x7f | u8::from(has_five) << 7;
    bytes[at + 4] = (number >> 28) as u8;
    4 + usize::from(has_five)
}

/// The next number of a row, or zero after its end. It is unrolled as [`Row::put`] is.
#[inline(always)]
fn take(row: &mut &[u8]) -> u32 {
    let low = |byte: u8| u32::from(byte & 0x7f);
    let number;
    (number, *row) = match **row {
        [] => return 0,
        [a @ ..0x80, ref rest @ ..] => (a.into(), rest),
        [a, b @ ..0x80, ref rest @ ..] => (low(a) | u32::from(b) << 7, rest),
        [a, b, c @ ..0x80, ref rest @ ..] => (low(a) | low(b) << 7 | u32::from(c) << 14, rest),
        _ => long_number(row),
    };
    number
}

/// A number of four bytes or five, and the bytes after it. One that is cut short is zero.
fn long_number(row: &[u8]) -> (u32, &[u8]) {
    let Some((&word, rest)) = row.split_first_chunk() else { return (0, &[]) };
    let word = u32::from_le_bytes(word);
    let number =
        word & 0x7f | word >> 1 & 0x7f << 7 | word >> 2 & 0x7f << 14 | word >> 3 & 0x7f << 21;
    match rest {
        [last, rest @ ..] if word >> 31 == 1 => (number | u32::from(*last) << 28, rest),
        _ => (number, rest),
    }
}

fn write_row<'a>(entity: &Entity, monster: &Monster, bytes: &'a mut Buffer) -> &'a [u8] {
    let Monster {
        kind,
        origin,
        hp,
        max_hp,
        facing,
        walking,
        blocked,
        thinks_at,
        ready_at,
        replans_at,
        next_attack,
        windup,
        last_saw,
        in_wave,
        hurt_by,
        possessor,
        trail: [first, second, third, fourth],
        status,
    } = *monster;
    let flags = u32::from(walking)
        | u32::from(blocked) << 1
        | u32::from(in_wave) << 2
        | u32::from(windup.is_some()) << 3
        | u32::from(last_saw.is_some()) << 4
        | u32::from(possessor.is_some()) << 5
        | u32::from(entity.placement.is_some()) << 6;
    let step = step_number(first);
    let mut row = Row { bytes, length: 0 };
    row.put(flags);
    row.put(entity.id.0);
    row.put(entity.pos.x as u32);
    row.put(entity.pos.y as u32);
    row.put(origin);
    row.put(hp.into());
    row.put(thinks_at);
    row.put(replans_at ^ thinks_at);
    row.put(facing.0.into());
    row.put(step);
    row.put(kind.0.into());

    let placement = entity.placement.map_or(0, |it| u32::from(it.0) ^ entity.id.0);
    let status = u32::from(status.slow_percent) << 8 | u32::from(status.kinds);
    let is_steady = is_same(second, first) && is_same(third, first) && is_same(fourth, first);
    let has_rare = !is_steady
        || placement | u32::from(max_hp ^ hp) | ready_at | u32::from(next_attack) | status != 0
        || windup.is_some()
        || last_saw.is_some()
        || possessor.is_some()
        || !hurt_by.is_empty();
    if has_rare {
        let (attack, aim) = windup.unwrap_or_default();
        let last_saw = last_saw.unwrap_or_default();
        let rare: [u32; RARE] = [
            step_number(second) ^ step,
            step_number(third) ^ step,
            step_number(fourth) ^ step,
            placement,
            (max_hp ^ hp).into(),
            ready_at,
            next_attack.into(),
            u32::from(attack.0) << 8 | u32::from(aim.0),
            last_saw.x as u32,
            last_saw.y as u32,
            hurt_by.0 as u32,
            (hurt_by.0 >> 32) as u32,
            possessor.unwrap_or_default().0.into(),
            status,
        ];
        let mut wanted = &rare[..];
        while let [earlier @ .., 0] = wanted {
            wanted = earlier;
        }
        for &number in wanted {
            row.put(number);
        }
    }
    // Only the number zero ends in a zero byte.
    let mut written = &row.bytes[..row.length];
    while let [earlier @ .., 0] = written {
        written = earlier;
    }
    written
}

fn read_rare(mut row: &[u8]) -> [u32; RARE] {
    let mut rare = [0; RARE];
    for number in &mut rare {
        if row.is_empty() {
            break;
        }
        *number = take(&mut row);
    }
    rare
}

/// Any bytes give a monster. [`Entity::is_valid`] judges it.
#[inline(always)]
fn read_row(mut bytes: &[u8]) -> Entity {
    let row = &mut bytes;
    let (flags, id, x, y, origin) = (take(row), take(row), take(row), take(row), take(row));
    let (hp, thinks_at, replans_at) = (take(row), take(row), take(row));
    let (facing, step, kind) = (take(row), take(row), take(row));
    let rare = if row.is_empty() { &[0; RARE] } else { &read_rare(row) };
    let [
        second,
        third,
        fourth,
        placement,
        max_hp,
        ready_at,
        next_attack,
        windup,
        saw_x,
        saw_y,
        hurt_by_low,
        hurt_by_high,
        possessor,
        status,
    ] = *rare;
    let has = |bit: u32| flags >> bit & 1 == 1;
    let first = step_of(step);
    let like_first = |other| if other == 0 { first } else { step_of(other ^ step) };
    let monster = Monster {
        kind: MonsterId(kind as u8),
        origin,
        hp: hp as u16,
        max_hp: (max_hp ^ hp) as u16,
        facing: Heading(facing as u8),
        walking: has(0),
        blocked: has(1),
        thinks_at,
        ready_at,
        replans_at: replans_at ^ thinks_at,
        next_attack: next_attack as u8,
        windup: has(3).then_some((AttackId((windup >> 8) as u8), Heading(windup as u8))),
        last_saw: has(4).then_some(Pos { x: saw_x as i32, y: saw_y as i32 }),
        in_wave: has(2),
        hurt_by: Seats(u64::from(hurt_by_high) << 32 | u64::from(hurt_by_low)),
        possessor: has(5).then_some(Seat(possessor as u8)),
        trail: [first, like_first(second), like_first(third), like_first(fourth)],
        status: Status { kinds: status as u8, slow_percent: (status >> 8) as u8 },
    };
    Entity {
        id: EntityId(id),
        pos: Pos { x: x as i32, y: y as i32 },
        placement: has(6).then_some(PlacementId((placement ^ id) as u16)),
        body: Body::Monster(monster),
    }
}

impl<'a> Record<'a> {
    #[inline(always)]
    fn of(entity: &Entity, buffer: &'a mut Buffer) -> Self {
        match &entity.body {
            Body::Monster(monster) => Self::Monster(write_row(entity, monster, buffer)),
            body => Self::Other(entity.id, entity.pos, entity.placement, *body),
        }
    }
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::of(self, &mut [0; size_of::<Buffer>()]).serialize(serializer)
    }
}

/// For `serialize_with`. The bytes are those of any list, but the buffer is cleared only once.
pub(super) fn write_all<S: Serializer>(entities: &[Entity], writer: S) -> Result<S::Ok, S::Error> {
    let mut buffer = [0; size_of::<Buffer>()];
    let mut list = writer.serialize_seq(Some(entities.len()))?;
    for entity in entities {
        list.serialize_element(&Record::of(entity, &mut buffer))?;
    }
    list.end()
}

/// Reads a [`Record`] straight into an entity, which spares copying it twice.
struct RecordVisitor;

impl<'de> Visitor<'de> for RecordVisitor {
    type Value = Entity;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an entity")
    }

    #[inline(never)]
    fn visit_enum<A: EnumAccess<'de>>(self, record: A) -> Result<Entity, A::Error> {
        let (variant, fields) = record.variant::<u64>()?;
        if variant == 0 {
            return Ok(read_row(fields.newtype_variant()?));
        }
        let (id, pos, placement, body) = fields.newtype_variant()?;
        Ok(Entity { id, pos, placement, body })
    }
}

impl<'de> Deserialize<'de> for Entity {
    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Record", &["Monster", "Other"], RecordVisitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packed;

    #[test]
    fn a_number_of_any_length_is_written_as_postcard_does_and_read_back() {
        for number in (0..32).flat_map(|bit| [1 << bit, u32::MAX >> bit, (1 << bit) - 1]) {
            let mut row = Row { bytes: &mut [0xff; size_of::<Buffer>()], length: 0 };
            row.put(number);
            let mut written = &row.bytes[..row.length];
            assert_eq!(written, postcard::to_allocvec(&number).unwrap());
            assert_eq!((take(&mut written), written.len()), (number, 0));
        }
    }

    #[test]
    fn a_monster_is_read_back_with_every_field_at_an_extreme_or_only_one_set() {
        let extreme = Monster {
            kind: MonsterId(200),
            origin: u32::MAX,
            hp: 65_000,
            max_hp: u16::MAX,
            facing: Heading(255),
            walking: true,
            blocked: true,
            thinks_at: u32::MAX - 1,
            ready_at: 128,
            replans_at: 127,
            next_attack: 254,
            windup: Some((AttackId(253), Heading(252))),
            last_saw: Some(Pos { x: -1, y: i32::MAX }),
            in_wave: true,
            hurt_by: Seats(1 << 63 | 1),
            possessor: Some(Seat(0)),
            trail: [[i16::MIN, i16::MAX], [-1, 1], [-129, 128], [0, 300]],
            status: Status { kinds: 127, slow_percent: 90 },
        };
        let plain = Monster::default();
        let with_one_rare_field = [
            Monster { trail: [[0, 0], [0, 0], [0, 0], [0, 1]], ..plain },
            Monster { max_hp: 1, ..plain },
            Monster { ready_at: 1, ..plain },
            Monster { next_attack: 1, ..plain },
            Monster { windup: extreme.windup, ..plain },
            Monster { last_saw: extreme.last_saw, ..plain },
            Monster { hurt_by: extreme.hurt_by, ..plain },
            Monster { possessor: Some(Seat(1)), ..plain },
            Monster { status: extreme.status, ..plain },
        ];
        let monsters = [extreme, plain].into_iter().chain(with_one_rare_field);
        let bodies = monsters.map(Body::Monster).chain([Body::Exit]);
        for (body, placement) in bodies.flat_map(|it| [(it, Some(PlacementId(9))), (it, None)]) {
            let entity =
                Entity { id: EntityId(1 << 30), pos: Pos { x: -5, y: 7 }, placement, body };
            assert_eq!(packed::from_bytes(&packed::to_vec(&entity)).ok(), Some(entity));
        }
    }
}
