//! The variables that a character, or the campaign, has been given.

use serde::{Deserialize, Serialize};

use crate::content::story::{Source, Story, Value, Variable};
use crate::limits::{MAX_MEMORY_BYTES, MAX_STORY_NAME_BYTES};
use crate::packed::at_most;

/// What an entry counts for beside its name and text: enough for a number and any format's tags.
const ENTRY_BYTES: usize = 12;
const MAX_ENTRIES: usize = MAX_MEMORY_BYTES / ENTRY_BYTES;

/// Values in order of name. Keeping them by name lets them outlast edits to the script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory(
    #[serde(deserialize_with = "at_most::<MAX_ENTRIES, _, _>")] pub Vec<(String, Value)>,
);

impl Memory {
    /// What each `$variable` of a story is until it is set.
    pub fn initial(story: &Story) -> Self {
        let mut memory = Self::default();
        for variable in story.variables.iter().filter(|it| it.name.starts_with('$')) {
            if let Source::Stored(initial) = &variable.source {
                memory.set(&variable.name, initial.clone());
            }
        }
        memory
    }

    /// What it counts towards the limits.
    pub fn bytes(&self) -> usize {
        self.bytes_with(&Self::default())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.find(name).ok().map(|index| &self.0[index].1)
    }

    /// The number under a name, or zero.
    pub fn number(&self, name: &str) -> f32 {
        if let Some(Value::Number(number)) = self.get(name) { *number } else { 0.0 }
    }

    pub fn set(&mut self, name: &str, value: Value) {
        match self.find(name) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name.into(), value)),
        }
    }

    /// Takes every value of `other`, and keeps the rest of its own if there is room for both.
    pub fn absorb(&mut self, other: &Self) {
        if self.bytes_with(other) > MAX_MEMORY_BYTES {
            self.0.clear();
        }
        self.apply(other.clone());
    }

    /// Whether the machine could have made it.
    pub fn is_valid(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.0 < b.0)
            && self
                .iter()
                .all(|(name, value)| name.len() <= MAX_STORY_NAME_BYTES && value.is_valid())
            && self.bytes() <= MAX_MEMORY_BYTES
    }

    /// A stored variable's value. One that was saved when the variable had another type is passed over.
    pub(super) fn value_of(&self, variable: &Variable) -> Option<&Value> {
        let Source::Stored(initial) = &variable.source else { return None };
        self.get(&variable.name).filter(|value| value.r#type() == initial.r#type())
    }

    pub(super) fn bytes_with(&self, changes: &Self) -> usize {
        let kept = self.iter().filter(|(name, _)| changes.get(name).is_none());
        let bytes = kept.chain(changes.iter()).map(|(name, value)| match value {
            Value::Text(text) => ENTRY_BYTES + name.len() + text.len(),
            Value::Number(_) | Value::Bool(_) => ENTRY_BYTES + name.len(),
        });
        bytes.sum()
    }

    /// Whether applying `changes` would leave it as it is.
    pub(super) fn holds(&self, changes: &Self) -> bool {
        changes.iter().all(|(name, value)| self.get(name) == Some(value))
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
