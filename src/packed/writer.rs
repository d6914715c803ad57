//! A writer of postcard that cannot fail.

use serde::ser::{self, Impossible, Serialize};

use super::reader::Never;

pub struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    /// Seven bits to a byte. Pushing each is quicker than one copy, which calls the engine.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63).cast_unsigned());
    }
}

impl ser::Error for Never {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        const { panic!("a packed type must be able to write any value") }
    }
}

/// Each is a method whose last argument is the value, and what writes that.
macro_rules! values {
    ($writer:ident; $($serialize:ident($($argument:tt: $type:ty),*) => $write:expr,)*) => {$(
        #[inline(always)]
        fn $serialize(self, $($argument: $type),*) -> Result<(), Never> {
            let $writer = self;
            $write;
            Ok(())
        }
    )*};
}

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Impossible<(), Never>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    values! {
        writer;
        serialize_bool(value: bool) => writer.0.push(value.into()),
        serialize_u8(value: u8) => writer.0.push(value),
        serialize_u16(value: u16) => writer.number(value.into()),
        serialize_u32(value: u32) => writer.number(value.into()),
        serialize_u64(value: u64) => writer.number(value),
        serialize_i8(value: i8) => writer.0.push(value.cast_unsigned()),
        serialize_i16(value: i16) => writer.signed(value.into()),
        serialize_i32(value: i32) => writer.signed(value.into()),
        serialize_i64(value: i64) => writer.signed(value),
        serialize_f32(value: f32) => writer.0.extend_from_slice(&value.to_le_bytes()),
        serialize_f64(value: f64) => writer.0.extend_from_slice(&value.to_le_bytes()),
        serialize_none() => writer.0.push(0),
        serialize_unit_variant(_: &str, index: u32, _: &str) => writer.number(index.into()),
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_str(self, text: &str) -> Result<(), Never> {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Never> {
        self.number(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn serialize_unit(self) -> Result<(), Never> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Never> {
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Never> {
        self.0.push(1);
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<(), Never> {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        index: u32,
        _: &str,
        value: &T,
    ) -> Result<(), Never> {
        self.number(index.into());
        value.serialize(self)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Never> {
        self.number(length.expect("a packed list knows its length") as u64);
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    #[inline(always)]
    fn serialize_tuple_variant(
        self,
        _: &str,
        index: u32,
        _: &str,
        _: usize,
    ) -> Result<Self, Never> {
        self.number(index.into());
        Ok(self)
    }

    #[inline(always)]
    fn serialize_struct_variant(
        self,
        _: &str,
        index: u32,
        _: &str,
        _: usize,
    ) -> Result<Self, Never> {
        self.number(index.into());
        Ok(self)
    }

    fn serialize_char(self, _: char) -> Result<(), Never> {
        unreachable!("no packed type may need this")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Never> {
        unreachable!("no packed type may need this")
    }
}

/// The parts of any compound value follow each other, with nothing between or after them.
macro_rules! compounds {
    ($($compound:ident: $serialize:ident($($name:ty)?),)*) => {$(
        impl ser::$compound for &mut Writer<'_> {
            type Ok = ();
            type Error = Never;

            #[inline(always)]
            fn $serialize<T: Serialize + ?Sized>(
                &mut self,
                $(_: $name,)?
                value: &T,
            ) -> Result<(), Never> {
                value.serialize(&mut **self)
            }

            fn end(self) -> Result<(), Never> {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element(),
    SerializeTuple: serialize_element(),
    SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(),
    SerializeStruct: serialize_field(&str),
    SerializeStructVariant: serialize_field(&str),
}
