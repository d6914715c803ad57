//! One peer's moves between following, claiming and leading. This file has the calls that a game
//! makes, and the others have what each role does about them.

mod claim;
mod follow;
mod lead;
mod status;

use super::contacts::Contacts;
use super::election::Election;
use super::journal::Journal;
use super::leader::Leader;
use super::proof::KnownGame;
use super::standby::Standby;
use super::takeover::Takeover;
use super::{Event, Fault, Message, Origin, Peer, Position, Simulation, StandbyInfo, Term};
use crate::script::{Effects, NetId, Player, rate::RateLimit};

#[derive(Debug)]
enum Role<S> {
    Following,
    Claiming(Takeover<S>),
    Leading(Leader),
}

/// One peer's part in keeping a game alive.
///
/// Pass each of the host's callbacks to the method of the same name, and act on the [`Event`]s
/// that [`Self::take_events`] then gives.
#[derive(Debug)]
pub struct Handover<S: Simulation> {
    context: S::Context,
    rules: u32,
    role: Role<S>,
    /// A leader always has one, and has run all of it.
    journal: Option<Journal<S>>,
    /// The real time at which that journal was last brought up to date.
    extended_ms: Option<u64>,
    known: Option<KnownGame>,
    /// Whom the host had named before the present owner.
    former_owner: Option<NetId>,
    election: Election,
    contacts: Contacts,
    standby: Standby,
    /// Whether it was a standby when the log last said.
    logged_as_standby: bool,
    next_heartbeat_ms: u64,
    faults: RateLimit,
    events: Vec<Event>,
}

impl<S: Simulation> Handover<S> {
    /// The first byte of each of its packets. Start the game's own packets with any other.
    pub const FIRST_BYTE: u8 = Message::FIRST_BYTE;
    /// Events that wait to be taken. Past this, the oldest are dropped.
    const MAX_EVENTS: usize = 64;

    /// A follower that holds nothing. `rules` must differ between peers that could not run each
    /// other's journals, such as those of two releases.
    pub fn new(context: S::Context, rules: u32) -> Self {
        Self {
            context,
            rules,
            role: Role::Following,
            journal: None,
            extended_ms: None,
            known: None,
            former_owner: None,
            election: Election::default(),
            contacts: Contacts::default(),
            standby: Standby::default(),
            logged_as_standby: false,
            next_heartbeat_ms: 0,
            faults: RateLimit::default(),
            events: Vec::new(),
        }
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Whether this peer runs the game.
    pub fn is_leading(&self) -> bool {
        self.leader().is_some()
    }

    /// Whether a leader is streaming its journal to this peer.
    pub fn is_standby(&self, peer: &Peer) -> bool {
        !peer.roster.i_am_owner() && self.standby.is_active(&peer.clock)
    }

    /// The game that this peer leads, or its replica of the last one that it was streamed.
    pub fn game(&self) -> Option<&S> {
        self.journal.as_ref().filter(|journal| journal.is_sound()).map(Journal::game)
    }

    /// The same game, for changing only what no tick reads, such as a cache.
    pub(crate) fn game_mut(&mut self) -> Option<&mut S> {
        self.journal.as_mut().filter(|journal| journal.is_sound()).map(Journal::game_mut)
    }

    /// How far this peer's journal goes. A replica may not have run all of it yet.
    pub fn position(&self) -> Option<Position> {
        self.journal.as_ref().map(Journal::end)
    }

    /// The latest confirmed tick, while this peer leads.
    pub fn confirmed_tick(&self) -> Option<u32> {
        self.leader()?.confirmed_tick()
    }

    /// While this peer takes over: how much of the game has come, from 0 to 1.
    pub(crate) fn takeover_progress(&self) -> Option<f64> {
        if let Role::Claiming(takeover) = &self.role { Some(takeover.progress()) } else { None }
    }

    #[doc(hidden)]
    pub fn standbys(&self) -> Vec<StandbyInfo> {
        self.leader().map(|leader| leader.standbys.iter().collect()).unwrap_or_default()
    }

    fn leader(&self) -> Option<&Leader> {
        if let Role::Leading(leader) = &self.role { Some(leader) } else { None }
    }

    /// Runs one tick of the game and journals it. It goes to the standbys in the next
    /// [`Self::on_tick`].
    ///
    /// # Errors
    /// When this peer does not lead, or the game refuses the inputs. Nothing has changed then.
    pub fn advance(&mut self, inputs: &[u8], peer: &Peer) -> Result<(), Fault> {
        let (Role::Leading(leader), Some(journal)) = (&mut self.role, &mut self.journal) else {
            return Err(Fault::NotLeading);
        };
        journal.advance(inputs, leader.take_hash_turn(&peer.clock), peer.is_crowded())?;
        journal.trim(leader.standbys.needed());
        self.extended_ms = Some(peer.clock.now_ms);
        Ok(())
    }

    /// Tells a follower that its leader has confirmed this tick. If it is named next, it has one
    /// more way to tell a forged journal.
    pub(crate) fn note_confirmed(&mut self, tick: u32) {
        if let Some(known) = &mut self.known {
            known.confirmed_tick = known.confirmed_tick.max(tick);
        }
    }

    /// Leads a game that no journal holds: a new one, or one from a save. It counts as confirmed.
    /// A peer that leads already gives up its game for this one. One that follows does nothing.
    pub fn lead_from(&mut self, game: S, peer: &mut Peer, out: &mut Effects) {
        let term = match &self.role {
            Role::Following => return,
            Role::Claiming(takeover) => takeover.term,
            Role::Leading(_) => self.election.next_term(peer),
        };
        let tick = game.tick();
        out.log(format!("handover: leading under {term}, from tick {tick} of a game of its own"));
        let journal = Journal::new(game, term);
        if self.is_leading() {
            // An heir that knew only of the earlier game would refuse this one.
            let packet = Message::Announcement(journal.announcement()).encode();
            for to in self.contacts.present(peer) {
                peer.uplink.send(to, true, &packet, out);
            }
        }
        self.journal = Some(journal);
        self.lead(term, Origin::Given, Some(tick), peer);
    }

    /// Adds a player to the roster. True if its netId was someone else's, who has thereby left.
    pub fn on_player_joined(&mut self, player: Player, peer: &mut Peer, out: &mut Effects) -> bool {
        let net_id = player.net_id;
        if net_id == peer.me() {
            return false;
        }
        let replaces = peer.roster.get(net_id).is_some_and(|known| {
            known.user_id != player.user_id || known.spectator != player.spectator
        });
        if replaces {
            self.on_player_left(net_id, peer, out);
        }
        self.contacts.on_joined(net_id, peer);
        if !peer.roster.add(player) {
            out.log(format!("player {net_id} is ignored: the roster is full"));
        }
        replaces
    }

    /// Takes a player out of the roster.
    pub fn on_player_left(&mut self, net_id: NetId, peer: &mut Peer, out: &mut Effects) {
        if net_id == peer.me() {
            return;
        }
        if let Some((takeover, mut me, _)) = self.claim(peer, out) {
            takeover.on_left(net_id, &mut me);
        } else if let Role::Leading(leader) = &mut self.role {
            leader.standbys.remove(net_id);
        }
        peer.roster.remove(net_id);
        self.contacts.on_left(net_id, peer);
    }

    /// Takes note of the named owner. False if it only repeats that this peer is: another netId
    /// that is named again may be a new player.
    pub fn on_owner_change(
        &mut self,
        owner: Option<NetId>,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        if owner == peer.owner() && peer.roster.i_am_owner() {
            return false;
        }
        self.former_owner = std::mem::replace(&mut peer.roster.owner, owner).or(self.former_owner);
        // Another owner may start another game, and be gone before it has announced that.
        self.known.take_if(|_| owner.is_some_and(|owner| owner != peer.me()));
        self.election.begin(&peer.clock);
        self.contacts.on_owner_change();
        self.step_down("the host names another owner", out);
        self.send_heartbeat(peer, out);
        self.serve_fetch(peer, out);
        self.run_claim(peer, out);
        true
    }

    /// Takes a packet. False if it is not one of the handover's.
    pub fn on_message(
        &mut self,
        from: NetId,
        bytes: &[u8],
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        let Some(message) = Message::decode(bytes).filter(|_| from != peer.me()) else {
            return false;
        };
        match message {
            Message::Ask(term) => self.on_ask(from, term, peer, out),
            Message::Status(status) => self.on_status(from, status, peer, out),
            Message::Fetch { term, held } => {
                if peer.owner() == Some(from) {
                    self.observe(from, term, peer, out);
                }
                if let Some(contact) = self.contacts.entry(from, peer) {
                    contact.fetch = Some((term, held));
                }
                self.serve_fetch(peer, out);
                return true;
            }
            Message::Announcement(announcement) => {
                let is_news = self.announced() < announcement.position.term;
                // Until its own notice comes, the former owner may still go on to another game.
                let is_late = self.former_owner == Some(from)
                    && matches!(self.role, Role::Claiming(_))
                    && !self.election.have_notices_come(&peer.clock);
                if (peer.owner() == Some(from) || is_late) && is_news {
                    self.known = Some(KnownGame::new(announcement, &peer.clock));
                }
            }
            Message::Manifest(_) | Message::Log(_) => self.on_journal(from, &message, peer, out),
            Message::Checkpoint(_) => {
                // Opening a checkpoint is work enough for one callback.
                self.on_journal(from, &message, peer, out);
                return true;
            }
        }
        self.catch_up(peer, out);
        true
    }

    /// Call it every 50 ms or more often, after any [`Self::advance`] of the same callback.
    pub fn on_tick(&mut self, peer: &mut Peer, out: &mut Effects) {
        if peer.clock.now_ms >= self.next_heartbeat_ms {
            self.contacts.forget_strangers(peer);
            self.send_heartbeat(peer, out);
        }
        self.serve_fetch(peer, out);
        self.run_claim(peer, out);
        self.catch_up(peer, out);
        self.outbid_false_challenger(peer, out);
        self.run_leader(peer, out);
        self.log_standby_role(peer, out);
    }

    /// The local player is leaving. A leader sends its last ticks, or all of its game if no standby
    /// holds it, and returns those who hold the game then.
    pub fn on_destroy(&mut self, peer: &mut Peer, out: &mut Effects) -> Vec<NetId> {
        match (&mut self.role, &self.journal) {
            (Role::Leading(leader), Some(journal)) => {
                leader.standbys.send_goodbye(journal, self.rules, &self.contacts, peer, out)
            }
            _ => Vec::new(),
        }
    }

    /// This peer's journal as bytes, for its next connection to the same room.
    pub fn export_journal(&self) -> Option<Vec<u8>> {
        Some(self.journal.as_ref().filter(|journal| journal.is_sound())?.export())
    }

    /// Takes back a journal from [`Self::export_journal`], unless this peer leads or holds a better
    /// one by now.
    ///
    /// # Errors
    /// When the bytes are not a journal of this game.
    pub fn import_journal(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let journal = Journal::import(&self.context, bytes)?;
        if matches!(self.role, Role::Following) && Some(journal.end()) > self.position() {
            self.election.remember(journal.end().term);
            self.journal = Some(journal);
        }
        Ok(())
    }

    fn announced(&self) -> Term {
        self.known.map(|known| known.announcement.position.term).unwrap_or_default()
    }

    fn tell(&mut self, event: Event) {
        if self.events.len() == Self::MAX_EVENTS {
            self.events.remove(0);
        }
        self.events.push(event);
    }
}
