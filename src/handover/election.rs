//! Terms: which one is highest, and whose word on that counts.
//!
//! The platform names the owner, but its notices reach peers at different times. For a while two
//! peers may each believe that they are named, and terms decide between them.

use super::contacts::Contacts;
use super::{Clock, Peer, Term};
use crate::script::NetId;

/// An election lasts this long after an owner change: until then, others may act on older notices.
const ELECTION_MS: u64 = 5000;
/// Notices come up to 2 s apart, and what a peer does on its own takes a moment more to arrive.
const NOTICES_MS: u64 = 3000;
/// If a challenger really was named, this peer's own notice comes within this time.
const CHALLENGE_MS: u64 = 2500;

/// How far above the highest seen a term may be, so that liars cannot use the count up.
///
/// Each limit is more than liars can add under the one before it. So a leader can still follow
/// its standbys, a claimant can follow the room, and everyone can follow the owner.
#[derive(Clone, Copy, Debug)]
#[repr(u64)]
pub(super) enum MaxRaise {
    Follower = 1 << 8,
    Leader = 1 << 20,
    Claimant = 1 << 32,
}
const MAX_RAISE_BY_OWNER: u64 = 1 << 44;

/// A higher term that the named owner saw outside an election.
#[derive(Clone, Copy, Debug)]
struct Challenge {
    by: NetId,
    since_ms: u64,
}

#[derive(Debug, Default)]
pub(super) struct Election {
    /// The highest term that this peer has seen.
    seen: Term,
    /// When the owner last changed, on the awake clock.
    began_ms: u64,
    challenge: Option<Challenge>,
    has_restarted_late: bool,
}

impl Election {
    pub fn seen(&self) -> Term {
        self.seen
    }

    pub fn begin(&mut self, clock: &Clock) {
        self.began_ms = clock.awake_ms;
        self.has_restarted_late = false;
    }

    /// Whether a claim may start again though the election is over. Once is enough to get above
    /// every honest journal, and a liar gains only that once.
    pub fn take_late_restart(&mut self) -> bool {
        !std::mem::replace(&mut self.has_restarted_late, true)
    }

    /// Whether honest rivals are to be expected.
    pub fn is_open(&self, peer: &Peer) -> bool {
        !peer.is_dedicated() && peer.clock.since(self.began_ms) < ELECTION_MS
    }

    pub fn have_notices_come(&self, clock: &Clock) -> bool {
        clock.since(self.began_ms) >= NOTICES_MS
    }

    /// Draws a term above every one seen.
    pub fn next_term(&mut self, peer: &mut Peer) -> Term {
        let count = self.seen.count.saturating_add(1);
        self.seen = Term { count, tie_break: peer.random() as u32 };
        self.seen
    }

    /// Takes note of a term that this peer had reached on an earlier connection.
    pub fn remember(&mut self, term: Term) {
        self.seen = self.seen.max(term);
    }

    /// Takes note of a term that `from` named. True if it is the highest now, and was not before.
    pub fn observe(
        &mut self,
        from: NetId,
        term: Term,
        max_raise: MaxRaise,
        contacts: &mut Contacts,
        peer: &Peer,
    ) -> bool {
        let is_from_owner = peer.owner() == Some(from);
        let max_raise = if is_from_owner { MAX_RAISE_BY_OWNER } else { max_raise as u64 };
        let ceiling = self.seen.count.saturating_add(max_raise);
        if term <= self.seen || term.count > ceiling {
            return false;
        }
        let is_heeded = is_from_owner
            || (!peer.is_dedicated()
                && contacts
                    .entry(from, peer)
                    .is_some_and(|contact| contact.raises.allow(term.count, ceiling, &peer.clock)));
        if is_heeded {
            self.seen = term;
        }
        is_heeded
    }

    /// Starts the wait for a notice that would show the challenger to be the real owner.
    pub fn challenge(&mut self, by: NetId, clock: &Clock) {
        self.challenge.get_or_insert(Challenge { by, since_ms: clock.awake_ms });
    }

    pub fn is_challenged(&self) -> bool {
        self.challenge.is_some()
    }

    pub fn drop_challenge(&mut self) {
        self.challenge = None;
    }

    /// The challenger, once it is clear that the host has not named it.
    pub fn take_false_challenger(&mut self, clock: &Clock) -> Option<NetId> {
        let expired = self.challenge.take_if(|it| clock.since(it.since_ms) >= CHALLENGE_MS);
        expired.map(|challenge| challenge.by)
    }
}
