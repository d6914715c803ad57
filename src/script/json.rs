//! The ABI's JSON, read and written with `serde_json`.

use std::{fmt, io};

use serde::de::value::{EnumAccessDeserializer, MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use crate::limits::MAX_JSON_BYTES;

/// A view, an event or another of this crate's answers, as JSON.
pub(crate) fn write(value: &impl Serialize) -> String {
    let mut json = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, FourDecimals);
    value.serialize(&mut serializer).expect("our types have only names for keys");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Writes every fraction with four decimals, which is finer than any position in the game.
struct FourDecimals;

impl Formatter for FourDecimals {
    fn write_f64<W: io::Write + ?Sized>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        let scaled = (value.abs() * 10_000.0 + 0.5) as u64;
        let sign = if value < 0.0 && scaled > 0 { "-" } else { "" };
        write!(out, "{sign}{}.{:04}", scaled / 10_000, scaled % 10_000)
    }
}

/// What JSON calls this variant of an enum.
pub(crate) fn variant_name(variant: &impl Serialize) -> &'static str {
    serde_variant::to_variant_name(variant).expect("only enums are asked for their names")
}

/// For `skip_serializing_if`, on a flag that is written only when it is set.
pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

/// Why a host's JSON cannot be used. It is shown as the end of a sentence about that input.
#[derive(Debug)]
pub(super) enum Unreadable {
    TooLong,
    NotJson(String),
    NotAnObject,
    UnknownType,
    /// The text begins with the field's path, unless the field is missing.
    Field(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "is longer than {MAX_JSON_BYTES} bytes"),
            Self::NotJson(cause) => write!(f, "is not JSON: {cause}"),
            Self::NotAnObject => write!(f, "is not an object"),
            Self::UnknownType => write!(f, "is not a known type"),
            Self::Field(cause) => write!(f, "is malformed: {cause}"),
        }
    }
}

impl std::error::Error for Unreadable {}

impl de::Error for Unreadable {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Field(cause.to_string())
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self::UnknownType
    }
}

/// Reads a host's object. Unknown fields are skipped.
pub(super) fn read<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    if json.len() > MAX_JSON_BYTES {
        return Err(Unreadable::TooLong);
    }
    let raw: &RawValue =
        serde_json::from_slice(json).map_err(|error| Unreadable::NotJson(error.to_string()))?;
    if !raw.get().starts_with('{') {
        return Err(Unreadable::NotAnObject);
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json))
        .map_err(de::Error::custom)
}

/// Reads the fields of an object, which [`read`] has accepted, as the variant `name` of an enum.
///
/// `#[serde(tag = "type")]` would do this too, but its errors do not say which field is wrong.
pub(super) fn read_variant<T: DeserializeOwned>(name: &str, json: &[u8]) -> Result<T, Unreadable> {
    T::deserialize(EnumAccessDeserializer::new(Variant { name, json }))
}

struct Variant<'a> {
    name: &'a str,
    json: &'a [u8],
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Unreadable;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self), Unreadable> {
        Ok((seed.deserialize(StrDeserializer::<Unreadable>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Unreadable;

    fn unit_variant(self) -> Result<(), Unreadable> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, Unreadable> {
        seed.deserialize(MapAccessDeserializer::new(Fields::of(self.json)?))
            .map_err(de::Error::custom)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unreadable> {
        visitor.visit_map(&mut Fields::of(self.json)?).map_err(de::Error::custom)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Unreadable> {
        Err(de::Error::custom("its fields have no names"))
    }
}

/// An object's fields, split once so that each variant does not need a parser of objects of its own.
struct Fields<'a> {
    unread: std::vec::IntoIter<(String, &'a RawValue)>,
    current: (String, &'a RawValue),
}

impl<'a> Fields<'a> {
    fn of(json: &'a [u8]) -> Result<Self, Unreadable> {
        let mut object = serde_json::Deserializer::from_slice(json);
        let fields = object.deserialize_map(Splitter).map_err(de::Error::custom)?;
        Ok(Self { unread: fields.into_iter(), current: (String::new(), RawValue::NULL) })
    }

    fn next_name(&mut self) -> Option<&str> {
        self.current = self.unread.next()?;
        Some(&self.current.0)
    }

    /// The error's line and column are left out, since they count from the start of the value.
    fn blame(&self, error: serde_json::Error) -> serde_json::Error {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        de::Error::custom(format_args!("{}: {cause}", self.current.0))
    }
}

struct Splitter;

impl<'de> Visitor<'de> for Splitter {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = serde_json::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Self::Error> {
        self.next_name().map(|name| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, Self::Error> {
        let mut value = serde_json::Deserializer::from_slice(self.current.1.get().as_bytes());
        seed.deserialize(&mut value).map_err(|error| self.blame(error))
    }
}

/// The `type` of a host's object.
#[derive(Deserialize)]
pub(super) struct Tag {
    pub r#type: String,
}
