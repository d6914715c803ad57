//! Refusals and warnings: each is an event, and the status label shows the latest.

use crate::net::Warning;
use crate::script::{Effects, Event};

#[derive(Debug, Default)]
pub(super) struct Status {
    /// The last thing that happened.
    pub text: String,
    warned_of: Vec<Warning>,
}

impl Status {
    pub fn refuse(&mut self, action: &str, (reason, text): (&str, &str), out: &mut Effects) {
        out.event(Event::Refused { action, reason, text });
        self.text = text.into();
    }

    /// Each new owner repeats a warning, which the player needs only once. A cap is that owner's own.
    pub fn warn(&mut self, warning: Warning, out: &mut Effects) {
        let is_new = !self.warned_of.contains(&warning);
        if is_new {
            self.warned_of.push(warning);
        }
        if is_new || warning == Warning::CapTooLow {
            let (code, text) = warning.describe();
            out.event(Event::Warning { code, text });
            self.text = text.into();
        }
    }

    pub fn picked_up(&mut self, kind: &str, out: &mut Effects) {
        out.event(Event::PickedUp { kind });
        self.text = format!("Picked up {kind}");
    }

    pub fn restarted(&mut self, out: &mut Effects) {
        let text =
            "No copy of the game survived, so the room restarted from the best save at hand.";
        out.event(Event::Restarted { text });
        self.text = text.into();
    }

    pub fn changed_save(&mut self, out: &mut Effects) {
        let text = "The room went on from another save, which lacks some of your progress. \
                    What was played before is kept as a separate campaign.";
        out.event(Event::RolledBack { text });
        self.text = text.into();
    }

    pub fn rolled_back(&mut self, out: &mut Effects) {
        let text = "The new owner's copy of the game was behind, so the latest progress was lost.";
        out.event(Event::RolledBack { text });
        self.text = text.into();
    }
}
