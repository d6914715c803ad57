//! The variables that a character, or the campaign, has been given.

use serde::{Deserialize, Serialize};

use crate::content::story::{Source, Value, Variable};
use crate::limits::{MAX_MEMORY_BYTES, MAX_STORY_NAME_BYTES};

/// What an entry counts for beside its name and text: enough for a number and any format's tags.
const ENTRY_BYTES: usize = 12;

/// Values in order of name. Keeping them by name lets them outlast edits to the script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory(Vec<(String, Value)>);

impl Memory {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.find(name).ok().map(|index| &self.0[index].1)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        match self.find(name) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name.into(), value)),
        }
    }

    /// Whether the machine could have made it.
    pub fn is_valid(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0)
            && self
                .iter()
                .all(|(name, value)| name.len() <= MAX_STORY_NAME_BYTES && value.is_valid())
            && self.has_room_for(&Self::default())
    }

    /// A stored variable's value. One that was saved when the variable had another type is passed over.
    pub(super) fn value_of(&self, variable: &Variable) -> Option<&Value> {
        let Source::Stored(initial) = &variable.source else { return None };
        self.get(&variable.name).filter(|value| value.r#type() == initial.r#type())
    }

    pub(super) fn has_room_for(&self, changes: &Self) -> bool {
        let kept = self.iter().filter(|(name, _)| changes.get(name).is_none());
        let bytes = kept.chain(changes.iter()).map(|(name, value)| match value {
            Value::Text(text) => ENTRY_BYTES + name.len() + text.len(),
            Value::Number(_) | Value::Bool(_) => ENTRY_BYTES + name.len(),
        });
        bytes.sum::<usize>() <= MAX_MEMORY_BYTES
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn apply(&mut self, changes: Self) {
        for (name, value) in changes.0 {
            self.set(&name, value);
        }
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name))
    }
}
