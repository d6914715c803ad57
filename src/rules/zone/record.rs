//! An entity as it stands in a checkpoint.
//!
//! A level may hold 8,191 monsters. Derived code takes over 3,000 units of fuel to write or read
//! one, which is more than a callback has. So a monster is a row of numbers, seven bits to a byte,
//! with those that are usually zero last and left out.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Body, Entity, Monster};
use crate::content::{AttackId, MonsterId};
use crate::rules::{EntityId, Heading, PlacementId, Pos, Seat, Seats, Status};

const NUMBERS: usize = 25;
const MAX_BYTES: usize = 5 * NUMBERS;

#[derive(Serialize, Deserialize)]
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

fn step_of(number: u32) -> [i16; 2] {
    let (x, y) = (number & 0xff | number >> 8 & 0xff00, number >> 8 & 0xff | number >> 16 & 0xff00);
    [unzigzag(x), unzigzag(y)]
}

fn to_numbers(entity: &Entity, monster: &Monster) -> [u32; NUMBERS] {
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
    let (attack, aim) = windup.unwrap_or_default();
    let last_saw = last_saw.unwrap_or_default();
    let step = step_number(first);
    let unlike_first = |other| if other == first { 0 } else { step_number(other) ^ step };
    [
        flags,
        entity.id.0,
        entity.pos.x as u32,
        entity.pos.y as u32,
        origin,
        hp.into(),
        thinks_at,
        replans_at ^ thinks_at,
        facing.0.into(),
        step,
        kind.0.into(),
        unlike_first(second),
        unlike_first(third),
        unlike_first(fourth),
        entity.placement.map_or(0, |it| u32::from(it.0) ^ entity.id.0),
        (max_hp ^ hp).into(),
        ready_at,
        next_attack.into(),
        u32::from(attack.0) << 8 | u32::from(aim.0),
        last_saw.x as u32,
        last_saw.y as u32,
        hurt_by.0 as u32,
        (hurt_by.0 >> 32) as u32,
        possessor.unwrap_or_default().0.into(),
        u32::from(status.slow_percent) << 8 | u32::from(status.kinds),
    ]
}

/// Any numbers give a monster. [`Entity::is_valid`] judges it.
fn from_numbers(numbers: &[u32; NUMBERS]) -> Entity {
    let [
        flags,
        id,
        x,
        y,
        origin,
        hp,
        thinks_at,
        replans_at,
        facing,
        step,
        kind,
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
    ] = *numbers;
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

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Body::Monster(monster) = &self.body else {
            return Record::Other(self.id, self.pos, self.placement, self.body)
                .serialize(serializer);
        };
        let numbers = to_numbers(self, monster);
        let mut wanted = &numbers[..];
        while let [earlier @ .., 0] = wanted {
            wanted = earlier;
        }
        let (mut bytes, mut length) = ([0; MAX_BYTES], 0);
        for &number in wanted {
            let mut rest = number;
            while rest >= 0x80 {
                bytes[length] = rest as u8 | 0x80;
                length += 1;
                rest >>= 7;
            }
            bytes[length] = rest as u8;
            length += 1;
        }
        Record::Monster(&bytes[..length]).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = match Record::deserialize(deserializer)? {
            Record::Monster(bytes) => bytes,
            Record::Other(id, pos, placement, body) => {
                return Ok(Self { id, pos, placement, body });
            }
        };
        let mut numbers = [0; NUMBERS];
        let (mut index, mut number, mut shift) = (0, 0, 0u32);
        for &byte in bytes {
            number |= u32::from(byte & 0x7f).wrapping_shl(shift);
            shift = shift.wrapping_add(7);
            if byte < 0x80 && index < NUMBERS {
                numbers[index] = number;
                index += 1;
                (number, shift) = (0, 0);
            }
        }
        Ok(from_numbers(&numbers))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packed;

    #[test]
    fn a_monster_with_every_field_at_an_extreme_is_read_back() {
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
        let bodies = [Body::Monster(extreme), Body::Monster(Monster::default()), Body::Exit];
        for (body, placement) in bodies.into_iter().zip([Some(PlacementId(9)), None, None]) {
            let entity =
                Entity { id: EntityId(1 << 30), pos: Pos { x: -5, y: 7 }, placement, body };
            assert_eq!(packed::from_bytes(&packed::to_vec(&entity)).ok(), Some(entity));
        }
    }
}
