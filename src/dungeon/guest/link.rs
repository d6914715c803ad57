//! This guest's link to the owner: asking for one, being welcomed, and sending intents on it.

use super::connection::Connection;
use super::prediction::Prediction;
use super::requests::Requests;
use crate::dungeon::setup::{Setup, user_checksum};
use crate::handover::{Clock, Peer, Term};
use crate::net::{Hello, Intent, LinkId, PROTOCOL, Packet, Tenure, TurnedAway, Welcome};
use crate::rules::{Point, Seat, TICK_MS};
use crate::script::{Effects, Event, Link};

const HELLO_EVERY_MS: u64 = 250;
/// A guest that was turned away asks less often.
const RETRY_EVERY_MS: u64 = 1000;
/// A guest with nothing to say still shows that it is listening.
const KEEP_ALIVE_MS: u64 = 250;

/// A little under a tick, so that a host whose ticks come early does not skip one.
const INTENT_EVERY_MS: u64 = TICK_MS as u64 * 4 / 5;

#[derive(Debug, Default)]
pub(super) struct OwnerLink {
    pub id: LinkId,
    /// Set from the owner's welcome until this guest starts over.
    pub connection: Option<Connection>,
    pub turned_away: Option<TurnedAway>,
    /// The latest, which outlasts its link.
    pub welcome: Option<Welcome>,
    /// The terms of the latest tenures that it was welcomed to.
    known_tenures: [Term; 4],
    next_hello_ms: u64,
    /// The last state of the link that the player was told of.
    announced: Link,
}

/// How the game that a guest is welcomed to follows from the one that it last saw.
pub(super) enum Continuity {
    Unbroken,
    /// It is missing ticks that this guest had been told were confirmed.
    RolledBack,
    /// It began again from a save, or afresh.
    Restarted,
    /// The room took up a save that a player offered.
    OtherSave {
        is_other_campaign: bool,
    },
}

impl OwnerLink {
    pub fn new(peer: &mut Peer) -> Self {
        Self { id: peer.random() as LinkId >> 8, ..Self::default() }
    }

    /// The campaign that this guest last played in.
    pub fn campaign(&self) -> Option<u64> {
        self.welcome.map(|welcome| welcome.campaign)
    }

    /// A spectator has none.
    pub fn seat(&self) -> Option<Seat> {
        self.welcome.and_then(|welcome| welcome.seat)
    }

    /// Drops the link, so that the next tick asks for a new one.
    pub fn start_over(&mut self) {
        self.id = self.id.wrapping_add(1);
        self.connection = None;
        // An owner's word on these stands until an owner says otherwise.
        self.turned_away.take_if(|it| !matches!(it, TurnedAway::Removed | TurnedAway::Locked));
        self.next_hello_ms = 0;
    }

    /// Gives up the link, and asks for no other until it starts over.
    pub fn on_removed(&mut self) {
        self.connection = None;
        self.turned_away = Some(TurnedAway::Removed);
        self.next_hello_ms = u64::MAX;
    }

    pub fn say_hello(
        &mut self,
        seen: Option<Point>,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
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
            link: self.id,
            world: setup.fingerprint,
            incarnation: peer.incarnation,
            user: user_checksum(me),
            seen,
        };
        Packet::Hello(hello).send(owner, true, &mut peer.uplink, out);
    }

    /// Sends what the owner has not answered: once a tick, or at once if `urgent`.
    pub fn send_intent(
        &mut self,
        urgent: bool,
        prediction: &Prediction,
        requests: &Requests,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let (Some(connection), Some(owner)) = (&mut self.connection, peer.roster.owner) else {
            return;
        };
        let (first_step, unanswered) = prediction.unanswered_steps();
        let mut steps = Vec::new();
        for step in unanswered {
            step.write(&mut steps);
        }
        let (first_request, requests) =
            requests.after(connection.applied(), peer.uplink.max_packet_bytes);
        let report = prediction.report;
        let has_news = !steps.is_empty()
            || !requests.is_empty()
            || report.is_some()
            || connection.owes_acknowledgement;
        let pause_ms = if has_news { INTENT_EVERY_MS } else { KEEP_ALIVE_MS };
        if !urgent && peer.clock.now_ms < connection.sent_at_ms + pause_ms {
            return;
        }
        connection.sent_at_ms = peer.clock.now_ms;
        connection.owes_acknowledgement = false;
        connection.serial = connection.serial.saturating_add(1);
        let intent = Intent {
            link: self.id,
            serial: connection.serial,
            visit: connection.visit,
            acknowledged: connection.newest().map_or(0, |frame| frame.tick),
            first_step,
            steps: &steps,
            report,
            first_request,
            requests,
        };
        Packet::Intent(intent).send(owner, false, &mut peer.uplink, out);
    }

    /// Opens the connection. `confirmed_tick` is the latest that this guest has seen confirmed.
    pub fn accept(&mut self, welcome: Welcome, confirmed_tick: u32, peer: &Peer) -> Continuity {
        let earlier = self.welcome.replace(welcome);
        self.connection = Some(Connection::new(&peer.clock));
        self.turned_away = None;
        let Tenure { term, first_tick, restarted, is_from_offer } = welcome.tenure;
        let is_other_campaign = earlier.is_some_and(|earlier| earlier.campaign != welcome.campaign);
        let was_there = earlier.is_some() || peer.roster.i_am_owner();
        // A host's late notices of owner changes can send a guest back to a tenure that it has been
        // in. It may rightly have seen ticks past that tenure's first, so those prove no rollback.
        let is_unknown = !self.known_tenures.contains(&term);
        if is_unknown {
            self.known_tenures.rotate_right(1);
            self.known_tenures[0] = term;
        }
        if is_from_offer && earlier.is_none_or(|earlier| earlier.tenure.term != term) {
            Continuity::OtherSave { is_other_campaign }
        } else if is_other_campaign || (is_unknown && restarted && was_there) {
            Continuity::Restarted
        } else if welcome.history.lacks_seen || (is_unknown && confirmed_tick > first_tick) {
            Continuity::RolledBack
        } else {
            Continuity::Unbroken
        }
    }

    /// How the player stands with the owner. `knows_me`: it has been told of its character.
    pub fn state(&self, knows_me: bool, clock: &Clock) -> Link {
        let is_live = |connection: &Connection| match self.seat() {
            Some(_) => knows_me && connection.is_live(clock),
            None => connection.visit > 0,
        };
        match (self.turned_away, &self.connection) {
            (Some(TurnedAway::WrongVersion), _) => Link::WrongVersion,
            (Some(TurnedAway::WrongWorld), _) => Link::WrongWorld,
            (Some(TurnedAway::RoomFull), _) => Link::RoomFull,
            (Some(TurnedAway::Elsewhere), _) => Link::Elsewhere,
            (Some(TurnedAway::Removed), _) => Link::Removed,
            (Some(TurnedAway::Locked), _) => Link::Locked,
            (None, Some(connection)) if is_live(connection) => Link::Playing,
            (None, _) if matches!(self.announced, Link::Playing | Link::ChangingHands) => {
                Link::ChangingHands
            }
            (None, _) => Link::Connecting,
        }
    }

    /// Tells the player of the link's state, if that has changed.
    pub fn announce(&mut self, state: Link, out: &mut Effects) {
        if std::mem::replace(&mut self.announced, state) != state {
            out.event(Event::Link { state });
        }
    }
}
