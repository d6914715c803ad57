//! The way from being named to leading.

use super::{Handover, Role};
use crate::handover::takeover::{Claimant, Progress, Takeover};
use crate::handover::{Event, Origin, Peer, Simulation, Status};
use crate::script::{Effects, NetId};

impl<S: Simulation> Handover<S> {
    /// The takeover that this peer is making, and what it works with.
    pub(super) fn claim<'a>(
        &'a mut self,
        peer: &'a mut Peer,
        out: &'a mut Effects,
    ) -> Option<(&'a mut Takeover<S>, Claimant<'a, S>, &'a S::Context)> {
        let Role::Claiming(takeover) = &mut self.role else { return None };
        let claimant = Claimant {
            own: &mut self.journal,
            extended_ms: &mut self.extended_ms,
            known: self.known.as_ref(),
            contacts: &mut self.contacts,
            is_overdue: !self.election.is_open(peer),
            is_known_to_all: self.election.have_notices_come(&peer.clock),
            peer,
            out,
        };
        Some((takeover, claimant, &self.context))
    }

    pub(super) fn run_claim(&mut self, peer: &mut Peer, out: &mut Effects) {
        if peer.roster.i_am_owner() && matches!(self.role, Role::Following) {
            let term = self.election.next_term(peer);
            out.log(format!("handover: claiming {term}"));
            self.role = Role::Claiming(Takeover::new(term, peer));
        }
        if let Some((takeover, mut me, _)) = self.claim(peer, out) {
            let progress = takeover.ask(&mut me);
            self.follow(progress, peer, out);
        }
    }

    pub(super) fn on_answer(
        &mut self,
        from: NetId,
        status: &Status,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let (rules, seen) = (self.rules, self.election.seen());
        let Some((takeover, me, _)) = self.claim(peer, out) else { return };
        takeover.on_status(from, status, rules, &me);
        let is_outranked =
            status.journal.is_some_and(|it| (takeover.term..=seen).contains(&it.term));
        if is_outranked && self.election.take_late_restart() {
            self.step_down("a later term has been led", out);
        }
    }

    /// Does one callback's share of replaying, and ends a takeover that has nothing left to do.
    pub(super) fn catch_up(&mut self, peer: &mut Peer, out: &mut Effects) {
        let runs_own = match &self.role {
            Role::Following => true,
            Role::Claiming(takeover) => !takeover.is_replaying(),
            Role::Leading(_) => return,
        };
        if let Some(journal) = self.journal.as_mut().filter(|_| runs_own) {
            let outcome = journal.catch_up();
            journal.trim(self.standby.needed());
            if let Err(fault) = outcome {
                self.report(fault, peer, out);
                // Its own journal has just got worse, so another may be the best now.
                if let Some((takeover, mut me, _)) = self.claim(peer, out) {
                    takeover.on_own_fault(&mut me);
                }
            }
        }
        if let Some((takeover, mut me, _)) = self.claim(peer, out) {
            let progress = takeover.work(&mut me);
            self.follow(progress, peer, out);
        }
    }

    pub(super) fn follow(&mut self, progress: Progress, peer: &Peer, out: &mut Effects) {
        match progress {
            Progress::Busy => {}
            Progress::NoJournal => self.tell(Event::NoJournal),
            Progress::Faulty(fault) => self.tell(Event::Fault(fault)),
            Progress::Done => self.adopt(peer, out),
        }
    }

    /// An adopted game may be ahead of anything that a standby holds, so none of it is confirmed.
    fn adopt(&mut self, peer: &Peer, out: &mut Effects) {
        let (Role::Claiming(takeover), Some(journal)) = (&self.role, &mut self.journal) else {
            return;
        };
        let (term, end) = (takeover.term, journal.end());
        let origin = if journal.is_sound() { Origin::Journal(end) } else { Origin::Salvage };
        let holder = match takeover.source {
            Some(source) => format!("player {source}'s journal"),
            None => "its own journal".into(),
        };
        out.log(format!("handover: leading under {term}, from tick {} of {holder}", end.tick));
        journal.begin_term(term);
        self.lead(term, origin, None, peer);
    }
}
