//! Whose chat the local player does not want to see.

use serde::{Deserialize, Serialize};

use super::envelope::checksum;
use super::{NetId, roster::Roster};
use crate::limits::MAX_ROSTER;

/// A mute is of a user, so it lasts when they reload. One of a player with no `userId` ends when
/// that player leaves. Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mutes(Vec<u32>);

fn connection_key(net_id: NetId) -> u32 {
    net_id.cast_unsigned().into()
}

fn key(net_id: NetId, roster: &Roster) -> u32 {
    let user_id = roster.get(net_id).and_then(|player| player.user_id.as_ref());
    user_id.map_or(connection_key(net_id), |user_id| checksum(user_id.as_bytes()))
}

impl Mutes {
    pub fn set(&mut self, net_id: NetId, on: bool, roster: &Roster) {
        let key = key(net_id, roster);
        self.remove(key);
        self.on_left(net_id);
        if on {
            if self.0.len() >= MAX_ROSTER {
                self.0.remove(0);
            }
            self.0.push(key);
        }
    }

    pub fn has(&self, net_id: NetId, roster: &Roster) -> bool {
        !self.0.is_empty()
            && (self.0.contains(&key(net_id, roster)) || self.0.contains(&connection_key(net_id)))
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.remove(connection_key(net_id));
    }

    fn remove(&mut self, key: u32) {
        self.0.retain(|&muted| muted != key);
    }
}
