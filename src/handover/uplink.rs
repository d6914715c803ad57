//! The way out: every packet that a peer sends, held to its upload cap in every second.

use crate::script::{Effects, NetId};

const SLOT_MS: u64 = 50;
/// One more than a second holds, so that every second lies within the window.
const SLOTS: usize = 21;

/// The bytes sent in the last second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    slots: [u32; SLOTS],
    newest: u64,
    sum: u32,
}

impl Window {
    /// Forgets what was sent more than a second before `now_ms`.
    pub fn slide(&mut self, now_ms: u64) {
        let slot = now_ms / SLOT_MS;
        for expired in (self.newest + 1..=slot).take(SLOTS) {
            self.sum -= std::mem::take(&mut self.slots[(expired % SLOTS as u64) as usize]);
        }
        self.newest = self.newest.max(slot);
    }

    /// How much more may be sent now.
    pub fn available(&self, bytes_per_second: u32) -> usize {
        bytes_per_second.saturating_sub(self.sum) as usize
    }

    /// Counts bytes that [`Self::available`] allowed.
    pub fn spend(&mut self, bytes: usize) {
        self.slots[(self.newest % SLOTS as u64) as usize] += bytes as u32;
        self.sum += bytes as u32;
    }
}

/// The part of an upload cap that goes to standbys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct JournalShare {
    /// How many standbys the cap can feed.
    pub standbys: usize,
    /// Bytes a second for each of them, or none without a cap.
    pub each: Option<u32>,
}

impl JournalShare {
    const PERCENT: u64 = 30;
    /// A cap with less than this for each guest is too low to play well. The standbys then get only
    /// what they need, since a slower journal costs less than scarcer snapshots.
    const SCARCE_BYTES_PER_GUEST: u64 = 240;
    /// The inputs of one busy player, with room to spare for a new standby's checkpoint.
    const BYTES_PER_PLAYER: u64 = 40;

    pub fn new(cap: Option<u32>, guests: usize, wanted_standbys: usize) -> Self {
        let Some(cap) = cap else { return Self { standbys: wanted_standbys, each: None } };
        let guests = guests.max(1) as u64;
        let total = u64::from(cap) * Self::PERCENT / 100;
        let needed_each = Self::BYTES_PER_PLAYER * (guests + 1).max(8);
        let standbys = (total / needed_each).min(guests).min(wanted_standbys as u64);
        let is_scarce = u64::from(cap) / guests < Self::SCARCE_BYTES_PER_GUEST;
        let each =
            total.checked_div(standbys).map_or(0, |it| if is_scarce { needed_each } else { it });
        Self { standbys: standbys as usize, each: Some(each as u32) }
    }
}

#[derive(Debug)]
pub(crate) struct Uplink {
    me: NetId,
    pub max_packet_bytes: usize,
    /// Bytes a second.
    pub cap: Option<u32>,
    sent: Window,
    /// Packets to this peer itself, which never reach the host and cost nothing.
    looped_back: Vec<Vec<u8>>,
}

impl Uplink {
    pub fn new(me: NetId, max_packet_bytes: usize, cap: Option<u32>) -> Self {
        Self { me, max_packet_bytes, cap, sent: Window::default(), looped_back: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn set_time(&mut self, now_ms: u64) {
        if self.cap.is_some() {
            self.sent.slide(now_ms);
        }
    }

    /// How long a packet to `to` may be now.
    #[inline(always)]
    pub fn available(&self, to: NetId) -> usize {
        match self.cap {
            Some(cap) if to != self.me => self.sent.available(cap).min(self.max_packet_bytes),
            _ => self.max_packet_bytes,
        }
    }

    /// How long a packet may be that must leave an eighth of the cap for more urgent ones.
    pub fn spare(&self) -> usize {
        let spare = self.cap.map_or(usize::MAX, |cap| self.sent.available(cap - cap / 8));
        spare.min(self.max_packet_bytes)
    }

    /// Sends a packet, or returns false if it is too long or the cap has no room for it.
    pub fn send(&mut self, to: NetId, reliable: bool, bytes: &[u8], out: &mut Effects) -> bool {
        if to == self.me {
            self.looped_back.push(bytes.to_vec());
            return true;
        }
        let fits = bytes.len() <= self.available(to);
        if fits {
            if self.cap.is_some() {
                self.sent.spend(bytes.len());
            }
            out.send_to_one(to, reliable, bytes);
        }
        fits
    }

    pub fn take_looped_back(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.looped_back)
    }
}
