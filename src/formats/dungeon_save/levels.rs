//! Finds a save's levels in a world that may have been edited since.

use super::{Level, Save};
use crate::content::{Mode, World};

/// What became of a saved level. A number is an index into the world's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// It has the same content, perhaps under another name, and goes on as it stood.
    Unchanged(usize),
    /// A level of its name has other content, and starts afresh.
    Edited(usize),
    Removed,
}

/// Whether it has the name that the compiler gives a level that has none.
fn is_numbered(level: &Level) -> bool {
    level.name.strip_prefix("Level ").is_some_and(|number| number.parse::<u16>().is_ok())
}

impl Save {
    /// What became of each of its levels. No level of the world is given to two of them.
    pub fn find_levels(&self, world: &World, fingerprints: &[u32]) -> Vec<Found> {
        let has_name = |saved: &Level, index: usize| world.levels[index].name == saved.name;
        let has_content =
            |saved: &Level, index: usize| saved.fingerprint == Some(fingerprints[index]);
        let mut found = vec![Found::Removed; self.levels.len()];
        let mut unclaimed: Vec<usize> = (0..world.levels.len()).collect();
        let mut claim = |suits: &dyn Fn(&Level, usize) -> bool, outcome: fn(usize) -> Found| {
            let unfound = self.levels.iter().zip(&mut found).filter(|it| *it.1 == Found::Removed);
            for (saved, found) in unfound {
                if let Some(position) = unclaimed.iter().position(|&index| suits(saved, index)) {
                    *found = outcome(unclaimed.remove(position));
                }
            }
        };
        claim(
            &|saved, index| has_name(saved, index) && has_content(saved, index),
            Found::Unchanged,
        );
        if world.mode == Mode::Open {
            // Many of its levels may be alike, and an edited one must not hand its state to a twin.
            claim(&|saved, index| has_name(saved, index) && !is_numbered(saved), Found::Edited);
        }
        // Levels with no name of their own are numbered, so adding one renames those after it.
        claim(&has_content, Found::Unchanged);
        claim(&has_name, Found::Edited);
        found
    }
}
