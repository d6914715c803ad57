//! Typed fields of a host's JSON object. Unknown fields are skipped, and `null` counts as absent.

use super::NetId;
use super::parse::{Value, parse};
use crate::limits::MAX_JSON_BYTES;

/// A field's value, or the end of a sentence that says what is wrong, such as "needs dir".
pub(super) type Read<T> = Result<T, String>;

pub(super) struct Fields(Vec<(String, Value)>);

/// One field of an object, whether it is there or not.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    key: &'a str,
    value: Option<&'a Value>,
}

impl Fields {
    pub fn parse(json: &[u8]) -> Read<Self> {
        if json.len() > MAX_JSON_BYTES {
            return Err(format!("is longer than {MAX_JSON_BYTES} bytes"));
        }
        parse(json).map_err(|offset| format!("is not JSON, at byte {offset}")).and_then(Self::of)
    }

    fn of(value: Value) -> Read<Self> {
        match value {
            Value::Object(fields) => Ok(Self(fields)),
            _ => Err("is not an object".into()),
        }
    }

    pub fn get<'a>(&'a self, key: &'a str) -> Field<'a> {
        let value = self.0.iter().rfind(|field| field.0 == key).map(|field| &field.1);
        Field { key, value: value.filter(|value| !matches!(value, Value::Null)) }
    }

    /// Takes out a list of objects.
    pub fn take_objects(&mut self, key: &str) -> Read<impl Iterator<Item = Read<Self>> + use<>> {
        match self.0.iter_mut().rfind(|field| field.0 == key) {
            Some((_, Value::List(items))) => Ok(std::mem::take(items).into_iter().map(Self::of)),
            _ => Err(self.get(key).wrong("a list")),
        }
    }
}

impl<'a> Field<'a> {
    /// Reads the field with `read` if it is there.
    pub fn optional<T>(self, read: fn(Self) -> Read<T>) -> Read<Option<T>> {
        self.value.map(|_| read(self)).transpose()
    }

    pub fn flag(self) -> Read<bool> {
        match self.value {
            Some(Value::Flag(flag)) => Ok(*flag),
            _ => Err(self.wrong("true or false")),
        }
    }

    pub fn text(self) -> Read<&'a str> {
        match self.value {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(self.wrong("a string")),
        }
    }

    /// The position of the field's text among `names`.
    pub fn choice(self, names: &[&str]) -> Read<usize> {
        let text = self.text().ok();
        let found = names.iter().position(|&name| Some(name) == text);
        found.ok_or_else(|| self.wrong(&names.join(" or ")))
    }

    pub fn number(self) -> Read<f64> {
        match self.value {
            Some(Value::Number(number)) => Ok(*number),
            _ => Err(self.wrong("a number")),
        }
    }

    pub fn pair(self) -> Read<[f64; 2]> {
        if let Some(Value::List(items)) = self.value
            && let [Value::Number(x), Value::Number(y)] = items[..]
        {
            return Ok([x, y]);
        }
        Err(self.wrong("a list of two numbers"))
    }

    pub fn net_id(self) -> Read<NetId> {
        self.whole(NetId::MIN.into(), NetId::MAX.into()).map(|id| id as NetId)
    }

    pub fn byte(self) -> Read<u8> {
        self.whole(0, u8::MAX.into()).map(|byte| byte as u8)
    }

    pub fn count(self) -> Read<u32> {
        self.whole(0, u32::MAX.into()).map(|count| count as u32)
    }

    fn whole(self, least: i64, most: i64) -> Read<i64> {
        match self.value {
            Some(&Value::Number(number))
                if number as i64 as f64 == number && (least..=most).contains(&(number as i64)) =>
            {
                Ok(number as i64)
            }
            _ => Err(self.wrong(&format!("a whole number from {least} to {most}"))),
        }
    }

    fn wrong(self, expected: &str) -> String {
        match self.value {
            Some(_) => format!("needs {} to be {expected}", self.key),
            None => format!("needs {}", self.key),
        }
    }
}
