//! Two clocks: the real one, and one that stands still while this peer is frozen.
//!
//! A peer that wakes has a queue of messages that it has not read. Timeouts run on the awake
//! clock, so none fires before the answer that would have prevented it is read.

use crate::script::rate::MonotonicClock;

/// A longer pause between two ticks means that this peer was frozen or throttled.
const GAP_MS: u64 = 250;

#[derive(Debug)]
pub(crate) struct Clock {
    steady: MonotonicClock,
    /// Real milliseconds since the start.
    pub now_ms: u64,
    /// Milliseconds for which this peer has been reading its messages.
    pub awake_ms: u64,
    /// The time between the two latest ticks.
    pub step_ms: u64,
    ticked_at_ms: u64,
    woke_at_ms: Option<u64>,
    gap_ms: u64,
    throttled: bool,
}

impl Clock {
    pub(super) fn new(host_ms: f64) -> Self {
        Self {
            steady: MonotonicClock::new(host_ms),
            now_ms: 0,
            awake_ms: 0,
            step_ms: 0,
            ticked_at_ms: 0,
            woke_at_ms: None,
            gap_ms: 0,
            throttled: false,
        }
    }

    pub(super) fn advance(&mut self, host_ms: f64) {
        self.now_ms = self.steady.advance(host_ms);
    }

    /// The real time at the host's `host_ms`, without moving on to it.
    pub fn peek(&self, host_ms: f64) -> f64 {
        self.steady.peek(host_ms)
    }

    pub(super) fn tick(&mut self, host_ms: f64) {
        self.advance(host_ms);
        let never_settled = self.woke_at_ms.is_some_and(|at| self.ticked_at_ms < at + GAP_MS);
        self.step_ms = self.now_ms - std::mem::replace(&mut self.ticked_at_ms, self.now_ms);
        // A gap far longer than the last is a freeze, even in a tab that was throttled already.
        self.throttled = never_settled && (GAP_MS + 1..=2 * self.gap_ms).contains(&self.step_ms);
        if self.step_ms > GAP_MS {
            self.woke_at_ms = Some(self.now_ms);
            self.gap_ms = self.step_ms;
            // A throttled peer reads its messages between its ticks, so some of that time counts.
            if self.throttled {
                self.awake_ms += self.step_ms.min(2 * GAP_MS);
            }
        } else {
            self.awake_ms += self.step_ms;
        }
    }

    /// Whether everything that was queued during a pause has had time to be read.
    pub fn is_settled(&self) -> bool {
        self.now_ms <= self.ticked_at_ms + GAP_MS
            && self.woke_at_ms.is_none_or(|woke_at_ms| self.now_ms >= woke_at_ms + GAP_MS)
    }

    /// The earliest time at which the message that is being read may have arrived.
    pub fn unread_since_ms(&self) -> u64 {
        match self.woke_at_ms {
            Some(woke_at_ms) if self.ticked_at_ms < woke_at_ms + GAP_MS => woke_at_ms - self.gap_ms,
            _ => self.ticked_at_ms,
        }
    }

    /// Whether this peer may act on what it has read. A throttled one is never settled, so it acts
    /// during its ticks.
    pub fn is_informed(&self) -> bool {
        self.is_settled() || (self.throttled && self.now_ms == self.ticked_at_ms)
    }

    /// Whether every tick follows a gap, as in a hidden tab that ticks once a second. What such a
    /// peer knew at its previous tick is settled, though the present never is.
    pub fn is_throttled(&self) -> bool {
        self.throttled
    }

    /// Awake milliseconds since an earlier reading of the awake clock.
    pub fn since(&self, awake_ms: u64) -> u64 {
        self.awake_ms - awake_ms
    }
}
