//! When a save is due: every few seconds of play, and soon after a reward is confirmed.

use crate::handover::Clock;
use crate::rules::{Game, Span};
use crate::script::rate::RateLimit;

/// The most play that a lone owner's crash can lose.
const INTERVAL_MS: u64 = 4000;
/// A reward is saved in the callback that confirms it, unless rewards come faster than this.
const REWARD_INTERVAL_MS: u64 = 1000;
const REWARD_BURST: u64 = 4;
/// A save takes this many bytes for each further interval that it must wait.
const BYTES_EACH_INTERVAL: usize = 64 << 10;

#[derive(Debug, Default)]
pub(super) struct Schedule {
    saved_at_ms: Option<u64>,
    saved_bytes: usize,
    /// The tick and the rewards that the game was last seen with.
    seen: Option<(u32, Option<Span>)>,
    has_unsaved_play: bool,
    /// The tick of the oldest reward that no save has as confirmed.
    unsaved_reward: Option<u32>,
    reward_saves: RateLimit,
}

impl Schedule {
    /// Starts on a game that was not played here. An owner saves it as soon as it has run.
    pub fn restart(&mut self, game: &Game) {
        let seen = Some((game.tick(), game.campaign.lineage.rewards()));
        *self = Self { seen, reward_saves: self.reward_saves, ..Self::default() };
    }

    pub fn note(&mut self, game: &Game) {
        let now = (game.tick(), game.campaign.lineage.rewards());
        let before = self.seen.replace(now);
        let has_new_reward = before.and_then(|it| it.1) != now.1;
        let is_played = has_new_reward || game.party.seated().next().is_some();
        self.has_unsaved_play |= before != Some(now) && is_played;
        if has_new_reward && self.unsaved_reward.is_none() {
            self.unsaved_reward = now.1.map(|rewards| rewards.last_tick);
        }
    }

    pub fn put_off_first_save(&mut self, clock: &Clock) {
        self.saved_at_ms.get_or_insert(clock.now_ms);
    }

    pub fn has_unsaved_play(&self) -> bool {
        self.has_unsaved_play
    }

    pub fn has_unsaved_reward(&self) -> bool {
        self.has_unsaved_play && self.unsaved_reward.is_some()
    }

    pub fn is_interval_over(&self, clock: &Clock) -> bool {
        self.has_unsaved_play && self.saved_at_ms.is_none_or(|at| clock.now_ms >= at + INTERVAL_MS)
    }

    pub fn take_reward_turn(&mut self, confirmed_tick: Option<u32>, clock: &Clock) -> bool {
        let interval_ms = REWARD_INTERVAL_MS * (1 + self.saved_bytes / BYTES_EACH_INTERVAL) as u64;
        self.unsaved_reward.is_some_and(|tick| Some(tick) <= confirmed_tick)
            && interval_ms < INTERVAL_MS
            && self.reward_saves.allow(clock.now_ms, interval_ms, REWARD_BURST)
    }

    /// `unconfirmed` is the tick of a reward that the save has, but not as confirmed.
    pub fn on_saved(&mut self, bytes: usize, unconfirmed: Option<u32>, clock: &Clock) {
        self.saved_at_ms = Some(clock.now_ms);
        self.saved_bytes = bytes;
        self.has_unsaved_play = false;
        self.unsaved_reward = unconfirmed;
    }
}
