//! Becoming the leader: ask who holds a journal, fetch the best one, and run it to its end.
//!
//! The best offer may be a lie, or come from a peer that sends it slowly on purpose. So a slow fetch
//! is raced by the next best, and a takeover that is overdue settles for a recent journal at hand.

use super::contacts::Contacts;
use super::fetch::{Failure, Fetch};
use super::journal::Journal;
use super::poll::{Offer, Poll};
use super::proof::{KnownGame, is_credible};
use super::{Fault, Message, Peer, Position, Simulation, Status, Term};
use crate::script::{Effects, NetId};

/// A peer that offers a journal this often and never delivers is lying about it.
const MAX_FAILED_FETCHES: u8 = 3;
/// A fetch that has taken this long is a slow one.
const SLOW_FETCH_MS: u64 = 2000;
/// A journal that was up to date this recently lacks at most the end of the last tenure.
const RECENT_MS: u64 = 30_000;

/// What a takeover needs of its peer.
pub(super) struct Claimant<'a, S> {
    pub own: &'a mut Option<Journal<S>>,
    /// The real time at which that journal was last brought up to date.
    pub extended_ms: &'a mut Option<u64>,
    pub known: Option<&'a KnownGame>,
    pub contacts: &'a mut Contacts,
    pub peer: &'a mut Peer,
    pub out: &'a mut Effects,
    /// Whether the election is over, and still nobody leads.
    pub is_overdue: bool,
    /// Whether every host has had time to name this peer.
    pub is_known_to_all: bool,
}

#[derive(Debug)]
struct Race<S> {
    best: Fetch<S>,
    /// The next best offer, until it is fetched as `second`.
    runner_up: Option<Offer>,
    second: Option<Fetch<S>>,
}

#[derive(Debug)]
enum Stage<S> {
    Asking(Poll),
    Fetching(Box<Race<S>>),
    /// The claimant's own journal is the best, and must be run to its end.
    CatchingUp,
}

/// Where a takeover stands after a callback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Busy,
    /// Nobody has offered a journal. The claimant goes on listening for one.
    NoJournal,
    /// A fetched journal did not run, and was given up.
    Faulty(Fault),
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

impl<S: Simulation> Claimant<'_, S> {
    fn own_end(&self) -> Option<Position> {
        self.own.as_ref().map(Journal::end)
    }

    /// Whether a journal has every tick that this peer knows to be confirmed.
    fn would_do(&self, end: Position) -> bool {
        end.term != Term::default() && self.known.is_none_or(|it| end.tick >= it.confirmed_tick)
    }

    fn fetch(&mut self, offer: Offer, term: Term) -> Option<Fetch<S>> {
        let request = Message::Fetch { term, held: self.own_end() }.encode();
        let is_sent = self.peer.uplink.send(offer.source, true, &request, self.out);
        is_sent.then(|| Fetch::new(offer.source, term, offer.end, self.peer))
    }

    /// Counts a failed fetch against its source.
    fn give_up(&mut self, source: NetId, failure: Failure) -> Progress {
        let (failures, cause) = match &failure {
            Failure::Unanswered => (self.is_known_to_all.into(), "it never came".into()),
            Failure::Stalled => (1, "it stopped coming".into()),
            Failure::TooSlow => (1, "it is slow, and another has come".into()),
            Failure::Refused(cause) => (MAX_FAILED_FETCHES, (*cause).into()),
            Failure::Faulty(fault) => (MAX_FAILED_FETCHES, fault.to_string()),
        };
        self.out.log(format!("handover: gave up the journal of player {source}: {cause}"));
        self.contacts.count_failed_fetches(source, failures, self.peer);
        if let Failure::Faulty(fault) = failure { Progress::Faulty(fault) } else { Progress::Busy }
    }
}

impl<S: Simulation> Takeover<S> {
    pub fn new(term: Term, peer: &Peer) -> Self {
        Self { term, source: None, stage: Stage::Asking(Poll::new(peer)) }
    }

    fn ask_again(&mut self, peer: &Peer) {
        self.stage = Stage::Asking(Poll::new(peer));
    }

    /// How much of the game has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.stage {
            Stage::Asking(_) => 0.0,
            Stage::Fetching(race) => {
                race.best.progress().max(race.second.as_ref().map_or(0.0, Fetch::progress))
            }
            Stage::CatchingUp => 1.0,
        }
    }

    /// Whether a fetched journal takes this callback's share of replaying.
    pub fn is_replaying(&self) -> bool {
        matches!(&self.stage, Stage::Fetching(race)
            if race.best.is_replaying() || race.second.as_ref().is_some_and(Fetch::is_replaying))
    }

    /// An answer counts only if its sender has left the last leader. The term shows that. Once all
    /// notices have come, so does the sender's host naming this peer, whatever terms a liar spreads.
    pub fn on_status(&mut self, from: NetId, status: &Status, rules: u32, me: &Claimant<S>) {
        let Stage::Asking(poll) = &mut self.stage else { return };
        if status.seen == self.term || (me.is_overdue && status.follows_you) {
            let offered = status.journal.filter(|&end| {
                status.rules == rules
                    && end.term < self.term
                    && is_credible::<S>(end, me.known, &me.peer.clock)
            });
            poll.on_answer(from, offered);
        }
    }

    pub fn on_left(&mut self, net_id: NetId, me: &mut Claimant<S>) {
        match &mut self.stage {
            Stage::Asking(poll) => poll.on_left(net_id),
            Stage::Fetching(race)
                if race.best.source == net_id && !race.best.has_arrived(me.own.as_ref()) =>
            {
                self.give_up_best(Failure::Stalled, me);
            }
            Stage::Fetching(_) | Stage::CatchingUp => {}
        }
    }

    /// Takes part of the answer to a fetch.
    pub fn on_journal(
        &mut self,
        from: NetId,
        message: &Message,
        context: &S::Context,
        me: &mut Claimant<S>,
    ) -> Progress {
        let Stage::Fetching(race) = &mut self.stage else { return Progress::Busy };
        let is_best = race.best.source == from;
        let fetch = if is_best { Some(&mut race.best) } else { race.second.as_mut() };
        let Some(fetch) = fetch.filter(|it| it.source == from) else { return Progress::Busy };
        match fetch.receive(message, me.own, context, me.known, me.peer) {
            Ok(()) => Progress::Busy,
            Err(failure) if is_best => self.give_up_best(failure, me),
            Err(failure) => {
                race.second = None;
                me.give_up(from, failure)
            }
        }
    }

    fn give_up_best(&mut self, failure: Failure, me: &mut Claimant<S>) -> Progress {
        let Stage::Fetching(race) = &self.stage else { return Progress::Busy };
        let progress = me.give_up(race.best.source, failure);
        self.ask_again(me.peer);
        progress
    }

    /// The claimant's own journal did not run to its end. That counts against whoever added
    /// its last ticks.
    pub fn on_own_fault(&mut self, me: &mut Claimant<S>) {
        let source = match &self.stage {
            Stage::Fetching(race) => Some(race.second.as_ref().unwrap_or(&race.best).source),
            Stage::Asking(_) | Stage::CatchingUp => self.source,
        };
        if let Some(source) = source {
            me.contacts.count_failed_fetches(source, 1, me.peer);
        }
        self.source = None;
        self.ask_again(me.peer);
    }

    /// Asks those who have not answered, and picks a journal once the wait is over. It runs on
    /// ticks only, as a queue of messages may hold a better answer than the one just read.
    pub fn ask(&mut self, me: &mut Claimant<S>) -> Progress {
        let Stage::Asking(poll) = &mut self.stage else { return Progress::Busy };
        let own = me.own_end();
        let max_failures = if me.is_overdue { 1 } else { MAX_FAILED_FETCHES };
        let is_waiting =
            poll.ask(self.term, own.is_some(), max_failures, me.contacts, me.peer, me.out);
        // A claimant that has just woken may have a holder's arrival or answer in its queue.
        if is_waiting || !me.peer.clock.is_informed() {
            return Progress::Busy;
        }
        let is_better = |offer: &Offer| Some(offer.end) > own;
        match poll.best_offer(None).filter(is_better) {
            Some(offer) => {
                let runner_up = poll.best_offer(Some(offer.source)).filter(is_better);
                let runner_up = runner_up.filter(|it| me.would_do(it.end));
                if let Some(best) = me.fetch(offer, self.term) {
                    self.stage = Stage::Fetching(Box::new(Race { best, runner_up, second: None }));
                }
            }
            None if own.is_some() => self.stage = Stage::CatchingUp,
            None => return Progress::NoJournal,
        }
        Progress::Busy
    }

    /// Does one callback's share of a fetch, and says whether the journal is ready to lead.
    pub fn work(&mut self, me: &mut Claimant<S>) -> Progress {
        if let Stage::Fetching(race) = &mut self.stage {
            match race.best.work(me.own, me.peer) {
                Ok(true) => {
                    self.source = Some(race.best.source);
                    self.stage = Stage::CatchingUp;
                }
                Ok(false) if race.best.has_arrived(me.own.as_ref()) => {}
                Ok(false) => return self.get_round_slow_source(me),
                Err(failure) => return self.give_up_best(failure, me),
            }
        }
        let is_done = matches!(self.stage, Stage::CatchingUp)
            && me.own.as_ref().is_some_and(Journal::is_caught_up)
            && me.peer.clock.is_informed();
        if is_done { Progress::Done } else { Progress::Busy }
    }

    /// A source that still delivers is given up only for another journal that is nearly as good.
    fn get_round_slow_source(&mut self, me: &mut Claimant<S>) -> Progress {
        let Stage::Fetching(race) = &mut self.stage else { return Progress::Busy };
        if let Some(second) = &mut race.second {
            let source = second.source;
            return match second.work(me.own, me.peer) {
                Ok(false) => Progress::Busy,
                Ok(true) => {
                    self.source = Some(source);
                    *me.extended_ms = Some(me.peer.clock.now_ms);
                    self.give_up_best(Failure::TooSlow, me)
                }
                Err(failure) => {
                    race.second = None;
                    me.give_up(source, failure)
                }
            };
        }
        if race.best.age_ms(me.peer) < SLOW_FETCH_MS {
            return Progress::Busy;
        }
        let is_recent = me.extended_ms.is_some_and(|it| me.peer.clock.now_ms < it + RECENT_MS);
        let would_own_do = is_recent && me.own_end().is_some_and(|end| me.would_do(end));
        match race.runner_up {
            Some(offer) if race.best.has_checkpoint() && !would_own_do => {
                race.second = me.fetch(offer, self.term);
                race.runner_up.take_if(|_| race.second.is_some());
                Progress::Busy
            }
            // Two sources cannot both add ticks to the claimant's own journal.
            other if me.is_overdue && (would_own_do || other.is_some()) => {
                self.give_up_best(Failure::TooSlow, me)
            }
            _ => Progress::Busy,
        }
    }
}
