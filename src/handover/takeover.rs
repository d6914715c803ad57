//! Becoming the leader: ask who holds a journal, fetch the best one, and run it to its end.

use super::contacts::Contacts;
use super::fetch::{Failure, Fetch};
use super::journal::Journal;
use super::{Message, Peer, Position, Simulation, Status, Term};
use crate::script::{Effects, NetId};

/// In a full room some question or answer is nearly always lost, and play waits for its repeat.
const ASK_EVERY_MS: u64 = 150;
/// How long to wait for those who have not answered: once a journal is known, and if none is.
const WAIT_WITH_JOURNAL_MS: u64 = 1000;
const WAIT_WITHOUT_MS: u64 = 5000;
/// A peer that offers a journal this often and never delivers is lying about it.
const MAX_FAILED_FETCHES: u8 = 3;

#[derive(Clone, Copy, Debug)]
struct Answer {
    from: NetId,
    offered: Option<Position>,
}

#[derive(Debug, Default)]
struct Poll {
    /// When it began, on the awake clock.
    began_ms: u64,
    asked_at_ms: Option<u64>,
    answers: Vec<Answer>,
}

#[derive(Debug)]
enum Stage<S> {
    Asking(Poll),
    Fetching(Box<Fetch<S>>),
    /// The claimant's own journal is the best, and must be run to its end.
    CatchingUp,
}

/// Where a takeover stands after a callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Busy,
    /// Nobody has offered a journal. The claimant goes on listening for one.
    NoJournal,
    /// The claimant's journal is the best one, and has been run.
    Done,
}

#[derive(Debug)]
pub(super) struct Takeover<S> {
    pub term: Term,
    /// The holder that the adopted journal came from, unless it was the claimant's own.
    pub source: Option<NetId>,
    stage: Stage<S>,
}

impl<S: Simulation> Takeover<S> {
    pub fn new(term: Term, peer: &Peer) -> Self {
        let poll = Poll { began_ms: peer.clock.awake_ms, ..Poll::default() };
        Self { term, source: None, stage: Stage::Asking(poll) }
    }

    fn ask_again(&mut self, peer: &Peer) {
        *self = Self::new(self.term, peer);
    }

    /// How much of the game has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Asking(_) => 0.0,
            Stage::Fetching(fetch) => fetch.progress(),
            Stage::CatchingUp => 1.0,
        }
    }

    /// Whether a fetched journal takes this callback's share of replaying.
    pub fn is_replaying(&self) -> bool {
        matches!(&self.stage, Stage::Fetching(fetch) if fetch.is_replaying())
    }

    /// Only an answer that carries this term shows that its sender has left the last leader.
    pub fn on_status(&mut self, from: NetId, status: &Status, rules: u32) {
        let Stage::Asking(poll) = &mut self.stage else { return };
        if status.seen != self.term {
            return;
        }
        let offered = status.journal.filter(|it| status.rules == rules && it.term < self.term);
        match poll.answers.iter_mut().find(|answer| answer.from == from) {
            Some(answer) => answer.offered = answer.offered.max(offered),
            None => poll.answers.push(Answer { from, offered }),
        }
    }

    pub fn on_left(&mut self, net_id: NetId, own: Option<&Journal<S>>, peer: &Peer) {
        match &mut self.stage {
            Stage::Asking(poll) => poll.answers.retain(|answer| answer.from != net_id),
            Stage::Fetching(fetch) if fetch.source == net_id && !fetch.has_arrived(own) => {
                self.ask_again(peer);
            }
            Stage::Fetching(_) | Stage::CatchingUp => {}
        }
    }

    /// Takes part of the answer to a fetch.
    pub fn on_journal(
        &mut self,
        from: NetId,
        message: &Message,
        own: &mut Option<Journal<S>>,
        context: &S::Context,
        peer: &Peer,
    ) -> Result<(), Failure> {
        match &mut self.stage {
            Stage::Fetching(fetch) if fetch.source == from => {
                fetch.receive(message, own, context, peer)
            }
            _ => Ok(()),
        }
    }

    /// Counts a failed fetch against its source, and asks everyone again.
    pub fn give_up_fetch(
        &mut self,
        failure: &Failure,
        contacts: &mut Contacts,
        peer: &Peer,
        out: &mut Effects,
    ) {
        let Stage::Fetching(fetch) = &self.stage else { return };
        let (failures, cause) = match failure {
            Failure::Stalled => (1, "it stopped coming".into()),
            Failure::Refused(cause) => (MAX_FAILED_FETCHES, (*cause).into()),
            Failure::Faulty(fault) => (MAX_FAILED_FETCHES, fault.to_string()),
        };
        out.log(format!("handover: gave up the journal of player {}: {cause}", fetch.source));
        if let Some(contact) = contacts.entry(fetch.source, peer) {
            contact.failed_fetches = contact.failed_fetches.saturating_add(failures);
        }
        self.ask_again(peer);
    }

    /// The claimant's own journal did not run to its end. That counts against whoever added
    /// its last ticks.
    pub fn on_own_fault(&mut self, contacts: &mut Contacts, peer: &Peer) {
        let source = match &self.stage {
            Stage::Fetching(fetch) => Some(fetch.source),
            Stage::Asking(_) | Stage::CatchingUp => self.source,
        };
        if let Some(contact) = source.and_then(|source| contacts.entry(source, peer)) {
            contact.failed_fetches = contact.failed_fetches.saturating_add(1);
        }
        self.ask_again(peer);
    }

    /// Asks those who have not answered, and picks a journal once the wait is over. It runs on
    /// ticks only, as a queue of messages may hold a better answer than the one just read.
    pub fn ask(
        &mut self,
        own: Option<Position>,
        contacts: &Contacts,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Progress {
        let Stage::Asking(poll) = &mut self.stage else { return Progress::Busy };
        let awaited = poll.repeat_question(self.term, contacts, peer, out);
        let best = poll.best_offer(contacts);
        // Going on as soon as the best journal's own standbys have answered would be unsafe: they
        // may have been replaced since, by peers whose journal is better.
        let knows_a_journal = best.is_some() || own.is_some();
        let patience_ms = if knows_a_journal { WAIT_WITH_JOURNAL_MS } else { WAIT_WITHOUT_MS };
        let is_waiting = awaited > 0 && peer.clock.since(poll.began_ms) < patience_ms;
        // A claimant that has just woken may have a holder's arrival or answer in its queue.
        if is_waiting || !peer.clock.is_informed() {
            return Progress::Busy;
        }
        match best.filter(|&(offered, _)| Some(offered) > own) {
            Some((offered, source)) => {
                let request = Message::Fetch { term: self.term, held: own }.encode();
                if peer.uplink.send(source, true, request, out) {
                    let fetch = Fetch::new(source, self.term, offered, peer);
                    self.stage = Stage::Fetching(Box::new(fetch));
                }
            }
            None if own.is_some() => self.stage = Stage::CatchingUp,
            None => return Progress::NoJournal,
        }
        Progress::Busy
    }

    /// Does one callback's share of a fetch, and says whether the journal is ready to lead.
    pub fn work(&mut self, own: &mut Option<Journal<S>>, peer: &Peer) -> Result<Progress, Failure> {
        if let Stage::Fetching(fetch) = &mut self.stage
            && fetch.work(own, peer)?
        {
            self.source = Some(fetch.source);
            self.stage = Stage::CatchingUp;
        }
        let is_done = matches!(self.stage, Stage::CatchingUp)
            && own.as_ref().is_some_and(Journal::is_caught_up)
            && peer.clock.is_informed();
        Ok(if is_done { Progress::Done } else { Progress::Busy })
    }
}

impl Poll {
    /// Returns how many have yet to answer.
    fn repeat_question(
        &mut self,
        term: Term,
        contacts: &Contacts,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> usize {
        let mut awaited = if peer.is_dedicated() { Vec::new() } else { contacts.present(peer) };
        self.answers.retain(|answer| awaited.contains(&answer.from));
        awaited.retain(|&net_id| self.answers.iter().all(|answer| answer.from != net_id));
        if self.asked_at_ms.is_none_or(|at_ms| peer.clock.now_ms >= at_ms + ASK_EVERY_MS) {
            self.asked_at_ms = Some(peer.clock.now_ms);
            for &to in &awaited {
                peer.send_unreliably(to, Message::Ask(term), out);
            }
        }
        awaited.len()
    }

    fn best_offer(&self, contacts: &Contacts) -> Option<(Position, NetId)> {
        let delivers =
            |net_id| contacts.get(net_id).is_none_or(|it| it.failed_fetches < MAX_FAILED_FETCHES);
        let credible = self.answers.iter().filter(|answer| delivers(answer.from));
        credible.filter_map(|answer| Some((answer.offered?, answer.from))).max()
    }
}
