//! Who is kept out of a campaign: the users who are banned, the connections that were kicked, and
//! whether it is locked against newcomers.

use serde::{Deserialize, Serialize};

use super::{Tick, at_most};
use crate::limits::{MAX_BANS, MAX_NAME_BYTES, MAX_ROSTER, MAX_USER_ID_BYTES};
use crate::script::NetId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    pub user_id: String,
    /// What the user was called, for the owner's list.
    pub name: String,
}

impl Ban {
    fn is_valid(&self) -> bool {
        self.user_id.len() <= MAX_USER_ID_BYTES && self.name.len() <= MAX_NAME_BYTES
    }
}

/// A connection, by what the host says of it. Nothing that a guest can choose is part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kicked {
    pub net_id: NetId,
    /// A checksum of its player, so that a kick does not pass to the next user of the netId.
    pub person: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessChange {
    Ban(Ban),
    Unban(String),
    Lock(bool),
    Kick(Kicked),
    /// The kicked connection with this netId has ended.
    EndKick(NetId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// Oldest first.
    #[serde(deserialize_with = "at_most::<MAX_BANS, _, _>")]
    pub bans: Vec<Ban>,
    #[serde(deserialize_with = "at_most::<MAX_ROSTER, _, _>")]
    pub kicked: Vec<Kicked>,
    pub is_locked: bool,
    /// The tick of the latest change, or 0 if there has been none.
    pub changed_at: u32,
}

impl Access {
    pub fn is_banned(&self, user_id: &str) -> bool {
        self.bans.iter().any(|ban| ban.user_id == user_id)
    }

    /// Whether someone who has just come might be kept out.
    pub fn is_restricted(&self) -> bool {
        self.is_locked || !self.bans.is_empty()
    }

    /// Adds a ban, unless it is malformed, a repeat, or one too many.
    pub fn ban(&mut self, ban: Ban) {
        if ban.is_valid() && self.bans.len() < MAX_BANS && !self.is_banned(&ban.user_id) {
            self.bans.push(ban);
        }
    }

    pub(super) fn apply(&mut self, change: &AccessChange, tick: &Tick) {
        self.changed_at = tick.number;
        match change {
            AccessChange::Ban(ban) => self.ban(ban.clone()),
            AccessChange::Unban(user_id) => {
                if let Some(index) = self.bans.iter().position(|ban| ban.user_id == *user_id) {
                    self.bans.remove(index);
                }
            }
            AccessChange::Lock(on) => self.is_locked = *on,
            AccessChange::Kick(kicked) => {
                self.end_kick(kicked.net_id);
                if self.kicked.len() < MAX_ROSTER {
                    self.kicked.push(*kicked);
                }
            }
            AccessChange::EndKick(net_id) => self.end_kick(*net_id),
        }
        // Saves hold bans and the lock, so one from before this change must not replace a later.
        if !matches!(change, AccessChange::Kick(_) | AccessChange::EndKick(_)) {
            tick.note_reward();
        }
    }

    fn end_kick(&mut self, net_id: NetId) {
        if let Some(index) = self.kicked.iter().position(|it| it.net_id == net_id) {
            self.kicked.remove(index);
        }
    }

    pub(super) fn is_valid(&self, tick: u32) -> bool {
        self.changed_at <= tick && self.bans.iter().all(Ban::is_valid)
    }
}
