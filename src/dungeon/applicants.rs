//! Guests who have asked this peer for a link. A hello can come before the takeover has ended, and
//! before the host has said that its sender joined, so it waits here.

use super::absent::Fetcher;
use crate::handover::{Clock, Peer};
use crate::limits::MAX_ROSTER;
use crate::net::Hello;
use crate::rules::Party;
use crate::script::{NetId, rate::RateLimit};

/// How long someone may be missing from the roster, whose notices come late.
const STRANGER_MS: u64 = 3000;
/// A full roster, and room for strangers.
const MAX_APPLICANTS: usize = MAX_ROSTER + 64;
/// Refusals are limited, so that nobody can multiply this peer's upload by asking often.
const REPLY_INTERVAL_MS: u64 = 200;
const REPLY_BURST: u64 = 8;
/// A new link costs the owner the whole party list, so one guest gets only so many.
const LINK_INTERVAL_MS: u64 = 2000;
const LINK_BURST: u64 = 4;
/// A user whose character has not come by then plays a stand-in until it does.
const LONGEST_HOLD_MS: u64 = 15_000;

#[derive(Debug, Default)]
pub(super) struct Applicant {
    pub net_id: NetId,
    /// Its request for a link, until that is answered.
    pub hello: Option<Hello>,
    /// Its character may be on its way from another peer, so its hello is not answered yet.
    pub is_held_back: bool,
    held_back_since_ms: Option<u64>,
    first_heard_ms: u64,
    replies: RateLimit,
    links: RateLimit,
}

impl Applicant {
    pub fn may_be_answered(&mut self, clock: &Clock) -> bool {
        self.replies.allow(clock.now_ms, REPLY_INTERVAL_MS, REPLY_BURST)
    }

    pub fn may_link(&mut self, clock: &Clock) -> bool {
        self.links.allow(clock.now_ms, LINK_INTERVAL_MS, LINK_BURST)
    }
}

/// In the order in which they were first heard.
#[derive(Debug, Default)]
pub(super) struct Applicants(Vec<Applicant>);

impl Applicants {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Applicant> {
        self.0.iter_mut()
    }

    /// The record of a sender, which is made if there is room for it.
    pub fn entry(&mut self, net_id: NetId, peer: &Peer) -> Option<&mut Applicant> {
        if let Some(index) = self.0.iter().position(|applicant| applicant.net_id == net_id) {
            return self.0.get_mut(index);
        }
        self.0.retain(|applicant| {
            peer.clock.since(applicant.first_heard_ms) < STRANGER_MS
                || peer.roster.get(applicant.net_id).is_some()
        });
        if self.0.len() >= MAX_APPLICANTS && peer.roster.get(net_id).is_none() {
            return None;
        }
        let first_heard_ms = peer.clock.awake_ms;
        self.0.push(Applicant { net_id, first_heard_ms, ..Applicant::default() });
        self.0.last_mut()
    }

    /// Decides whose hellos must wait for their characters.
    pub fn hold_back_missing(&mut self, party: &Party, fetcher: &Fetcher, peer: &Peer) {
        for applicant in self.0.iter_mut().filter(|applicant| applicant.hello.is_some()) {
            let user_id = peer.roster.get(applicant.net_id).and_then(|it| it.user_id.as_ref());
            applicant.is_held_back = user_id.is_some_and(|user_id| party.may_lack(user_id))
                && fetcher.may_arrive(applicant.net_id, peer)
                && peer
                    .clock
                    .since(*applicant.held_back_since_ms.get_or_insert(peer.clock.awake_ms))
                    < LONGEST_HOLD_MS;
        }
    }

    pub fn remove(&mut self, net_id: NetId) {
        self.0.retain(|applicant| applicant.net_id != net_id);
    }
}
