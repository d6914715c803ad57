//! A follower's part: store what the leader streams, and give it to the next owner.

use super::journal::Journal;
use super::transfer::{Feed, Receiver, TokenBucket};
use super::{
    CheckpointPart, Clock, Fault, LogPart, Manifest, Message, Peer, Position, Simulation, Term,
};
use crate::script::{Effects, NetId};

/// How long after the leader's last piece of journal this peer still counts itself a standby.
const ACTIVE_MS: u64 = 2000;
const FETCH_BURST_MS: u64 = 100;

/// A claimant's request for this peer's journal.
#[derive(Debug)]
struct Request {
    claimant: NetId,
    term: Term,
    held: Option<Position>,
    /// Made once the upload cap has room.
    feed: Option<Feed>,
}

#[derive(Debug, Default)]
pub(super) struct Standby {
    receiver: Receiver,
    fed_at_ms: Option<u64>,
    request: Option<Request>,
    pace: TokenBucket,
}

impl Standby {
    pub fn is_active(&self, clock: &Clock) -> bool {
        self.fed_at_ms.is_some_and(|at_ms| clock.now_ms < at_ms + ACTIVE_MS)
    }

    /// Stores a piece of the leader's checkpoint. The old journal is kept until the new is whole.
    /// True once that is so.
    pub fn store_checkpoint<S: Simulation>(
        &mut self,
        part: &CheckpointPart,
        journal: &mut Option<Journal<S>>,
        context: &S::Context,
        clock: &Clock,
    ) -> Result<bool, Fault> {
        // A leader's checkpoint is of its own term. Any other is a late answer to a fetch.
        if part.position.term != part.term {
            return Ok(false);
        }
        self.fed_at_ms = Some(clock.now_ms);
        let Some(received) = self.receiver.take_checkpoint(part, context)? else {
            return Ok(false);
        };
        if journal.as_ref().is_none_or(|held| held.end() <= received.end()) {
            *journal = Some(received);
            self.request = None;
        }
        Ok(true)
    }

    pub fn store_log<S: Simulation>(
        &mut self,
        part: &LogPart,
        journal: &mut Journal<S>,
        clock: &Clock,
    ) -> Result<(), Fault> {
        self.fed_at_ms = Some(clock.now_ms);
        self.receiver.take_log(part, part.term, journal)
    }

    /// Takes up the named owner's fetch, in place of any earlier one.
    pub fn on_fetch(&mut self, claimant: NetId, term: Term, held: Option<Position>) {
        self.request = Some(Request { claimant, term, held, feed: None });
    }

    /// The position whose later entries a fetch still needs.
    pub fn needed(&self) -> Option<Position> {
        self.request.as_ref()?.feed.as_ref().map(Feed::position)
    }

    /// The journal holds every secret of the game, so it goes only to a claimant that this peer's
    /// own host names.
    pub fn serve_fetch<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Some(request) = self.request.as_mut().filter(|it| peer.owner() == Some(it.claimant))
        else {
            return;
        };
        let Request { claimant, term, held, .. } = *request;
        let feed = match &mut request.feed {
            Some(feed) => feed,
            None if peer.uplink.spare() < 2 * Message::OVERHEAD => return,
            unstarted => {
                let feed = unstarted.insert(Feed::new(journal, held, peer.uplink.cap));
                let manifest = Manifest {
                    term,
                    identity: journal.game().identity(),
                    end: journal.end(),
                    has_checkpoint: feed.began_with_checkpoint(),
                };
                peer.uplink.send(claimant, true, &Message::Manifest(manifest).encode(), out);
                out.log(format!("handover: sending the journal to player {claimant}"));
                feed
            }
        };
        loop {
            let paced = self.pace.available(peer.uplink.cap, FETCH_BURST_MS, &peer.clock);
            let max_bytes = paced.min(peer.uplink.spare());
            let Some(packet) = feed.next_packet(journal, term, max_bytes) else { break };
            self.pace.spend(packet.len());
            peer.uplink.send(claimant, true, &packet, out);
        }
        if feed.has_sent_all(journal) || feed.has_fallen_behind(journal) {
            self.request = None;
        }
    }
}
