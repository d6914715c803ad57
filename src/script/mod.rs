//! What every behaviour shares: the callbacks, their inputs and their effects.

mod action;
pub(crate) mod chat;
mod effect;
mod effect_records;
pub(crate) mod envelope;
mod event;
pub(crate) mod json;
pub(crate) mod mutes;
mod options;
pub(crate) mod rate;
pub(crate) mod roster;
#[cfg(feature = "schema")]
#[doc(hidden)]
pub mod schema;
mod slot;
mod tiles;
mod view;

pub use action::{Action, BotStyle, ChatScope};
pub use effect::{Effect, Effects, Recipients};
pub(crate) use event::{Event, Outcome};
pub use options::{Context, Error, Movement, NetId, Player, StartOptions};
pub use slot::{Hand, Slot};
pub use tiles::{Chunk, TileChanges};
pub use view::*;

/// One player's copy of a game script.
///
/// The host calls one method for each thing that happens, and then carries out the effects that
/// the call pushed. `now_ms` may have any origin, and may jump or run backwards. No method may
/// panic, whatever its arguments.
pub trait Behaviour {
    /// Joins a room. Nothing is left of any earlier one.
    ///
    /// # Errors
    /// Names the option, world or save that cannot be used.
    fn start(options: StartOptions, now_ms: f64, out: &mut Effects) -> Result<Self, Error>
    where
        Self: Sized;

    /// A player entered the room. Its `net_id` may have been someone else's before.
    fn on_player_joined(&mut self, player: Player, now_ms: f64, out: &mut Effects);

    /// A player left. For an owner, this may come before or after [`Self::on_owner_change`].
    fn on_player_left(&mut self, net_id: NetId, now_ms: f64, out: &mut Effects);

    /// The platform named another owner, or none.
    fn on_owner_change(&mut self, owner: Option<NetId>, now_ms: f64, out: &mut Effects);

    /// A packet arrived. The host vouches for `from`; nobody vouches for `bytes`.
    fn on_message(&mut self, from: NetId, bytes: &[u8], now_ms: f64, out: &mut Effects);

    /// The local player wants to do something.
    fn on_action(&mut self, action: Action, now_ms: f64, out: &mut Effects);

    /// Time passed. Call it every 50 ms or more often.
    fn on_tick(&mut self, now_ms: f64, out: &mut Effects);

    /// The local player is leaving: the last chance to save.
    fn on_destroy(&mut self, now_ms: f64, out: &mut Effects);

    /// What to keep when the connection is lost, for [`StartOptions::suspended`] on the next one.
    fn suspend(&self) -> Vec<u8> {
        Vec::new()
    }

    /// What to show the local player at `now_ms`.
    fn view(&self, now_ms: f64) -> View;

    /// The explored chunks that changed after `since_revision`. Empty for a game with no map.
    fn tiles(&self, _since_revision: u32) -> TileChanges {
        TileChanges::default()
    }

    /// Opaque bytes of the game's state, for state hashes and for the lab.
    fn inspect(&self) -> Vec<u8> {
        Vec::new()
    }
}
