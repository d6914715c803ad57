//! Reads TOML tables without stopping at a fault, so that one run finds them all.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use crate::authoring::build::{Mentions, Place, Reference};
use crate::authoring::limits::MAX_PROBLEMS;
use crate::authoring::names::{KindId, Kinds};
use crate::authoring::numbers::{self, Stored, Unit};
use crate::authoring::problem::{Problem, Problems, quote, unknown};
use crate::authoring::text::Text;
use crate::limits::{MAX_NAME_BYTES, MAX_NOTE_BYTES};

/// The file being read, and what is wrong with it so far.
pub struct Document<'a> {
    pub text: &'a Text,
    pub errors: RefCell<Problems>,
    pub mentions: RefCell<Mentions>,
}

/// A value with the key that it was found under.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table that remembers which keys were asked for: those are the valid ones.
pub struct Table<'a> {
    pub place: Value<'a>,
    table: &'a DeTable<'a>,
    asked: Vec<&'static str>,
}

impl<'a> Value<'a> {
    pub fn root(document: &'a Document<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { document, key: "", value }
    }

    pub fn line(self) -> u32 {
        self.document.text.line_at(self.value.span().start)
    }

    pub fn place(self) -> Place<'a> {
        Place { file: &self.document.text.path, line: self.line() }
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        self.document.text.problem_at(self.value.span().start, message)
    }

    pub fn fail(self, message: impl Into<String>) {
        self.document.errors.borrow_mut().push(self.problem(message));
    }

    pub fn check<T>(self, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.fail(message)).ok()
    }

    fn expect<T>(self, kind: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            let actual = match self.value.get_ref() {
                DeValue::String(text) => format!("the text {}", quote(text)),
                DeValue::Integer(_) | DeValue::Float(_) => "a number".into(),
                DeValue::Array(_) => "a list".into(),
                other => format!("a {}", other.type_str()),
            };
            self.fail(format!("{} must be {kind}, not {actual}", self.label()));
        }
        found
    }

    /// The key, as a message shows it.
    fn label(self) -> String {
        quote(self.key).trim_matches('"').into()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn text(self) -> Option<&'a str> {
        self.expect("text in quotes", self.value.get_ref().as_str())
    }

    /// Its text, without a fault if it is something else.
    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn file(self) -> Option<Reference> {
        Some(self.place().refer_to(self.text()?))
    }

    pub fn flag(self) -> Option<bool> {
        self.expect("true or false", self.value.get_ref().as_bool())
    }

    pub fn name(self) -> Option<String> {
        self.check(checked_name(self.text()?))
    }

    /// The title of a node, which is looked for once the scripts are compiled.
    pub fn node(self) -> Option<String> {
        Some(self.document.mentions.borrow_mut().node(self.text()?, self.place()))
    }

    /// A few sentences for players. Line breaks are for the file's sake, and become spaces.
    pub fn note(self) -> Option<String> {
        let text = self.text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.len() > MAX_NOTE_BYTES {
            self.fail(format!("{} may be at most {MAX_NOTE_BYTES} bytes", self.label()));
        }
        Some(text)
    }

    pub fn kind<Id: KindId>(self, kinds: &Kinds<Id>) -> Option<Id> {
        self.check(kinds.resolve(self.text()?))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let names = choices.iter().map(|(name, _)| *name);
        self.check(found.map(|(_, value)| *value).ok_or_else(|| unknown(self.key, text, names)))
    }

    pub fn number<T: Stored>(self, unit: Unit, range: RangeInclusive<T>) -> Option<T> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => {
                let parsed = i128::from_str_radix(whole.as_str(), whole.radix());
                Some(parsed.map_or(f64::INFINITY, |whole| whole as f64))
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        self.check(numbers::convert(&self.label(), self.expect("a number", number)?, unit, range))
    }

    /// The values of a list. A lone value counts as a list of one.
    pub fn list(self, max: usize) -> Vec<Value<'a>> {
        let Some(list) = self.value.get_ref().as_array() else { return vec![self] };
        self.bounded(list.iter().map(|value| Self { value, ..self }).collect(), max)
    }

    /// The entries of a table whose keys are the creator's own, in the order of the file.
    pub fn entries(self, max: usize) -> Vec<Value<'a>> {
        self.bounded(self.table().map(|table| table.values()).unwrap_or_default(), max)
    }

    fn bounded(self, mut values: Vec<Value<'a>>, max: usize) -> Vec<Value<'a>> {
        if let Some(extra) = values.get(max) {
            extra.fail(format!(
                "{} has {} entries; the limit is {max}",
                self.label(),
                values.len()
            ));
        }
        values.truncate(max);
        values
    }

    pub fn table(self) -> Option<Table<'a>> {
        let table = self.expect("a table", self.value.get_ref().as_table())?;
        Some(Table { place: self, table, asked: Vec::new() })
    }
}

impl<'a> Table<'a> {
    fn values(&self) -> Vec<Value<'a>> {
        let mut entries: Vec<_> = self.table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
            .into_iter()
            .map(|(key, value)| Value { key: key.get_ref(), value, ..self.place })
            .collect()
    }

    pub fn get(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.asked.push(key);
        self.peek(key)
    }

    /// A value that another reader answers for, so that this does not make its key a valid one.
    pub fn peek(&self, key: &'static str) -> Option<Value<'a>> {
        self.table.get(key).map(|value| Value { key, value, ..self.place })
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Replaces `field` if the key is there and `read` accepts its value.
    pub fn set<T>(
        &mut self,
        key: &'static str,
        field: &mut T,
        read: impl FnOnce(Value<'a>) -> Option<T>,
    ) {
        if let Some(value) = self.get(key).and_then(read) {
            *field = value;
        }
    }

    pub fn whole<T: Stored>(&mut self, key: &'static str, field: &mut T, range: RangeInclusive<T>) {
        self.set(key, field, |value| value.number(Unit::Whole, range));
    }

    pub fn tiles(&mut self, key: &'static str, field: &mut i32, range: RangeInclusive<i32>) {
        self.set(key, field, |value| value.number(Unit::Tiles, range));
    }

    pub fn seconds(
        &mut self,
        key: &'static str,
        field_ms: &mut u32,
        range_ms: RangeInclusive<u32>,
    ) {
        self.set(key, field_ms, |value| value.number(Unit::Seconds, range_ms));
    }

    /// Reports each key that nothing asked for, and tells whether there was none. A key that seems
    /// to be missing is reported only then, since it is most often the misspelt one.
    pub fn finish(&self) -> bool {
        let mut unknown_keys = self.values();
        unknown_keys.retain(|value| !self.asked.contains(&value.key));
        for value in unknown_keys.iter().take(MAX_PROBLEMS + 1) {
            value.fail(unknown("key", value.key, self.asked.iter().copied()));
        }
        unknown_keys.is_empty()
    }
}

/// Saves find things by name, so the way that an editor encodes accents must not change one.
pub fn checked_name(name: &str) -> Result<String, String> {
    let name: String = name.trim().nfc().collect();
    if name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        return Err(format!(
            "the name {} must be one line of 1 to {MAX_NAME_BYTES} bytes",
            quote(&name)
        ));
    }
    Ok(name)
}
