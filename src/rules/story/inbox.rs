//! What scripts have told one player: announcements, faults, and commands for its host.
//!
//! They stay in the state for a while, so that whoever owns the game once they are confirmed can
//! send them. A guest knows by a message's serial whether it has had it.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_MESSAGES_EACH_STEP, MAX_NOTE_BYTES};
use crate::rules::{at_most, ticks};

/// A fault's message has a node's name beside its cause.
pub(super) const MAX_MESSAGE_BYTES: usize = 2 * MAX_NOTE_BYTES;
const MAX_MESSAGES: usize = 8 * MAX_MESSAGES_EACH_STEP;
/// Keeps the inboxes of a full party to a small part of a checkpoint.
const BUSY_BYTES: usize = 4 << 10;
/// Others' announcements cannot be slowed down, so they get only this many places.
const MAX_ANNOUNCEMENTS: usize = MAX_MESSAGES_EACH_STEP;
/// Longer than a guest that keeps its seat goes without an owner that is running.
const KEPT_TICKS: u32 = ticks(15_000);
/// A host must not miss a command because its tab was frozen, so the latest few are kept longer.
const COMMAND_KEPT_TICKS: u32 = ticks(180_000);
const MAX_KEPT_LONGER: usize = 2 * MAX_MESSAGES_EACH_STEP;
/// The low bits of a serial count the messages of one tick.
const SERIAL_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Announcement,
    Fault,
    Command,
    Victory,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// Follows the tick, so that it also rises from one seating of a guest to the next.
    pub serial: u64,
    pub topic: Topic,
    /// A command's words are on a line each.
    pub text: String,
}

impl Message {
    pub fn last_serial_of(tick: u32) -> u64 {
        ((u64::from(tick) + 1) << SERIAL_BITS) - 1
    }
}

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inbox(#[serde(deserialize_with = "at_most::<MAX_MESSAGES, _, _>")] Vec<Message>);

impl Inbox {
    pub fn messages(&self) -> &[Message] {
        &self.0
    }

    fn announcements(&self) -> usize {
        self.0.iter().filter(|it| it.topic == Topic::Announcement).count()
    }

    /// A player's scripts wait while this is false, so that no command is ever pushed out.
    pub(super) fn has_room_for_a_step(&self) -> bool {
        let own = self.0.iter().filter(|it| it.topic != Topic::Announcement);
        let (count, bytes) = own.fold((0, 0), |sum, it| (sum.0 + 1, sum.1 + it.text.len()));
        count + MAX_MESSAGES_EACH_STEP + MAX_ANNOUNCEMENTS <= MAX_MESSAGES && bytes <= BUSY_BYTES
    }

    pub(super) fn add(&mut self, topic: Topic, text: &str, tick: u32) {
        let after_last = self.0.last().map_or(0, |last| last.serial.saturating_add(1));
        let is_crowded = topic == Topic::Announcement && self.announcements() >= MAX_ANNOUNCEMENTS;
        if is_crowded || self.0.len() >= MAX_MESSAGES {
            let oldest = self.0.iter().position(|it| it.topic == Topic::Announcement);
            self.0.remove(oldest.unwrap_or(0));
        }
        let serial = after_last.max(u64::from(tick) << SERIAL_BITS);
        self.0.push(Message { serial, topic, text: text.into() });
    }

    pub(super) fn forget_old(&mut self, tick: u32) {
        // From the newest back, so that those are the ones that get the places.
        let (mut count, mut bytes) = (0, 0);
        for index in (0..self.0.len()).rev() {
            let Message { serial, topic, text } = &self.0[index];
            (count, bytes) = (count + 1, bytes + text.len());
            let has_place = count <= MAX_KEPT_LONGER && bytes <= BUSY_BYTES / 2;
            let kept_ticks =
                if has_place && *topic == Topic::Command { COMMAND_KEPT_TICKS } else { KEPT_TICKS };
            if *serial < u64::from(tick.saturating_sub(kept_ticks)) << SERIAL_BITS {
                self.0.remove(index);
            }
        }
    }

    pub(in crate::rules) fn is_valid(&self) -> bool {
        self.0.iter().all(|message| message.text.len() <= MAX_MESSAGE_BYTES)
    }
}
