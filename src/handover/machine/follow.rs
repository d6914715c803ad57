//! A follower's part: storing the leader's stream, and serving it to a claimant.

use super::Handover;
use crate::handover::{Event, Fault, Message, Peer, Simulation};
use crate::script::{Effects, NetId};

/// A leader that sends rubbish is reported this often, and not for every packet.
const FAULT_INTERVAL_MS: u64 = 1000;
const FAULT_BURST: u64 = 4;

impl<S: Simulation> Handover<S> {
    pub(super) fn on_journal(
        &mut self,
        from: NetId,
        message: &Message,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        if let Some((takeover, mut me, context)) = self.claim(peer, out) {
            let progress = takeover.on_journal(from, message, context, &mut me);
            self.follow(progress, peer, out);
        } else if peer.owner() == Some(from) {
            match self.store(from, message, peer, out) {
                Ok(true) => self.send_status(from, peer, out),
                Ok(false) => {}
                Err(fault) => self.report(fault, peer, out),
            }
        }
    }

    /// Stores a piece of the leader's stream. True if the leader should be answered: with an
    /// acknowledgement, or with the higher term that made this peer refuse it.
    fn store(
        &mut self,
        leader: NetId,
        message: &Message,
        peer: &Peer,
        out: &mut Effects,
    ) -> Result<bool, Fault> {
        let term = match message {
            Message::Checkpoint(part) => part.term,
            Message::Log(part) => part.term,
            _ => return Ok(false),
        };
        self.observe(leader, term, peer, out);
        if term != self.election.seen() {
            return Ok(true);
        }
        match (message, &mut self.journal) {
            (Message::Checkpoint(part), journal) => {
                self.standby.store_checkpoint(part, journal, &self.context, &peer.clock)
            }
            (Message::Log(part), Some(journal)) => {
                self.extended_ms = Some(peer.clock.unread_since_ms());
                self.standby.store_log(part, journal, &peer.clock).map(|()| true)
            }
            _ => Ok(true),
        }
    }

    pub(super) fn report(&mut self, fault: Fault, peer: &Peer, out: &mut Effects) {
        if self.faults.allow(peer.clock.now_ms, FAULT_INTERVAL_MS, FAULT_BURST) {
            out.log(format!("handover: {fault}"));
            self.tell(Event::Fault(fault));
        }
    }

    pub(super) fn serve_fetch(&mut self, peer: &mut Peer, out: &mut Effects) {
        if let Some(owner) = peer.owner()
            && let Some((term, held)) = self.contacts.take_fetch(owner, peer)
        {
            self.standby.on_fetch(owner, term, held);
        }
        if let Some(journal) = &self.journal {
            self.standby.serve_fetch(journal, peer, out);
        }
    }

    pub(super) fn log_standby_role(&mut self, peer: &Peer, out: &mut Effects) {
        let is_standby = self.is_standby(peer);
        if std::mem::replace(&mut self.logged_as_standby, is_standby) != is_standby {
            out.log(if is_standby {
                "handover: a standby"
            } else {
                "handover: no longer a standby"
            });
        }
    }
}
