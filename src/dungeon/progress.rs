//! Showing the players how far a long takeover has got.

use super::applicants::Applicant;
use crate::handover::{Clock, Handover, Peer};
use crate::net::Packet;
use crate::rules::Game;
use crate::script::{Effects, Link, NetId, View};

/// A guest says hello four times a second, so a report this old is from a fetch that has ended.
const STALE_MS: u64 = 2000;

/// Answers a hello, if this peer is fetching the game. Its own player is answered like any other.
pub(super) fn report(
    handover: &Handover<Game>,
    to: &mut Applicant,
    peer: &mut Peer,
    out: &mut Effects,
) {
    let percent = handover.takeover_progress().map_or(0, |share| (share * 100.0) as u8);
    if (1..100).contains(&percent) && to.may_be_answered(&peer.clock) {
        Packet::TakingOver(percent).send(to.net_id, false, &mut peer.uplink, out);
    }
}

#[derive(Debug, Default)]
pub(super) struct TakeoverProgress {
    percent: u8,
    heard_ms: Option<u64>,
}

impl TakeoverProgress {
    pub fn hear(&mut self, from: NetId, percent: u8, peer: &Peer) {
        if peer.owner() == Some(from) {
            self.percent = percent.min(100);
            self.heard_ms = Some(peer.clock.awake_ms);
        }
    }

    pub fn show(&self, view: &mut View, clock: &Clock) {
        let is_fresh = self.heard_ms.is_some_and(|heard_ms| clock.since(heard_ms) < STALE_MS);
        if is_fresh && matches!(view.link, Link::Connecting | Link::ChangingHands) {
            view.takeover = Some(f64::from(self.percent) / 100.0);
            view.status_label = format!("{} {}%", view.status_label, self.percent);
        }
    }
}
