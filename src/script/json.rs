//! Writes views and events as JSON.
//!
//! Going through `dyn Json` keeps one copy of the writer in the module, where a derived
//! serialiser adds one for each type.

use std::fmt::Write;

/// A value that can be written as JSON.
pub(crate) trait Json {
    fn write(&self, out: &mut String);

    /// Whether an object leaves this value's field out.
    fn is_absent(&self) -> bool {
        false
    }
}

/// The fields as a JSON object.
pub(crate) fn object(fields: &[(&str, &dyn Json)]) -> String {
    let mut out = String::new();
    write_object(&mut out, fields);
    out
}

pub(crate) fn write_object(out: &mut String, fields: &[(&str, &dyn Json)]) {
    out.push('{');
    for (index, (key, value)) in fields.iter().filter(|field| !field.1.is_absent()).enumerate() {
        out.push_str(if index == 0 { "\"" } else { ",\"" });
        out.push_str(key);
        out.push_str("\":");
        value.write(out);
    }
    out.push('}');
}

/// A flag that is written only when it is set.
pub(crate) fn flag(set: bool) -> Option<bool> {
    set.then_some(true)
}

impl Json for bool {
    fn write(&self, out: &mut String) {
        out.push_str(if *self { "true" } else { "false" });
    }
}

impl Json for i64 {
    fn write(&self, out: &mut String) {
        // Writing to a `String` cannot fail.
        let _ = write!(out, "{self}");
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Json for $integer {
            fn write(&self, out: &mut String) {
                i64::from(*self).write(out);
            }
        }
    )*};
}
integers!(u8, i16, u16, i32, u32);

/// Four decimals, which is finer than any position in the game.
impl Json for f64 {
    fn write(&self, out: &mut String) {
        let scaled = (self.abs() * 10_000.0 + 0.5) as u64;
        let sign = if *self < 0.0 && scaled > 0 { "-" } else { "" };
        let _ = write!(out, "{sign}{}.{:04}", scaled / 10_000, scaled % 10_000);
    }
}

impl Json for &str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for letter in self.chars() {
            match letter {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                ..' ' => out.push_str(&format!("\\u{:04x}", u32::from(letter))),
                _ => out.push(letter),
            }
        }
        out.push('"');
    }
}

impl Json for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

fn write_array(out: &mut String, values: &mut dyn Iterator<Item = &dyn Json>) {
    out.push('[');
    for (index, value) in values.enumerate() {
        if index > 0 {
            out.push(',');
        }
        value.write(out);
    }
    out.push(']');
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, out: &mut String) {
        write_array(out, &mut self.iter().map(|value| value as &dyn Json));
    }
}

impl Json for [f64; 2] {
    fn write(&self, out: &mut String) {
        write_array(out, &mut self.iter().map(|value| value as &dyn Json));
    }
}
