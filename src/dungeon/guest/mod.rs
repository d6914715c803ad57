//! Every player's own side of the game: it asks, predicts, and shows what it has been told.

mod actions;
mod atlas;
mod blast;
mod connection;
mod explored;
mod frames;
mod notices;
mod party;
mod prediction;
mod requests;
mod seen;
mod timeline;
mod view;

use super::setup::{Setup, user_checksum};
use crate::handover::{Peer, Term};
use crate::net::{Hello, Intent, LinkId, MatchInfo, PROTOCOL, Packet, Reign, TurnedAway, Welcome};
use crate::rules::{Inventory, Point, TICK_MS};
use crate::script::{ChatScope, Effects, Event, Link, NetId, TileChanges};
use connection::Connection;
use explored::Explored;
use party::Party;
use prediction::Prediction;
use requests::Requests;
use seen::Seen;
use timeline::Timeline;

const HELLO_EVERY_MS: u64 = 250;
/// A guest that was turned away asks less often.
const RETRY_EVERY_MS: u64 = 1000;
/// A guest with nothing to say still shows that it is listening.
const KEEP_ALIVE_MS: u64 = 250;

#[derive(Debug, Default)]
pub(super) struct Guest {
    link_id: LinkId,
    /// Set from the owner's welcome until this guest starts over.
    connection: Option<Connection>,
    turned_away: Option<TurnedAway>,
    next_hello_ms: u64,
    /// The last state of the link that the player was told of.
    announced: Link,

    // What follows outlasts a link, so that the picture stays while the world changes hands.
    welcome: Option<Welcome>,
    /// The terms of the latest reigns that it was welcomed to.
    known_reigns: [Term; 4],
    explored: Explored,
    timeline: Timeline,
    prediction: Prediction,
    requests: Requests,
    party: Party,
    items: Option<Inventory>,
    info: MatchInfo,
    score: u32,
    /// The latest tick that this guest has been told is confirmed.
    confirmed_tick: u32,
    seen: Seen,
    held_chat: Vec<(ChatScope, String)>,
    muted: Vec<NetId>,
    /// A bit for each warning that has been shown.
    warned: u8,
    status: String,
}

impl Guest {
    /// `seen` is the latest reward that the player was shown on an earlier connection.
    pub fn new(peer: &mut Peer, seen: Option<Point>) -> Self {
        Self { link_id: peer.random() as LinkId >> 8, seen: Seen::new(seen), ..Self::default() }
    }

    pub fn link_id(&self) -> LinkId {
        self.link_id
    }

    /// The campaign that this guest last played in.
    pub fn campaign(&self) -> Option<u64> {
        self.welcome.map(|welcome| welcome.campaign)
    }

    /// The start of its latest link.
    pub fn welcome(&self) -> Option<Welcome> {
        self.welcome
    }

    pub fn seen(&self) -> Option<Point> {
        self.seen.latest
    }

    pub fn tiles(&self, since_revision: u32) -> TileChanges {
        self.explored.changes(since_revision)
    }

    pub fn on_left(&mut self, net_id: NetId, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.muted.retain(|&muted| muted != net_id);
        if peer.roster.owner == Some(net_id) {
            self.start_over(setup, peer, out);
        }
    }

    /// Drops the link and asks the owner for a new one. Unconfirmed requests go again on that.
    pub fn start_over(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.link_id = self.link_id.wrapping_add(1);
        (self.connection, self.turned_away, self.next_hello_ms) = (None, None, 0);
        self.prediction.forget_steps();
        self.tick(setup, peer, out);
    }

    pub fn tick(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.take_steps(setup, peer);
        self.fire_held_attack(setup, peer, out);
        self.prediction.expire_projectiles(peer.clock.now_ms);
        match self.connection {
            Some(_) => self.send_intent(false, peer, out),
            None => self.say_hello(setup, peer, out),
        }
        self.announce_link(peer, out);
    }

    fn say_hello(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let (Some(owner), Some(me)) = (peer.roster.owner, peer.roster.get(peer.roster.me)) else {
            return;
        };
        if peer.clock.now_ms < self.next_hello_ms {
            return;
        }
        let wait_ms = if self.turned_away.is_some() { RETRY_EVERY_MS } else { HELLO_EVERY_MS };
        self.next_hello_ms = peer.clock.now_ms + wait_ms;
        let hello = Hello {
            protocol: PROTOCOL,
            link: self.link_id,
            world: setup.fingerprint,
            incarnation: peer.incarnation,
            user: user_checksum(me),
            seen: self.seen.latest,
        };
        Packet::Hello(hello).send(owner, true, &mut peer.uplink, out);
    }

    /// Sends what the owner has not answered: once a tick, or at once if `urgent`.
    fn send_intent(&mut self, urgent: bool, peer: &mut Peer, out: &mut Effects) {
        let (Some(connection), Some(owner)) = (&mut self.connection, peer.roster.owner) else {
            return;
        };
        let (first_step, steps) = self.prediction.unanswered_steps();
        let (first_request, requests) =
            self.requests.after(connection.applied(), peer.uplink.max_packet_bytes);
        let report = self.prediction.report;
        let has_news = !steps.is_empty()
            || !requests.is_empty()
            || report.is_some()
            || connection.owes_acknowledgement;
        let pause_ms = if has_news { u64::from(TICK_MS) * 4 / 5 } else { KEEP_ALIVE_MS };
        if !urgent && peer.clock.now_ms < connection.sent_at_ms + pause_ms {
            return;
        }
        (connection.sent_at_ms, connection.owes_acknowledgement) = (peer.clock.now_ms, false);
        connection.serial = connection.serial.saturating_add(1);
        let intent = Intent {
            link: self.link_id,
            serial: connection.serial,
            visit: connection.visit,
            acknowledged: connection.newest().map_or(0, |frame| frame.tick),
            first_step,
            steps,
            report,
            first_request,
            requests,
        };
        Packet::Intent(intent).send(owner, false, &mut peer.uplink, out);
    }

    /// Takes a packet from the player that the host names as owner.
    pub fn receive(&mut self, packet: Packet, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let is_linked = self.connection.is_some();
        match packet {
            Packet::TurnedAway { link, reason, .. }
                if !is_linked && (link == self.link_id || reason == TurnedAway::WrongVersion) =>
            {
                self.turned_away = Some(reason);
            }
            Packet::Welcome(welcome) if welcome.link == self.link_id && !is_linked => {
                self.on_welcome(welcome, peer, out);
            }
            // A second welcome means that the owner has lost the link that the first one opened.
            Packet::Welcome(Welcome { link, .. }) | Packet::Relink(link)
                if link == self.link_id && is_linked =>
            {
                self.start_over(setup, peer, out);
            }
            Packet::Snapshot(bits) => self.on_snapshot(bits, setup, peer, out),
            Packet::Notices { number, bytes } => self.on_notices(number, bytes, setup, peer, out),
            _ => {}
        }
        self.announce_link(peer, out);
    }

    fn on_welcome(&mut self, welcome: Welcome, peer: &mut Peer, out: &mut Effects) {
        let earlier = self.welcome.replace(welcome);
        let Reign { term, first_tick, restarted, is_from_offer } = welcome.reign;
        let is_new_reign = earlier.is_none_or(|earlier| earlier.reign.term != term);
        let is_other_campaign = earlier.is_some_and(|earlier| earlier.campaign != welcome.campaign);
        let was_there = earlier.is_some() || peer.roster.i_am_owner();
        // Late notices can send a guest back to a reign, whose first tick says nothing by then.
        let is_unknown = !self.known_reigns.contains(&term);
        if is_unknown {
            self.known_reigns.rotate_right(1);
            self.known_reigns[0] = term;
        }
        let lacks_seen = welcome.history.lacks_seen;
        self.seen.on_welcome(welcome.history);
        if is_from_offer && is_new_reign {
            if lacks_seen {
                let text = "The room went on from another save, which lacks some of your progress. \
                            What was played before is kept as a separate campaign.";
                out.event(Event::RolledBack { text });
                self.status = text.into();
            }
            self.forget_progress();
            self.requests.forget();
            if is_other_campaign {
                self.explored.forget();
            }
        } else if is_other_campaign || (is_unknown && restarted && was_there) {
            let text =
                "No copy of the game survived, so the room restarted from the best save at hand.";
            out.event(Event::Restarted { text });
            self.status = text.into();
            self.forget_progress();
            self.requests.forget();
            self.explored.forget();
        } else if lacks_seen || (is_unknown && self.confirmed_tick > first_tick) {
            self.tell_of_rollback(out);
            self.forget_progress();
        }
        if is_new_reign {
            self.requests.on_new_reign(first_tick);
        }
        (self.connection, self.turned_away) = (Some(Connection::new(&peer.clock)), None);
        for (scope, text) in std::mem::take(&mut self.held_chat) {
            self.say(scope, text, peer, out);
        }
    }

    fn tell_of_rollback(&mut self, out: &mut Effects) {
        let text = "The new owner's copy of the game was behind, so the latest progress was lost.";
        out.event(Event::RolledBack { text });
        self.status = text.into();
    }

    fn forget_progress(&mut self) {
        (self.items, self.party, self.confirmed_tick) = (None, Party::default(), 0);
    }

    fn link(&self, peer: &Peer) -> Link {
        let is_live = |connection: &Connection| match self.welcome.and_then(|welcome| welcome.seat)
        {
            Some(_) => {
                self.items.is_some() && self.party.knows_me() && connection.is_live(&peer.clock)
            }
            None => connection.visit > 0,
        };
        match (self.turned_away, &self.connection) {
            (Some(TurnedAway::WrongVersion), _) => Link::WrongVersion,
            (Some(TurnedAway::WrongWorld), _) => Link::WrongWorld,
            (Some(TurnedAway::RoomFull), _) => Link::RoomFull,
            (Some(TurnedAway::Elsewhere), _) => Link::Elsewhere,
            (None, Some(connection)) if is_live(connection) => Link::Playing,
            (None, _) if matches!(self.announced, Link::Playing | Link::ChangingHands) => {
                Link::ChangingHands
            }
            (None, _) => Link::Connecting,
        }
    }

    fn announce_link(&mut self, peer: &Peer, out: &mut Effects) {
        let link = self.link(peer);
        if std::mem::replace(&mut self.announced, link) != link {
            out.event(Event::Link { state: link });
        }
    }
}
