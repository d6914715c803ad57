//! A reader of postcard that keeps its first fault, and gives zeros from then on.

use std::fmt;

use serde::de::value::U64Deserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Expected, Unexpected, Visitor};

/// Why some bytes are not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// More bytes might complete it.
    CutShort,
    Malformed,
}

impl Unreadable {
    pub fn cause(self) -> &'static str {
        match self {
            Self::CutShort => "it is cut short",
            Self::Malformed => "it is malformed",
        }
    }
}

pub struct Reader<'de> {
    /// Empty after a fault.
    rest: &'de [u8],
    fault: Option<Unreadable>,
}

impl<'de> Reader<'de> {
    pub fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, fault: None }
    }

    /// The next value, which means nothing if the reader [has failed](Self::has_failed).
    pub fn read<T: Deserialize<'de>>(&mut self) -> T {
        let Ok(value) = T::deserialize(self);
        value
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// The bytes that are left.
    pub fn rest(&self) -> Result<&'de [u8], Unreadable> {
        self.fault.map_or(Ok(self.rest), Err)
    }

    /// The index of a variant, below `count`.
    pub fn variant(&mut self, count: usize) -> usize {
        let index = self.count();
        if index < count { index } else { self.fail(Unreadable::Malformed) }
    }

    /// The length of a list, which the remaining bytes could hold.
    pub fn length(&mut self) -> usize {
        let length = self.count();
        if length <= self.rest.len() { length } else { self.fail(Unreadable::CutShort) }
    }

    /// Several fields of 32 bits in a row, with no call for those of one byte.
    #[inline(always)]
    pub fn numbers<const COUNT: usize>(&mut self) -> [u32; COUNT] {
        let mut numbers = [0; COUNT];
        for number in &mut numbers {
            *number = self.count() as u32;
        }
        numbers
    }

    /// A number that is nearly always one byte, and then takes no call.
    #[inline(always)]
    fn count(&mut self) -> usize {
        let [byte @ ..0x80, rest @ ..] = self.rest else { return self.number(u32::BITS) as usize };
        self.rest = rest;
        (*byte).into()
    }

    fn byte(&mut self) -> u8 {
        let Some((&byte, rest)) = self.rest.split_first() else {
            return self.fail(Unreadable::CutShort);
        };
        self.rest = rest;
        byte
    }

    fn flag(&mut self) -> bool {
        match self.byte() {
            byte @ (0 | 1) => byte == 1,
            _ => self.fail(Unreadable::Malformed),
        }
    }

    /// A number of at most this many bits, seven to a byte.
    fn number(&mut self, bits: u32) -> u64 {
        // Nearly all have one byte or two, which no type is too small for.
        let number;
        (number, self.rest) = match *self.rest {
            [low @ ..0x80, ref rest @ ..] => (low.into(), rest),
            [low, high @ ..0x80, ref rest @ ..] => {
                (u64::from(low & 0x7f) | u64::from(high) << 7, rest)
            }
            _ => return self.long_number(bits),
        };
        number
    }

    fn long_number(&mut self, bits: u32) -> u64 {
        let (mut number, mut shift) = (0, 0);
        let mut unread = self.rest;
        while let Some((&byte, rest)) = unread.split_first() {
            if shift + 7 > bits && byte >> (bits - shift) != 0 {
                return self.fail(Unreadable::Malformed);
            }
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                self.rest = rest;
                return number;
            }
            unread = rest;
            shift += 7;
        }
        self.fail(Unreadable::CutShort)
    }

    fn signed(&mut self, bits: u32) -> i64 {
        let zigzag = self.number(bits);
        (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed()
    }

    fn bytes(&mut self) -> &'de [u8] {
        let length = self.length();
        let (bytes, rest) = self.rest.split_at(length);
        self.rest = rest;
        bytes
    }

    fn text(&mut self) -> &'de str {
        str::from_utf8(self.bytes()).unwrap_or_else(|_| self.fail(Unreadable::Malformed))
    }

    fn array<const LENGTH: usize>(&mut self) -> [u8; LENGTH] {
        std::array::from_fn(|_| self.byte())
    }

    fn fail<T: Default>(&mut self, fault: Unreadable) -> T {
        self.fault.get_or_insert(fault);
        self.rest = &[];
        T::default()
    }
}

/// The error of a reader that never fails.
#[derive(Debug)]
pub enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl de::Error for Never {
    fn custom<T: fmt::Display>(_: T) -> Self {
        // The build stops here if a type's reader could refuse a value, which would be a trap.
        const { panic!("a packed type must take any value: check it after reading") }
    }

    #[inline(always)]
    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        never()
    }

    #[inline(always)]
    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        never()
    }
}

fn never() -> ! {
    unreachable!("the reader gives every field, and only known variants")
}

macro_rules! plain_values {
    ($reader:ident; $($deserialize:ident: $visit:ident($value:expr)),* $(,)?) => {$(
        #[inline(always)]
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
            let $reader = self;
            visitor.$visit($value)
        }
    )*};
}

macro_rules! unsupported {
    ($($deserialize:ident),*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Never> {
            const { panic!("no packed type may need this") }
        }
    )*};
}

/// The small methods are always inlined, which is what lets the optimiser drop the error paths.
impl<'de> de::Deserializer<'de> for &mut Reader<'de> {
    type Error = Never;

    plain_values! {
        reader;
        deserialize_bool: visit_bool(reader.flag()),
        deserialize_u8: visit_u8(reader.byte()),
        deserialize_u16: visit_u16(reader.number(16) as u16),
        deserialize_u32: visit_u32(reader.number(32) as u32),
        deserialize_u64: visit_u64(reader.number(64)),
        deserialize_i8: visit_i8(reader.byte().cast_signed()),
        deserialize_i16: visit_i16(reader.signed(16) as i16),
        deserialize_i32: visit_i32(reader.signed(32) as i32),
        deserialize_i64: visit_i64(reader.signed(64)),
        deserialize_f32: visit_f32(f32::from_le_bytes(reader.array())),
        deserialize_f64: visit_f64(f64::from_le_bytes(reader.array())),
        deserialize_str: visit_borrowed_str(reader.text()),
        deserialize_string: visit_borrowed_str(reader.text()),
        deserialize_bytes: visit_borrowed_bytes(reader.bytes()),
        deserialize_byte_buf: visit_borrowed_bytes(reader.bytes()),
    }

    unsupported!(deserialize_any, deserialize_char, deserialize_map, deserialize_identifier);

    fn is_human_readable(&self) -> bool {
        false
    }

    /// How [`refuse`](super::refuse) fails a list.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        self.fail::<()>(Unreadable::Malformed);
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        if self.flag() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_unit()
    }

    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        let unread = self.length();
        visitor.visit_seq(List { reader: self, unread })
    }

    #[inline(always)]
    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(Fields(self))
    }

    #[inline(always)]
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(Fields(self))
    }

    #[inline(always)]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(Fields(self))
    }

    #[inline(always)]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        let index = self.variant(variants.len());
        visitor.visit_enum(Variant { reader: self, index })
    }
}

/// The fields of a struct or a tuple. Its own reader knows how many there are.
struct Fields<'r, 'de>(&'r mut Reader<'de>);

impl<'de> de::SeqAccess<'de> for Fields<'_, 'de> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        seed.deserialize(&mut *self.0).map(Some)
    }

    #[inline(always)]
    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Never> {
        Ok(Some(self.0.read()))
    }
}

struct List<'r, 'de> {
    reader: &'r mut Reader<'de>,
    unread: usize,
}

impl<'de> de::SeqAccess<'de> for List<'_, 'de> {
    type Error = Never;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        if self.unread == 0 || self.reader.has_failed() {
            return Ok(None);
        }
        self.unread -= 1;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.unread)
    }
}

struct Variant<'r, 'de> {
    reader: &'r mut Reader<'de>,
    index: usize,
}

impl<'r, 'de> de::EnumAccess<'de> for Variant<'r, 'de> {
    type Error = Never;
    type Variant = &'r mut Reader<'de>;

    #[inline(always)]
    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), Never> {
        Ok((seed.deserialize(U64Deserializer::new(self.index as u64))?, self.reader))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'de> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    #[inline(always)]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Never> {
        seed.deserialize(self)
    }

    #[inline(always)]
    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(Fields(self))
    }

    #[inline(always)]
    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(Fields(self))
    }
}
