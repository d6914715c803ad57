//! Sending pages of absent characters, one at a time.

use super::{Delivery, page_of};
use crate::handover::{Peer, Position, TokenBucket};
use crate::net::{AbsentMessage, AbsentPart, AbsentRequest, Packet};
use crate::packed;
use crate::rules::Game;
use crate::script::{Effects, NetId};

const PAGE_BYTES: usize = 2000;
/// The part of its cap that an owner spends on pages. Anyone else has nothing more urgent to send.
const OWNERS_SHARE_PERCENT: u32 = 25;
const BURST_MS: u64 = 150;
/// A shorter packet would be mostly header.
const SMALLEST_PACKET_BYTES: usize = 4 * AbsentPart::OVERHEAD;

#[derive(Debug)]
struct Outgoing {
    to: NetId,
    from_key: u32,
    bytes: Vec<u8>,
    sent: usize,
}

#[derive(Debug, Default)]
pub(super) struct Source {
    outgoing: Option<Outgoing>,
    pace: TokenBucket,
}

impl Source {
    pub fn is_idle(&self) -> bool {
        self.outgoing.is_none()
    }

    /// Starts on the page that `to` wants. False if `game` cannot give it.
    pub fn start(
        &mut self,
        to: NetId,
        request: &AbsentRequest,
        game: Option<&Game>,
        led_to: Option<Position>,
    ) -> bool {
        let page = game.and_then(|game| page_of(game, request, PAGE_BYTES));
        self.outgoing = page.map(|page| {
            let bytes = packed::to_vec(&Delivery { led_to, page });
            Outgoing { to, from_key: request.wanted.from_key, bytes, sent: 0 }
        });
        self.outgoing.is_some()
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.outgoing.take_if(|outgoing| outgoing.to == net_id);
    }

    pub fn tick(&mut self, peer: &mut Peer, out: &mut Effects) {
        let percent = if peer.roster.i_am_owner() { OWNERS_SHARE_PERCENT } else { 100 };
        let rate = peer.uplink.cap.map(|cap| (cap / 100).max(1) * percent);
        while let Some(outgoing) = &mut self.outgoing {
            let room = self.pace.available(rate, BURST_MS, &peer.clock).min(peer.uplink.spare());
            if room < SMALLEST_PACKET_BYTES {
                return;
            }
            let limit = room - AbsentPart::OVERHEAD;
            let end = outgoing.bytes.len().min(outgoing.sent + limit);
            let part = AbsentPart {
                from_key: outgoing.from_key,
                offset: outgoing.sent as u32,
                is_last: end == outgoing.bytes.len(),
                bytes: &outgoing.bytes[outgoing.sent..end],
            };
            self.pace.spend(part.bytes.len() + AbsentPart::OVERHEAD);
            Packet::Absent(AbsentMessage::Part(part)).send(
                outgoing.to,
                true,
                &mut peer.uplink,
                out,
            );
            outgoing.sent = end;
            self.outgoing.take_if(|outgoing| outgoing.sent == outgoing.bytes.len());
        }
    }
}
