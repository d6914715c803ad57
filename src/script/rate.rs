//! Time that only moves forwards, and rate limits on it.

/// Turns the host's clock, which may jump, run backwards or not be a number, into one that is
/// safe to count with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MonotonicClock {
    host_ms: f64,
    elapsed_ms: f64,
}

impl MonotonicClock {
    /// The most that one step counts for. It outlasts every timeout.
    const LONGEST_STEP_MS: f64 = 600_000.0;

    pub fn new(now_ms: f64) -> Self {
        Self { host_ms: now_ms, elapsed_ms: 0.0 }
    }

    /// Milliseconds since the start, as they would be at the host's `now_ms`.
    pub fn peek(&self, now_ms: f64) -> f64 {
        let step_ms = now_ms - self.host_ms;
        self.elapsed_ms + if step_ms > 0.0 { step_ms.min(Self::LONGEST_STEP_MS) } else { 0.0 }
    }

    /// Moves on to the host's `now_ms`, and returns the whole milliseconds since the start.
    pub fn advance(&mut self, now_ms: f64) -> u64 {
        if now_ms.is_finite() {
            self.elapsed_ms = self.peek(now_ms);
            self.host_ms = now_ms;
        }
        // Without the nudge, steps of 50 ms from a fractional origin can sum to 49.999.
        (self.elapsed_ms + 0.001) as u64
    }
}

/// A token bucket, kept as one time: it allows a burst, and then one thing each interval.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RateLimit {
    /// When the bucket will be full again, if nothing more is taken.
    full_at_ms: u64,
}

impl RateLimit {
    pub fn allow(&mut self, now_ms: u64, interval_ms: u64, burst: u64) -> bool {
        let full_at_ms = self.full_at_ms.max(now_ms) + interval_ms;
        let allowed = full_at_ms <= now_ms + interval_ms * burst;
        if allowed {
            self.full_at_ms = full_at_ms;
        }
        allowed
    }
}
