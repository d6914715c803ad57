//! Requests that are not confirmed yet. Each is sent until it is, to whichever owner there is.

use crate::rules::{Cooldown, Heading, Request, TICK_MS};

const MOST_PENDING: usize = 64;
/// The most that a request takes on the wire, and the most that the rest of an intent does.
const REQUEST_BYTES: usize = 24;
const INTENT_BYTES: usize = 100;

#[derive(Debug)]
struct Pending {
    visit: u8,
    request: Request,
}

#[derive(Debug, Default)]
pub(super) struct Requests {
    /// How many are behind it. The first pending one has the next number.
    settled: u32,
    pending: Vec<Pending>,
    /// The name of each recent request's action, until a refusal of it has been shown.
    names: Vec<(u32, &'static str)>,
    pub cooldown: Cooldown,
    /// An attack that came a moment too early, with its aim and until when it may wait.
    pub held_attack: Option<(Option<Heading>, u64)>,
}

impl Requests {
    /// Queues a request and returns its number, unless too many are waiting.
    pub fn push(&mut self, action: &'static str, visit: u32, request: Request) -> Option<u32> {
        if self.pending.len() == MOST_PENDING {
            return None;
        }
        self.pending.push(Pending { visit: visit as u8, request });
        let number = self.settled.saturating_add(self.pending.len() as u32);
        if self.names.len() == 2 * MOST_PENDING {
            self.names.remove(0);
        }
        self.names.push((number, action));
        Some(number)
    }

    /// The number of the first request after `applied`, and as many from there as fit a packet.
    pub fn after(&self, applied: u32, max_packet_bytes: usize) -> (u32, Vec<(u8, Request)>) {
        let skipped = (applied.saturating_sub(self.settled) as usize).min(self.pending.len());
        let unapplied = self.pending[skipped..].iter().map(|it| (it.visit, it.request));
        let most = (max_packet_bytes - INTENT_BYTES) / REQUEST_BYTES;
        (self.settled.saturating_add(skipped as u32 + 1), unapplied.take(most).collect())
    }

    /// Numbers on from `applied` if this guest has made no request yet. A host that repeats its
    /// seed gives a returning player its old incarnation, whose first numbers are used up.
    pub fn resume_after(&mut self, applied: u32) {
        if self.settled == 0 && self.pending.is_empty() {
            self.settled = applied;
        }
    }

    pub fn confirm(&mut self, confirmed: u32) {
        let count = (confirmed.saturating_sub(self.settled) as usize).min(self.pending.len());
        self.pending.drain(..count);
        self.settled = self.settled.saturating_add(count as u32);
    }

    /// The action that was refused, the first time that its refusal arrives.
    pub fn take_refusal(&mut self, number: u32) -> Option<&'static str> {
        let index = self.names.iter().position(|entry| entry.0 == number)?;
        Some(self.names.remove(index).1)
    }

    /// Gives up requests that were made in a game that is gone.
    pub fn forget(&mut self) {
        self.confirm(u32::MAX);
    }

    /// The new owner's clock may be a few ticks behind the old one's, and shots must not outrun it.
    pub fn on_new_reign(&mut self, first_tick: u32) {
        let start_ms = u64::from(first_tick) * u64::from(TICK_MS);
        for (number, pending) in (self.settled..u32::MAX).zip(&mut self.pending) {
            if let Request::Shoot(shot) = &mut pending.request
                && shot.seen_ms > start_ms
            {
                shot.seen_ms = start_ms;
                // It may now be too soon after the last, through no fault of the player's.
                self.names.retain(|entry| entry.0 != number + 1);
            }
        }
        self.cooldown.wind_back(start_ms);
    }
}
