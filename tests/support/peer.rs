//! One connection to the room: a running dungeon, and everything that it has put out.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rand::rngs::ChaCha8Rng;
use torchpass::dungeon::Dungeon;
use torchpass::dungeon::inspection::Moment;
use torchpass::handover::{Incarnation, Position};
use torchpass::rules::State;
use torchpass::script::{Behaviour, NetId, Player, View};

use super::Conditions;
use super::room::Delivery;

/// Names one connection for good, where a netId may be reused: an index into `Room::peers`.
pub type PeerIndex = usize;

/// What the platform tells a peer.
#[derive(Clone, Debug)]
pub enum Notice {
    Joined(Player),
    Left(NetId),
    Owner(Option<NetId>),
}

#[derive(Clone, Debug)]
pub struct Event {
    pub at_ms: u64,
    pub name: &'static str,
    pub json: String,
}

impl Event {
    pub fn data(&self) -> serde_json::Value {
        serde_json::from_str(&self.json).expect("an event's data is JSON")
    }
}

#[derive(Clone, Debug)]
pub struct Saved {
    pub at_ms: u64,
    pub campaign: String,
    pub revision: u64,
    pub bytes: Vec<u8>,
}

pub struct Peer {
    pub player: Player,
    pub dungeon: Dungeon,
    pub incarnation: Incarnation,
    pub joined_ms: u64,
    /// When it left or crashed.
    pub gone_ms: Option<u64>,
    /// Whether the platform lists it, which it still does for a crash that it has not noticed.
    pub listed: bool,
    /// The owner that its own host names.
    pub named_owner: Option<NetId>,
    /// Takes effect after its next tick.
    pub tick_every_ms: u64,
    /// Replaces the room's conditions for packets to and from it.
    pub conditions: Option<Conditions>,
    /// How fast its host's clock runs. A change also makes that clock jump.
    pub clock_rate: f64,
    pub frozen_until_ms: u64,
    pub events: Vec<Event>,
    pub saves: Vec<Saved>,
    pub logs: Vec<String>,
    /// Its states as the leader, until they are taken. See `Room::keeps_states`.
    pub led: Rc<RefCell<Vec<(Moment, Position, State)>>>,
    pub(super) max_packet_bytes: usize,
    /// What its host's clock read when the room began. Change it to make that clock jump.
    pub clock_origin_ms: f64,
    /// Decides the fate of packets to it, so that other peers' traffic does not.
    pub(super) rng: ChaCha8Rng,
    /// What arrived while it was frozen.
    pub(super) backlog: Vec<Delivery>,
    /// When the last reliable packet from each sender arrives.
    pub(super) reliable_at_ms: BTreeMap<PeerIndex, u64>,
    /// When its last roster notice and its last owner notice arrive. Each kind stays in order.
    pub(super) notice_at_ms: [u64; 2],
    /// For each recipient, the time from which its crash lost what was still on the way.
    pub(super) lost_from_ms: Vec<u64>,
}

impl Peer {
    pub fn net_id(&self) -> NetId {
        self.player.net_id
    }

    pub fn is_running(&self) -> bool {
        self.gone_ms.is_none()
    }

    /// What its host's clock reads at the room's `now_ms`.
    pub fn host_ms(&self, now_ms: u64) -> f64 {
        self.clock_origin_ms + now_ms as f64 * self.clock_rate
    }

    pub fn view(&self, now_ms: u64) -> View {
        self.dungeon.view(self.host_ms(now_ms))
    }
}
