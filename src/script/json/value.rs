//! A host's JSON as a tree, which `serde_json` parses.
//!
//! `serde_json::Value` would bring a `BTreeMap` and the formatting of floats into the module.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

pub enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// Each key is a text.
    Object(Vec<(Value, Value)>),
}

impl Value {
    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let mut json = json.to_vec();
        replace_lone_surrogates(&mut json);
        serde_json::from_slice(&json)
    }

    /// What an error calls it.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Flag(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Object(_) => "an object",
        }
    }
}

/// Makes U+FFFD of half a surrogate pair, which `serde_json` refuses: a name that a platform cut in
/// the middle of an emoji must not keep its player out.
fn replace_lone_surrogates(mut json: &mut [u8]) {
    const ESCAPE_BYTES: usize = r"\ud83d".len();
    let is_surrogate = |text: &[u8], second_digits: &[u8]| match text {
        [b'\\', b'u', b'd' | b'D', second, third, fourth, ..] => {
            second_digits.contains(second)
                && third.is_ascii_hexdigit()
                && fourth.is_ascii_hexdigit()
        }
        _ => false,
    };
    while let [first, _, ..] = *json {
        let (is_high, is_low) = (is_surrogate(json, b"89abAB"), is_surrogate(json, b"cdefCDEF"));
        let length = if is_high && is_surrogate(&json[ESCAPE_BYTES..], b"cdefCDEF") {
            2 * ESCAPE_BYTES
        } else if is_high || is_low {
            json[..ESCAPE_BYTES].copy_from_slice(br"\ufffd");
            ESCAPE_BYTES
        } else {
            // The letter after a backslash begins no escape, even if it is another backslash.
            1 + usize::from(first == b'\\')
        };
        json = &mut json[length..];
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element()? {
            values.push(value);
        }
        Ok(Value::List(values))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = object.next_entry()? {
            fields.push(field);
        }
        Ok(Value::Object(fields))
    }
}
