//! Hands each packet to the part of the dungeon that it is for.

use super::Dungeon;
use crate::net::{Intent, Packet};
use crate::script::{Effects, NetId};

impl Dungeon {
    pub(super) fn receive(&mut self, from: NetId, bytes: &[u8], out: &mut Effects) {
        let Self { setup, peer, guest, .. } = self;
        let Some(packet) = Packet::decode(bytes, guest.link_id()) else { return };
        match packet {
            Packet::TurnedAway { .. }
            | Packet::Welcome(_)
            | Packet::Relink(_)
            | Packet::Snapshot(_)
            | Packet::Notices { .. } => {
                if peer.owner() != Some(from) {
                    return;
                }
                let earlier = guest.welcome();
                guest.receive(packet, setup, peer, out);
                if let Some(welcome) = guest.welcome().filter(|&welcome| Some(welcome) != earlier) {
                    self.regrouping.end();
                    self.saves.on_welcome(&welcome, peer, out);
                }
            }
            Packet::Save(message) => self.saves.receive(from, message, peer, out),
            Packet::Excluded(listed) => {
                if peer.owner() == Some(from) {
                    self.access.follow(&listed, &mut self.handover, peer, out);
                }
            }
            // A removed player's packets get this far if the host names it as the owner. It gets no
            // seat.
            Packet::Hello(_) if self.access.is_excluded(from) => {}
            Packet::Hello(hello) => {
                if let Some(applicant) = self.applicants.entry(from, peer) {
                    applicant.hello = Some(hello);
                }
            }
            Packet::Absent(message) => {
                self.absent.receive(from, message, &self.handover, &self.saves, setup, peer);
            }
            Packet::TakingOver(percent) => self.progress.hear(from, percent, peer),
            Packet::Intent(Intent { link, .. })
            | Packet::Chat { link, .. }
            | Packet::Autopilot { link, .. } => {
                let is_linked = match (&mut self.owner, self.handover.game()) {
                    (Some(owner), Some(game)) => {
                        let is_linked = owner.receive(from, link, &packet, game, setup, peer);
                        owner.send_owed_frame(from, game, peer, out);
                        is_linked
                    }
                    _ => false,
                };
                if !is_linked
                    && peer.roster.i_am_owner()
                    && let Some(applicant) = self.applicants.entry(from, peer)
                    && applicant.may_be_answered(&peer.clock)
                {
                    Packet::Relink(link).send(from, false, &mut peer.uplink, out);
                }
            }
            // `on_message` has already given these to the handover.
            Packet::Handover(_) => {}
        }
    }

    /// The owner's own player is a guest like any other, whose packets never leave the module.
    pub(super) fn deliver_own_packets(&mut self, out: &mut Effects) {
        const LONGEST_EXCHANGE: usize = 4;
        for _ in 0..LONGEST_EXCHANGE {
            for bytes in self.peer.uplink.take_looped_back() {
                self.receive(self.peer.me(), &bytes, out);
            }
        }
    }
}
