//! Showing the players how far a long takeover has got.

use crate::handover::{Clock, Handover, Peer};
use crate::net::Packet;
use crate::rules::Game;
use crate::script::{Effects, Link, NetId, View};

const REPORT_EVERY_MS: u64 = 500;
/// A report this old is from a fetch that has ended.
const STALE_MS: u64 = 2000;

#[derive(Debug, Default)]
pub(super) struct TakeoverProgress {
    percent: u8,
    heard_ms: Option<u64>,
    next_report_ms: u64,
}

impl TakeoverProgress {
    /// Tells everyone, this peer's own player included, if this peer is fetching the game.
    pub fn report(&mut self, handover: &Handover<Game>, peer: &mut Peer, out: &mut Effects) {
        let percent = handover.takeover_progress().map_or(0, |share| (share * 100.0) as u8);
        if (1..100).contains(&percent) && peer.clock.now_ms >= self.next_report_ms {
            self.next_report_ms = peer.clock.now_ms + REPORT_EVERY_MS;
            for player in peer.roster.players() {
                Packet::TakingOver(percent).send(player.net_id, false, &mut peer.uplink, out);
            }
        }
    }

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
