//! One peer's moves between following, claiming and leading.

mod claim;

use super::contacts::Contacts;
use super::election::{Election, MaxRaise};
use super::journal::Journal;
use super::leader::Leader;
use super::proof::KnownGame;
use super::standby::Standby;
use super::standbys::Standbys;
use super::takeover::Takeover;
use super::{Event, Fault, Message, Origin, Peer, Position, Simulation, StandbyInfo, Status, Term};
use crate::script::{Effects, NetId, Player, rate::RateLimit};

const HEARTBEAT_MS: u64 = 250;
/// A leader that sends rubbish is reported this often, and not for every packet.
const FAULT_INTERVAL_MS: u64 = 1000;
const FAULT_BURST: u64 = 4;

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
    pub fn game_mut(&mut self) -> Option<&mut S> {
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
    pub fn takeover_progress(&self) -> Option<f64> {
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
        journal.advance(inputs, leader.take_hash_turn(&peer.clock))?;
        journal.trim(leader.standbys.needed());
        self.extended_ms = Some(peer.clock.now_ms);
        Ok(())
    }

    /// Tells a follower that its leader has confirmed this tick. If it is named next, it has one
    /// more way to tell a forged journal.
    pub fn note_confirmed(&mut self, tick: u32) {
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
                peer.uplink.send(to, true, packet.clone(), out);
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
        peer.roster.owner = owner;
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
                if peer.owner() == Some(from) && is_news {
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

    fn report(&mut self, fault: Fault, peer: &Peer, out: &mut Effects) {
        if self.faults.allow(peer.clock.now_ms, FAULT_INTERVAL_MS, FAULT_BURST) {
            out.log(format!("handover: {fault}"));
            self.tell(Event::Fault(fault));
        }
    }

    fn on_ask(&mut self, from: NetId, term: Term, peer: &mut Peer, out: &mut Effects) {
        if let Some(contact) = self.contacts.entry(from, peer) {
            contact.asked_ms = Some(peer.clock.awake_ms);
        }
        self.observe(from, term, peer, out);
        if self.contacts.may_reply(from, peer) {
            self.send_status(from, peer, out);
        }
    }

    fn on_status(&mut self, from: NetId, status: Status, peer: &mut Peer, out: &mut Effects) {
        let Some(contact) = self.contacts.entry(from, peer) else { return };
        contact.status = Some(status);
        contact.heard_ms = peer.clock.awake_ms;
        // Outside an election, only a standby's word on the term can matter to the leader.
        let matters = self.leader().is_none_or(|leader| leader.standbys.includes(from));
        if matters || self.election.is_open(peer) {
            self.observe(from, status.seen, peer, out);
        }
        let (Role::Leading(leader), Some(journal)) = (&mut self.role, &self.journal) else {
            return self.on_answer(from, &status, peer, out);
        };
        leader.standbys.on_status(from, &status, journal, peer);
        if status.follows_you
            && status.announced < journal.end().term
            && !peer.is_dedicated()
            && peer.uplink.spare() >= Message::OVERHEAD
            && self.contacts.may_reply(from, peer)
        {
            peer.send_unreliably(from, Message::Announcement(journal.announcement()), out);
        }
    }

    fn on_journal(&mut self, from: NetId, message: &Message, peer: &mut Peer, out: &mut Effects) {
        if let Some((takeover, mut me, context)) = self.claim(peer, out) {
            let progress = takeover.on_journal(from, message, context, &mut me);
            self.follow(progress, peer, out);
        } else if peer.owner() == Some(from) {
            match self.store(from, message, peer, out) {
                Ok(true) => self.send_status(from, peer, out),
                Ok(false) => {}
                Err(fault) => self.report(fault, peer, out),
            }
        }
    }

    /// Stores a piece of the leader's stream. True if the leader should be answered: with an
    /// acknowledgement, or with the higher term that made this peer refuse it.
    fn store(
        &mut self,
        leader: NetId,
        message: &Message,
        peer: &Peer,
        out: &mut Effects,
    ) -> Result<bool, Fault> {
        let term = match message {
            Message::Checkpoint(part) => part.term,
            Message::Log(part) => part.term,
            _ => return Ok(false),
        };
        self.observe(leader, term, peer, out);
        if term != self.election.seen() {
            return Ok(true);
        }
        match (message, &mut self.journal) {
            (Message::Checkpoint(part), journal) => {
                self.standby.store_checkpoint(part, journal, &self.context, &peer.clock)
            }
            (Message::Log(part), Some(journal)) => {
                self.extended_ms = Some(peer.clock.unread_since_ms());
                self.standby.store_log(part, journal, &peer.clock).map(|()| true)
            }
            _ => Ok(true),
        }
    }

    /// Takes note of a term. During an election, a higher one ends a claim or a lead. At other
    /// times it only holds back confirmation until the host has had time to agree, so that a guest
    /// cannot depose the owner by inventing one.
    fn observe(&mut self, from: NetId, term: Term, peer: &Peer, out: &mut Effects) {
        let max_raise = match self.role {
            Role::Following => MaxRaise::Follower,
            Role::Claiming(_) => MaxRaise::Claimant,
            Role::Leading(_) => MaxRaise::Leader,
        };
        if !self.election.observe(from, term, max_raise, &mut self.contacts, peer) {
            return;
        }
        if !matches!(self.role, Role::Following) && !self.election.is_open(peer) {
            self.election.challenge(from, &peer.clock);
        } else {
            self.step_down(&format!("player {from} has seen {term}"), out);
        }
    }

    fn step_down(&mut self, cause: &str, out: &mut Effects) {
        self.election.drop_challenge();
        match std::mem::replace(&mut self.role, Role::Following) {
            Role::Following => {}
            Role::Claiming(_) => out.log(format!("handover: no longer claiming: {cause}")),
            Role::Leading(_) => {
                out.log(format!("handover: no longer leading: {cause}"));
                self.tell(Event::Deposed);
            }
        }
    }

    fn send_status(&self, to: NetId, peer: &mut Peer, out: &mut Effects) {
        let mut status = Status {
            incarnation: peer.incarnation,
            rules: self.rules,
            seen: self.election.seen(),
            journal: self.position(),
            proof: 0,
            announced: self.announced(),
            follows_you: peer.owner() == Some(to),
        };
        if let Some(journal) = &self.journal {
            status.proof = journal.game().identity().proof(&status, peer.me(), to);
        }
        peer.send_unreliably(to, Message::Status(status), out);
    }

    fn send_heartbeat(&mut self, peer: &mut Peer, out: &mut Effects) {
        self.next_heartbeat_ms = peer.clock.now_ms + HEARTBEAT_MS;
        if let Some(owner) = peer.owner().filter(|&owner| owner != peer.me()) {
            self.send_status(owner, peer, out);
        }
    }

    fn serve_fetch(&mut self, peer: &mut Peer, out: &mut Effects) {
        if let Some(owner) = peer.owner()
            && let Some((term, held)) = self.contacts.take_fetch(owner, peer)
        {
            self.standby.on_fetch(owner, term, held);
        }
        if let Some(journal) = &self.journal {
            self.standby.serve_fetch(journal, peer, out);
        }
    }

    fn lead(&mut self, term: Term, origin: Origin, confirmed_tick: Option<u32>, peer: &Peer) {
        if term == self.election.seen() {
            self.election.drop_challenge();
        }
        debug_assert!(
            term == self.election.seen() || self.election.is_challenged(),
            "only the highest term confirms"
        );
        self.known = self.journal.as_ref().map(|it| KnownGame::new(it.announcement(), &peer.clock));
        self.standby = Standby::default();
        self.role = Role::Leading(Leader::new(confirmed_tick, &peer.clock));
        self.tell(Event::Leading { term, origin });
    }

    /// Play goes on under a new term, which the standbys take on without a checkpoint.
    fn outbid_false_challenger(&mut self, peer: &mut Peer, out: &mut Effects) {
        let Some(challenger) = self.election.take_false_challenger(&peer.clock) else { return };
        if let Some(contact) = self.contacts.entry(challenger, peer) {
            contact.raises.penalise();
        }
        let term = self.election.next_term(peer);
        out.log(format!("handover: going on under {term}: player {challenger} is not named"));
        match (&mut self.role, &mut self.journal) {
            (Role::Leading(leader), Some(journal)) => {
                journal.begin_term(term);
                leader.standbys = Standbys::default();
            }
            (Role::Claiming(takeover), _) => takeover.term = term,
            _ => {}
        }
    }

    fn run_leader(&mut self, peer: &mut Peer, out: &mut Effects) {
        let (Role::Leading(leader), Some(journal)) = (&mut self.role, &self.journal) else {
            return;
        };
        // Standbys that have seen the challenger's term do not acknowledge, and are not to blame.
        if !self.election.is_challenged() {
            leader.standbys.review(journal, self.rules, &mut self.contacts, peer, out);
        }
        leader.standbys.feed(journal, peer, out);
        // While a rival may be taking over, play goes on and nothing is confirmed.
        let held = leader.standbys.held_tick(journal.end().tick, peer.journal_share());
        let held = held.filter(|_| !self.election.is_challenged());
        if let Some(tick) = leader.confirm(held, &peer.clock) {
            self.tell(Event::Confirmed(tick));
        }
    }

    fn log_standby_role(&mut self, peer: &Peer, out: &mut Effects) {
        let is_standby = self.is_standby(peer);
        if std::mem::replace(&mut self.logged_as_standby, is_standby) != is_standby {
            out.log(if is_standby {
                "handover: a standby"
            } else {
                "handover: no longer a standby"
            });
        }
    }
}
