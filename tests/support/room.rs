//! The room and its virtual clock: one queue of things that happen to peers, in order of time.

use std::collections::BTreeMap;
use std::rc::Rc;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::dungeon::Dungeon;
use torchpass::rules::Incarnation;
use torchpass::script::{Action, Behaviour, Effect, Effects, NetId, Recipients, StartOptions};

use super::network::Interceptor;
use super::{Conditions, Event, Notice, Peer, PeerIndex, Saved};

/// More deliveries than this in one millisecond can only be a livelock.
const MAX_AT_ONCE: u32 = 1_000_000;

#[derive(Clone, Debug)]
pub(super) enum Delivery {
    Tick,
    Wake,
    Notice(Notice),
    Packet { from: NetId, sender: Option<PeerIndex>, sent_ms: u64, bytes: Vec<u8> },
}

/// Which callback a step made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Tick,
    Notice,
    Message,
}

/// Methods name a peer by netId, which means the latest connection to have had it.
pub struct Room {
    pub now_ms: u64,
    /// Everyone who has ever joined, in order.
    pub peers: Vec<Peer>,
    /// The owner that the platform names. Peers hear of it by notice.
    pub owner: Option<NetId>,
    /// A 20 ms round trip with no faults, until a test changes it.
    pub conditions: Conditions,
    /// Each peer hears each notice up to this much later. At zero, on the next step.
    pub notice_spread_ms: u64,
    /// The compiled world that joiners start with. Without one they play the built-in world.
    pub world: Option<Vec<u8>>,
    /// Prints the platform's doings, and each notice and handover packet as it is read.
    pub trace: bool,
    /// Whether each peer keeps, in `Peer::led`, the states that it has as the leader.
    pub keeps_states: bool,
    pub(super) options: Rc<dyn Fn(&mut StartOptions)>,
    pub(super) rng: ChaCha8Rng,
    pub(super) interceptors: Vec<Interceptor>,
    queue: BTreeMap<(u64, u64), (PeerIndex, Delivery)>,
    scheduled: u64,
    delivered_at_once: u32,
    effects: Effects,
}

impl Room {
    /// An empty room that plays a compiled world.
    pub fn new(seed: u64, world: &[u8]) -> Self {
        Self { world: Some(world.into()), ..Self::built_in(seed) }
    }

    /// An empty room that plays the built-in, generated world.
    pub fn built_in(seed: u64) -> Self {
        Self {
            now_ms: 0,
            peers: Vec::new(),
            owner: None,
            conditions: Conditions::round_trip(20, 0.0),
            notice_spread_ms: 0,
            world: None,
            trace: false,
            keeps_states: false,
            options: Rc::new(|_| {}),
            rng: ChaCha8Rng::seed_from_u64(seed),
            interceptors: Vec::new(),
            queue: BTreeMap::new(),
            scheduled: 0,
            delivered_at_once: 0,
            effects: Effects::default(),
        }
    }

    /// Changes the start options of everyone who joins from now on.
    pub fn with_options(self, change: impl Fn(&mut StartOptions) + 'static) -> Self {
        Self { options: Rc::new(change), ..self }
    }

    pub fn with_conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    pub(super) fn find(&self, net_id: NetId) -> Option<PeerIndex> {
        self.peers.iter().rposition(|peer| peer.net_id() == net_id)
    }

    #[track_caller]
    pub fn index_of(&self, net_id: NetId) -> PeerIndex {
        self.find(net_id).expect("nobody has joined with this netId")
    }

    pub fn index_of_incarnation(&self, incarnation: Incarnation) -> Option<PeerIndex> {
        self.peers.iter().rposition(|peer| peer.incarnation == incarnation)
    }

    #[track_caller]
    pub fn peer(&self, net_id: NetId) -> &Peer {
        &self.peers[self.index_of(net_id)]
    }

    #[track_caller]
    pub fn peer_mut(&mut self, net_id: NetId) -> &mut Peer {
        let index = self.index_of(net_id);
        &mut self.peers[index]
    }

    /// The netIds of those who have neither left nor crashed, oldest first.
    pub fn running(&self) -> Vec<NetId> {
        self.peers.iter().filter(|peer| peer.is_running()).map(Peer::net_id).collect()
    }

    #[track_caller]
    pub fn act(&mut self, net_id: NetId, action: Action) {
        let index = self.index_of(net_id);
        assert!(self.peers[index].is_running(), "#{net_id} is gone and cannot act");
        self.call(index, |dungeon, now_ms, out| dungeon.on_action(action, now_ms, out));
    }

    pub fn run(&mut self, duration_ms: u64) {
        let until_ms = self.now_ms + duration_ms;
        while self.step(until_ms).is_some() {}
    }

    /// Runs until `is_done`, which is asked every 10 ms, and returns how long that took.
    #[track_caller]
    pub fn run_until(&mut self, limit_ms: u64, is_done: impl FnMut(&Self) -> bool) -> u64 {
        let Some(took_ms) = self.try_run_until(limit_ms, is_done) else {
            let links = self.running().into_iter().map(|it| (it, self.view(it).link));
            panic!("not done in {limit_ms} ms; links: {:?}", links.collect::<Vec<_>>());
        };
        took_ms
    }

    pub fn try_run_until(
        &mut self,
        limit_ms: u64,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Option<u64> {
        let start_ms = self.now_ms;
        while !is_done(self) {
            if self.now_ms - start_ms >= limit_ms {
                return None;
            }
            self.run(10);
        }
        Some(self.now_ms - start_ms)
    }

    /// Makes the next callback that is due by `until_ms`. With none left, moves the clock there.
    pub fn step(&mut self, until_ms: u64) -> Option<(PeerIndex, Call)> {
        while let Some(next) = self.queue.first_entry().filter(|next| next.key().0 <= until_ms) {
            let ((at_ms, _), (index, delivery)) = next.remove_entry();
            self.delivered_at_once =
                if at_ms > self.now_ms { 0 } else { self.delivered_at_once + 1 };
            assert!(self.delivered_at_once < MAX_AT_ONCE, "peers answer each other for ever");
            self.now_ms = at_ms;
            if !self.was_lost_in_a_crash(index, &delivery)
                && let Some(call) = self.deliver(index, delivery)
            {
                return Some((index, call));
            }
        }
        self.now_ms = until_ms;
        None
    }

    fn was_lost_in_a_crash(&self, index: PeerIndex, delivery: &Delivery) -> bool {
        let Delivery::Packet { sender: Some(sender), sent_ms, .. } = delivery else { return false };
        self.peers[*sender].lost_from_ms.get(index).is_some_and(|from_ms| sent_ms >= from_ms)
    }

    pub(super) fn schedule(&mut self, at_ms: u64, index: PeerIndex, delivery: Delivery) {
        self.scheduled += 1;
        self.queue.insert((at_ms, u64::MAX / 2 + self.scheduled), (index, delivery));
    }

    pub(super) fn deliver(&mut self, index: PeerIndex, delivery: Delivery) -> Option<Call> {
        let peer = &mut self.peers[index];
        match delivery {
            _ if !peer.is_running() => return None,
            Delivery::Wake if self.now_ms < peer.frozen_until_ms => return None,
            Delivery::Wake => {
                self.wake(index);
                return None;
            }
            _ if self.now_ms < peer.frozen_until_ms || !peer.backlog.is_empty() => {
                peer.backlog.push(delivery);
                return None;
            }
            Delivery::Tick => {
                let next_ms = self.now_ms + peer.tick_every_ms;
                self.schedule(next_ms, index, Delivery::Tick);
                self.call(index, Dungeon::on_tick);
                return Some(Call::Tick);
            }
            Delivery::Packet { from, bytes, .. } => {
                self.trace_packet(index, from, &bytes);
                self.call(index, |it, now_ms, out| it.on_message(from, &bytes, now_ms, out));
                return Some(Call::Message);
            }
            Delivery::Notice(notice) => self.tell(index, notice),
        }
        Some(Call::Notice)
    }

    fn tell(&mut self, index: PeerIndex, notice: Notice) {
        self.note(index, format_args!("hears {notice:?}"));
        if let Notice::Owner(owner) = notice {
            self.peers[index].named_owner = owner;
        }
        self.call(index, |dungeon, now_ms, out| match notice {
            Notice::Joined(player) => dungeon.on_player_joined(player, now_ms, out),
            Notice::Left(net_id) => dungeon.on_player_left(net_id, now_ms, out),
            Notice::Owner(owner) => dungeon.on_owner_change(owner, now_ms, out),
        });
    }

    /// A woken peer reads its queue before anything new, and its overdue tick falls anywhere in it.
    fn wake(&mut self, index: PeerIndex) {
        let peer = &mut self.peers[index];
        let mut backlog = std::mem::take(&mut peer.backlog);
        if let Some(position) = backlog.iter().position(|it| matches!(it, Delivery::Tick)) {
            backlog.remove(position);
            backlog.insert(peer.rng.random_range(0..=backlog.len()), Delivery::Tick);
        }
        for mut delivery in backlog {
            // It has arrived, so its sender's crash can no longer lose it.
            if let Delivery::Packet { sender, .. } = &mut delivery {
                *sender = None;
            }
            self.scheduled += 1;
            self.queue.insert((self.now_ms, self.scheduled), (index, delivery));
        }
    }

    pub(super) fn call(
        &mut self,
        index: PeerIndex,
        callback: impl FnOnce(&mut Dungeon, f64, &mut Effects),
    ) {
        let mut effects = std::mem::take(&mut self.effects);
        let peer = &mut self.peers[index];
        let host_ms = peer.host_ms(self.now_ms);
        callback(&mut peer.dungeon, host_ms, &mut effects);
        effects.drain().for_each(|effect| self.carry_out(index, effect));
        self.effects = effects;
    }

    pub(super) fn carry_out(&mut self, index: PeerIndex, effect: Effect) {
        let (peer, at_ms) = (&mut self.peers[index], self.now_ms);
        match effect {
            Effect::Send { to: Recipients::One(to), reliable, bytes } => {
                self.send(index, to, reliable, bytes);
            }
            Effect::Send { to, reliable, bytes } => {
                let me = peer.net_id();
                let all = if let Recipients::Many(many) = to { many } else { self.running() };
                for to in all.into_iter().filter(|&to| to != me) {
                    self.send(index, to, reliable, bytes.clone());
                }
            }
            Effect::Save { campaign, revision, bytes } => {
                peer.saves.push(Saved { at_ms, campaign, revision, bytes });
            }
            Effect::Event { name, data } => peer.events.push(Event { at_ms, name, json: data }),
            Effect::Log(text) => {
                peer.logs.push(text.clone());
                self.note(index, format_args!("logs {text:?}"));
            }
            other => panic!("the room cannot carry out {other:?}"),
        }
    }
}
