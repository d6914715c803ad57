//! What peers tell each other of their terms and journals, and what a higher term does.

use super::{Handover, Role};
use crate::handover::election::MaxRaise;
use crate::handover::{Event, Message, Peer, Simulation, Status, Term};
use crate::script::{Effects, NetId};

const HEARTBEAT_MS: u64 = 250;

impl<S: Simulation> Handover<S> {
    pub(super) fn send_heartbeat(&mut self, peer: &mut Peer, out: &mut Effects) {
        self.next_heartbeat_ms = peer.clock.now_ms + HEARTBEAT_MS;
        if let Some(owner) = peer.owner().filter(|&owner| owner != peer.me()) {
            self.send_status(owner, peer, out);
        }
    }

    pub(super) fn send_status(&self, to: NetId, peer: &mut Peer, out: &mut Effects) {
        let mut status = Status {
            incarnation: peer.incarnation,
            rules: self.rules,
            seen: self.election.seen(),
            journal: self.position(),
            proof: 0,
            announced: self.announced(),
            follows_you: peer.owner() == Some(to),
        };
        if let Some(journal) = &self.journal {
            status.proof = journal.game().identity().proof(&status, peer.me(), to);
        }
        peer.send_unreliably(to, Message::Status(status), out);
    }

    pub(super) fn on_ask(&mut self, from: NetId, term: Term, peer: &mut Peer, out: &mut Effects) {
        if let Some(contact) = self.contacts.entry(from, peer) {
            contact.asked_ms = Some(peer.clock.awake_ms);
        }
        self.observe(from, term, peer, out);
        if self.contacts.may_reply(from, peer) {
            self.send_status(from, peer, out);
        }
    }

    pub(super) fn on_status(
        &mut self,
        from: NetId,
        status: Status,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Some(contact) = self.contacts.entry(from, peer) else { return };
        contact.status = Some(status);
        contact.heard_ms = peer.clock.awake_ms;
        // Outside an election, only a standby's word on the term can matter to the leader.
        let matters = self.leader().is_none_or(|leader| leader.standbys.includes(from));
        if matters || self.election.is_open(peer) {
            self.observe(from, status.seen, peer, out);
        }
        let (Role::Leading(leader), Some(journal)) = (&mut self.role, &mut self.journal) else {
            return self.on_answer(from, &status, peer, out);
        };
        leader.standbys.on_status(from, &status, journal, peer);
        if status.follows_you
            && status.announced < journal.end().term
            && !peer.is_dedicated()
            && peer.uplink.spare() >= Message::OVERHEAD
            && self.contacts.may_reply(from, peer)
        {
            peer.send_unreliably(from, Message::Announcement(journal.announcement()), out);
        }
    }

    /// Takes note of a term. During an election, a higher one ends a claim or a lead. At other
    /// times it only holds back confirmation until the host has had time to agree, so that a guest
    /// cannot depose the owner by inventing one.
    pub(super) fn observe(&mut self, from: NetId, term: Term, peer: &Peer, out: &mut Effects) {
        let max_raise = match self.role {
            Role::Following => MaxRaise::Follower,
            Role::Claiming(_) => MaxRaise::Claimant,
            Role::Leading(_) => MaxRaise::Leader,
        };
        if !self.election.observe(from, term, max_raise, &mut self.contacts, peer) {
            return;
        }
        if !matches!(self.role, Role::Following) && !self.election.is_open(peer) {
            self.election.challenge(from, &peer.clock);
        } else {
            self.step_down(&format!("player {from} has seen {term}"), out);
        }
    }

    pub(super) fn step_down(&mut self, cause: &str, out: &mut Effects) {
        self.election.drop_challenge();
        match std::mem::replace(&mut self.role, Role::Following) {
            Role::Following => {}
            Role::Claiming(_) => out.log(format!("handover: no longer claiming: {cause}")),
            Role::Leading(_) => {
                out.log(format!("handover: no longer leading: {cause}"));
                self.tell(Event::Deposed);
            }
        }
    }
}
