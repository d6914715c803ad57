//! What goes to one guest, within its share of the cap: its welcome, its notices and its frames.

use super::chat::{ChatQueue, Line};
use super::sent_frames::SentFrames;
use crate::content::Rules;
use crate::handover::Peer;
use crate::net::{Allowance, Draft, Encoder, LinkId, Notice, Pace, Packet, Warning, Welcome};
use crate::packed;
use crate::script::{Effects, NetId};

/// Past this, notices that only inform are dropped; past the second, the guest starts over.
const BACKED_UP_BYTES: usize = 4 << 10;
const OVERFLOW_BYTES: usize = 16 << 10;
const MAX_NOTICE_PACKETS_EACH_TICK: usize = 4;
/// Under a cap, snapshots are cut to about a tenth of a second's share, but not below this.
const SMALLEST_SNAPSHOT_BYTES: usize = 28;
/// The last of a second's share is used too, if it has room for the nearest few things.
const LEAST_USEFUL_BYTES: usize = 16;
/// Notices are cut to a quarter of a second's share, but not below this.
const SMALLEST_NOTICES_BYTES: usize = 36;
/// Chat waits this long for a snapshot to have its turn.
const CHAT_TURN_MS: u64 = 500;

/// How long the next snapshot's packet should be, and how long it can be.
#[derive(Clone, Copy)]
pub(super) struct FrameRoom {
    wanted: usize,
    available: usize,
    share: Option<u32>,
}

#[derive(Debug)]
pub(super) struct Outbox {
    to: NetId,
    link: LinkId,
    welcome: Option<Welcome>,
    notices: Vec<u8>,
    chat: ChatQueue,
    /// When notices last went out, unless a snapshot has since.
    notices_sent_ms: Option<u64>,
    next_number: u8,
    pub frames: SentFrames,
    pub allowance: Allowance,
    pub pace: Pace,
}

impl Outbox {
    pub fn new(to: NetId, welcome: Welcome) -> Self {
        Self {
            to,
            link: welcome.link,
            welcome: Some(welcome),
            notices: Vec::new(),
            chat: ChatQueue::default(),
            notices_sent_ms: None,
            next_number: 0,
            frames: SentFrames::default(),
            allowance: Allowance::default(),
            pace: Pace::default(),
        }
    }

    pub fn tell(&mut self, notice: &Notice) {
        packed::append(notice, &mut self.notices);
    }

    /// Tells a notice that was packed once for many guests.
    pub fn tell_packed(&mut self, notice: &[u8]) {
        self.notices.extend_from_slice(notice);
    }

    /// Tells something that a guest who cannot keep up is better off without.
    pub fn mention(&mut self, notice: &Notice) {
        if self.notices.len() < BACKED_UP_BYTES {
            self.tell(notice);
        }
    }

    /// Queues a line of chat, which goes out when other notices and the cap leave room for it.
    pub fn say(&mut self, line: Line) {
        if !self.chat.push(line) && !self.is_backed_up() {
            self.tell(&Notice::Warning(Warning::ChatMissed));
        }
    }

    pub fn is_backed_up(&self) -> bool {
        self.notices.len() > 256
    }

    pub fn has_overflowed(&self) -> bool {
        self.notices.len() > OVERFLOW_BYTES
    }

    /// How long a packet may be now.
    #[inline(always)]
    fn available(&mut self, share: Option<u32>, peer: &Peer) -> usize {
        self.allowance.available(peer.clock.now_ms, share).min(peer.uplink.available(self.to))
    }

    #[inline(always)]
    fn send(
        &mut self,
        bytes: &[u8],
        reliable: bool,
        share: Option<u32>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        self.allowance.spend(bytes.len(), share);
        self.pace.spend(bytes.len());
        peer.uplink.send(self.to, reliable, bytes, out);
    }

    /// Under a cap, chat takes turns with snapshots, if this guest is sent any.
    fn has_room_for_chat(&self, share: Option<u32>, now_ms: u64) -> bool {
        let is_its_turn = self.notices_sent_ms.is_none_or(|at_ms| now_ms >= at_ms + CHAT_TURN_MS);
        match share {
            Some(_) => self.notices.is_empty() && is_its_turn,
            None => self.notices.len() < BACKED_UP_BYTES,
        }
    }

    #[inline(always)]
    pub fn has_notices(&self) -> bool {
        self.welcome.is_some() || !self.notices.is_empty() || !self.chat.is_empty()
    }

    pub fn flush_notices(&mut self, share: Option<u32>, peer: &mut Peer, out: &mut Effects) {
        if let Some(welcome) = self.welcome {
            let bytes = Packet::Welcome(welcome).encode(self.link);
            if bytes.len() > self.available(share, peer) {
                return;
            }
            self.welcome = None;
            self.send(&bytes, true, share, peer, out);
        }
        while self.has_room_for_chat(share, peer.clock.now_ms)
            && let Some(notice) = self.chat.pop(share, peer.clock.now_ms)
        {
            self.tell(&notice);
        }
        for _ in 0..MAX_NOTICE_PACKETS_EACH_TICK {
            if self.notices.is_empty() {
                return;
            }
            let slice =
                share.map_or(usize::MAX, |share| (share as usize / 4).max(SMALLEST_NOTICES_BYTES));
            let limit =
                self.available(share, peer).min(slice).saturating_sub(Packet::LINK_OVERHEAD);
            let length = self.notices.len().min(limit);
            if length == 0 {
                return;
            }
            let piece =
                Packet::Notices { number: self.next_number, bytes: &self.notices[..length] };
            let bytes = piece.encode(self.link);
            self.notices.drain(..length);
            self.notices_sent_ms = Some(peer.clock.now_ms);
            self.next_number = self.next_number.wrapping_add(1);
            self.send(&bytes, true, share, peer, out);
        }
    }

    /// None if the guest or the cap cannot take a snapshot now.
    #[inline(always)]
    pub fn room_for_frame(
        &mut self,
        tick: u32,
        share: Option<u32>,
        peer: &Peer,
    ) -> Option<FrameRoom> {
        let available = self.available(share, peer);
        let paced = self.pace.available()?;
        if self.frames.is_slow(tick) || available < LEAST_USEFUL_BYTES {
            return None;
        }
        let slice = share.map_or(paced, |share| share as usize / 10).max(SMALLEST_SNAPSHOT_BYTES);
        Some(FrameRoom { wanted: available.min(slice), available, share })
    }

    /// Sends a snapshot of `draft`. False if none fits.
    #[inline(always)]
    pub fn send_frame(
        &mut self,
        draft: &Draft,
        encoder: &mut Encoder,
        rules: &Rules,
        FrameRoom { wanted, available, share }: FrameRoom,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        let limit = wanted - Packet::FRAME_OVERHEAD;
        let mut frame = self.frames.begin(draft.tick);
        let writer = encoder.encode(draft, self.frames.base.as_deref(), rules, limit, &mut frame);
        let bytes = Packet::encode_snapshot(writer, self.link);
        if bytes.len() > available {
            // Its removals alone are too long. A snapshot with no base has none.
            self.frames.base.take_if(|_| available >= SMALLEST_SNAPSHOT_BYTES);
            return false;
        }
        self.frames.push(frame);
        self.notices_sent_ms = None;
        self.send(bytes, false, share, peer, out);
        true
    }
}
