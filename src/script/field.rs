//! Readers for `deserialize_with`, which take a field in every form that hosts write it.

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A field with a default, which `null` also stands for.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    field: D,
) -> Result<T, D::Error> {
    Option::deserialize(field).map(Option::unwrap_or_default)
}

/// An integer type that a field may have.
pub(super) trait Integer: TryFrom<i64> {
    const LEAST: i64;
    const MAX: i64;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const LEAST: i64 = <$integer>::MIN as i64;
            const MAX: i64 = <$integer>::MAX as i64;
        }
    )*};
}
integers!(u8, i16, u16, u32);

/// An integer, also as `3.0`: some hosts have only floating-point numbers.
pub(super) fn integer<'de, D: Deserializer<'de>, T: Integer>(field: D) -> Result<T, D::Error> {
    Whole::deserialize(field).map(|whole| whole.0)
}

/// An [`integer`] that may be `null`.
pub(super) fn optional_integer<'de, D: Deserializer<'de>, T: Integer>(
    field: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::<Whole<T>>::deserialize(field)?.map(|whole| whole.0))
}

struct Whole<T>(T);

impl<'de, T: Integer> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(field)?;
        match T::try_from(number as i64) {
            Ok(whole) if number.fract() == 0.0 => Ok(Self(whole)),
            _ => {
                let expected = format!("a whole number from {} to {}", T::LEAST, T::MAX);
                Err(Error::invalid_value(Unexpected::Float(number), &expected.as_str()))
            }
        }
    }
}

/// Text that a person wrote. Half of a surrogate pair becomes U+FFFD: a name that a platform cut
/// in the middle of an emoji must not keep its player out.
pub(super) fn text<'de, D: Deserializer<'de>>(field: D) -> Result<String, D::Error> {
    Text::deserialize(field).map(|text| text.0)
}

/// [`text`] that may be `null`.
pub(super) fn optional_text<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<String>, D::Error> {
    Ok(Option::<Text>::deserialize(field)?.map(|text| text.0))
}

struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        // `serde_json` refuses a lone surrogate in a string, and lets it through in bytes.
        field.deserialize_bytes(TextVisitor)
    }
}

struct TextVisitor;

impl Visitor<'_> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Text, E> {
        Ok(Text(text.into()))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Text, E> {
        /// A surrogate comes as three invalid bytes, of which this is the first.
        const SURROGATE_LEAD: u8 = 0xED;
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if chunk.invalid() == [SURROGATE_LEAD] {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        Ok(Text(text))
    }
}
