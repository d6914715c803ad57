//! A monster as bytes in a checkpoint.
//!
//! A level may hold 8,191 monsters. Derived code takes 3,000 units of fuel to write one and more to
//! read it, which is over a callback's budget. One loop over its numbers takes a quarter of that.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Monster;
use crate::content::{AttackId, MonsterId};
use crate::rules::{Heading, Pos, REWIND_TICKS, Seat, Seats};

const TRAIL_AT: usize = 16;
const NUMBERS: usize = TRAIL_AT + REWIND_TICKS - 1;
/// Each number takes seven bits to a byte.
const MAX_BYTES: usize = 5 * NUMBERS;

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

impl Monster {
    fn to_numbers(self) -> [u32; NUMBERS] {
        let Self {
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
            trail,
        } = self;
        let flags = u32::from(walking)
            | u32::from(blocked) << 1
            | u32::from(in_wave) << 2
            | u32::from(windup.is_some()) << 3
            | u32::from(last_saw.is_some()) << 4
            | u32::from(possessor.is_some()) << 5;
        let (attack, aim) = windup.unwrap_or_default();
        let last_saw = last_saw.unwrap_or_default();
        let mut numbers = [0; NUMBERS];
        numbers[..TRAIL_AT].copy_from_slice(&[
            flags,
            kind.0.into(),
            origin,
            hp.into(),
            max_hp.into(),
            facing.0.into(),
            thinks_at,
            ready_at,
            replans_at,
            next_attack.into(),
            u32::from(attack.0) << 8 | u32::from(aim.0),
            last_saw.x as u32,
            last_saw.y as u32,
            hurt_by.0 as u32,
            (hurt_by.0 >> 32) as u32,
            possessor.unwrap_or_default().0.into(),
        ]);
        for index in 0..trail.len() {
            numbers[TRAIL_AT + index] = step_number(trail[index]);
        }
        numbers
    }

    /// Any numbers give a monster. [`Entity::is_valid`](super::Entity::is_valid) judges it.
    fn from_numbers(numbers: &[u32; NUMBERS]) -> Self {
        let [
            flags,
            kind,
            origin,
            hp,
            max_hp,
            facing,
            thinks_at,
            ready_at,
            replans_at,
            next_attack,
            windup,
            saw_x,
            saw_y,
            hurt_by_low,
            hurt_by_high,
            possessor,
            steps @ ..,
        ] = *numbers;
        let mut trail = [[0; 2]; REWIND_TICKS - 1];
        for index in 0..trail.len() {
            trail[index] = step_of(steps[index]);
        }
        let has = |bit: u32| flags >> bit & 1 == 1;
        Self {
            kind: MonsterId(kind as _),
            origin,
            hp: hp as u16,
            max_hp: max_hp as u16,
            facing: Heading(facing as u8),
            walking: has(0),
            blocked: has(1),
            thinks_at,
            ready_at,
            replans_at,
            next_attack: next_attack as u8,
            windup: has(3).then_some((AttackId((windup >> 8) as _), Heading(windup as u8))),
            last_saw: has(4).then_some(Pos { x: saw_x as i32, y: saw_y as i32 }),
            in_wave: has(2),
            hurt_by: Seats(u64::from(hurt_by_high) << 32 | u64::from(hurt_by_low)),
            possessor: has(5).then_some(Seat(possessor as u8)),
            trail,
        }
    }
}

impl Serialize for Monster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut bytes, mut length) = ([0; MAX_BYTES], 0);
        for &number in &self.to_numbers() {
            let mut rest = number;
            while rest >= 0x80 {
                bytes[length] = rest as u8 | 0x80;
                length += 1;
                rest >>= 7;
            }
            bytes[length] = rest as u8;
            length += 1;
        }
        serializer.serialize_bytes(&bytes[..length])
    }
}

impl<'de> Deserialize<'de> for Monster {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut numbers = [0; NUMBERS];
        let (mut index, mut number, mut shift) = (0, 0, 0);
        for &byte in <&[u8]>::deserialize(deserializer)? {
            number |= u32::from(byte & 0x7f).wrapping_shl(shift);
            shift = shift.wrapping_add(7);
            if byte < 0x80 && index < NUMBERS {
                numbers[index] = number;
                index += 1;
                (number, shift) = (0, 0);
            }
        }
        Ok(Self::from_numbers(&numbers))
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
        };
        for monster in [extreme, Monster::default()] {
            let bytes = packed::to_vec(&monster);
            assert_eq!(packed::from_bytes(&bytes).ok(), Some(monster));
        }
    }
}
