//! A room of party peers on a virtual clock, and packets written without the crate's encoder.

use std::collections::{BTreeMap, VecDeque};

use serde_json::Value;
use torchpass::party::Party;
use torchpass::script::{
    Action, Behaviour, Effect, Effects, NetId, Player, Recipients, StartOptions, View,
};

pub const JOIN: &[u8] = &[1];
pub const ATTACK: &[u8] = &[3];
pub const REST: &[u8] = &[4];
pub const CLICK_ATTACK: Action = Action::Attack { aim: None };

/// netId, hp, maximum hp, level and xp.
pub type Row = (NetId, i32, i32, i32, i32);

pub fn state(rows: &[Row]) -> Vec<u8> {
    let mut bytes = vec![2];
    bytes.extend((rows.len() as i32).to_le_bytes());
    for &(net_id, hp, max_hp, level, xp) in rows {
        bytes.extend(net_id.to_le_bytes());
        bytes.extend([hp, max_hp, level, xp].into_iter().flat_map(i32::to_le_bytes));
    }
    bytes
}

/// A row of level 1.
pub fn row(net_id: NetId, xp: i32) -> Row {
    (net_id, 100, 100, 1, xp)
}

pub fn player(net_id: NetId) -> Player {
    Player { user_id: Some(format!("user-{net_id}")), ..Player::new(net_id, &format!("P{net_id}")) }
}

pub fn options(me: NetId, owner: Option<NetId>, present: &[NetId]) -> StartOptions {
    StartOptions::new("party", me, owner, present.iter().copied().map(player).collect(), b"seed")
}

/// One peer, with everything that it has done. Each attack gives 10 xp.
pub struct Peer {
    pub party: Party,
    pub now_ms: f64,
    pub effects: Effects,
}

impl Peer {
    pub fn start(options: StartOptions) -> Self {
        let mut effects = Effects::default();
        let party = Party::start(options, 0.0, &mut effects).unwrap().with_rolls(|| 10);
        Self { party, now_ms: 0.0, effects }
    }

    pub fn new(me: NetId, owner: Option<NetId>, present: &[NetId]) -> Self {
        Self::start(options(me, owner, present))
    }

    pub fn hear(&mut self, from: NetId, bytes: &[u8]) {
        self.party.on_message(from, bytes, self.now_ms, &mut self.effects);
    }

    pub fn act(&mut self, action: Action) {
        self.party.on_action(action, self.now_ms, &mut self.effects);
    }

    pub fn joined(&mut self, player: Player) {
        self.party.on_player_joined(player, self.now_ms, &mut self.effects);
    }

    pub fn left(&mut self, net_id: NetId) {
        self.party.on_player_left(net_id, self.now_ms, &mut self.effects);
    }

    pub fn owner_is(&mut self, owner: Option<NetId>) {
        self.party.on_owner_change(owner, self.now_ms, &mut self.effects);
    }

    pub fn destroy(&mut self) {
        self.party.on_destroy(self.now_ms, &mut self.effects);
    }

    pub fn tick(&mut self, step_ms: f64) {
        self.now_ms += step_ms;
        self.party.on_tick(self.now_ms, &mut self.effects);
    }

    pub fn wait(&mut self, duration_ms: u32) {
        (0..duration_ms / 50).for_each(|_| self.tick(50.0));
    }

    pub fn view(&self) -> View {
        self.party.view(self.now_ms)
    }

    /// Each member's netId and xp.
    pub fn xp(&self) -> Vec<(NetId, u32)> {
        self.view().party.iter().map(|row| (row.net_id, row.xp)).collect()
    }

    /// Takes out the packets sent so far, and leaves the other effects.
    pub fn sent(&mut self) -> Vec<(Recipients, Vec<u8>)> {
        let mut sent = Vec::new();
        for effect in std::mem::take(&mut self.effects).drain() {
            match effect {
                Effect::Send { to, reliable, bytes } => {
                    assert!(reliable, "the party game sends nothing unreliably");
                    sent.push((to, bytes));
                }
                other => self.effects.push(other),
            }
        }
        sent
    }

    /// One field of each event of this name so far.
    pub fn events(&self, wanted: &str, field: &str) -> Vec<Value> {
        let read = |effect: &Effect| match effect {
            Effect::Event { name, data } if *name == wanted => {
                Some(serde_json::from_str::<Value>(data).unwrap()[field].take())
            }
            _ => None,
        };
        self.effects.as_slice().iter().filter_map(read).collect()
    }
}

/// Peers whose packets arrive at once and in order.
#[derive(Default)]
pub struct Room {
    pub peers: BTreeMap<NetId, Peer>,
    pub owner: Option<NetId>,
    pub received_bytes: usize,
}

impl Room {
    /// Players 1 to `size`, of whom 1 is the owner.
    pub fn of(size: NetId) -> Self {
        let mut room = Self { owner: Some(1), ..Self::default() };
        (1..=size).for_each(|net_id| room.join(net_id));
        room.wait(1000);
        room
    }

    pub fn peer(&mut self, net_id: NetId) -> &mut Peer {
        self.peers.get_mut(&net_id).unwrap()
    }

    pub fn join(&mut self, net_id: NetId) {
        self.peers.values_mut().for_each(|peer| peer.joined(player(net_id)));
        let present: Vec<_> = self.peers.keys().copied().chain([net_id]).collect();
        self.peers.insert(net_id, Peer::new(net_id, self.owner, &present));
        self.deliver();
    }

    pub fn leave(&mut self, net_id: NetId) {
        self.peers.remove(&net_id);
        self.peers.values_mut().for_each(|peer| peer.left(net_id));
        self.deliver();
    }

    pub fn name_owner(&mut self, owner: Option<NetId>) {
        self.owner = owner;
        self.peers.values_mut().for_each(|peer| peer.owner_is(owner));
        self.deliver();
    }

    pub fn act(&mut self, net_id: NetId, action: Action) {
        self.peer(net_id).act(action);
        self.deliver();
    }

    pub fn wait(&mut self, duration_ms: u32) {
        for _ in 0..duration_ms / 50 {
            self.peers.values_mut().for_each(|peer| peer.wait(50));
            self.deliver();
        }
    }

    pub fn deliver(&mut self) {
        let mut busy: VecDeque<NetId> = self.peers.keys().copied().collect();
        for _ in 0..100_000 {
            let Some(from) = busy.pop_front() else { return };
            for (to, bytes) in self.peer(from).sent() {
                for (&net_id, peer) in &mut self.peers {
                    if net_id != from && (to == Recipients::All || to == Recipients::One(net_id)) {
                        self.received_bytes += bytes.len();
                        peer.hear(from, &bytes);
                        busy.push_back(net_id);
                    }
                }
            }
        }
        panic!("the peers never fell silent");
    }

    /// Checks that everyone shows these members and xp.
    #[track_caller]
    pub fn assert_xp(&self, expected: &[(NetId, u32)]) {
        for (net_id, peer) in &self.peers {
            assert_eq!(peer.xp(), expected, "as player {net_id} sees it");
        }
    }
}
