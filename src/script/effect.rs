//! What a callback asks its host to do.

use super::{Event, NetId};

/// Who receives a packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipients {
    /// One player.
    One(NetId),
    /// Several players.
    Many(Vec<NetId>),
    /// Everyone but the sender.
    All,
}

/// One thing for the host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Send a packet.
    Send {
        /// Who receives it.
        to: Recipients,
        /// Reliable packets arrive in order. Others may be lost, repeated or reordered.
        reliable: bool,
        /// The packet.
        bytes: Vec<u8>,
    },
    /// Store a save under its campaign.
    Save {
        /// Sixteen hex digits.
        campaign: String,
        /// Grows within a campaign.
        revision: u64,
        /// The save.
        bytes: Vec<u8>,
    },
    /// Tell the local player that something happened.
    Event {
        /// What happened.
        name: &'static str,
        /// A JSON object.
        data: String,
    },
    /// A line for the developer's console.
    Log(String),
}

/// The effects of one callback, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects(Vec<Effect>);

impl Effects {
    /// Adds an effect.
    pub fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    /// Takes the effects out, and keeps the allocation for the next callback.
    pub fn drain(&mut self) -> impl Iterator<Item = Effect> + '_ {
        self.0.drain(..)
    }

    /// The effects so far.
    pub fn as_slice(&self) -> &[Effect] {
        &self.0
    }

    /// Adds a [`Effect::Send`].
    pub fn send(&mut self, to: Recipients, reliable: bool, bytes: Vec<u8>) {
        self.push(Effect::Send { to, reliable, bytes });
    }

    /// Adds a [`Effect::Log`].
    pub fn log(&mut self, text: impl Into<String>) {
        self.push(Effect::Log(text.into()));
    }

    /// Adds an [`Effect::Event`].
    pub(crate) fn event(&mut self, event: Event) {
        self.push(event.into());
    }
}
