//! Staying under an upload cap in every second.

const SLOT_MS: u64 = 50;
/// One more than a second holds, so that every second lies within the window.
const SLOTS: usize = 21;

/// The bytes sent in the last second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    slots: [u32; SLOTS],
    newest: u64,
    sum: u32,
}

impl Window {
    /// How much more may be sent now.
    pub fn room(&mut self, now_ms: u64, bytes_per_second: u32) -> usize {
        let slot = now_ms / SLOT_MS;
        for expired in (self.newest + 1..=slot).take(SLOTS) {
            self.sum -= std::mem::take(&mut self.slots[(expired % SLOTS as u64) as usize]);
        }
        self.newest = self.newest.max(slot);
        bytes_per_second.saturating_sub(self.sum) as usize
    }

    /// Counts bytes that [`Self::room`] just allowed.
    pub fn spend(&mut self, bytes: usize) {
        self.slots[(self.newest % SLOTS as u64) as usize] += bytes as u32;
        self.sum += bytes as u32;
    }
}

/// One recipient's share of a cap, spread evenly over each second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    window: Window,
    /// When what has been sent will have been paid for, in microseconds.
    paid_at_us: u64,
}

impl Allowance {
    /// How much may be sent now: nothing while the last packet is being paid for.
    pub fn room(&mut self, now_ms: u64, share: Option<u32>) -> usize {
        let Some(share) = share else { return usize::MAX };
        self.paid_at_us = self.paid_at_us.max(now_ms.saturating_sub(SLOT_MS) * 1000);
        let room = self.window.room(now_ms, share);
        if self.paid_at_us <= now_ms * 1000 { room } else { 0 }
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
    /// Bytes a second for each standby's journal.
    pub standby: Option<u32>,
    /// How many standbys the cap can feed.
    pub standbys: usize,
    pub too_low: bool,
}

impl Shares {
    const JOURNAL_PERCENT: u64 = 30;
    /// For statuses, questions and refusals.
    const CONTROL_PERCENT: u64 = 3;
    /// A journal's inputs for one busy player, with room to spare for checkpoints.
    const JOURNAL_BYTES_PER_PLAYER: u64 = 40;
    /// Below this a guest hears of its surroundings less than four times a second.
    const LEAST_PLAYABLE: u64 = 160;

    pub fn new(cap: Option<u32>, guests: usize, wanted_standbys: usize) -> Self {
        let Some(cap) = cap.map(u64::from) else {
            return Self { standbys: wanted_standbys, ..Self::default() };
        };
        let guests = guests.max(1) as u64;
        let journal = cap * Self::JOURNAL_PERCENT / 100;
        let affordable = journal / (Self::JOURNAL_BYTES_PER_PLAYER * (guests + 1).max(8));
        let standbys = affordable.min(guests).min(wanted_standbys as u64);
        let journal = if standbys == 0 { 0 } else { journal };
        let guest = (cap * (100 - Self::CONTROL_PERCENT) / 100 - journal) / guests;
        Self {
            guest: Some(guest as u32),
            standby: Some((journal / standbys.max(1)) as u32),
            standbys: standbys as usize,
            too_low: guest < Self::LEAST_PLAYABLE || (standbys == 0 && wanted_standbys > 0),
        }
    }
}
