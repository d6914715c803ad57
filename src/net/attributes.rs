//! The facts about a thing that seldom change, and so are seldom sent.
//!
//! Each has bits of its own in one of two words, so that a row stays quick to copy and to compare. To add
//! one, name it in [`Attribute`] and [`LAYOUT`], and set it in `appearance.rs`. The wire needs no change.

use super::bits::{BitReader, BitWriter};
use crate::content::{ClassId, EffectKind, ItemId};
use crate::limits::{MAX_CLASSES, MAX_MONSTER_ATTACKS, MAX_PARTY};
use crate::rules::{Heading, Seat, Status};
use crate::script::Hand;

/// Each is zero until it is set. One that may be absent holds one more than its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    /// Which of its attacks a monster is winding up.
    Windup,
    /// A projectile is the party's.
    Friendly,
    /// A player's seat.
    Seat,
    /// The items that a player holds.
    RightHand,
    LeftHand,
    Open,
    /// A door or a chest needs a key, or an exit is sealed.
    Locked,
    LightRadius,
    /// The seat that possesses a monster.
    Possessor,
    /// Its possessor rides in it.
    Steered,
    /// The hp that the party's size added to a monster's maximum.
    BonusHp,
    /// The bit of each effect that a player or a monster is under.
    Effects,
    /// A door is moved by the story alone.
    Gate,
    /// A door is not there now, and its tile is open.
    Doorway,
    SlowPercent,
    /// A player's class.
    Class,
    /// How far the aim of a wind-up is from the monster's heading, which is rounded for walking.
    AimOffset,
}

/// The bits that hold any number from zero to `most`.
const fn bits_for(most: usize) -> u32 {
    most.ilog2() + 1
}

/// Each attribute with its width in bits, in the enum's order. Earlier ones cost less to send.
const LAYOUT: &[(Attribute, u32)] = &[
    (Attribute::Windup, bits_for(MAX_MONSTER_ATTACKS)),
    (Attribute::Friendly, 1),
    (Attribute::Seat, bits_for(MAX_PARTY)),
    (Attribute::RightHand, 8),
    (Attribute::LeftHand, 8),
    (Attribute::Open, 1),
    (Attribute::Locked, 1),
    (Attribute::LightRadius, 4),
    (Attribute::Possessor, bits_for(MAX_PARTY)),
    (Attribute::Steered, 1),
    (Attribute::BonusHp, 16),
    (Attribute::Effects, EffectKind::COUNT),
    (Attribute::Gate, 1),
    (Attribute::Doorway, 1),
    (Attribute::SlowPercent, bits_for(100)),
    (Attribute::Class, bits_for(MAX_CLASSES)),
    (Attribute::AimOffset, 8 - Heading::WALK_BITS),
];

/// Where each attribute starts, counting through the first word and on into the second.
const OFFSETS: [u32; LAYOUT.len()] = {
    let mut offsets = [0; LAYOUT.len()];
    let mut next = 0;
    let mut index = 0;
    while index < LAYOUT.len() {
        assert!(LAYOUT[index].0 as usize == index, "LAYOUT is in the order of Attribute");
        offsets[index] = next;
        next += LAYOUT[index].1;
        assert!(next <= u64::BITS || offsets[index] >= u64::BITS, "an attribute is in one word");
        index += 1;
    }
    assert!(next <= u64::BITS + u16::BITS, "the attributes need a wider second word");
    offsets
};

impl Attribute {
    pub fn all() -> impl Iterator<Item = Self> {
        LAYOUT.iter().map(|&(attribute, _)| attribute)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        LAYOUT[self as usize].1
    }

    #[inline]
    fn is_in_second_word(self) -> bool {
        OFFSETS[self as usize] >= u64::BITS
    }

    #[inline]
    fn shift(self) -> u32 {
        OFFSETS[self as usize] % u64::BITS
    }

    #[inline]
    fn mask(self) -> u64 {
        ((1 << self.bits()) - 1) << self.shift()
    }
}

/// A value for each [`Attribute`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes(pub(super) u64, pub(super) u16);

impl Attributes {
    #[inline(always)]
    pub fn get(self, attribute: Attribute) -> u32 {
        let word = if attribute.is_in_second_word() { self.1.into() } else { self.0 };
        ((word & attribute.mask()) >> attribute.shift()) as u32
    }

    /// Keeps as many of the value's low bits as the attribute has.
    #[inline]
    pub fn set(&mut self, attribute: Attribute, value: impl Into<u32>) {
        let (bits, mask) = (u64::from(value.into()) << attribute.shift(), attribute.mask());
        if attribute.is_in_second_word() {
            self.1 = (u64::from(self.1) & !mask | bits & mask) as u16;
        } else {
            self.0 = self.0 & !mask | bits & mask;
        }
    }

    #[inline]
    pub fn set_optional(&mut self, attribute: Attribute, value: Option<u8>) {
        self.set(attribute, value.map_or(0, |value| u32::from(value) + 1));
    }

    #[inline(always)]
    pub fn has(self, attribute: Attribute) -> bool {
        self.get(attribute) != 0
    }

    fn optional(self, attribute: Attribute) -> Option<u8> {
        self.get(attribute).checked_sub(1).map(|value| value as u8)
    }

    pub fn seat(self) -> Option<Seat> {
        self.optional(Attribute::Seat).map(Seat)
    }

    pub fn possessor(self) -> Option<Seat> {
        self.optional(Attribute::Possessor).map(Seat)
    }

    /// The player that a thing is, or that possesses it.
    pub fn party_seat(self) -> Option<Seat> {
        self.seat().or(self.possessor())
    }

    /// An index into its kind's attacks, which the reader must check.
    pub fn windup(self) -> Option<usize> {
        self.optional(Attribute::Windup).map(usize::from)
    }

    /// An id that the reader must check.
    pub fn held(self, hand: Hand) -> Option<ItemId> {
        let attribute = match hand {
            Hand::Left => Attribute::LeftHand,
            Hand::Right => Attribute::RightHand,
        };
        self.optional(attribute).map(ItemId)
    }

    /// An id that the reader must check.
    #[inline]
    pub fn class(self) -> Option<ClassId> {
        self.optional(Attribute::Class).map(ClassId)
    }

    #[inline]
    pub fn status(self) -> Status {
        let [kinds, slow_percent] =
            [Attribute::Effects, Attribute::SlowPercent].map(|it| self.get(it) as u8);
        Status { kinds, slow_percent }
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: Status) {
        if status.kinds != 0 {
            self.set(Attribute::Effects, status.kinds);
            self.set(Attribute::SlowPercent, status.slow_percent);
        }
    }

    /// The aim of a wind-up, for a monster with this heading.
    pub fn aim(self, heading: Heading) -> Heading {
        let offset = self.get(Attribute::AimOffset) as u8;
        let signed = (offset << Heading::WALK_BITS).cast_signed() >> Heading::WALK_BITS;
        Heading(heading.0.wrapping_add_signed(signed))
    }

    pub fn bonus_hp(self) -> u16 {
        self.get(Attribute::BonusHp) as u16
    }

    pub fn light_radius(self) -> u8 {
        self.get(Attribute::LightRadius) as u8
    }

    /// Writes those that differ from `base`: for each a set flag, the number of attributes that
    /// were skipped, and its value. A clear flag ends the list.
    #[inline(always)]
    pub(super) fn write(self, base: Self, writer: &mut BitWriter) {
        if self != base {
            self.write_differences(base, writer);
        }
        writer.flag(false);
    }

    fn write_differences(self, base: Self, writer: &mut BitWriter) {
        let mut differing = Self(self.0 ^ base.0, self.1 ^ base.1);
        let mut skipped = 0;
        for &(attribute, bits) in LAYOUT {
            if differing == Self::default() {
                break;
            } else if differing.has(attribute) {
                writer.flag(true);
                writer.number(skipped, 0);
                writer.bits(self.get(attribute), bits);
                differing.set(attribute, false);
                skipped = 0;
            } else {
                skipped += 1;
            }
        }
    }

    /// These, with the changes that [`Self::write`] wrote against them.
    pub(super) fn read(mut self, reader: &mut BitReader) -> Option<Self> {
        let mut remaining = Attribute::all();
        while reader.flag()? {
            let attribute = remaining.nth(reader.number(0)? as usize)?;
            self.set(attribute, reader.bits(attribute.bits())?);
        }
        Some(self)
    }
}
