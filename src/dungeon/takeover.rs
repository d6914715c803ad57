//! Becoming the owner: ask who holds a journal, fetch the best one, and replay it.

use std::rc::Rc;

use super::contacts::Contacts;
use super::journal::{Intake, Journal};
use super::room::Room;
use crate::net::{Mark, Packet, Status, Term};
use crate::rules::{Game, State};
use crate::script::{Effects, NetId};

/// In a full room some question or answer is nearly always lost, and play waits for its repeat.
const ASK_EVERY_MS: u64 = 150;
/// How long to wait for those who have not answered: once a journal is known, and if none is.
const WAIT_WITH_JOURNAL_MS: u64 = 1000;
const WAIT_WITHOUT_MS: u64 = 5000;
/// A fetch fails once it is this far behind the slowest pace, which a hidden tab still keeps.
const FETCH_SILENCE_MS: u64 = 2000;
const SLOWEST_FETCH_BYTES_PER_MS: u64 = 2;
/// The largest journal takes less, so a source that is still sending by then is not asked again.
const LONGEST_FETCH_MS: u64 = 30_000;
/// A peer that offers a journal this often and never delivers is lying about it.
const MOST_FAILED_FETCHES: u8 = 3;
/// Replaying stops for this call after about this many things have been moved one tick.
/// Under the standard load that is half of the fuel that a callback may use.
const REPLAY_WORK: usize = 2200;

#[derive(Debug)]
enum Stage {
    Asking { asked_at_ms: Option<u64>, answers: Vec<(NetId, Option<Mark>)> },
    Fetching { source: NetId, offered: Mark, intake: Intake, fetched: Option<Journal> },
    Trying { source: NetId, fetched: Journal },
    Restoring,
    Replaying { game: Box<Game>, position: usize },
}

/// How a takeover ends.
pub(super) enum Outcome {
    Adopted(Box<Game>),
    NoJournal,
}

#[derive(Debug)]
pub(super) struct Takeover {
    pub term: Term,
    stage: Stage,
    /// When the stage began, on the awake clock.
    since_ms: u64,
    /// Until when a fetch has kept the slowest pace.
    kept_pace_ms: u64,
}

/// Guests know which campaign they play, but only its holders know its secret.
fn is_forged(fetched: &Journal, own: Option<&Journal>) -> bool {
    let peek = |journal: &Journal| State::peek(journal.checkpoint());
    let states = own.and_then(peek).and_then(|known| Some((known, peek(fetched)?)));
    states.is_some_and(|(known, it)| known.campaign == it.campaign && known.secret != it.secret)
}

impl Takeover {
    pub fn new(term: Term, room: &Room) -> Self {
        let stage = Stage::Asking { asked_at_ms: None, answers: Vec::new() };
        Self { term, stage, since_ms: room.clock.awake_ms, kept_pace_ms: 0 }
    }

    fn enter(&mut self, stage: Stage, room: &Room) {
        let now_ms = room.clock.awake_ms;
        (self.stage, self.since_ms, self.kept_pace_ms) = (stage, now_ms, now_ms);
    }

    fn ask_again(&mut self, source: NetId, failures: u8, contacts: &mut Contacts, room: &Room) {
        contacts.of(source, room).into_iter().for_each(|it| it.failed_fetches += failures);
        *self = Self::new(self.term, room);
    }

    /// Only an answer that carries this term shows that its sender has stopped following the last.
    pub fn on_status(&mut self, from: NetId, status: &Status, room: &Room) {
        if let Stage::Asking { answers, .. } = &mut self.stage
            && status.seen == self.term
        {
            let usable = |mark: &Mark| status.game == room.game_id() && mark.term < self.term;
            let offered = status.journal.filter(usable);
            match answers.iter_mut().find(|answer| answer.0 == from) {
                Some(answer) => answer.1 = answer.1.max(offered),
                None => answers.push((from, offered)),
            }
        }
    }

    pub fn on_left(&mut self, net_id: NetId, room: &Room) {
        match &mut self.stage {
            Stage::Asking { answers, .. } => answers.retain(|answer| answer.0 != net_id),
            Stage::Fetching { source, .. } if *source == net_id => {
                *self = Self::new(self.term, room)
            }
            _ => {}
        }
    }

    /// Takes a piece of the journal that is being fetched.
    pub fn on_piece(&mut self, from: NetId, piece: &Packet, room: &Room) {
        let Stage::Fetching { source, offered, intake, fetched } = &mut self.stage else { return };
        let bytes = match (piece, &mut *fetched) {
            _ if from != *source => return,
            (Packet::Checkpoint(part), _) if part.term == self.term => {
                *fetched = intake.take(part);
                part.bytes
            }
            (&Packet::Log { term, offset, bytes }, Some(journal))
                if term == journal.mark().term =>
            {
                journal.append(offset, bytes);
                bytes
            }
            _ => return,
        };
        let earned_ms = bytes.len() as u64 / SLOWEST_FETCH_BYTES_PER_MS;
        self.kept_pace_ms = room.clock.awake_ms.min(self.kept_pace_ms + earned_ms);
        let is_whole = |it: &mut Journal| it.mark() >= *offered && it.mark().term < self.term;
        if let Some(fetched) = fetched.take_if(is_whole) {
            self.enter(Stage::Trying { source: from, fetched }, room);
        }
    }

    pub fn tick(
        &mut self,
        own: &mut Option<Journal>,
        contacts: &mut Contacts,
        room: &mut Room,
        out: &mut Effects,
    ) -> Option<Outcome> {
        match self.stage {
            Stage::Asking { .. } => return self.ask(own.as_ref(), contacts, room, out),
            Stage::Fetching { source, .. } => {
                if room.clock.since(self.since_ms) >= LONGEST_FETCH_MS {
                    self.ask_again(source, MOST_FAILED_FETCHES, contacts, room);
                } else if room.clock.since(self.kept_pace_ms) >= FETCH_SILENCE_MS {
                    self.ask_again(source, 1, contacts, room);
                }
            }
            _ => return self.catch_up(own, contacts, room),
        }
        None
    }

    fn ask(
        &mut self,
        own: Option<&Journal>,
        contacts: &Contacts,
        room: &mut Room,
        out: &mut Effects,
    ) -> Option<Outcome> {
        let Stage::Asking { asked_at_ms, answers } = &mut self.stage else { return None };
        let mut awaited = if room.is_dedicated() { Vec::new() } else { contacts.present(room) };
        answers.retain(|answer| awaited.contains(&answer.0));
        awaited.retain(|&net_id| answers.iter().all(|answer| answer.0 != net_id));
        if asked_at_ms.is_none_or(|at| room.clock.now_ms >= at + ASK_EVERY_MS) {
            *asked_at_ms = Some(room.clock.now_ms);
            awaited.iter().for_each(|&to| room.send(to, false, &Packet::Ask(self.term), out));
        }
        let delivers =
            |net_id| contacts.get(net_id).is_none_or(|it| it.failed_fetches < MOST_FAILED_FETCHES);
        let offers = answers.iter().filter(|answer| delivers(answer.0));
        let own_mark = own.map(Journal::mark);
        let best = offers.filter_map(|&(from, mark)| Some((mark?, from))).max();
        // Going on as soon as the best journal's own standbys have answered would be unsafe: they
        // may have been replaced since, by peers whose journal is better.
        let patience_ms =
            if best.is_some() || own.is_some() { WAIT_WITH_JOURNAL_MS } else { WAIT_WITHOUT_MS };
        let is_waiting = !awaited.is_empty() && room.clock.since(self.since_ms) < patience_ms;
        // A claimant that has just woken may have a holder's arrival or answer in its queue.
        if is_waiting || !room.clock.is_informed() {
            return None;
        }
        match best.filter(|&(offered, _)| Some(offered) > own_mark) {
            Some((offered, source)) => {
                room.send(source, true, &Packet::Fetch(self.term), out);
                let intake = Intake::default();
                self.enter(Stage::Fetching { source, offered, intake, fetched: None }, room);
            }
            None if own.is_some() => self.enter(Stage::Restoring, room),
            None => return Some(Outcome::NoJournal),
        }
        None
    }

    /// Does one call's share of restoring and replaying. Any call may lend its time to this.
    pub fn catch_up(
        &mut self,
        own: &mut Option<Journal>,
        contacts: &mut Contacts,
        room: &Room,
    ) -> Option<Outcome> {
        let opened = |journal: &Journal| {
            let game = Game::restore(Rc::clone(&room.world), journal.checkpoint())?;
            Some(Stage::Replaying { game: Box::new(game), position: 0 })
        };
        match &mut self.stage {
            &mut Stage::Trying { source, ref fetched } if is_forged(fetched, own.as_ref()) => {
                self.ask_again(source, MOST_FAILED_FETCHES, contacts, room);
            }
            // A fetched journal replaces this peer's own only if it opens.
            &mut Stage::Trying { source, ref fetched } => match opened(fetched) {
                Some(stage) => (*own, self.stage) = (Some(fetched.clone()), stage),
                None => self.ask_again(source, MOST_FAILED_FETCHES, contacts, room),
            },
            Stage::Restoring => match own.as_ref().and_then(opened) {
                Some(stage) => self.stage = stage,
                None => (*own, *self) = (None, Self::new(self.term, room)),
            },
            Stage::Replaying { game, position } => {
                let journal = own.as_ref()?;
                // The first tick of a reign is a long one, so it shares no call with replaying.
                let mut ahead = *position;
                if journal.read_tick(&mut ahead).is_none() && room.clock.is_informed() {
                    let stage = std::mem::replace(&mut self.stage, Stage::Restoring);
                    let Stage::Replaying { game, .. } = stage else { return None };
                    return Some(Outcome::Adopted(game));
                }
                let visit = game.state.visit;
                let work_each_tick = game.state.entities.len() + 4 * game.state.players.len();
                for _ in 0..=REPLAY_WORK / work_each_tick.max(50) {
                    let Some(inputs) = journal.read_tick(position) else { break };
                    game.advance(&inputs);
                    if game.state.visit != visit {
                        break;
                    }
                }
            }
            Stage::Asking { .. } | Stage::Fetching { .. } => {}
        }
        None
    }
}
