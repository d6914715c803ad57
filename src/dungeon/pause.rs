//! The action `pause`. It stops the time that every other part is given, so none of them knows of
//! it, and no timeout runs out meanwhile.

use super::access::NOT_OWNER;
use crate::handover::Peer;

#[derive(Debug, Default)]
pub(super) struct Pause {
    /// The game's time, while that stands still.
    stopped_at_ms: Option<f64>,
    /// How far the game's time is behind the host's.
    behind_ms: f64,
}

impl Pause {
    pub fn is_on(&self) -> bool {
        self.stopped_at_ms.is_some()
    }

    /// The game's time at the host's `host_ms`.
    pub fn time(&self, host_ms: f64) -> f64 {
        self.stopped_at_ms.unwrap_or(host_ms - self.behind_ms)
    }

    /// The error is a refusal's code and its sentence.
    pub fn start(
        &mut self,
        host_ms: f64,
        is_leading: bool,
        peer: &Peer,
    ) -> Result<(), (&'static str, &'static str)> {
        if peer.guest_count() > 0 {
            return Err(("notAlone", "The game cannot be paused while others are in the room."));
        }
        if !is_leading {
            return Err(NOT_OWNER);
        }
        self.stopped_at_ms = Some(self.time(host_ms));
        Ok(())
    }

    pub fn end(&mut self, host_ms: f64) {
        let behind_ms = self.stopped_at_ms.take().map(|stopped_at_ms| host_ms - stopped_at_ms);
        if let Some(behind_ms) = behind_ms.filter(|behind_ms| behind_ms.is_finite()) {
            self.behind_ms = behind_ms;
        }
    }
}
