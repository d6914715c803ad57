//! What a callback asks its host to do.

use super::effect_records::{write_effect, write_send_to_one};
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
pub struct Effects {
    list: Vec<Effect>,
    /// The ABI's effects go straight into its outbox, which saves an allocation for each packet.
    outbox: Option<Vec<u8>>,
}

impl Effects {
    /// From now on each effect is written to these bytes as a record, and is not listed.
    pub(crate) fn outbox_mut(&mut self) -> &mut Vec<u8> {
        self.outbox.get_or_insert_default()
    }

    pub(crate) fn outbox(&self) -> &[u8] {
        self.outbox.as_deref().unwrap_or_default()
    }

    /// Adds an effect.
    pub fn push(&mut self, effect: Effect) {
        match &mut self.outbox {
            Some(outbox) => write_effect(outbox, &effect),
            None => self.list.push(effect),
        }
    }

    /// Takes the effects out, and keeps the allocation for the next callback.
    pub fn drain(&mut self) -> impl Iterator<Item = Effect> + '_ {
        self.list.drain(..)
    }

    /// The effects so far.
    pub fn as_slice(&self) -> &[Effect] {
        &self.list
    }

    /// Adds a [`Effect::Send`] to one player.
    pub(crate) fn send_to_one(&mut self, to: NetId, reliable: bool, bytes: &[u8]) {
        match &mut self.outbox {
            Some(outbox) => write_send_to_one(outbox, to, reliable, bytes),
            None => self.send(Recipients::One(to), reliable, bytes.to_vec()),
        }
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
