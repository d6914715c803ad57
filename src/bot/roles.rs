//! Taking the class that the party lacks.
//!
//! Every bot works out the same plan from the party list, so several can choose at once.

use crate::content::{ClassId, Power, Rules};
use crate::limits::MAX_CLASSES;
use crate::script::{Action, NetId, PartyRow, View};

/// Long enough for the party list to say who is a bot, and for a choice to be answered.
const PAUSE_MS: u64 = 1200;

#[derive(Debug, Default)]
pub(super) struct Roles {
    /// The class is the bot's to change, and not one that a person chose before handing over.
    is_own_choice: bool,
    /// None until the bot is first in the game.
    choose_at_ms: Option<u64>,
}

/// A bit for each kind of ability that a class has. The one that a party misses most is highest.
fn talents(class: usize, rules: &Rules) -> u8 {
    rules.classes[class].abilities.iter().fold(0, |bits, &(id, _)| {
        bits | match rules.ability(id).power {
            Power::Heal(_) => 16,
            Power::Taunt => 8,
            Power::Attack(_) => 4,
            Power::Shield(_) => 2,
            Power::Dash => 1,
        }
    })
}

/// How many members have each class.
#[derive(Default)]
struct Lineup {
    counts: [u8; MAX_CLASSES],
    talents: u8,
}

impl Lineup {
    fn add(&mut self, class: usize, rules: &Rules) {
        self.counts[class] = self.counts[class].saturating_add(1);
        self.talents |= talents(class, rules);
    }

    /// Of the rarest classes, the one that brings most that is new.
    fn most_needed(&self, rules: &Rules) -> usize {
        let order = |&class: &usize| (self.counts[class], !(talents(class, rules) & !self.talents));
        (0..rules.classes.len()).min_by_key(order).unwrap_or(0)
    }
}

/// The class that `me` should have. People keep theirs, and so does the first bot of each other
/// class. The remaining bots fill the gaps in turn, and with no gap left keep what they have.
fn planned_class(me: NetId, party: &[PartyRow], rules: &Rules) -> Option<usize> {
    let class_of = |row: &PartyRow| rules.class_named(row.class.as_ref()?).map(ClassId::index);
    let mut lineup = Lineup::default();
    let mut undecided = Vec::new();
    for bots_turn in [false, true] {
        for row in party.iter().filter(|row| (row.autopilot || row.net_id == me) == bots_turn) {
            match class_of(row) {
                Some(class) if !bots_turn || lineup.counts[class] == 0 => lineup.add(class, rules),
                class if bots_turn => undecided.push((row.net_id, class)),
                _ => {}
            }
        }
    }
    for (net_id, class) in undecided {
        let needed = lineup.most_needed(rules);
        let class = class.filter(|_| lineup.counts[needed] > 0).unwrap_or(needed);
        if net_id == me {
            return Some(class);
        }
        lineup.add(class, rules);
    }
    None
}

impl Roles {
    pub fn choose(&mut self, me: NetId, view: &View, rules: &Rules, now_ms: u64) -> Option<Action> {
        let Some(hero) = view.me.as_ref().filter(|_| view.ready) else {
            // Whatever has played since before it was in the game is a bot, and no person.
            self.is_own_choice |= self.choose_at_ms.is_none();
            return None;
        };
        self.is_own_choice |= hero.class.is_none();
        let is_due = now_ms >= *self.choose_at_ms.get_or_insert(now_ms + PAUSE_MS);
        if !(is_due && self.is_own_choice && hero.can_choose_class) {
            return None;
        }
        self.choose_at_ms = Some(now_ms + PAUSE_MS);
        let class = &rules.classes[planned_class(me, &view.party, rules)?];
        let is_change = hero.class.as_ref() != Some(&class.name);
        is_change.then(|| Action::ChooseClass { name: class.name.clone() })
    }
}
