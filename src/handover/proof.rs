//! How honest peers tell a holder of the game from a guest that only says it is one.
//!
//! Holders know the game's secret. Everyone else is told a seal, which checks the secret without
//! giving it away.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::journal::LAST_TICK;
use super::{Announcement, Clock, Identity, Position, Simulation, Status};
use crate::script::NetId;

/// No journal is taken from this tick on, so that one that is taken has months left to run.
const LATEST_CREDIBLE_TICK: u32 = LAST_TICK / 4 * 3;
/// A host's clock may stand still while its machine sleeps, so this much time is always granted.
const UNSEEN_MS: u64 = 5 * 60_000;

impl Identity {
    /// A number that only someone who knows the secret can work out, and that does not reveal it.
    fn keyed(self, subject: [u64; 2]) -> u64 {
        let words = [self.secret, self.campaign, subject[0], subject[1]];
        let mut key = [0; 32];
        key.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        ChaCha8Rng::from_seed(key).random()
    }

    pub(super) fn seal(self) -> u64 {
        self.keyed([0, 0])
    }

    /// Goes into a holder's status. It names both ends, so that whoever asks cannot use the answer.
    pub(super) fn proof(self, status: &Status, from: NetId, to: NetId) -> u32 {
        let ends = 1 << 32 | u64::from(from as u16) << 16 | u64::from(to as u16);
        self.keyed([ends, status.incarnation.0]) as u32
    }
}

/// What the last leader said of its game, for as long as the host has named no other owner since.
#[derive(Clone, Copy, Debug)]
pub(super) struct KnownGame {
    pub announcement: Announcement,
    /// The earliest real time at which it may have been said.
    said_ms: u64,
    /// The latest tick that this peer knows to be confirmed.
    pub confirmed_tick: u32,
}

impl KnownGame {
    pub fn new(announcement: Announcement, clock: &Clock) -> Self {
        Self { announcement, said_ms: clock.unread_since_ms(), confirmed_tick: 0 }
    }

    pub fn is(&self, identity: Identity) -> bool {
        identity.campaign == self.announcement.campaign && identity.seal() == self.announcement.seal
    }
}

/// Whether an honest journal could end at `end`. A term that began after the announcement has
/// every tick that was confirmed before it.
pub(super) fn is_credible<S: Simulation>(
    end: Position,
    known: Option<&KnownGame>,
    clock: &Clock,
) -> bool {
    end.tick < LATEST_CREDIBLE_TICK
        && known.is_none_or(|known| {
            let announced = known.announcement.position;
            let passed_ms = clock.now_ms - known.said_ms + UNSEEN_MS;
            let ticks = passed_ms.saturating_mul(S::MAX_TICKS_PER_SECOND.into()) / 1000;
            u64::from(end.tick) <= u64::from(announced.tick) + ticks
                && (end.term <= announced.term || end.tick >= known.confirmed_tick)
        })
}
