//! Requests that are not confirmed yet. Each is sent until it is, to whichever owner there is.

use crate::rules::{Cooldown, Request, TICK_MS};

const MAX_PENDING: usize = 64;
/// Attacks have these places to themselves, so that other requests cannot crowd them out.
const ATTACK_PLACES: usize = 16;
/// The most that a request takes on the wire, and the most that the rest of an intent does.
const REQUEST_BYTES: usize = 25;
const INTENT_BYTES: usize = 140;

#[derive(Debug)]
struct Pending {
    number: u32,
    visit: u8,
    request: Request,
}

#[derive(Debug, Default)]
pub(super) struct Requests {
    last_number: u32,
    /// The last that the present owner is known to have applied.
    applied: u32,
    /// In order of number.
    pending: Vec<Pending>,
    /// The name of each recent request's action, until a refusal of it has been shown.
    names: Vec<(u32, &'static str)>,
    pub cooldown: Cooldown,
}

impl Requests {
    /// Queues a request and returns its number, unless too many are waiting.
    pub fn push(&mut self, action: &'static str, visit: u32, request: Request) -> Option<u32> {
        // An attack that was applied is kept only in case a crash loses its tick. While ticks go
        // unconfirmed, it makes way for the next request.
        let is_spent =
            |it: &Pending| it.number <= self.applied && matches!(it.request, Request::Shoot(_));
        if self.pending.len() >= MAX_PENDING
            && let Some(index) = self.pending.iter().position(is_spent)
        {
            self.pending.remove(index);
        }
        let extra = if matches!(request, Request::Shoot(_)) { ATTACK_PLACES } else { 0 };
        if self.pending.len() >= MAX_PENDING + extra {
            return None;
        }
        let number = self.last_number.checked_add(1)?;
        self.last_number = number;
        self.pending.push(Pending { number, visit: visit as u8, request });
        if self.names.len() == 2 * MAX_PENDING {
            self.names.remove(0);
        }
        self.names.push((number, action));
        Some(number)
    }

    /// The number of the first request after `applied`, and as many as follow it with no gap and
    /// fit a packet.
    pub fn after(&self, applied: u32, max_packet_bytes: usize) -> (u32, Vec<(u8, Request)>) {
        let unapplied = &self.pending[self.pending.partition_point(|it| it.number <= applied)..];
        let first = unapplied.first().map_or(self.last_number.saturating_add(1), |it| it.number);
        let run =
            unapplied.iter().zip(first..=u32::MAX).take_while(|(it, next)| it.number == *next);
        let most = (max_packet_bytes - INTENT_BYTES) / REQUEST_BYTES;
        (first, run.take(most).map(|(it, _)| (it.visit, it.request)).collect())
    }

    /// Takes note of the last request that the owner has applied.
    ///
    /// A guest that has made none numbers on from there: a host that repeats its seed gives a
    /// returning player its old incarnation, whose first numbers are used up.
    pub fn on_applied(&mut self, applied: u32) {
        self.applied = applied;
        if self.last_number == 0 {
            self.last_number = applied;
        }
    }

    /// Whether a use of this ability has yet to reach the owner.
    pub fn awaits_ability(&self, index: u8) -> bool {
        self.pending.iter().any(|it| {
            it.number > self.applied
                && matches!(it.request, Request::Ability(used, _) if used == index)
        })
    }

    pub fn confirm(&mut self, confirmed: u32) {
        self.pending.retain(|pending| pending.number > confirmed);
    }

    /// The action that was refused, the first time that its refusal arrives.
    pub fn take_refusal(&mut self, number: u32) -> Option<&'static str> {
        let index = self.names.iter().position(|entry| entry.0 == number)?;
        Some(self.names.remove(index).1)
    }

    /// Gives up requests that were made in a game that is gone.
    pub fn forget(&mut self) {
        self.pending.clear();
    }

    /// The new owner's clock may be a few ticks behind the old one's, and shots must not outrun it.
    pub fn on_new_tenure(&mut self, first_tick: u32) {
        let start_ms = u64::from(first_tick) * u64::from(TICK_MS);
        self.applied = 0;
        for pending in &mut self.pending {
            if let Request::Shoot(shot) = &mut pending.request
                && shot.seen_ms > start_ms
            {
                shot.seen_ms = start_ms;
                // It may now be too soon after the last, through no fault of the player's.
                self.names.retain(|entry| entry.0 != pending.number);
            }
        }
        self.cooldown.wind_back(start_ms);
    }
}
