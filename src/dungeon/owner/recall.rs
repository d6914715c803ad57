//! The inputs that bring absent characters into a tick, which not every copy of the game may have.

use crate::rules::{Absent, Arrival, Character, Input, Party, Sheet};

/// The inputs that seat an arrival. `newcomers` counts the new characters of this tick.
pub(super) fn join(
    mut arrival: Arrival,
    party: &Party,
    newcomers: &mut usize,
    inputs: &mut Vec<Input>,
) {
    if let Some(user_id) = &arrival.user_id {
        if let Some(absent) = party.absent_of(user_id) {
            inputs.push(Input::Recall(Box::new(absent.clone())));
        } else if party.character_of(user_id).is_none() {
            *newcomers += 1;
            // Only the owner is sure to know how many characters there are.
            if *newcomers > party.free_places() {
                arrival.user_id = None;
            } else if party.may_lack(user_id) {
                inputs.push(Input::Recall(Box::new(stand_in(user_id))));
            }
        }
    }
    inputs.push(Input::Join(arrival));
}

fn stand_in(user_id: &str) -> Absent {
    let character = Character {
        user_id: Some(user_id.into()),
        sheet: Sheet { level: 1, ..Sheet::default() },
        is_stand_in: true,
        ..Character::default()
    };
    Absent { character, name: String::new(), incarnation: Default::default(), left_at: 0 }
}

/// The inputs that merge a character into its user's stand-in.
pub(super) fn reunite(real: Character, party: &Party, inputs: &mut Vec<Input>) {
    let stand_in = real.user_id.as_ref().and_then(|user_id| party.absent_of(user_id));
    inputs.extend(stand_in.map(|absent| Input::Recall(Box::new(absent.clone()))));
    inputs.push(Input::Reunite(Box::new(real)));
}
