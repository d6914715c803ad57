//! Who the host says is in the room.

use super::{NetId, Player, StartOptions, chat::clean};
use crate::limits::{MAX_NAME_BYTES, MAX_ROSTER};

/// The players present, in order of arrival, and the one named as owner.
#[derive(Debug)]
pub(crate) struct Roster {
    pub me: NetId,
    pub owner: Option<NetId>,
    players: Vec<Player>,
}

impl Roster {
    pub fn new(options: &StartOptions) -> Self {
        let mut roster = Self { me: options.me, owner: options.owner, players: Vec::new() };
        for player in &options.players {
            roster.add(player.clone());
        }
        roster
    }

    pub fn i_am_owner(&self) -> bool {
        self.owner == Some(self.me)
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn get(&self, net_id: NetId) -> Option<&Player> {
        self.players.iter().find(|player| player.net_id == net_id)
    }

    /// Adds a player, in place of any with its netId. False if the roster is full.
    pub fn add(&mut self, mut player: Player) -> bool {
        player.name = clean(&player.name, MAX_NAME_BYTES);
        player.user_id = player.user_id.filter(|id| !id.is_empty());
        self.players.retain(|other| other.net_id != player.net_id);
        let has_room = self.players.len() < MAX_ROSTER;
        if has_room {
            self.players.push(player);
        }
        has_room
    }

    /// Removes another player. The owner's name stays, as the host will send its own notice.
    pub fn remove(&mut self, net_id: NetId) {
        if net_id != self.me {
            self.players.retain(|player| player.net_id != net_id);
        }
    }
}
