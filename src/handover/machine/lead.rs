//! A leader's part: feeding its standbys, confirming ticks, and answering a false challenge.

use super::{Handover, Role};
use crate::handover::leader::Leader;
use crate::handover::proof::KnownGame;
use crate::handover::standby::Standby;
use crate::handover::standbys::Standbys;
use crate::handover::{Event, Origin, Peer, Simulation, Term};
use crate::script::Effects;

impl<S: Simulation> Handover<S> {
    pub(super) fn lead(
        &mut self,
        term: Term,
        origin: Origin,
        confirmed_tick: Option<u32>,
        peer: &Peer,
    ) {
        if term == self.election.seen() {
            self.election.drop_challenge();
        }
        debug_assert!(
            term == self.election.seen() || self.election.is_challenged(),
            "only the highest term confirms"
        );
        self.known = self.journal.as_ref().map(|it| KnownGame::new(it.announcement(), &peer.clock));
        self.standby = Standby::default();
        self.role = Role::Leading(Leader::new(confirmed_tick, &peer.clock));
        self.tell(Event::Leading { term, origin });
    }

    pub(super) fn run_leader(&mut self, peer: &mut Peer, out: &mut Effects) {
        let (Role::Leading(leader), Some(journal)) = (&mut self.role, &self.journal) else {
            return;
        };
        // Standbys that have seen the challenger's term do not acknowledge, and are not to blame.
        if !self.election.is_challenged() {
            leader.standbys.review(journal, self.rules, &mut self.contacts, peer, out);
        }
        leader.standbys.feed(journal, peer, out);
        // While a rival may be taking over, play goes on and nothing is confirmed.
        let held = leader.standbys.held_tick(journal.end().tick, peer.journal_share());
        let held = held.filter(|_| !self.election.is_challenged());
        if let Some(tick) = leader.confirm(held, &peer.clock) {
            self.tell(Event::Confirmed(tick));
        }
    }

    /// Play goes on under a new term, which the standbys take on without a checkpoint.
    pub(super) fn outbid_false_challenger(&mut self, peer: &mut Peer, out: &mut Effects) {
        let Some(challenger) = self.election.take_false_challenger(&peer.clock) else { return };
        if let Some(contact) = self.contacts.entry(challenger, peer) {
            contact.raises.penalise();
        }
        let term = self.election.next_term(peer);
        out.log(format!("handover: going on under {term}: player {challenger} is not named"));
        match (&mut self.role, &mut self.journal) {
            (Role::Leading(leader), Some(journal)) => {
                journal.begin_term(term);
                leader.standbys = Standbys::default();
            }
            (Role::Claiming(takeover), _) => takeover.term = term,
            _ => {}
        }
    }
}
