//! What every part of a peer shares: the world, the roster, the time and the way out.

use std::cell::Cell;
use std::rc::Rc;

use rand::{RngExt, rngs::ChaCha8Rng};

use super::clock::Clock;
use crate::content::World;
use crate::formats;
use crate::limits::{MAX_PACKET_BYTES, MIN_DUNGEON_PACKET_BYTES};
use crate::net::{LinkId, PROTOCOL, Packet, Shares, Window};
use crate::rules::Incarnation;
use crate::script::envelope::checksum;
use crate::script::roster::Roster;
use crate::script::{Effects, Error, Movement, NetId, Player, Recipients, StartOptions};

#[derive(Debug)]
pub(super) struct Room {
    pub world: Rc<World>,
    pub fingerprint: u32,
    pub level_fingerprints: Vec<u32>,
    pub roster: Roster,
    pub clock: Clock,
    pub incarnation: Incarnation,
    pub movement: Movement,
    pub max_packet_bytes: usize,
    /// The campaign and revision of the save that this peer last opened or made.
    pub last_save: Cell<Option<(u64, u64)>>,
    standbys: usize,
    rng: ChaCha8Rng,
    cap: Option<u32>,
    uploaded: Window,
    own_packets: Vec<Vec<u8>>,
}

/// What a [`Hello`](crate::net::Hello) says of its sender's `userId`.
pub(super) fn user_checksum(player: &Player) -> u32 {
    checksum(player.user_id.as_deref().unwrap_or_default().as_bytes())
}

impl Room {
    pub fn new(options: &StartOptions, now_ms: f64) -> Result<Self, Error> {
        options.check()?;
        if options.max_packet_bytes < MIN_DUNGEON_PACKET_BYTES {
            let least = MIN_DUNGEON_PACKET_BYTES;
            return Err(Error(format!("maxPacketBytes must be at least {least} for the dungeon")));
        }
        if options.upload_bytes_per_second == Some(0) {
            return Err(Error(
                "uploadBytesPerSecond must be above 0; leave it out for no cap".into(),
            ));
        }
        let world = match &options.world {
            Some(bytes) => formats::world::decode(bytes)?.world,
            None => World::built_in(),
        };
        let (mut rng, roster) = (options.rng(), Roster::new(options));
        // A host that repeats its seed must not make a stranger on a reused netId the same person.
        let identity = roster.get(roster.me).map_or(0, |me| {
            u64::from(user_checksum(me)) << 32 | u64::from(checksum(me.name.as_bytes()))
        });
        Ok(Self {
            fingerprint: formats::world::fingerprint(&world),
            level_fingerprints: formats::world::level_fingerprints(&world),
            world: Rc::new(world),
            roster,
            clock: Clock::new(now_ms),
            incarnation: rng.random::<u64>() ^ identity,
            movement: options.movement,
            max_packet_bytes: options.max_packet_bytes.min(MAX_PACKET_BYTES),
            last_save: Cell::new(None),
            standbys: options.standbys,
            rng,
            cap: options.upload_bytes_per_second,
            uploaded: Window::default(),
            own_packets: Vec::new(),
        })
    }

    pub fn random(&mut self) -> u64 {
        self.rng.random()
    }

    /// Equal for two peers only if one can replay the other's journal.
    pub fn game_id(&self) -> u32 {
        self.fingerprint ^ u32::from(PROTOCOL)
    }

    /// A server that owns the room and lets no player hold its state. It takes none from them.
    pub fn is_dedicated(&self) -> bool {
        self.standbys == 0 && self.roster.get(self.roster.me).is_some_and(|me| me.spectator)
    }

    pub fn shares(&self) -> Shares {
        Shares::new(self.cap, self.roster.players().len().saturating_sub(1), self.standbys)
    }

    /// How long a packet to `to` may be now.
    pub fn room_for(&mut self, to: NetId) -> usize {
        match self.cap.filter(|_| to != self.roster.me && self.roster.i_am_owner()) {
            Some(cap) => self.uploaded.room(self.clock.now_ms, cap).min(self.max_packet_bytes),
            None => self.max_packet_bytes,
        }
    }

    /// Sends a packet unless the cap forbids it. Whoever cannot repeat it asks `room_for` first.
    pub fn send_bytes(&mut self, to: NetId, reliable: bool, bytes: Vec<u8>, out: &mut Effects) {
        if to == self.roster.me {
            self.own_packets.push(bytes);
        } else if bytes.len() <= self.room_for(to) {
            // A guest's bytes count too, since it may be the owner before the second is out.
            if let Some(cap) = self.cap {
                self.uploaded.room(self.clock.now_ms, cap);
                self.uploaded.spend(bytes.len());
            }
            out.send(Recipients::One(to), reliable, bytes);
        }
    }

    /// Sends a packet that is not checked against a link.
    pub fn send(&mut self, to: NetId, reliable: bool, packet: &Packet, out: &mut Effects) {
        self.send_bytes(to, reliable, packet.encode(LinkId::default()), out);
    }

    pub fn take_own_packets(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.own_packets)
    }
}
