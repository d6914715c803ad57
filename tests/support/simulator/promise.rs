//! Judges whether a takeover is inside the promise, from what the simulator itself did to the
//! holders. A holder that was there, awake and reachable counts, whether or not it answered.

use std::collections::BTreeMap;

use torchpass::handover::{Message, Term};
use torchpass::script::NetId;

use crate::support::{Datagram, PeerIndex, Room};

const ANSWER_WITHIN_MS: u64 = 1000;
/// A fetch is given up after 2 s, of which a round trip may take 0.4.
const DELIVER_WITHIN_MS: u64 = 1600;
const LONGEST_TAKEOVER_MS: u64 = 10_000;
const KNOWN_AFTER_MS: u64 = 2000;

/// A claimant's latest round of asking.
#[derive(Debug, Default)]
struct Question {
    term: Term,
    asked_ms: u64,
    /// A fetch ends it. If that fails, the next ask is a new question.
    is_closed: bool,
    answered: Vec<NetId>,
    /// Those whose question or answer the network lost at least once.
    hindered: Vec<NetId>,
}

#[derive(Debug, Default)]
pub struct Judge {
    questions: BTreeMap<NetId, Question>,
    /// Who asked whom for its journal, and when.
    fetches: Vec<(NetId, NetId, u64)>,
    pub longest_delay_ms: u64,
}

impl Judge {
    pub fn overhear(&mut self, datagram: &Datagram, is_lost: bool) {
        let Datagram { from, to, sent_ms, .. } = *datagram;
        match datagram.message() {
            Some(Message::Ask(term)) => {
                let question = self.questions.entry(from).or_default();
                if question.term != term || question.is_closed {
                    *question = Question { term, asked_ms: sent_ms, ..Question::default() };
                }
                question.hindered.extend(is_lost.then_some(to));
            }
            Some(Message::Status(status)) => {
                let question = self.questions.get_mut(&to).filter(|it| it.term == status.seen);
                let Some(question) = question else { return };
                if is_lost {
                    question.hindered.push(from);
                } else if sent_ms + self.longest_delay_ms <= question.asked_ms + ANSWER_WITHIN_MS {
                    question.answered.push(from);
                }
            }
            Some(Message::Fetch { .. }) => {
                self.questions.entry(from).or_default().is_closed = true;
                self.fetches.push((from, to, sent_ms));
            }
            _ => {}
        }
    }

    /// For a peer that has just begun to lead under `term`.
    pub fn is_inside(
        &self,
        leader: PeerIndex,
        term: Term,
        holders: &[PeerIndex],
        room: &Room,
    ) -> bool {
        let unasked = Question { asked_ms: room.now_ms, ..Question::default() };
        let question = self.questions.get(&room.peers[leader].net_id());
        let question = question.filter(|it| it.term == term).unwrap_or(&unasked);
        holders.iter().any(|&index| {
            let holder = &room.peers[index];
            let is_known = index < leader || holder.joined_ms + KNOWN_AFTER_MS <= question.asked_ms;
            let could_answer = holder.frozen_until_ms <= question.asked_ms
                && !question.hindered.contains(&holder.net_id());
            let answers = could_answer || question.answered.contains(&holder.net_id());
            let stalled = self.fetches.iter().any(|&(from, to, sent_ms)| {
                (from, to) == (room.peers[leader].net_id(), holder.net_id())
                    && sent_ms + LONGEST_TAKEOVER_MS > room.now_ms
                    && holder.frozen_until_ms >= sent_ms + DELIVER_WITHIN_MS
            });
            index == leader || (holder.is_running() && is_known && answers && !stalled)
        })
    }
}
