//! Infers types, by unification. Each expression, variable and parameter has a slot, and slots that
//! must have one type are joined.

use crate::content::story::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Plain(Type),
    /// An index among the story's enums.
    Enum(usize),
    /// That of something whose error has been reported. It agrees with every type.
    Faulty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(usize);

#[derive(Default)]
pub struct Types {
    /// For each slot, another of its set. One slot of a set is its own, and holds the type.
    parents: Vec<usize>,
    known: Vec<Option<Known>>,
}

impl Types {
    pub fn unknown(&mut self) -> Slot {
        self.parents.push(self.parents.len());
        self.known.push(None);
        Slot(self.parents.len() - 1)
    }

    pub fn of(&mut self, known: Known) -> Slot {
        let slot = self.unknown();
        self.known[slot.0] = Some(known);
        slot
    }

    pub fn plain(&mut self, plain: Type) -> Slot {
        self.of(Known::Plain(plain))
    }

    pub fn get(&mut self, slot: Slot) -> Option<Known> {
        let root = self.root(slot);
        self.known[root]
    }

    /// Gives two slots one type.
    ///
    /// # Errors
    /// Their types, if they have different ones already.
    pub fn join(&mut self, first: Slot, second: Slot) -> Result<(), [Known; 2]> {
        let (first, second) = (self.root(first), self.root(second));
        self.known[first] = match (self.known[first], self.known[second]) {
            (known, None) | (None | Some(Known::Faulty), known) | (known, Some(Known::Faulty)) => {
                known
            }
            (Some(one), Some(other)) if one != other => return Err([one, other]),
            (known, _) => known,
        };
        self.parents[second] = first;
        Ok(())
    }

    fn root(&mut self, Slot(mut slot): Slot) -> usize {
        while self.parents[slot] != slot {
            // Halving the path keeps later searches short.
            self.parents[slot] = self.parents[self.parents[slot]];
            slot = self.parents[slot];
        }
        slot
    }
}
