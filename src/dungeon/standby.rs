//! Every peer's part in a handover: keep what the owner streams, say what is kept, and give it to
//! the next owner. A standby stores the journal and never runs it.

use super::journal::{Feed, Intake, Journal};
use super::room::Room;
use super::save;
use crate::net::{CheckpointPart, Mark, Packet, Term};
use crate::rules::State;
use crate::script::{Effects, NetId, rate::RateLimit};

/// How long after the owner's last piece of journal this peer still shows as a standby.
const ACTIVE_MS: u64 = 2000;
/// A fetch is the only traffic of a room that is changing hands, so it may go faster than a feed.
const FETCH_BYTES_PER_TICK: usize = 3 * Feed::BYTES_PER_TICK;

#[derive(Debug, Default)]
pub(super) struct Standby {
    pub journal: Option<Journal>,
    intake: Intake,
    fed_at_ms: Option<u64>,
    saves: RateLimit,
    has_unsaved_checkpoint: bool,
    /// The claimant that asked for the journal, under which term, and how far it has been sent.
    fetch: Option<(NetId, Term, Feed)>,
}

impl Standby {
    pub fn mark(&self) -> Option<Mark> {
        self.journal.as_ref().map(Journal::mark)
    }

    pub fn is_active(&self, room: &Room) -> bool {
        !room.roster.i_am_owner()
            && self.fed_at_ms.is_some_and(|at| room.clock.now_ms < at + ACTIVE_MS)
    }

    /// Stores part of a checkpoint. True once that completes one.
    pub fn store_part(&mut self, part: &CheckpointPart, room: &Room, out: &mut Effects) -> bool {
        self.fed_at_ms = Some(room.clock.now_ms);
        let Some(mut journal) = self.intake.take(part) else { return false };
        let state = State::peek(journal.checkpoint()).filter(|state| state.is_valid(&room.world));
        if state.is_none_or(|state| state.tick != part.mark.tick) {
            return false;
        }
        self.journal.iter().for_each(|earlier| journal.continue_from(earlier));
        if Some(journal.mark()) >= self.mark() {
            (self.journal, self.fetch) = (Some(journal), None);
            self.has_unsaved_checkpoint = true;
        }
        if self.has_unsaved_checkpoint && self.saves.allow(room.clock.now_ms, save::INTERVAL_MS, 2)
        {
            self.save(room, out);
        }
        true
    }

    pub fn save(&mut self, room: &Room, out: &mut Effects) {
        if std::mem::take(&mut self.has_unsaved_checkpoint)
            && let Some(checkpoint) = self.journal.as_ref().map(Journal::checkpoint)
            && let Some(game) = crate::rules::Game::restore(room.world.clone(), checkpoint)
        {
            out.push(save::seal(&game, room));
        }
    }

    pub fn store_log(&mut self, term: Term, offset: u64, bytes: &[u8], room: &Room) {
        if let Some(journal) = self.journal.as_mut().filter(|journal| journal.mark().term == term) {
            journal.append(offset, bytes);
            self.fed_at_ms = Some(room.clock.now_ms);
        }
    }

    pub fn request_fetch(&mut self, claimant: NetId, term: Term, room: &Room) {
        let displaces_owner = |(net_id, ..): (NetId, Term, Feed)| {
            room.roster.owner == Some(net_id) && net_id != claimant
        };
        if !self.fetch.is_some_and(displaces_owner) {
            self.fetch = Some((claimant, term, Feed::default()));
        }
    }

    /// The journal holds everything, so it goes only to a claimant that this peer's own host names.
    pub fn serve_fetch(&mut self, room: &mut Room, out: &mut Effects) {
        let (Some((claimant, term, feed)), Some(journal)) = (&mut self.fetch, &self.journal) else {
            return;
        };
        if room.roster.owner != Some(*claimant) {
            return;
        }
        let limit = room.max_packet_bytes - Packet::JOURNAL_OVERHEAD;
        for _ in 0..FETCH_BYTES_PER_TICK.div_ceil(limit) {
            let Some(packet) = feed.next(journal, *term, limit) else {
                self.fetch = None;
                return;
            };
            room.send(*claimant, true, &packet, out);
        }
    }
}
