//! Collects the names of the kinds that a save mentions.

use super::Kind;

#[derive(Default)]
pub struct Kinds<'a> {
    /// In order of name.
    numbers: Vec<(&'a str, Kind)>,
    names: Vec<String>,
}

impl<'a> Kinds<'a> {
    /// The number that stands for this name.
    pub fn of(&mut self, name: &'a str) -> Kind {
        let index =
            self.numbers.binary_search_by(|entry| entry.0.cmp(name)).unwrap_or_else(|index| {
                self.numbers.insert(index, (name, Kind(self.names.len() as u16)));
                self.names.push(name.into());
                index
            });
        self.numbers[index].1
    }

    pub fn into_names(self) -> Vec<String> {
        self.names
    }
}
