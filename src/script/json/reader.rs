//! Reads a parsed [`Value`] as one of our types, in every form that hosts write it.
//!
//! `null` counts as absent, and `3.0` as a whole number: some hosts have only floating-point numbers.
//! Unknown fields are skipped. An error names the path of its field.
//!
//! A struct is handed its fields in its own order, so no type needs code that matches their names.
//! A field that may be absent therefore needs `#[serde(default)]`, even an `Option`.

use std::fmt;

use serde::de::value::U64Deserializer;
use serde::de::{self, DeserializeSeed, Expected, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use super::value::Value;

/// A field that is renamed to this is read from the object that holds it, as `flatten` would do.
const WHOLE_OBJECT: &str = "..";

/// A value that is not what its type takes.
#[derive(Debug)]
pub struct Malformed(Box<Fault>);

#[derive(Debug)]
struct Fault {
    /// Such as `.players[1].name`.
    path: String,
    cause: String,
}

impl Malformed {
    fn new(cause: fmt::Arguments) -> Self {
        Self(Box::new(Fault { path: String::new(), cause: fmt::format(cause) }))
    }

    fn within(mut self, step: fmt::Arguments) -> Self {
        self.0.path = format!("{step}{}", self.0.path);
        self
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Fault { path, cause } = &*self.0;
        if path.is_empty() {
            return f.write_str(cause);
        }
        write!(f, "{}: {cause}", path.strip_prefix('.').unwrap_or(path))
    }
}

impl std::error::Error for Malformed {}

impl de::Error for Malformed {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(format_args!("{cause}"))
    }

    // The reader finds these faults itself, and words them better.
    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::custom("invalid length")
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        Self::custom("invalid value")
    }
}

impl Value {
    fn is_not(&self, expected: &str) -> Malformed {
        Malformed::new(format_args!("invalid type: {}, expected {expected}", self.sort()))
    }

    pub fn text(&self) -> Result<&str, Malformed> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.is_not("a string")) }
    }

    fn number(&self) -> Result<f64, Malformed> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(self.is_not("a number")) }
    }

    fn whole_number(&self, least: i64, most: i64) -> Result<i64, Malformed> {
        let number = self.number()?;
        if number.fract() == 0.0 && (least..=most).contains(&(number as i64)) {
            return Ok(number as i64);
        }
        let range = format_args!("invalid value: expected a whole number from {least} to {most}");
        Err(Malformed::new(range))
    }

    fn list(&self, length: Option<usize>) -> Result<List<'_>, Malformed> {
        let Self::List(values) = self else { return Err(self.is_not("a list")) };
        match length {
            Some(length) if length != values.len() => Err(Malformed::new(format_args!(
                "invalid length {}, expected a list of {length}",
                values.len()
            ))),
            _ => Ok(List { values, next: 0 }),
        }
    }

    fn field(&self, name: &str) -> Result<Option<&Self>, Malformed> {
        let Self::Object(fields) = self else { return Err(self.is_not("an object")) };
        if name == WHOLE_OBJECT {
            return Ok(Some(self));
        }
        let mut named = fields.iter().filter(|it| matches!(&it.0, Self::Text(key) if key == name));
        match (named.next(), named.next()) {
            (_, Some(_)) => Err(Malformed::new(format_args!("duplicate field `{name}`"))),
            (Some((_, Self::Null)) | None, _) => Ok(None),
            (Some((_, value)), _) => Ok(Some(value)),
        }
    }

    fn variant(&self, known: &[&str]) -> Result<Variant<'_>, Malformed> {
        let name = self.text()?;
        Variant::named(name, known, self).ok_or_else(|| {
            let known = known.join("` or `");
            Malformed::new(format_args!("unknown variant `{name}`, expected `{known}`"))
        })
    }
}

macro_rules! whole_numbers {
    ($($deserialize:ident: $visit:ident($range:ty)),* $(,)?) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
            visitor.$visit(self.whole_number(<$range>::MIN.into(), <$range>::MAX.into())? as _)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &'de Value {
    type Error = Malformed;

    whole_numbers! {
        deserialize_u8: visit_u8(u8),
        deserialize_u16: visit_u16(u16),
        deserialize_u32: visit_u32(u32),
        // A `usize`, which has 32 bits in the module.
        deserialize_u64: visit_u64(u32),
        deserialize_i16: visit_i16(i16),
        deserialize_i32: visit_i32(i32),
    }

    forward_to_deserialize_any! {
        i8 i64 f32 char bytes byte_buf unit unit_struct newtype_struct tuple_struct map identifier
        ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Malformed> {
        const { panic!("the reader of a host's JSON needs a method for this type") }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        let Value::Flag(flag) = self else { return Err(self.is_not("a boolean")) };
        visitor.visit_bool(*flag)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        if matches!(self, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Malformed> {
        visitor.visit_seq(self.list(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        visitor.visit_seq(self.list(Some(length))?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        let mut fields = Fields { object: self, unread: names, current: "", is_missing: false };
        visitor.visit_seq(&mut fields).map_err(|error| fields.explain(error))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        visitor.visit_enum(self.variant(known)?)
    }
}

struct List<'de> {
    values: &'de [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for List<'de> {
    type Error = Malformed;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Malformed> {
        let index = self.next;
        self.next += 1;
        let read = self.values.get(index).map(|value| seed.deserialize(value));
        read.transpose().map_err(|error| error.within(format_args!("[{index}]")))
    }
}

struct Fields<'de> {
    object: &'de Value,
    unread: &'static [&'static str],
    current: &'static str,
    is_missing: bool,
}

impl<'de> Fields<'de> {
    fn next_value(&mut self) -> Result<Option<&'de Value>, Malformed> {
        let Some(&name) = self.unread.split_off_first() else { return Ok(None) };
        self.current = name;
        self.is_missing = false;
        let value = self.object.field(name)?;
        self.is_missing = value.is_none();
        Ok(value)
    }

    fn blame(&self, error: Malformed) -> Malformed {
        if self.current == WHOLE_OBJECT {
            return error;
        }
        error.within(format_args!(".{}", self.current))
    }

    /// A struct's reader stops at a missing field that has no default, and does not know its name.
    fn explain(&self, error: Malformed) -> Malformed {
        if self.is_missing {
            return Malformed::new(format_args!("missing field `{}`", self.current));
        }
        error
    }
}

impl<'de> de::SeqAccess<'de> for Fields<'de> {
    type Error = Malformed;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Malformed> {
        let Some(value) = self.next_value()? else { return Ok(None) };
        seed.deserialize(value).map(Some).map_err(|error| self.blame(error))
    }
}

/// An object, as the fields of the variant that its `type` names.
///
/// `#[serde(tag = "type")]` would do this too, but its errors do not say which field is wrong.
pub struct Tagged<'de> {
    pub name: &'de str,
    pub object: &'de Value,
    /// Set once the name has been found among the enum's.
    pub is_known: bool,
}

impl<'de> de::Deserializer<'de> for &mut Tagged<'de> {
    type Error = Malformed;

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Malformed> {
        const { panic!("only an enum has a `type`") }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        let variant = Variant::named(self.name, known, self.object);
        self.is_known = variant.is_some();
        visitor.visit_enum(variant.ok_or_else(|| de::Error::custom("unknown type"))?)
    }
}

struct Variant<'de> {
    index: usize,
    fields: &'de Value,
}

impl<'de> Variant<'de> {
    fn named(name: &str, known: &[&str], fields: &'de Value) -> Option<Self> {
        Some(Self { index: known.iter().position(|known| *known == name)?, fields })
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Malformed;
    type Variant = &'de Value;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, &'de Value), Malformed> {
        Ok((seed.deserialize(U64Deserializer::new(self.index as u64))?, self.fields))
    }
}

impl<'de> de::VariantAccess<'de> for &'de Value {
    type Error = Malformed;

    fn unit_variant(self) -> Result<(), Malformed> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Malformed> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Malformed> {
        const { panic!("the fields of a variant need names") }
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Malformed> {
        de::Deserializer::deserialize_struct(self, "", names, visitor)
    }
}
