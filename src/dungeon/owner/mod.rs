//! Leading: gather each tick's inputs, run the rules, feed the standbys and tell the guests.

mod admission;
mod bulletin;
mod intake;
mod ledger;
mod link;
mod outflow;
mod relay;
mod standbys;

use super::contacts::Contacts;
use super::inspection::JudgedShot;
use super::room::Room;
use super::save;
use crate::net::{LinkId, Mark, Packet, Reign, Scene, Status, Term};
use crate::rules::{Game, Incarnation, Input, TICK_MS};
use crate::script::{Effects, NetId};
use bulletin::Bulletin;
use ledger::Ledger;
use link::Link;
use standbys::Standbys;

/// Time owed beyond this many ticks is dropped, so that a waking owner causes no burst.
const MOST_TICKS_AT_ONCE: u64 = 4;

#[derive(Debug)]
pub(super) struct Owner {
    game: Game,
    reign: Reign,
    /// In order of netId.
    links: Vec<Link>,
    standbys: Standbys,
    ledger: Ledger,
    scene: Scene,
    bulletin: Bulletin,
    shots: Vec<JudgedShot>,
    /// Players whose seats are to be freed, even if their netIds are already someone else's.
    leavers: Vec<NetId>,
    owed_ms: u64,
    saved_at_ms: Option<u64>,
    has_unsaved_play: bool,
}

impl Owner {
    /// An `adopted` game may be ahead of anything that a standby holds. Any other is from a save
    /// or new, and counts as confirmed.
    pub fn new(game: Game, reign: Reign, adopted: bool) -> Self {
        let ledger = Ledger::new((!adopted).then_some(game.state.tick));
        Self {
            leavers: Vec::new(),
            game,
            reign,
            links: Vec::new(),
            standbys: Standbys::new(reign.term),
            ledger,
            scene: Scene::default(),
            bulletin: Bulletin::default(),
            shots: Vec::new(),
            // Mid-tick, so that a host's uneven 50 ms still gives one tick to each call.
            owed_ms: u64::from(TICK_MS) / 2,
            saved_at_ms: None,
            has_unsaved_play: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn mark(&self) -> Mark {
        Mark { term: self.standbys.term(), tick: self.game.state.tick }
    }

    pub fn confirmed_tick(&self) -> Option<u32> {
        self.ledger.confirmed_tick()
    }

    pub fn standbys(&self) -> Vec<(NetId, Incarnation, Option<u32>)> {
        self.standbys.list()
    }

    pub fn has_standby(&self, net_id: NetId) -> bool {
        self.standbys.includes(net_id)
    }

    pub fn recent_shots(&self) -> &[JudgedShot] {
        &self.shots
    }

    /// Outbids a rival that the host never named. Play goes on; the standbys start again.
    pub fn carry_on_under(&mut self, term: Term) {
        self.standbys = Standbys::new(term);
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.links.retain(|link| link.net_id != net_id);
        self.standbys.remove(net_id);
        if self.game.state.seated().any(|it| it.1.net_id == net_id)
            && !self.leavers.contains(&net_id)
        {
            self.leavers.push(net_id);
        }
    }

    pub fn on_status(&mut self, from: NetId, status: &Status) {
        self.standbys.on_status(from, status, self.game.state.tick);
    }

    fn link_index(&self, net_id: NetId) -> Result<usize, usize> {
        self.links.binary_search_by_key(&net_id, |link| link.net_id)
    }

    /// Takes a guest's intent or chat. False if it names a link that this owner does not have.
    pub fn receive(&mut self, from: NetId, id: LinkId, packet: &Packet, room: &Room) -> bool {
        let found = self.link_index(from).ok().filter(|&index| self.links[index].id == id);
        let Some(index) = found else { return false };
        match *packet {
            Packet::Intent(ref intent) => self.links[index].receive(intent, room),
            Packet::Chat { scope, text, .. } => self.relay_chat(index, scope, text, room),
            _ => {}
        }
        true
    }

    /// While `doubted`, a rival may be taking over: play goes on, but nothing is confirmed.
    pub fn tick(
        &mut self,
        contacts: &mut Contacts,
        doubted: bool,
        room: &mut Room,
        out: &mut Effects,
    ) {
        self.owed_ms += room.clock.step_ms;
        let woke = !room.clock.is_settled() && !room.clock.is_throttled();
        let due =
            (self.owed_ms / u64::from(TICK_MS)).min(if woke { 1 } else { MOST_TICKS_AT_ONCE });
        self.owed_ms %= u64::from(TICK_MS);
        if due == 0 {
            return;
        }
        // A reign's first tick fills every cache, so its save waits for the second.
        let may_save = self.game.state.tick != self.reign.first_tick;
        let shares = room.shares();
        self.standbys.review(contacts, &self.game, shares, room);
        for _ in 0..due {
            self.simulate(contacts, room, out);
        }
        self.standbys.feed(&self.game, shares, room, out);
        let held = self.standbys.held_tick(self.game.state.tick, shares).filter(|_| !doubted);
        self.ledger.confirm(held, &room.clock);
        self.publish(shares, room, out);
        let is_due = self.saved_at_ms.is_none_or(|at| room.clock.now_ms >= at + save::INTERVAL_MS);
        if may_save && is_due {
            self.save(room, out);
        }
    }

    fn simulate(&mut self, contacts: &mut Contacts, room: &mut Room, out: &mut Effects) {
        let mut inputs = Vec::with_capacity(32);
        self.free_seats(room, &mut inputs);
        let mut linked_seats = 0u64;
        for link in &mut self.links {
            link.gather(&self.game, room, &mut inputs);
            linked_seats |= link.seat.map_or(0, |seat| 1 << seat);
        }
        let unlinked = self.game.state.seated().filter(|(seat, _)| linked_seats >> seat & 1 == 0);
        inputs.extend(unlinked.filter(|it| it.1.walking).map(|(seat, _)| Input::Stop(seat)));
        let applicants = self.take_applicants(contacts, room, &mut inputs, out);

        self.game.advance(&inputs);
        self.standbys.record(&inputs);
        self.ledger.note(&self.game.state);
        self.has_unsaved_play |= self.game.state.seated().next().is_some();

        let state = &self.game.state;
        self.links.retain(|link| link.is_sound(state));
        self.answer_applicants(&applicants, contacts, room, out);
        self.relay_events(room);
    }

    /// Leaves the game with a guest, if it would otherwise leave with this owner.
    pub fn bequeath(&self, contacts: &Contacts, room: &mut Room, out: &mut Effects) {
        self.standbys.bequeath(&self.game, contacts, room, out);
    }

    pub fn save(&mut self, room: &Room, out: &mut Effects) {
        if std::mem::take(&mut self.has_unsaved_play) {
            self.saved_at_ms = Some(room.clock.now_ms);
            out.push(save::seal(&self.game, room));
        }
    }
}
