//! A few real peers on a perfect network, each of which keeps a list of the calls made to it.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::dungeon::Dungeon;
use torchpass::net::{LinkId, Packet};
use torchpass::party::Party;
use torchpass::script::{
    Behaviour, Effect, Effects, Error, Movement, NetId, Player, Recipients, StartOptions,
};

use super::script::{Call, later_ms};
use super::{checks, player, worlds};

pub fn player(net_id: NetId) -> Player {
    let user_id = (net_id % 3 != 0).then(|| format!("u{net_id}"));
    Player { user_id, spectator: net_id == 5, ..Player::new(net_id, "P") }
}

/// Player 1 owns a room of players 1 to `count`. Any byte picks a world and the other options.
pub fn options(behaviour: &str, me: NetId, count: NetId, setup: u8) -> StartOptions {
    let players = (1..=count).map(player).collect();
    let mut options = StartOptions::new(behaviour, me, Some(1), players, &[7]);
    options.persist = true;
    if behaviour == "dungeon" {
        options.world = Some(worlds::compiled(setup & 3).to_vec());
        options.movement = if setup & 4 == 0 { Movement::Intent } else { Movement::Reported };
        options.upload_bytes_per_second = (setup & 8 != 0).then_some(6000);
        options.max_packet_bytes = if setup & 16 == 0 { 1200 } else { 508 };
    }
    options
}

pub struct Peer {
    pub me: NetId,
    pub behaviour: Box<dyn Behaviour>,
    pub now_ms: f64,
    pub calls: Vec<Call>,
    pub saves: Vec<Vec<u8>>,
    /// The link that it last asked for, which packets to it are sealed with.
    pub link: LinkId,
    sent: Vec<(Recipients, Vec<u8>)>,
    max_packet_bytes: usize,
}

impl Peer {
    pub fn start(options: StartOptions) -> Result<Self, Error> {
        let (me, max_packet_bytes) = (options.me, options.max_packet_bytes);
        let mut out = Effects::default();
        let behaviour: Box<dyn Behaviour> = match options.behaviour.as_str() {
            "party" => Box::new(Party::start(options, 0.0, &mut out)?),
            _ => Box::new(Dungeon::start(options, 0.0, &mut out)?),
        };
        let (calls, saves, sent) = (Vec::new(), Vec::new(), Vec::new());
        let mut peer =
            Self { me, behaviour, now_ms: 0.0, calls, saves, link: 0, sent, max_packet_bytes };
        peer.carry_out(out);
        Ok(peer)
    }

    pub fn call(&mut self, call: Call) {
        let (peer, now_ms, mut out) = (&mut self.behaviour, self.now_ms, Effects::default());
        match call {
            Call::Message(from, ref bytes) => peer.on_message(from, bytes, now_ms, &mut out),
            Call::Tick(steps) => {
                self.now_ms = later_ms(now_ms, steps);
                peer.on_tick(self.now_ms, &mut out);
            }
            Call::Act(choice, detail) => {
                let action = player::action(choice, detail, &peer.view(now_ms + 20.0));
                peer.on_action(action, now_ms, &mut out);
            }
            Call::Joined(net_id) => peer.on_player_joined(player(net_id), now_ms, &mut out),
            Call::Left(net_id) => peer.on_player_left(net_id, now_ms, &mut out),
            Call::Owner(owner) => peer.on_owner_change(owner, now_ms, &mut out),
        }
        self.calls.push(call);
        self.carry_out(out);
    }

    /// Checks what it shows, and then has it leave.
    pub fn finish(&mut self) {
        checks::answers(&*self.behaviour, self.now_ms);
        let mut out = Effects::default();
        self.behaviour.on_destroy(self.now_ms, &mut out);
        self.carry_out(out);
    }

    fn carry_out(&mut self, mut out: Effects) {
        for effect in out.drain() {
            checks::effect(&effect, self.max_packet_bytes);
            match effect {
                Effect::Send { to, bytes, .. } => {
                    if let Some(Packet::Hello(hello)) = Packet::decode(&bytes, 0) {
                        self.link = hello.link;
                    }
                    self.sent.push((to, bytes));
                }
                Effect::Save { bytes, .. } => self.saves.push(bytes),
                _ => {}
            }
        }
    }
}

pub struct Table {
    pub peers: Vec<Peer>,
    rng: ChaCha8Rng,
}

impl Table {
    pub fn new(peers: Vec<Peer>, seed: u8) -> Self {
        Self { peers, rng: ChaCha8Rng::seed_from_u64(seed.into()) }
    }

    pub fn of_three(behaviour: &str, setup: u8) -> Self {
        let start = |me| Peer::start(options(behaviour, me, 3, setup)).unwrap();
        Self::new((1..=3).map(start).collect(), setup)
    }

    pub fn tell_all(&mut self, call: &Call) {
        self.peers.iter_mut().for_each(|peer| peer.call(call.clone()));
    }

    /// Everyone does something on about every other tick.
    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for index in 0..self.peers.len() {
                if self.rng.random() {
                    self.peers[index].call(Call::Act(self.rng.random(), self.rng.random()));
                }
                self.peers[index].call(Call::Tick(1));
                self.deliver(index);
            }
        }
    }

    fn deliver(&mut self, sender: usize) {
        let from = self.peers[sender].me;
        for (to, bytes) in std::mem::take(&mut self.peers[sender].sent) {
            let is_for = |peer: &&mut Peer| match &to {
                Recipients::One(net_id) => peer.me == *net_id,
                Recipients::Many(net_ids) => net_ids.contains(&peer.me),
                Recipients::All => peer.me != from,
            };
            for peer in self.peers.iter_mut().filter(is_for) {
                peer.call(Call::Message(from, bytes.clone()));
            }
        }
    }

    /// Plays, has the owner crash in favour of `heir`, and plays on. Returns every peer.
    pub fn play_through_a_crash(mut self, ticks: u32, heir: NetId) -> Vec<Peer> {
        self.play(ticks);
        let crashed = self.peers.remove(0);
        self.tell_all(&Call::Left(1));
        self.tell_all(&Call::Owner(Some(heir)));
        self.play(12);
        self.peers.insert(0, crashed);
        self.peers
    }
}
