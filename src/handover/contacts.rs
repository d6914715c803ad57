//! What this peer has lately heard from each of the others.

use super::{Clock, Peer, Position, Status, Term};
use crate::limits::MAX_ROSTER;
use crate::script::{NetId, rate::RateLimit};

/// How long someone counts as present without being in the roster, whose notices come late.
const STRANGER_MS: u64 = 3000;
/// A full roster, and room for strangers.
const MAX_CONTACTS: usize = MAX_ROSTER + 64;
/// Replies are limited, so that nobody can multiply this peer's upload by asking often.
const REPLY_INTERVAL_MS: u64 = 200;
const REPLY_BURST: u64 = 8;

/// Limits how often a peer that the host does not name may raise the term.
///
/// Two honest claimants whose hosts disagree outbid each other many times a second, until their
/// notices come. So the limit is on bursts of raises, and a liar runs out of bursts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RaiseLimit {
    bursts: u8,
    burst_ends_ms: u64,
    /// The highest count that the first raise of this burst could have named.
    burst_ceiling: u64,
}

impl RaiseLimit {
    const BURST_MS: u64 = 4000;
    /// An honest claimant has had its notice by this far into a burst.
    const LONGEST_HONEST_MS: u64 = 2500;
    const MAX_BURSTS: u8 = 3;

    /// Whether to heed a raise to `count`, when `ceiling` is the most that one raise may reach.
    pub fn allow(&mut self, count: u64, ceiling: u64, clock: &Clock) -> bool {
        if clock.awake_ms < self.burst_ends_ms && count <= self.burst_ceiling {
            if clock.awake_ms + Self::BURST_MS - self.burst_ends_ms >= Self::LONGEST_HONEST_MS {
                self.bursts = Self::MAX_BURSTS;
            }
            return true;
        }
        if self.bursts == Self::MAX_BURSTS {
            return false;
        }
        self.bursts += 1;
        self.burst_ends_ms = clock.awake_ms + Self::BURST_MS;
        self.burst_ceiling = ceiling;
        true
    }

    /// The host never named this peer after all. That ends its burst, and costs it another.
    pub fn penalise(&mut self) {
        self.bursts = Self::MAX_BURSTS.min(self.bursts + 1);
        self.burst_ends_ms = 0;
    }
}

#[derive(Debug, Default)]
pub(super) struct Contact {
    pub net_id: NetId,
    first_heard_ms: u64,
    /// Its latest status, and when that came on the awake clock.
    pub status: Option<Status>,
    pub heard_ms: u64,
    /// When it last asked as a claimant.
    pub asked_ms: Option<u64>,
    /// The term and the held position of its latest fetch, which waits until the host names it.
    pub fetch: Option<(Term, Option<Position>)>,
    pub raises: RaiseLimit,
    /// How often it offered a journal and did not deliver.
    pub failed_fetches: u8,
    /// How often it was dropped as a standby, and when it may be one again.
    pub times_dropped: u8,
    pub eligible_ms: u64,
    /// How long it took to acknowledge, if it was dropped for that.
    pub slow_ack_ms: Option<u64>,
    replies: RateLimit,
    fetches: RateLimit,
}

/// The most that is held against any one peer since the owner last changed.
#[derive(Clone, Copy, Debug, Default)]
struct Suspicion {
    bursts: u8,
    failed_fetches: u8,
}

impl Contact {
    fn add_to(&self, worst: &mut Suspicion) {
        worst.bursts = worst.bursts.max(self.raises.bursts);
        worst.failed_fetches = worst.failed_fetches.max(self.failed_fetches);
    }

    /// A newcomer may be a liar that has connected again, so it starts from the worst record.
    fn inherit(&mut self, worst: Suspicion) {
        self.raises.bursts = worst.bursts;
        self.failed_fetches = worst.failed_fetches;
    }
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    /// In the order in which they were first heard.
    all: Vec<Contact>,
    forgotten: Suspicion,
}

impl Contacts {
    pub fn iter(&self) -> impl Iterator<Item = &Contact> {
        self.all.iter()
    }

    pub fn get(&self, net_id: NetId) -> Option<&Contact> {
        self.iter().find(|contact| contact.net_id == net_id)
    }

    /// The contact for a sender, which is made if there is room for it.
    pub fn entry(&mut self, net_id: NetId, peer: &Peer) -> Option<&mut Contact> {
        if let Some(index) = self.all.iter().position(|contact| contact.net_id == net_id) {
            return self.all.get_mut(index);
        }
        let mut contact =
            Contact { net_id, first_heard_ms: peer.clock.awake_ms, ..Contact::default() };
        if peer.roster.get(net_id).is_none() {
            if self.all.len() >= MAX_CONTACTS {
                return None;
            }
            contact.inherit(self.worst());
        }
        self.all.push(contact);
        self.all.last_mut()
    }

    fn worst(&self) -> Suspicion {
        let mut worst = self.forgotten;
        for contact in &self.all {
            contact.add_to(&mut worst);
        }
        worst
    }

    fn forget(&mut self, is_gone: &dyn Fn(&Contact) -> bool) {
        self.all.retain(|contact| {
            let stays = !is_gone(contact);
            if !stays {
                contact.add_to(&mut self.forgotten);
            }
            stays
        });
    }

    /// Call it before the player is in the roster.
    pub fn on_joined(&mut self, net_id: NetId, peer: &Peer) {
        self.entry(net_id, peer);
    }

    pub fn count_failed_fetches(&mut self, source: NetId, failures: u8, peer: &Peer) {
        if let Some(contact) = self.entry(source, peer) {
            contact.failed_fetches = contact.failed_fetches.saturating_add(failures);
        }
    }

    /// The fetch that the named owner waits for. Each may cost a checkpoint, so they are limited.
    pub fn take_fetch(&mut self, owner: NetId, peer: &Peer) -> Option<(Term, Option<Position>)> {
        let Contact { fetch, fetches, .. } = self.all.iter_mut().find(|it| it.net_id == owner)?;
        fetch.take_if(|_| fetches.allow(peer.clock.now_ms, REPLY_INTERVAL_MS, REPLY_BURST))
    }

    pub fn may_reply(&mut self, to: NetId, peer: &Peer) -> bool {
        self.entry(to, peer).is_some_and(|contact| {
            contact.replies.allow(peer.clock.now_ms, REPLY_INTERVAL_MS, REPLY_BURST)
        })
    }

    /// Clears what was held against each peer, which may have been the last takeover's doing.
    pub fn on_owner_change(&mut self) {
        self.forgotten = Suspicion::default();
        for contact in &mut self.all {
            contact.raises = RaiseLimit::default();
            contact.failed_fetches = 0;
        }
    }

    /// Forgets a player, unless it was claiming just now in a room that can have no standbys.
    ///
    /// The notice may be a late one, about an earlier user of that netId. Standbys would refuse
    /// the lower of two leaders. Without them, a rival that is never asked confirms a second game.
    pub fn on_left(&mut self, net_id: NetId, peer: &Peer) {
        let asked_ms = self.get(net_id).and_then(|contact| contact.asked_ms);
        self.forget(&|contact| contact.net_id == net_id);
        if let Some(first_heard_ms) = asked_ms
            && peer.clock.since(first_heard_ms) < STRANGER_MS
            && (peer.journal_share().standbys == 0 || peer.guest_count() == 0)
        {
            self.all.push(Contact { net_id, first_heard_ms, ..Contact::default() });
        }
    }

    pub fn forget_strangers(&mut self, peer: &Peer) {
        self.forget(&|contact| {
            peer.clock.since(contact.first_heard_ms) >= STRANGER_MS
                && peer.roster.get(contact.net_id).is_none()
        });
    }

    /// Everyone else who may be in the room.
    pub fn present(&self, peer: &Peer) -> Vec<NetId> {
        let listed = peer.players().iter().map(|player| player.net_id);
        let heard = self.iter().map(|contact| contact.net_id);
        let strangers = heard.filter(|&net_id| peer.roster.get(net_id).is_none());
        listed.chain(strangers).filter(|&net_id| net_id != peer.me()).collect()
    }
}
