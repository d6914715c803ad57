//! Carrying packets: delay, loss, duplication and reordering, and a test's own hand in them.

use std::cell::RefCell;
use std::rc::Rc;

use rand::RngExt;
use torchpass::handover::Message;
use torchpass::net::Packet;
use torchpass::script::NetId;

use super::room::Delivery;
use super::{PeerIndex, Room};

/// A reordered packet is held back for up to this long.
const LONGEST_DETOUR_MS: u64 = 150;

/// Loss, duplication and reordering are chances from 0 to 1, and spare reliable packets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// One way.
    pub delay_ms: u64,
    /// Up to this much is added to each packet's delay.
    pub jitter_ms: u64,
    pub loss: f64,
    pub duplication: f64,
    pub reordering: f64,
}

impl Conditions {
    pub fn round_trip(round_trip_ms: u64, loss: f64) -> Self {
        Self { delay_ms: round_trip_ms / 2, loss, ..Self::default() }
    }

    /// The longest that the first copy of a packet can take.
    pub fn longest_delay_ms(&self) -> u64 {
        self.delay_ms + self.jitter_ms + if self.reordering > 0.0 { LONGEST_DETOUR_MS } else { 0 }
    }
}

/// One packet on its way to one recipient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datagram {
    pub sent_ms: u64,
    pub from: NetId,
    pub to: NetId,
    pub reliable: bool,
    pub bytes: Vec<u8>,
}

impl Datagram {
    pub fn packet(&self) -> Option<Packet<'_>> {
        Packet::decode_unchecked(&self.bytes)
    }

    pub fn message(&self) -> Option<Message<'_>> {
        Message::decode(&self.bytes)
    }
}

/// The most bytes in any one second of one sender's packets, which are in order of time.
pub fn busiest_second_bytes(sent: &[Datagram]) -> usize {
    let (mut oldest, mut sum, mut most) = (0, 0, 0);
    for datagram in sent {
        sum += datagram.bytes.len();
        while sent[oldest].sent_ms + 1000 <= datagram.sent_ms {
            sum -= sent[oldest].bytes.len();
            oldest += 1;
        }
        most = most.max(sum);
    }
    most
}

/// What an interceptor does with a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Pass,
    Drop,
    /// Later reliable packets between the same two peers wait behind a reliable one.
    DelayMs(u64),
}

pub(super) type Interceptor = Box<dyn FnMut(&mut Datagram) -> Fate>;

impl Room {
    /// Shows every packet to `interceptor` as it is sent. It may change the bytes.
    pub fn intercept(&mut self, interceptor: impl FnMut(&mut Datagram) -> Fate + 'static) {
        self.interceptors.push(Box::new(interceptor));
    }

    /// Ends all interceptors and taps.
    pub fn stop_intercepting(&mut self) {
        self.interceptors.clear();
    }

    /// Collects the packets that `wanted` picks from now on, as they are sent.
    pub fn tap(
        &mut self,
        wanted: impl Fn(&Datagram) -> bool + 'static,
    ) -> Rc<RefCell<Vec<Datagram>>> {
        let tapped = Rc::new(RefCell::new(Vec::new()));
        let sink = Rc::clone(&tapped);
        self.intercept(move |datagram| {
            sink.borrow_mut().extend(wanted(datagram).then(|| datagram.clone()));
            Fate::Pass
        });
        tapped
    }

    /// Hands `to` a packet now, as if `from` had sent it. `from` need not be in the room.
    pub fn inject(&mut self, from: NetId, to: NetId, bytes: &[u8]) {
        let delivery = Delivery::Packet { from, sender: None, sent_ms: 0, bytes: bytes.into() };
        self.deliver(self.index_of(to), delivery);
    }

    pub(super) fn send(&mut self, sender: PeerIndex, to: NetId, reliable: bool, bytes: Vec<u8>) {
        let (from, sent_ms) = (self.peers[sender].net_id(), self.now_ms);
        let limit = self.peers[sender].max_packet_bytes;
        assert!(bytes.len() <= limit, "#{from} sent {} bytes, over {limit}", bytes.len());
        let mut datagram = Datagram { sent_ms, from, to, reliable, bytes };
        let mut held_ms = 0;
        for interceptor in &mut self.interceptors {
            match interceptor(&mut datagram) {
                Fate::Pass => {}
                Fate::Drop => return,
                Fate::DelayMs(delay_ms) => held_ms += delay_ms,
            }
        }
        let Some(recipient) = self.find(to).filter(|&it| self.peers[it].is_running()) else {
            return;
        };
        let [first_ms, second_ms] = self.arrivals(sender, recipient, reliable, sent_ms + held_ms);
        let delivery =
            Delivery::Packet { from, sender: Some(sender), sent_ms, bytes: datagram.bytes };
        if let Some(at_ms) = second_ms {
            self.schedule(at_ms, recipient, delivery.clone());
        }
        if let Some(at_ms) = first_ms {
            self.schedule(at_ms, recipient, delivery);
        }
    }

    /// When a packet arrives, and when its duplicate does.
    fn arrivals(
        &mut self,
        sender: PeerIndex,
        recipient: PeerIndex,
        reliable: bool,
        leaves_ms: u64,
    ) -> [Option<u64>; 2] {
        let own = [recipient, sender].into_iter().filter_map(|it| self.peers[it].conditions);
        let conditions = own.max_by_key(|it| it.delay_ms).unwrap_or(self.conditions);
        let peer = &mut self.peers[recipient];
        let mut at_ms =
            leaves_ms + conditions.delay_ms + peer.rng.random_range(0..=conditions.jitter_ms);
        if reliable {
            let last_ms = peer.reliable_at_ms.entry(sender).or_default();
            *last_ms = at_ms.max(*last_ms);
            return [Some(*last_ms), None];
        }
        let mut detour = |chance: f64| {
            let happens = chance > 0.0 && peer.rng.random_bool(chance);
            happens.then(|| peer.rng.random_range(1..=LONGEST_DETOUR_MS))
        };
        if detour(conditions.loss).is_some() {
            return [None, None];
        }
        at_ms += detour(conditions.reordering).unwrap_or(0);
        [Some(at_ms), detour(conditions.duplication).map(|later_ms| at_ms + later_ms)]
    }
}
