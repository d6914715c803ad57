//! Choosing standbys, feeding them the journal, and knowing how much of it they hold.

use crate::dungeon::contacts::{Contact, Contacts};
use crate::dungeon::journal::{Feed, Journal};
use crate::dungeon::room::Room;
use crate::net::{Allowance, Mark, Packet, Shares, Status, Term};
use crate::rules::{Game, Incarnation, Input, ticks};
use crate::script::{Effects, NetId};

/// A candidate has been heard this recently.
const FRESH_MS: u64 = 1500;
/// A standby is dropped if it takes this long to acknowledge, or to say anything at all.
const PATIENCE_MS: u64 = 2000;
/// Its own notice of this owner may come 2 s late, and it stores nothing before then.
const NOTICE_PATIENCE_MS: u64 = 3000;
/// A standby that is dropped again and again waits longer each time, up to this many doublings.
const MOST_DOUBLINGS: u8 = 6;
/// The ticks between checkpoints, which bound a takeover's replay. Large ones come less often.
const CHECKPOINT_TICKS: u32 = ticks(5000);
const CHECKPOINT_BYTES_PER_TICK: usize = 150;
const CAPPED_CHECKPOINT_TICKS: u32 = ticks(30_000);
/// A log this long means that a standby cannot be fed as fast as the game runs.
const LONGEST_LOG_BYTES: usize = 512 << 10;
/// Under a cap the log goes out in batches, which spends less on headers.
const CAPPED_BATCH_TICKS: u32 = 3;

#[derive(Debug)]
struct Standby {
    net_id: NetId,
    incarnation: Incarnation,
    chosen_ms: u64,
    /// Set once its host names this owner.
    follows: bool,
    feed: Feed,
    allowance: Allowance,
    held_tick: Option<u32>,
    /// A tick that it has been sent and has not acknowledged, and when.
    awaited: Option<(u32, u64)>,
}

#[derive(Debug)]
pub(super) struct Standbys {
    term: Term,
    chosen: Vec<Standby>,
    /// Kept only while there is someone to feed.
    journal: Option<Journal>,
    /// Where the term's log had got to when the journal was last dropped.
    log_offset: u64,
}

impl Standbys {
    pub fn new(term: Term) -> Self {
        Self { term, chosen: Vec::new(), journal: None, log_offset: 0 }
    }

    pub fn term(&self) -> Term {
        self.term
    }

    pub fn list(&self) -> Vec<(NetId, Incarnation, Option<u32>)> {
        self.chosen.iter().map(|it| (it.net_id, it.incarnation, it.held_tick)).collect()
    }

    pub fn includes(&self, net_id: NetId) -> bool {
        self.chosen.iter().any(|standby| standby.net_id == net_id)
    }

    pub fn remove(&mut self, net_id: NetId) {
        self.chosen.retain(|standby| standby.net_id != net_id);
    }

    pub fn on_status(&mut self, from: NetId, status: &Status, latest_tick: u32) {
        let Some(standby) = self.chosen.iter_mut().find(|it| it.net_id == from) else { return };
        if standby.incarnation != status.incarnation {
            return;
        }
        standby.follows |= status.follows_you;
        // A tick of an earlier reign says nothing about this one's.
        let held = status.journal.filter(|mark| mark.term == self.term && mark.tick <= latest_tick);
        standby.held_tick = standby.held_tick.max(held.map(|mark| mark.tick));
        standby.awaited.take_if(|awaited| Some(awaited.0) <= standby.held_tick);
    }

    /// Drops standbys that have stalled, and fills their places.
    pub fn review(&mut self, contacts: &mut Contacts, game: &Game, shares: Shares, room: &Room) {
        let clock = &room.clock;
        let log_is_too_long =
            self.journal.as_ref().is_some_and(|it| it.log_bytes() > LONGEST_LOG_BYTES);
        self.chosen.retain(|standby| {
            let Some(contact) = contacts.of(standby.net_id, room) else { return false };
            let stalled = clock.since(contact.heard_ms) >= PATIENCE_MS
                || standby.awaited.is_some_and(|(_, sent_ms)| clock.since(sent_ms) >= PATIENCE_MS);
            let absent = clock.since(standby.chosen_ms) >= NOTICE_PATIENCE_MS;
            // This counts against it, or a liar could have a new checkpoint sent on every tick.
            let restarted = contact.status.is_some_and(|it| it.incarnation != standby.incarnation);
            let lapsed =
                log_is_too_long || restarted || if standby.follows { stalled } else { absent };
            if lapsed {
                contact.eligible_ms = clock.awake_ms + (500 << contact.lapses);
                contact.lapses = MOST_DOUBLINGS.min(contact.lapses + 1);
            }
            !lapsed
        });
        self.chosen.truncate(shares.standbys);
        if self.chosen.is_empty()
            && let Some(journal) = self.journal.take()
        {
            // The gap keeps a returning standby from joining its old ticks to the new checkpoint.
            self.log_offset = journal.end_offset() + 1;
        }
        while self.chosen.len() < shares.standbys
            && let Some(standby) = self.best_candidate(contacts, room)
        {
            self.chosen.push(standby);
            self.journal.get_or_insert_with(|| Journal::begin(game, self.term, self.log_offset));
        }
    }

    fn best_candidate(&self, contacts: &Contacts, room: &Room) -> Option<Standby> {
        let able = |contact: &Contact| {
            let status = contact.status.filter(|status| status.game == room.game_id())?;
            let is_able = room.clock.since(contact.heard_ms) < FRESH_MS
                && room.clock.awake_ms >= contact.eligible_ms
                && !self.includes(contact.net_id);
            is_able.then_some((contact.lapses, contact.net_id, status))
        };
        let candidates = contacts.0.iter().filter_map(able);
        // Those who hold a journal already are preferred, so that few players ever see the state.
        let (_, net_id, status) = candidates
            .min_by_key(|(lapses, _, it)| (*lapses, !it.follows_you, it.journal.is_none()))?;
        Some(Standby {
            net_id,
            incarnation: status.incarnation,
            chosen_ms: room.clock.awake_ms,
            follows: status.follows_you,
            feed: Feed::default(),
            allowance: Allowance::default(),
            held_tick: None,
            awaited: None,
        })
    }

    pub fn record(&mut self, inputs: &[Input]) {
        self.journal.iter_mut().for_each(|journal| journal.record(inputs));
    }

    pub fn feed(&mut self, game: &Game, shares: Shares, room: &mut Room, out: &mut Effects) {
        let Some(journal) = &mut self.journal else { return };
        let capped = shares.standby.is_some();
        if capped && !game.state.tick.is_multiple_of(CAPPED_BATCH_TICKS) && room.clock.is_settled()
        {
            return;
        }
        for standby in self.chosen.iter_mut().filter(|standby| standby.follows) {
            standby.feed(journal, shares.standby, room, out);
        }
        let least_ticks = if capped { CAPPED_CHECKPOINT_TICKS } else { CHECKPOINT_TICKS };
        let for_its_size = (journal.checkpoint().len() / CHECKPOINT_BYTES_PER_TICK) as u32;
        let is_due = journal.logged_ticks() >= least_ticks.max(for_its_size)
            || journal.log_bytes() > LONGEST_LOG_BYTES / 2;
        if is_due && self.chosen.iter().all(|standby| standby.feed.has_sent_all(journal)) {
            *journal = Journal::begin(game, self.term, journal.end_offset());
            self.chosen.iter_mut().for_each(|standby| standby.feed.renew());
        }
    }

    /// Sends the whole game to one guest, unless a standby has it. Someone must hold it next in
    /// any case, so even a room with no standbys loses nothing when its owner says goodbye.
    pub fn bequeath(&self, game: &Game, contacts: &Contacts, room: &mut Room, out: &mut Effects) {
        if room.is_dedicated() || self.chosen.iter().any(|standby| standby.held_tick.is_some()) {
            return;
        }
        let Some(heir) = Self::new(self.term).best_candidate(contacts, room) else { return };
        let log_offset = self.journal.as_ref().map_or(self.log_offset, Journal::end_offset);
        let (journal, mut feed) = (Journal::begin(game, self.term, log_offset), heir.feed);
        let limit = room.max_packet_bytes - Packet::JOURNAL_OVERHEAD;
        while let Some(packet) = feed.next(&journal, self.term, limit) {
            room.send(heir.net_id, true, &packet, out);
        }
    }

    /// The latest tick that every standby holds. With no standby, applied means confirmed.
    ///
    /// Under a cap a first checkpoint takes seconds, so a standby counts only once it has one,
    /// unless it is all that there is.
    pub fn held_tick(&self, latest_tick: u32, shares: Shares) -> Option<u32> {
        let lenient =
            shares.standby.is_some() && self.chosen.iter().any(|it| it.held_tick.is_some());
        let counted = self.chosen.iter().filter(|standby| !lenient || standby.held_tick.is_some());
        counted.map(|standby| standby.held_tick).min().unwrap_or(Some(latest_tick))
    }
}

impl Standby {
    fn feed(&mut self, journal: &Journal, share: Option<u32>, room: &mut Room, out: &mut Effects) {
        let slice = share.map_or(usize::MAX, |share| share as usize / 6 + Packet::JOURNAL_OVERHEAD);
        let mut budget =
            Feed::BYTES_PER_TICK.min(slice).min(self.allowance.room(room.clock.now_ms, share));
        let Mark { term, tick } = journal.mark();
        while let limit @ 1.. =
            budget.min(room.room_for(self.net_id)).saturating_sub(Packet::JOURNAL_OVERHEAD)
            && let Some(packet) = self.feed.next(journal, term, limit)
        {
            let bytes = packet.encode(0);
            budget -= bytes.len();
            self.allowance.spend(bytes.len(), share);
            room.send_bytes(self.net_id, true, bytes, out);
        }
        if self.feed.has_sent_every_tick(journal) && self.held_tick < Some(tick) {
            self.awaited.get_or_insert((tick, room.clock.awake_ms));
        }
    }
}
