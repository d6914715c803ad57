//! What a leader keeps beside its journal: its standbys, and how much is confirmed.

use super::Clock;
use super::standbys::Standbys;

const HASH_EVERY_MS: u64 = 1000;

#[derive(Debug)]
pub(super) struct Leader {
    pub standbys: Standbys,
    confirmed_tick: Option<u32>,
    /// What the standbys held at the previous tick.
    held_before: Option<u32>,
    next_hash_ms: u64,
}

impl Leader {
    pub fn new(confirmed_tick: Option<u32>, clock: &Clock) -> Self {
        Self {
            standbys: Standbys::default(),
            confirmed_tick,
            held_before: None,
            next_hash_ms: clock.now_ms + HASH_EVERY_MS,
        }
    }

    pub fn confirmed_tick(&self) -> Option<u32> {
        self.confirmed_tick
    }

    /// Whether the next tick should carry a hash. With no standby, nobody would check it.
    pub fn take_hash_turn(&mut self, clock: &Clock) -> bool {
        let is_due = clock.now_ms >= self.next_hash_ms && self.standbys.iter().next().is_some();
        if is_due {
            self.next_hash_ms = clock.now_ms + HASH_EVERY_MS;
        }
        is_due
    }

    /// Confirms up to `held`, the tick that every standby has. Returns the tick if it is a new one.
    ///
    /// A leader that has just woken may have read that a standby left, but not yet that it was
    /// deposed itself. So it confirms nothing until its queue has been read. One that is throttled
    /// has always just woken, so it confirms what was held a tick ago.
    pub fn confirm(&mut self, held: Option<u32>, clock: &Clock) -> Option<u32> {
        let held_before = std::mem::replace(&mut self.held_before, held);
        let safe = if clock.is_settled() {
            held
        } else if clock.is_throttled() {
            held_before.min(held)
        } else {
            None
        };
        let newly_confirmed = safe.filter(|_| safe > self.confirmed_tick);
        self.confirmed_tick = self.confirmed_tick.max(safe);
        newly_confirmed
    }
}
