//! Collects the names of the kinds that a save mentions.

use std::collections::BTreeMap;

use super::Kind;
use crate::formats::List;

#[derive(Default)]
pub struct Kinds<'a> {
    numbers: BTreeMap<&'a str, Kind>,
    names: List<String>,
}

impl<'a> Kinds<'a> {
    /// The number that stands for this name.
    pub fn of(&mut self, name: &'a str) -> Kind {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name.into());
            Kind((self.names.len() - 1) as u16)
        })
    }

    pub fn into_names(self) -> List<String> {
        self.names
    }
}
