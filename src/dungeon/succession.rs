//! Who leads: terms, statuses, and this peer's moves between following, claiming and leading.
//! `docs/handover.md` gives the protocol and the promise that it keeps.

use std::rc::Rc;

use super::contacts::{Contact, Contacts};
use super::journal::Journal;
use super::owner::Owner;
use super::room::Room;
use super::save;
use super::standby::Standby;
use super::takeover::{Outcome, Takeover};
use crate::net::{CheckpointPart, Intent, Mark, Packet, Reign, Status, Term};
use crate::rules::Game;
use crate::script::{Effects, NetId};

const HEARTBEAT_MS: u64 = 250;
/// For this long after an owner change, other peers may still act on older notices.
const TURBULENCE_MS: u64 = 5000;
/// If a rival really was named, this peer's own notice comes within this time.
const DOUBT_MS: u64 = 2500;

#[derive(Debug)]
enum Role {
    Following,
    Claiming(Box<Takeover>),
    Leading(Box<Owner>),
}

#[derive(Debug)]
pub(super) struct Succession {
    role: Role,
    /// The highest term that this peer has seen.
    seen: Term,
    standby: Standby,
    contacts: Contacts,
    /// The campaign to restart from if no journal survives.
    saved: Option<Game>,
    /// The campaign that the room was running, once this peer has played in it.
    campaign: Option<u64>,
    /// Whether the platform has ever named anyone else.
    had_other_owner: bool,
    /// When the owner last changed, and whose higher term has hung over this peer's lead since when.
    changed_at_ms: u64,
    doubt: Option<(NetId, u64)>,
    next_heartbeat_ms: u64,
}

impl Succession {
    pub fn new(saved: Option<Game>, room: &Room) -> Self {
        Self {
            role: Role::Following,
            seen: Term::default(),
            standby: Standby::default(),
            contacts: Contacts::default(),
            saved,
            campaign: None,
            had_other_owner: room.roster.owner.is_some() && !room.roster.i_am_owner(),
            changed_at_ms: 0,
            doubt: None,
            next_heartbeat_ms: 0,
        }
    }

    pub fn owner(&self) -> Option<&Owner> {
        if let Role::Leading(owner) = &self.role { Some(owner) } else { None }
    }

    pub fn is_standby(&self, room: &Room) -> bool {
        self.standby.is_active(room)
    }

    /// How far this peer's journal goes. A leader's is its game.
    pub fn mark(&self) -> Option<Mark> {
        self.owner().map(Owner::mark).or(self.standby.mark())
    }

    pub fn on_left(&mut self, net_id: NetId, room: &Room) {
        self.contacts.on_left(net_id, room);
        match &mut self.role {
            Role::Following => {}
            Role::Claiming(takeover) => takeover.on_left(net_id, room),
            Role::Leading(owner) => owner.on_left(net_id),
        }
    }

    pub fn on_owner_change(&mut self, room: &mut Room, out: &mut Effects) {
        self.changed_at_ms = room.clock.awake_ms;
        self.had_other_owner |= room.roster.owner.is_some() && !room.roster.i_am_owner();
        self.contacts.0.iter_mut().for_each(Contact::forgive);
        self.step_down(room, out);
        self.send_heartbeat(room, out);
        self.standby.serve_fetch(room, out);
        self.run_claim(room, out);
    }

    pub fn on_destroy(&mut self, room: &mut Room, out: &mut Effects) {
        if let Role::Leading(owner) = &mut self.role {
            owner.save(room, out);
            owner.bequeath(&self.contacts, room, out);
        }
        self.standby.save(room, out);
    }

    /// Stops leading or claiming, and keeps the game as a journal for whoever comes next.
    fn step_down(&mut self, room: &Room, out: &mut Effects) {
        self.doubt = None;
        if let Role::Leading(mut owner) = std::mem::replace(&mut self.role, Role::Following) {
            self.standby.journal = Some(Journal::begin(owner.game(), owner.mark().term, 0));
            owner.save(room, out);
        }
    }

    pub fn receive(&mut self, from: NetId, packet: Packet, room: &mut Room, out: &mut Effects) {
        match packet {
            Packet::Hello(hello) => {
                self.contacts.of(from, room).into_iter().for_each(|it| it.hello = Some(hello));
            }
            Packet::Intent(Intent { link, .. }) | Packet::Chat { link, .. } => {
                let heard = match &mut self.role {
                    Role::Leading(owner) => owner.receive(from, link, &packet, room),
                    _ => false,
                };
                if !heard && room.roster.i_am_owner() && self.may_reply(from, room) {
                    room.send(from, false, &Packet::Relink(link), out);
                }
            }
            Packet::Status(status) => self.on_status(from, status, room, out),
            Packet::Ask(term) => {
                let now_ms = room.clock.awake_ms;
                self.contacts.of(from, room).into_iter().for_each(|it| it.asked_ms = Some(now_ms));
                self.observe(from, term, room, out);
                if self.may_reply(from, room) {
                    self.send_status(from, room, out);
                }
            }
            Packet::Fetch(term) if term == self.seen && self.may_reply(from, room) => {
                self.standby.request_fetch(from, term, room);
                self.standby.serve_fetch(room, out);
            }
            Packet::Checkpoint(CheckpointPart { term, .. }) | Packet::Log { term, .. } => {
                self.on_journal(from, term, &packet, room, out);
            }
            _ => {}
        }
        if let Role::Claiming(takeover) = &mut self.role
            && let Some(outcome) =
                takeover.catch_up(&mut self.standby.journal, &mut self.contacts, room)
        {
            self.lead(outcome, room);
        }
    }

    fn may_reply(&mut self, to: NetId, room: &Room) -> bool {
        self.contacts.of(to, room).is_some_and(|contact| contact.may_reply(room))
    }

    fn on_status(&mut self, from: NetId, status: Status, room: &mut Room, out: &mut Effects) {
        let Some(contact) = self.contacts.of(from, room) else { return };
        (contact.status, contact.heard_ms) = (Some(status), room.clock.awake_ms);
        // In a settled room, only a standby's word on the term can matter to the leader.
        if self.is_turbulent(room) || self.owner().is_none_or(|owner| owner.has_standby(from)) {
            self.observe(from, status.seen, room, out);
        }
        match &mut self.role {
            Role::Following => {}
            Role::Claiming(takeover) => takeover.on_status(from, &status, room),
            Role::Leading(owner) => owner.on_status(from, &status),
        }
    }

    fn on_journal(
        &mut self,
        from: NetId,
        term: Term,
        piece: &Packet,
        room: &mut Room,
        out: &mut Effects,
    ) {
        if let Role::Claiming(takeover) = &mut self.role {
            return takeover.on_piece(from, piece, room);
        }
        if room.roster.owner != Some(from) {
            return;
        }
        self.observe(from, term, room, out);
        let is_worth_answering = match *piece {
            _ if term != self.seen => true,
            // One of an earlier term is the late answer to a fetch, and no stream.
            Packet::Checkpoint(part) if part.mark.term == term => {
                self.standby.store_part(&part, room, out)
            }
            Packet::Log { offset, bytes, .. } => {
                self.standby.store_log(term, offset, bytes, room);
                true
            }
            _ => false,
        };
        if is_worth_answering {
            self.send_status(from, room, out);
        }
    }

    fn is_turbulent(&self, room: &Room) -> bool {
        !room.is_dedicated() && room.clock.since(self.changed_at_ms) < TURBULENCE_MS
    }

    /// How far ahead a term may be, so that the count is never used up. Each limit outreaches all
    /// that liars can add under the one before it: a leader can still follow its standbys, an heir
    /// the room, and everyone the owner.
    fn longest_leap(&self, from: NetId, room: &Room) -> u64 {
        match self.role {
            _ if room.roster.owner == Some(from) => 1 << 44,
            Role::Claiming(_) => 1 << 32,
            Role::Leading(_) => 1 << 20,
            Role::Following => 1 << 8,
        }
    }

    /// Takes note of a term. A higher one ends a claim at once. It ends a lead at once while rivals
    /// are to be expected; at other times it only holds back confirmation until the host has had
    /// time to agree, so that a guest cannot depose the owner by inventing one.
    fn observe(&mut self, from: NetId, term: Term, room: &Room, out: &mut Effects) {
        let highest = self.seen.count.saturating_add(self.longest_leap(from, room));
        if term <= self.seen || term.count > highest {
            return;
        }
        if room.roster.owner != Some(from) {
            let contact = self.contacts.of(from, room).filter(|_| !room.is_dedicated());
            if !contact.is_some_and(|contact| contact.may_raise(term.count, highest, room)) {
                return;
            }
        }
        self.seen = term;
        if self.owner().is_some() && !self.is_turbulent(room) {
            self.doubt.get_or_insert((from, room.clock.awake_ms));
        } else {
            self.step_down(room, out);
        }
    }

    fn send_status(&self, to: NetId, room: &mut Room, out: &mut Effects) {
        let status = Status {
            incarnation: room.incarnation,
            game: room.game_id(),
            seen: self.seen,
            journal: self.mark(),
            follows_you: room.roster.owner == Some(to),
        };
        room.send(to, false, &Packet::Status(status), out);
    }

    fn send_heartbeat(&mut self, room: &mut Room, out: &mut Effects) {
        self.next_heartbeat_ms = room.clock.now_ms + HEARTBEAT_MS;
        if let Some(owner) = room.roster.owner.filter(|&owner| owner != room.roster.me) {
            self.send_status(owner, room, out);
        }
    }

    pub fn tick(&mut self, campaign: Option<u64>, room: &mut Room, out: &mut Effects) {
        self.campaign = campaign;
        if room.clock.now_ms >= self.next_heartbeat_ms {
            self.contacts.forget_strangers(room);
            self.send_heartbeat(room, out);
        }
        self.standby.serve_fetch(room, out);
        self.run_claim(room, out);
        if let Some((raiser, _)) = self.doubt.take_if(|it| room.clock.since(it.1) >= DOUBT_MS) {
            self.contacts.of(raiser, room).into_iter().for_each(Contact::discredit);
            let term = self.next_term(room);
            if let Role::Leading(owner) = &mut self.role {
                owner.carry_on_under(term);
            }
        }
        if let Role::Leading(owner) = &mut self.role {
            owner.tick(&mut self.contacts, self.doubt.is_some(), room, out);
        }
    }

    /// The room wins over this peer's save of the same campaign. If that save had gone well past
    /// the room, it lives on as a campaign of its own.
    pub fn keep_longer_save(
        &mut self,
        campaign: u64,
        tick: u32,
        room: &mut Room,
        out: &mut Effects,
    ) {
        let is_ahead = |saved: &mut Game| {
            saved.state.campaign == campaign && saved.state.tick > tick + save::FORK_TICKS
        };
        if let Some(mut longer) = self.saved.take_if(is_ahead) {
            longer.state.campaign = room.random();
            save::set_aside(&longer, room, out);
        }
    }

    fn next_term(&mut self, room: &mut Room) -> Term {
        self.seen =
            Term { count: self.seen.count.saturating_add(1), tie_break: room.random() as u32 };
        self.seen
    }

    fn run_claim(&mut self, room: &mut Room, out: &mut Effects) {
        if room.roster.i_am_owner() && matches!(self.role, Role::Following) {
            self.role = Role::Claiming(Box::new(Takeover::new(self.next_term(room), room)));
        }
        if let Role::Claiming(takeover) = &mut self.role
            && let Some(outcome) =
                takeover.tick(&mut self.standby.journal, &mut self.contacts, room, out)
        {
            self.lead(outcome, room);
        }
    }

    fn lead(&mut self, outcome: Outcome, room: &mut Room) {
        let (game, adopted) = match outcome {
            Outcome::Adopted(game) => (*game, true),
            Outcome::NoJournal => (self.restart(room), false),
        };
        let restarted = !adopted && (self.had_other_owner || self.campaign.is_some());
        let reign = Reign { term: self.seen, first_tick: game.state.tick, restarted };
        self.standby = Standby::default();
        self.saved = None;
        self.role = Role::Leading(Box::new(Owner::new(game, reign, adopted)));
    }

    fn restart(&mut self, room: &mut Room) -> Game {
        let fresh_campaign = room.random();
        let Some(mut game) = self.saved.take() else {
            let secret = u128::from(room.random()) << 64 | u128::from(room.random());
            return Game::new(Rc::clone(&room.world), fresh_campaign, secret.to_le_bytes());
        };
        // This room is not the one that the save came from, and must not overwrite it.
        if self.campaign.is_some_and(|running| running != game.state.campaign) {
            game.state.campaign = fresh_campaign;
        }
        game
    }
}
