//! What this peer has lately heard from each of the others.

use super::room::Room;
use crate::limits::MAX_ROSTER;
use crate::net::{Hello, Status};
use crate::script::{NetId, rate::RateLimit};

/// How long someone counts as present without being in the roster, whose notices come late.
const STRANGER_MS: u64 = 3000;
/// Two peers whose hosts disagree outbid each other, many times a second, until their notices
/// come. So a peer that this host does not name gets a few such bouts, and not a few raises.
const BOUT_MS: u64 = 4000;
const MOST_BOUTS: u8 = 3;
const MOST: usize = MAX_ROSTER + 64;

#[derive(Debug, Default)]
pub(super) struct Contact {
    pub net_id: NetId,
    first_heard_ms: u64,
    /// Its latest status, and when that came on the awake clock.
    pub status: Option<Status>,
    pub heard_ms: u64,
    /// When it last asked as a claimant.
    pub asked_ms: Option<u64>,
    /// A request for a link that has not been answered.
    pub hello: Option<Hello>,
    /// How many bouts of raising the term it has had since the last owner change, and when and
    /// where the latest ends.
    bouts: u8,
    bout_ends_ms: u64,
    bout_highest: u64,
    /// How often it offered a journal and did not deliver.
    pub failed_fetches: u8,
    /// How often it was dropped as a standby, and when it may be one again.
    pub lapses: u8,
    pub eligible_ms: u64,
    /// Small replies and new links are limited, so that nobody can multiply this peer's upload.
    pub replies: RateLimit,
    pub links: RateLimit,
}

impl Contact {
    pub fn may_reply(&mut self, room: &Room) -> bool {
        self.replies.allow(room.clock.now_ms, 200, 8)
    }

    /// Whether to heed a higher term from this peer, which the host does not name. A whole bout
    /// goes no further than the `highest` that its first raise could have reached.
    pub fn may_raise(&mut self, count: u64, highest: u64, room: &Room) -> bool {
        let now_ms = room.clock.awake_ms;
        if now_ms < self.bout_ends_ms && count <= self.bout_highest {
            return true;
        }
        let has_a_bout_left = self.bouts < MOST_BOUTS;
        if has_a_bout_left {
            self.bouts += 1;
            (self.bout_ends_ms, self.bout_highest) = (now_ms + BOUT_MS, highest);
        }
        has_a_bout_left
    }

    /// Its term was not borne out by the host. That ends its bout, and costs it another.
    pub fn discredit(&mut self) {
        (self.bouts, self.bout_ends_ms) = (MOST_BOUTS.min(self.bouts + 1), 0);
    }

    /// What was held against it may have been the last handover's doing.
    pub fn forgive(&mut self) {
        (self.bouts, self.bout_ends_ms, self.failed_fetches) = (0, 0, 0);
    }
}

/// Contacts in the order in which they were first heard.
#[derive(Debug, Default)]
pub(super) struct Contacts(pub Vec<Contact>);

impl Contacts {
    pub fn get(&self, net_id: NetId) -> Option<&Contact> {
        self.0.iter().find(|contact| contact.net_id == net_id)
    }

    /// The contact for a sender, which is made if there is room for it.
    pub fn of(&mut self, net_id: NetId, room: &Room) -> Option<&mut Contact> {
        let known = self.0.iter().position(|contact| contact.net_id == net_id);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() && (index < MOST || room.roster.get(net_id).is_some()) {
            self.0.push(Contact {
                net_id,
                first_heard_ms: room.clock.awake_ms,
                ..Contact::default()
            });
        }
        self.0.get_mut(index)
    }

    /// A late notice may mean the player who had a claimant's netId before. With no standbys to
    /// refuse it, a rival that is never asked would confirm a second game, so it stays a stranger.
    pub fn on_left(&mut self, net_id: NetId, room: &Room) {
        let asked_ms = self.get(net_id).and_then(|contact| contact.asked_ms);
        self.0.retain(|contact| contact.net_id != net_id);
        if let Some(first_heard_ms) = asked_ms
            && room.clock.since(first_heard_ms) < STRANGER_MS
            && room.shares().standbys == 0
        {
            self.0.push(Contact { net_id, first_heard_ms, ..Contact::default() });
        }
    }

    pub fn forget_strangers(&mut self, room: &Room) {
        self.0.retain(|contact| {
            room.clock.since(contact.first_heard_ms) < STRANGER_MS
                || room.roster.get(contact.net_id).is_some()
        });
    }

    /// Everyone else who may be in the room.
    pub fn present(&self, room: &Room) -> Vec<NetId> {
        let listed = room.roster.players().iter().map(|player| player.net_id);
        let heard = self.0.iter().map(|contact| contact.net_id);
        let strangers = heard.filter(|&net_id| room.roster.get(net_id).is_none());
        listed.chain(strangers).filter(|&net_id| net_id != room.roster.me).collect()
    }
}
