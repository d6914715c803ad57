//! One peer's place in its room: who is there, what time it is, and the way out.

use rand::{RngExt, rngs::ChaCha8Rng};

use super::{Clock, Incarnation, JournalShare, Message, Uplink};
use crate::limits::{MAX_PACKET_BYTES, MIN_DUNGEON_PACKET_BYTES};
use crate::script::envelope::checksum;
use crate::script::roster::Roster;
use crate::script::{Effects, Error, NetId, Player, StartOptions};

/// What a [`Handover`](super::Handover) shares with the game around it: the roster, the time and
/// the upload cap. Each callback of the host begins with [`Self::set_time`] or [`Self::tick`].
#[derive(Debug)]
pub struct Peer {
    pub(crate) roster: Roster,
    pub(crate) clock: Clock,
    pub(crate) uplink: Uplink,
    pub(crate) incarnation: Incarnation,
    wanted_standbys: usize,
    rng: ChaCha8Rng,
}

impl Peer {
    /// Reads the roster, the seed, the packet limit, the cap and the number of standbys.
    ///
    /// # Errors
    /// Names the option that cannot be used.
    pub fn new(options: &StartOptions, now_ms: f64) -> Result<Self, Error> {
        options.check()?;
        if options.max_packet_bytes < MIN_DUNGEON_PACKET_BYTES {
            let (least, game) = (MIN_DUNGEON_PACKET_BYTES, &options.behaviour);
            return Err(Error(format!("maxPacketBytes must be at least {least} for the {game}")));
        }
        let cap = options.upload_bytes_per_second;
        if cap == Some(0) {
            return Err(Error(
                "uploadBytesPerSecond must be above 0; leave it out for no cap".into(),
            ));
        }
        let mut rng = options.rng();
        let roster = Roster::new(options);
        // A host that repeats its seed must not make a stranger on a reused netId the same person.
        let person = roster.get(roster.me).map_or(0, digest);
        Ok(Self {
            clock: Clock::new(now_ms),
            uplink: Uplink::new(roster.me, options.max_packet_bytes.min(MAX_PACKET_BYTES), cap),
            incarnation: Incarnation(rng.random::<u64>() ^ person),
            wanted_standbys: options.standbys,
            roster,
            rng,
        })
    }

    /// Moves on to the host's time, at the start of any callback but a tick.
    pub fn set_time(&mut self, now_ms: f64) {
        self.clock.advance(now_ms);
        self.uplink.set_time(self.clock.now_ms);
    }

    /// Moves on to the host's time, at the start of a tick. Long gaps between ticks are how a peer
    /// knows that it was frozen.
    pub fn tick(&mut self, now_ms: f64) {
        self.clock.tick(now_ms);
        self.uplink.set_time(self.clock.now_ms);
    }

    /// The local player.
    pub fn me(&self) -> NetId {
        self.roster.me
    }

    /// The player that this peer's host names as owner.
    pub fn owner(&self) -> Option<NetId> {
        self.roster.owner
    }

    /// Everyone present, in order of arrival.
    pub fn players(&self) -> &[Player] {
        self.roster.players()
    }

    /// The next number from the host's seed.
    pub fn random(&mut self) -> u64 {
        self.rng.random()
    }

    /// Sends one of the game's own packets to another player. False if it is too long, or if the
    /// upload cap has no room for it now.
    pub fn send(&mut self, to: NetId, reliable: bool, bytes: Vec<u8>, out: &mut Effects) -> bool {
        to != self.me() && self.uplink.send(to, reliable, &bytes, out)
    }

    /// Sends a message that is repeated until it is answered, so that it may be lost.
    pub(super) fn send_unreliably(&mut self, to: NetId, message: Message, out: &mut Effects) {
        self.uplink.send(to, false, &message.encode(), out);
    }

    /// A server that owns the room and lets no player hold its state. It takes none from them.
    pub(crate) fn is_dedicated(&self) -> bool {
        self.wanted_standbys == 0 && self.roster.get(self.me()).is_some_and(|me| me.spectator)
    }

    pub(crate) fn wants_standbys(&self) -> bool {
        self.wanted_standbys > 0
    }

    pub(crate) fn guest_count(&self) -> usize {
        self.players().len().saturating_sub(1)
    }

    /// Whether telling every guest of a tick may take most of a callback.
    pub(crate) fn is_crowded(&self) -> bool {
        self.guest_count() > 32
    }

    pub(crate) fn journal_share(&self) -> JournalShare {
        JournalShare::new(self.uplink.cap, self.guest_count(), self.wanted_standbys)
    }
}

fn digest(player: &Player) -> u64 {
    let user_id = player.user_id.as_deref().unwrap_or_default();
    u64::from(checksum(user_id.as_bytes())) << 32 | u64::from(checksum(player.name.as_bytes()))
}
