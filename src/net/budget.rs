//! Dividing an upload cap among the guests.

use crate::handover::{Peer, Window};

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
    pub fn available(&mut self, now_ms: u64, share: Option<u32>) -> usize {
        let Some(share) = share else { return usize::MAX };
        self.paid_at_us = self.paid_at_us.max(now_ms.saturating_sub(CARRY_OVER_MS) * 1000);
        self.window.slide(now_ms);
        if self.paid_at_us <= now_ms * 1000 { self.window.available(share) } else { 0 }
    }

    pub fn spend(&mut self, bytes: usize, share: Option<u32>) {
        if let Some(share) = share {
            self.window.spend(bytes);
            // A little slower than the share, so that the pace binds before the window does.
            self.paid_at_us += bytes as u64 * 1_120_000 / u64::from(share.max(1));
        }
    }
}

/// How a cap is divided. It depends on the roster alone, so that what one guest is sent never
/// depends on what another can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    /// Bytes a second for each guest, or none without a cap.
    pub guest: Option<u32>,
    pub too_low: bool,
}

impl Shares {
    /// For statuses, questions and refusals.
    const CONTROL_PERCENT: u64 = 3;
    /// Below this a guest hears of its surroundings less than four times a second.
    const LEAST_PLAYABLE: u64 = 160;

    pub fn new(peer: &Peer) -> Self {
        let Some(cap) = peer.uplink.cap.map(u64::from) else { return Self::default() };
        let journal = peer.journal_share();
        let for_journal = journal.standbys as u64 * u64::from(journal.each.unwrap_or(0));
        let for_guests = cap * (100 - Self::CONTROL_PERCENT) / 100 - for_journal;
        let guest = for_guests / peer.guest_count().max(1) as u64;
        let lacks_standbys = journal.standbys == 0 && peer.wants_standbys();
        Self { guest: Some(guest as u32), too_low: guest < Self::LEAST_PLAYABLE || lacks_standbys }
    }
}
