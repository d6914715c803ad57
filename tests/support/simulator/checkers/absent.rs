//! A large campaign keeps each absent character as it was, or knows that it lacks that character.

use torchpass::rules::Missing;

use super::{Checker, State, Verdict, ensure};
use crate::support::{LARGE_CAMPAIGN, absent_number, absent_user};

pub struct Absent {
    count: usize,
    /// How the last state that was checked in full stood.
    checked: Option<(usize, Option<Missing>)>,
}

impl Absent {
    pub fn new(count: usize) -> Self {
        Self { count, checked: None }
    }
}

impl Checker for Absent {
    fn name(&self) -> &'static str {
        "absent"
    }

    fn on_whole_state(&mut self, state: &State) -> Verdict {
        let party = &state.party;
        let standing = Some((party.absent.len(), party.missing));
        if state.campaign.id != LARGE_CAMPAIGN
            || std::mem::replace(&mut self.checked, standing) == standing
        {
            return Ok(());
        }
        let mut copies = vec![0; self.count];
        for character in party.characters() {
            if let Some(number) = character.user_id.as_deref().and_then(absent_number) {
                ensure!(character.sheet.xp == 10, "absent character {number} has changed");
                copies[number] += 1;
            }
        }
        for (number, &copies) in copies.iter().enumerate() {
            let is_right = copies == 1 || (copies == 0 && party.may_lack(&absent_user(number)));
            ensure!(is_right, "tick {} has absent character {number} {copies} times", state.tick());
        }
        Ok(())
    }
}
