//! The ABI's JSON, read and written with `serde_json`.

mod reader;
mod value;

use std::{fmt, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use crate::limits::MAX_JSON_BYTES;
use reader::{Malformed, Tagged};
use value::Value;

/// A view, an event or another of this crate's answers, as JSON.
pub(crate) fn write(value: &impl Serialize) -> String {
    // Room for a common event. Growing from nothing shows in the profile of a tick.
    let mut json = Vec::with_capacity(256);
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, FourDecimals);
    let is_written = value.serialize(&mut serializer).is_ok();
    let text = String::from_utf8(json).ok().filter(|_| is_written);
    text.expect("our types have only names for keys")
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
#[allow(clippy::ok_expect, reason = "`Result::expect` would add the error's `Debug` to the module")]
pub(crate) fn variant_name(variant: &impl Serialize) -> &'static str {
    serde_variant::to_variant_name(variant).ok().expect("only enums are asked for their names")
}

/// For `skip_serializing_if`, on a flag that is written only when it is set.
pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

/// Why a host's JSON cannot be used. It is shown as the end of a sentence about that input.
pub(super) enum Unreadable {
    TooLong,
    NotJson(serde_json::Error),
    NotAnObject,
    UnknownType,
    Field(Malformed),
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

/// An object that a host wrote.
pub(super) struct Object(Value);

impl Object {
    pub fn parse(json: &[u8]) -> Result<Self, Unreadable> {
        if json.len() > MAX_JSON_BYTES {
            return Err(Unreadable::TooLong);
        }
        match Value::parse(json).map_err(Unreadable::NotJson)? {
            object @ Value::Object(_) => Ok(Self(object)),
            _ => Err(Unreadable::NotAnObject),
        }
    }

    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Unreadable> {
        T::deserialize(&self.0).map_err(Unreadable::Field)
    }

    /// Its `type`.
    pub fn tag(&self) -> Result<&str, Unreadable> {
        #[derive(Deserialize)]
        struct Tag<'a> {
            r#type: &'a str,
        }
        self.read().map(|tag: Tag| tag.r#type)
    }

    /// Reads its fields as those of the variant `name` of an enum.
    pub fn read_variant<'a, T: Deserialize<'a>>(&'a self, name: &'a str) -> Result<T, Unreadable> {
        let mut tagged = Tagged { name, object: &self.0, is_known: false };
        T::deserialize(&mut tagged).map_err(|cause| {
            if tagged.is_known { Unreadable::Field(cause) } else { Unreadable::UnknownType }
        })
    }
}

/// Reads a host's object.
pub(super) fn read<T: DeserializeOwned>(json: &[u8]) -> Result<T, Unreadable> {
    Object::parse(json)?.read()
}

/// Declares an enum that JSON holds as the name of a variant. The first variant is the default.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $first:ident $(, $variant:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub enum $name { #[default] $first $(, $variant)* }

        impl $name {
            /// The name in JSON.
            pub fn as_str(self) -> &'static str {
                $crate::script::json::variant_name(&self)
            }
        }
    };
}
pub(super) use named;
