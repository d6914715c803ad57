//! Dividing the owner's upload among the guests, with a cap or without.

use crate::handover::{Peer, Window};
use crate::rules::{Seat, ticks};

/// An allowance that was not used carries over for this long.
const CARRY_OVER_MS: u64 = 50;

/// One recipient's share of a cap, spread evenly over each second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    window: Window,
    /// When what has been sent will have been paid for, in microseconds.
    paid_at_us: u64,
}

impl Allowance {
    /// How much may be sent now: nothing while the last packet is being paid for.
    #[inline(always)]
    pub fn available(&mut self, now_ms: u64, share: Option<u32>) -> usize {
        let Some(share) = share else { return usize::MAX };
        self.paid_at_us = self.paid_at_us.max(now_ms.saturating_sub(CARRY_OVER_MS) * 1000);
        self.window.slide(now_ms);
        if self.paid_at_us <= now_ms * 1000 { self.window.available(share) } else { 0 }
    }

    #[inline(always)]
    pub fn spend(&mut self, bytes: usize, share: Option<u32>) {
        if let Some(share) = share {
            self.window.spend(bytes);
            // A little slower than the share, so that the pace binds before the window does.
            self.paid_at_us += bytes as u64 * 1_050_000 / u64::from(share.max(1));
        }
    }
}

/// Keeps one guest of an owner with no cap near its share. A guest whose snapshots outgrow that gets
/// one on every other tick, which halves its bytes: each change is sent until it is acknowledged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// None for no limit.
    each_tick: Option<u32>,
    /// The bytes that have been sent and are not yet paid for.
    debt: u32,
    tick: u32,
    skips_this_tick: bool,
    may_wait: bool,
}

impl Pace {
    /// A snapshot may run up a debt of this many ticks' shares.
    const BURST_TICKS: u32 = 3;
    /// More than this is forgiven, so that a long notice cannot hold snapshots back for long.
    const LONGEST_DEBT_TICKS: u32 = ticks(500);

    /// Moves on to a tick. Seats take turns, so that the owner's work is spread over both ticks.
    pub fn advance(&mut self, tick: u32, seat: Option<Seat>, each_tick: Option<u32>) {
        let share = each_tick.unwrap_or(0);
        let paid = share.saturating_mul(tick.saturating_sub(self.tick));
        let debt = self.debt.min(share * Self::LONGEST_DEBT_TICKS).saturating_sub(paid);
        let has_its_turn = tick % 2 == u32::from(seat.unwrap_or_default().0 % 2);
        let (skips_this_tick, may_wait) =
            (debt > share && !has_its_turn, !has_its_turn && !self.may_wait);
        *self = Self { each_tick, debt, tick, skips_this_tick, may_wait };
    }

    /// Whether this tick is the other guests' turn. That is never so twice running, even if a late
    /// host publishes none but even ticks.
    pub fn may_wait(&self) -> bool {
        self.may_wait
    }

    /// How long a snapshot should be at most, or none if it is to wait for the next tick.
    pub fn available(&self) -> Option<usize> {
        let Some(share) = self.each_tick else { return Some(usize::MAX) };
        let available = (Self::BURST_TICKS * share).saturating_sub(self.debt) as usize;
        (!self.skips_this_tick).then_some(available)
    }

    pub fn spend(&mut self, bytes: usize) {
        self.debt += bytes as u32;
    }
}

/// How fast one guest is told the other members' numbers.
#[derive(Clone, Copy, Debug)]
pub struct PartyPace {
    pub interval_ticks: u32,
    /// How many take their turn each time.
    pub members: usize,
}

impl PartyPace {
    const SHORTEST_INTERVAL_MS: u32 = 500;
    /// About what one member's changes take, and the most of a capped guest's share that they may.
    const BYTES_PER_MEMBER: u32 = 2;
    const SHARE_PERCENT: u32 = 10;
    /// Under this share, a whole list at once would hold up the guest's snapshots for seconds.
    const LOW_SHARE: u32 = 250;
    /// Those who then go at once, and what that takes with its packet.
    const FEW_MEMBERS: usize = 8;
    const FEW_MEMBERS_BYTES: u32 = 24;

    pub fn within(share: Option<u32>, members: usize) -> Self {
        let share = share.unwrap_or(u32::MAX).max(1);
        let (members, bytes) = if share < Self::LOW_SHARE {
            (members.min(Self::FEW_MEMBERS), Self::FEW_MEMBERS_BYTES)
        } else {
            (members, Self::BYTES_PER_MEMBER * members as u32)
        };
        let interval_ms = bytes * 1000 * (100 / Self::SHARE_PERCENT) / share;
        Self { interval_ticks: ticks(interval_ms.max(Self::SHORTEST_INTERVAL_MS)), members }
    }
}

/// How the upload is divided. It depends on the roster alone, so that what one guest is sent never
/// depends on what another can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    /// Bytes a second for each guest, or none without a cap.
    pub guest: Option<u32>,
    /// Without a cap, the bytes a tick that each guest's [`Pace`] keeps it near.
    pub pace: Option<u32>,
    pub too_low: bool,
    /// Each guest's [`Quota`](super::Quota) of things.
    pub things: usize,
}

impl Shares {
    /// For statuses, questions and refusals.
    const CONTROL_PERCENT: u64 = 3;
    /// Below this a guest hears of its surroundings less than four times a second.
    const LEAST_PLAYABLE: u64 = 160;
    /// For all guests together: with the journal, about what a home's uplink of 1.2 Mbit/s carries.
    const UNCAPPED_BYTES_PER_SECOND: u32 = 126_000;
    /// For all guests together. Frames of more would take too much of a callback's fuel.
    const THINGS_EACH_TICK: usize = 6000;

    pub fn new(peer: &Peer) -> Self {
        let things = Self::THINGS_EACH_TICK / peer.guest_count().max(1);
        let Some(cap) = peer.uplink.cap.map(u64::from) else {
            let each_second = Self::UNCAPPED_BYTES_PER_SECOND / peer.guest_count().max(1) as u32;
            return Self { pace: Some(each_second / ticks(1000)), things, ..Self::default() };
        };
        let journal = peer.journal_share();
        let for_journal = journal.standbys as u64 * u64::from(journal.each.unwrap_or(0));
        let for_guests = cap * (100 - Self::CONTROL_PERCENT) / 100 - for_journal;
        let guest = for_guests / peer.guest_count().max(1) as u64;
        let lacks_standbys = journal.standbys == 0 && peer.wants_standbys();
        let too_low = guest < Self::LEAST_PLAYABLE || lacks_standbys;
        Self { guest: Some(guest as u32), pace: None, too_low, things }
    }
}
