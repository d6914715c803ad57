//! What the owner has said of the party, this character's belongings and the match. It outlasts a
//! link, so that the picture stays while the world changes hands.

use super::party::Party;
use super::story::Story;
use crate::content::Level;
use crate::net::{MatchInfo, Notice};
use crate::rules::{Inventory, Phase};
use crate::script::{Effects, Event, Outcome};

#[derive(Debug, Default)]
pub(super) struct Progress {
    pub party: Party,
    pub items: Option<Inventory>,
    pub story: Story,
    pub info: MatchInfo,
    pub score: u32,
    /// The latest tick that this guest has been told is confirmed.
    pub confirmed_tick: u32,
}

impl Progress {
    /// Whether it has been told enough of its character to play.
    pub fn knows_me(&self) -> bool {
        self.items.is_some() && self.party.knows_me()
    }

    /// Drops what was confirmed in a game that is gone.
    pub fn forget(&mut self) {
        *self = Self { info: self.info, score: self.score, ..Self::default() };
    }

    pub fn note_confirmed_tick(&mut self, notice: &Notice) {
        if let Notice::Party { tick, .. }
        | Notice::Progress { tick, .. }
        | Notice::Quests { tick, .. }
        | Notice::Items { tick, .. } = notice
        {
            self.confirmed_tick = self.confirmed_tick.max(*tick);
        }
    }

    pub fn on_match(&mut self, info: MatchInfo, level: &Level, out: &mut Effects) {
        let before = std::mem::replace(&mut self.info, info);
        if (before.phase, before.wave) == (info.phase, info.wave) {
            return;
        }
        let score = self.score;
        match info.phase {
            Phase::Fighting => {
                let waves = level.waves.len() as u8;
                out.event(Event::Wave { wave: info.wave.saturating_add(1), waves });
            }
            Phase::Victory => out.event(Event::Result { outcome: Outcome::Victory, score }),
            Phase::Wipe => out.event(Event::Result { outcome: Outcome::Wipe, score }),
            Phase::Exploring | Phase::Waiting | Phase::Leaving => {}
        }
    }
}
