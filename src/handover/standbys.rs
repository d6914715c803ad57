//! The leader's standbys: choosing them, feeding them, and knowing how much they hold.

use super::contacts::{Contact, Contacts};
use super::journal::Journal;
use super::transfer::{Feed, TokenBucket};
use super::{Clock, Incarnation, JournalShare, Peer, Position, Simulation, Status};
use crate::script::{Effects, NetId, Recipients};

/// A candidate has been heard this recently.
const FRESH_MS: u64 = 1500;
/// A standby is dropped if it takes this long to acknowledge, or to say anything at all.
const PATIENCE_MS: u64 = 2000;
/// Its own notice of this owner may come 2 s late, and it stores nothing before then.
const NOTICE_PATIENCE_MS: u64 = 3000;
/// A standby that is dropped waits this long to be chosen again, and twice as long each time.
const BACKOFF_MS: u64 = 500;
const MAX_DOUBLINGS: u8 = 6;
/// Every reward waits for the slowest standby. One that takes longer than this to acknowledge, this
/// many times running, makes way for a peer that may do better.
const SLOW_ACK_MS: u64 = 800;
const SLOW_ACKS: u8 = 2;
/// With this many found slow, the leader's own line is the likely cause, and no more peers are
/// shown the state to find out.
const MAX_SLOW_PEERS: usize = 3;
const BURST_MS: u64 = 50;
/// Under a cap the log goes out three ticks at a time, which spends less on headers.
const CAPPED_BATCH_MS: u64 = 140;
const CAPPED_BURST_MS: u64 = 170;

/// A standby as its leader sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StandbyInfo {
    /// Who it is.
    pub net_id: NetId,
    /// Which connection of that netId it is.
    pub incarnation: Incarnation,
    /// The latest tick that it has acknowledged under the leader's term.
    pub held_tick: Option<u32>,
}

/// A tick that was sent and has not been acknowledged.
#[derive(Clone, Copy, Debug)]
struct Awaited {
    tick: u32,
    sent_ms: u64,
}

#[derive(Debug)]
struct Chosen {
    info: StandbyInfo,
    chosen_ms: u64,
    /// Set once its host names this owner.
    follows: bool,
    /// Where its journal ends, by its own latest word.
    reported: Option<Position>,
    feed: Option<Feed>,
    pace: TokenBucket,
    awaited: Option<Awaited>,
    /// How long its latest acknowledgement took, and how many in a row were slow.
    ack_ms: u64,
    slow_acks: u8,
}

#[derive(Debug, Default)]
pub(super) struct Standbys {
    chosen: Vec<Chosen>,
    next_batch_ms: u64,
}

impl Standbys {
    pub fn iter(&self) -> impl Iterator<Item = StandbyInfo> {
        self.chosen.iter().map(|standby| standby.info)
    }

    pub fn includes(&self, net_id: NetId) -> bool {
        self.iter().any(|standby| standby.net_id == net_id)
    }

    pub fn remove(&mut self, net_id: NetId) {
        self.chosen.retain(|standby| standby.info.net_id != net_id);
    }

    /// The earliest position whose later entries are still to be sent to someone.
    pub fn needed(&self) -> Option<Position> {
        self.chosen.iter().filter_map(|standby| standby.feed.as_ref()).map(Feed::position).min()
    }

    pub fn on_status<S: Simulation>(
        &mut self,
        from: NetId,
        status: &Status,
        journal: &mut Journal<S>,
        peer: &Peer,
    ) {
        let is_sender =
            |it: &&mut Chosen| it.info.net_id == from && it.info.incarnation == status.incarnation;
        if let Some(standby) = self.chosen.iter_mut().find(is_sender) {
            standby.on_status(status, journal, &peer.clock);
            // If its ticks use up `on_tick`'s fuel, a checkpoint or a hash is made here, in
            // `on_message`.
            if journal.is_heavy() && standby.follows && standby.feed.is_none() {
                standby.feed =
                    Some(Feed::new(journal, standby.reported, peer.journal_share().each));
            } else {
                journal.make_late_hash();
            }
        }
    }

    /// Drops standbys that have stalled, and fills their places.
    pub fn review<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        rules: u32,
        contacts: &mut Contacts,
        peer: &Peer,
        out: &mut Effects,
    ) {
        let slow = self.slow_standby(journal, rules, contacts, peer);
        self.chosen.retain(|standby| {
            let net_id = standby.info.net_id;
            let Some(contact) = contacts.entry(net_id, peer) else { return false };
            let mut cause = standby.failing(contact, journal, &peer.clock);
            if slow == Some(net_id) {
                contact.slow_ack_ms = Some(standby.ack_ms);
                cause = Some("it is slow to acknowledge");
            }
            let Some(cause) = cause else { return true };
            out.log(format!("handover: player {net_id} is no longer a standby: {cause}"));
            contact.eligible_ms = peer.clock.awake_ms + (BACKOFF_MS << contact.times_dropped);
            contact.times_dropped = MAX_DOUBLINGS.min(contact.times_dropped + 1);
            false
        });
        let wanted = peer.journal_share().standbys;
        self.chosen.truncate(wanted);
        while self.chosen.len() < wanted
            && let Some(standby) = self.best_candidate(journal, rules, contacts, peer)
        {
            out.log(format!("handover: player {} is chosen as a standby", standby.info.net_id));
            self.chosen.push(standby);
        }
    }

    /// A standby that is slow, if the next in line may be quicker.
    fn slow_standby<S: Simulation>(
        &self,
        journal: &Journal<S>,
        rules: u32,
        contacts: &Contacts,
        peer: &Peer,
    ) -> Option<NetId> {
        let slow = self.chosen.iter().find(|standby| standby.slow_acks >= SLOW_ACKS)?;
        let next = self.best_candidate(journal, rules, contacts, peer)?;
        let may_be_quicker = match contacts.get(next.info.net_id)?.slow_ack_ms {
            Some(ack_ms) => 2 * ack_ms <= slow.ack_ms,
            None => contacts.iter().filter(|it| it.slow_ack_ms.is_some()).count() < MAX_SLOW_PEERS,
        };
        may_be_quicker.then_some(slow.info.net_id)
    }

    fn best_candidate<S: Simulation>(
        &self,
        journal: &Journal<S>,
        rules: u32,
        contacts: &Contacts,
        peer: &Peer,
    ) -> Option<Chosen> {
        let (clock, identity) = (&peer.clock, journal.game().identity());
        let candidates = contacts.iter().filter_map(|contact| {
            let status = contact.status.filter(|status| status.rules == rules)?;
            let is_able = clock.since(contact.heard_ms) < FRESH_MS
                && clock.awake_ms >= contact.eligible_ms
                && !self.includes(contact.net_id);
            is_able.then_some((contact, status))
        });
        // Proven holders come first: they need no checkpoint, and few players then ever see the
        // state. The rest go by how long they have been here, which no packet can change.
        let (contact, status) = candidates.min_by_key(|(contact, status)| {
            let is_proven = || status.proof == identity.proof(status, contact.net_id, peer.me());
            let held = status.journal.filter(|_| is_proven());
            let needs_checkpoint = !held.is_some_and(|held| journal.continues(held));
            let arrival = peer.players().iter().position(|it| it.net_id == contact.net_id);
            (contact.times_dropped, needs_checkpoint, held.is_none(), arrival.unwrap_or(usize::MAX))
        })?;
        Some(Chosen {
            info: StandbyInfo {
                net_id: contact.net_id,
                incarnation: status.incarnation,
                held_tick: None,
            },
            chosen_ms: clock.awake_ms,
            follows: status.follows_you,
            reported: status.journal,
            feed: None,
            pace: TokenBucket::default(),
            awaited: None,
            ack_ms: 0,
            slow_acks: 0,
        })
    }

    pub fn feed<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let rate = peer.journal_share().each;
        if rate.is_some() {
            if peer.clock.now_ms < self.next_batch_ms {
                return;
            }
            self.next_batch_ms = peer.clock.now_ms + CAPPED_BATCH_MS;
        }
        // A large checkpoint takes much of a callback to make, so each callback makes one at most.
        let mut may_checkpoint = !journal.is_heavy();
        for standby in self.chosen.iter_mut().filter(|standby| standby.follows) {
            let holds_it = standby.reported.is_some_and(|held| journal.continues(held));
            if standby.feed.is_none() && (holds_it || std::mem::take(&mut may_checkpoint)) {
                standby.feed = Some(Feed::new(journal, standby.reported, rate));
            }
            standby.send(journal, rate, peer, out);
        }
    }

    /// Sends the last ticks as the leader leaves. If no standby holds the game, one guest is sent
    /// all of it, even past the cap: there is no later chance, and the room would start blank.
    /// Returns those who hold the game then.
    pub fn send_goodbye<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        rules: u32,
        contacts: &Contacts,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Vec<NetId> {
        let term = journal.end().term;
        let mut holders = Vec::new();
        for standby in self.chosen.iter_mut().filter(|it| it.info.held_tick.is_some()) {
            let (to, Some(feed)) = (standby.info.net_id, &mut standby.feed) else { continue };
            while let Some(packet) = feed.next_packet(journal, term, peer.uplink.available(to)) {
                peer.uplink.send(to, true, &packet, out);
            }
            holders.push(to);
        }
        if !holders.is_empty() || peer.is_dedicated() {
            return holders;
        }
        let begun = std::mem::take(&mut self.chosen).into_iter().find(|it| it.feed.is_some());
        let heir = begun.or_else(|| self.best_candidate(journal, rules, contacts, peer));
        let (to, held, feed) = match heir {
            Some(heir) => (heir.info.net_id, heir.reported, heir.feed),
            None => match contacts.present(peer).first() {
                Some(&unheard) => (unheard, None, None),
                None => return holders,
            },
        };
        let mut feed = feed.unwrap_or_else(|| Feed::new(journal, held, peer.uplink.cap));
        while let Some(packet) = feed.next_packet(journal, term, peer.uplink.max_packet_bytes) {
            if !peer.uplink.send(to, true, &packet, out) {
                out.send(Recipients::One(to), true, packet);
            }
        }
        vec![to]
    }

    /// The latest tick that every standby holds. With no standby, that is `latest_tick`.
    ///
    /// Under a cap a checkpoint takes seconds, so a standby counts only once it has one, unless
    /// none of them has.
    pub fn held_tick(&self, latest_tick: u32, share: JournalShare) -> Option<u32> {
        let skips_new = share.each.is_some() && self.iter().any(|it| it.held_tick.is_some());
        let held = self.iter().map(|standby| standby.held_tick);
        held.filter(|tick| tick.is_some() || !skips_new).min().unwrap_or(Some(latest_tick))
    }
}

impl Chosen {
    fn on_status<S: Simulation>(&mut self, status: &Status, journal: &Journal<S>, clock: &Clock) {
        let end = journal.end();
        self.follows |= status.follows_you;
        if self.feed.is_none() {
            self.reported = status.journal;
        }
        if status.seen != end.term {
            return;
        }
        // It may have taken more ticks from the last leader since the status that it was chosen by.
        let has_strayed = !status.journal.is_some_and(|held| journal.continues(held));
        if has_strayed && self.feed.take_if(|feed| !feed.began_with_checkpoint()).is_some() {
            self.reported = None;
            self.awaited = None;
        }
        // A tick of an earlier term says nothing about this one's.
        let held = status.journal.filter(|held| held.term == end.term && held.tick <= end.tick);
        self.info.held_tick = self.info.held_tick.max(held.map(|held| held.tick));
        if let Some(awaited) = self.awaited.take_if(|it| Some(it.tick) <= self.info.held_tick) {
            self.ack_ms = clock.since(awaited.sent_ms);
            let is_slow = self.ack_ms > SLOW_ACK_MS;
            self.slow_acks = if is_slow { self.slow_acks.saturating_add(1) } else { 0 };
        }
    }

    /// Why it should be dropped, if it should.
    fn failing<S: Simulation>(
        &self,
        contact: &Contact,
        journal: &Journal<S>,
        clock: &Clock,
    ) -> Option<&'static str> {
        // A restart counts against it, or a liar could have a new checkpoint sent on every tick.
        if contact.status.is_some_and(|status| status.incarnation != self.info.incarnation) {
            Some("it started again")
        } else if !self.follows {
            let is_late = clock.since(self.chosen_ms) >= NOTICE_PATIENCE_MS;
            is_late.then_some("its host names another owner")
        } else if clock.since(contact.heard_ms) >= PATIENCE_MS {
            Some("it is silent")
        } else if self.awaited.is_some_and(|it| clock.since(it.sent_ms) >= PATIENCE_MS) {
            Some("it does not acknowledge")
        } else if self.feed.as_ref().is_some_and(|feed| feed.has_fallen_behind(journal)) {
            Some("it cannot be fed as fast as the game runs")
        } else {
            None
        }
    }

    fn send<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        rate: Option<u32>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Some(feed) = &mut self.feed else { return };
        let (to, Position { term, tick }) = (self.info.net_id, journal.end());
        let burst_ms = if rate.is_some() { CAPPED_BURST_MS } else { BURST_MS };
        loop {
            let paced = self.pace.available(rate, burst_ms, &peer.clock);
            let max_bytes = paced.min(peer.uplink.available(to));
            let Some(packet) = feed.next_packet(journal, term, max_bytes) else { break };
            self.pace.spend(packet.len());
            peer.uplink.send(to, true, &packet, out);
        }
        if feed.has_sent_all(journal) && self.info.held_tick < Some(tick) {
            self.awaited.get_or_insert(Awaited { tick, sent_ms: peer.clock.awake_ms });
        }
    }
}
