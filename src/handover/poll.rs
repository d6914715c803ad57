//! A claimant's question to everyone present: who holds a journal, and how far does it go?

use super::contacts::Contacts;
use super::{Message, Peer, Position, Term};
use crate::script::{Effects, NetId};

/// In a full room some question or answer is nearly always lost, and play waits for its repeat.
const ASK_EVERY_MS: u64 = 150;
/// How long to wait for those who have not answered: once a journal is known, and if none is.
const WAIT_WITH_JOURNAL_MS: u64 = 1000;
const WAIT_WITHOUT_MS: u64 = 5000;

/// A journal that a peer says it holds. The highest is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    pub end: Position,
    pub source: NetId,
}

#[derive(Clone, Copy, Debug)]
struct Answer {
    from: NetId,
    offered: Option<Position>,
}

#[derive(Debug)]
pub(super) struct Poll {
    /// When it began, on the awake clock and on the real one. A throttled tab's next tick adds awake
    /// time that passed before then.
    began_ms: u64,
    really_began_ms: u64,
    asked_at_ms: Option<u64>,
    answers: Vec<Answer>,
}

impl Poll {
    pub fn new(peer: &Peer) -> Self {
        Self {
            began_ms: peer.clock.awake_ms,
            really_began_ms: peer.clock.now_ms,
            asked_at_ms: None,
            answers: Vec::new(),
        }
    }

    pub fn on_answer(&mut self, from: NetId, offered: Option<Position>) {
        match self.answers.iter_mut().find(|answer| answer.from == from) {
            Some(answer) => answer.offered = answer.offered.max(offered),
            None => self.answers.push(Answer { from, offered }),
        }
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.answers.retain(|answer| answer.from != net_id);
    }

    /// Asks those who have not answered, and says whether to go on waiting for them. Peers that
    /// have failed `max_failures` fetches are left out.
    pub fn ask(
        &mut self,
        term: Term,
        holds_a_journal: bool,
        max_failures: u8,
        contacts: &Contacts,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        let mut awaited = if peer.is_dedicated() { Vec::new() } else { contacts.present(peer) };
        awaited.retain(|&it| contacts.get(it).is_none_or(|it| it.failed_fetches < max_failures));
        self.answers.retain(|answer| awaited.contains(&answer.from));
        awaited.retain(|&net_id| self.answers.iter().all(|answer| answer.from != net_id));
        if self.asked_at_ms.is_none_or(|at_ms| peer.clock.now_ms >= at_ms + ASK_EVERY_MS) {
            self.asked_at_ms = Some(peer.clock.now_ms);
            for &to in &awaited {
                peer.send_unreliably(to, Message::Ask(term), out);
            }
        }
        // Going on as soon as the best journal's own standbys have answered would be unsafe: they
        // may have been replaced since, by peers whose journal is better.
        let knows_a_journal = holds_a_journal || self.best_offer(None).is_some();
        let patience_ms = if knows_a_journal { WAIT_WITH_JOURNAL_MS } else { WAIT_WITHOUT_MS };
        let waited_ms =
            peer.clock.since(self.began_ms).min(peer.clock.now_ms - self.really_began_ms);
        !awaited.is_empty() && waited_ms < patience_ms
    }

    /// The best offer of anyone but `except`.
    pub fn best_offer(&self, except: Option<NetId>) -> Option<Offer> {
        let others = self.answers.iter().filter(|answer| Some(answer.from) != except);
        others.filter_map(|it| Some(Offer { end: it.offered?, source: it.from })).max()
    }
}
