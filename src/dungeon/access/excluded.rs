//! The players whom this peer keeps out of its roster, though its host says that they are there.

use super::turned_away;
use crate::handover::{Handover, Peer};
use crate::limits::MAX_ROSTER;
use crate::net::TurnedAway;
use crate::rules::Game;
use crate::script::{Effects, NetId, Player, rate::RateLimit};

/// Someone who keeps asking is answered this often.
const REPLY_INTERVAL_MS: u64 = 1000;
const REPLY_BURST: u64 = 2;
const MAX_REMEMBERED: usize = 64;

#[derive(Debug)]
pub(super) struct Entry {
    pub player: Player,
    pub reason: TurnedAway,
    pub is_told: bool,
    replies: RateLimit,
}

impl Entry {
    /// Tells the player why it is kept out. False if that has to wait.
    pub fn turn_away(&mut self, peer: &mut Peer, out: &mut Effects) -> bool {
        self.replies.allow(peer.clock.now_ms, REPLY_INTERVAL_MS, REPLY_BURST)
            && turned_away(self.reason).send(self.player.net_id, true, &mut peer.uplink, out)
    }
}

#[derive(Debug, Default)]
pub(super) struct Excluded {
    entries: Vec<Entry>,
    /// The users who were excluded when they left, oldest first. One who comes back stays out until
    /// an owner says otherwise, since there may be no owner just then.
    gone: Vec<String>,
}

impl Excluded {
    #[inline(always)]
    pub fn index_of(&self, net_id: NetId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.player.net_id == net_id)
    }

    fn take(&mut self, net_id: NetId) -> Option<Player> {
        Some(self.entries.remove(self.index_of(net_id)?).player)
    }

    fn add(&mut self, player: Player, reason: TurnedAway) {
        if self.entries.len() < MAX_ROSTER {
            let replies = RateLimit::default();
            self.entries.push(Entry { player, reason, is_told: false, replies });
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut()
    }

    #[inline(always)]
    pub fn get_mut(&mut self, net_id: NetId) -> Option<&mut Entry> {
        self.index_of(net_id).map(|index| &mut self.entries[index])
    }

    /// A player who is present, in the roster or out of it.
    pub fn player<'a>(&'a self, net_id: NetId, peer: &'a Peer) -> Option<&'a Player> {
        let excluded = self.index_of(net_id).map(|index| &self.entries[index].player);
        excluded.or(peer.roster.get(net_id))
    }

    /// Everyone whom the host says is present.
    pub fn present(&self, peer: &Peer) -> Vec<NetId> {
        let (_, mut present) = self.removed_and_admitted(peer);
        for entry in &self.entries {
            present.push(entry.player.net_id);
        }
        present
    }

    /// Those who are kicked or banned, and those who are not kept out in any way.
    pub fn removed_and_admitted(&self, peer: &Peer) -> (Vec<NetId>, Vec<NetId>) {
        let (mut removed, mut admitted) = (Vec::new(), Vec::new());
        for entry in self.entries.iter().filter(|entry| entry.reason == TurnedAway::Removed) {
            removed.push(entry.player.net_id);
        }
        for player in peer.players().iter().filter(|it| self.index_of(it.net_id).is_none()) {
            admitted.push(player.net_id);
        }
        (removed, admitted)
    }

    /// True if the player was in until now. The local player stays in its own roster.
    pub fn exclude(
        &mut self,
        net_id: NetId,
        reason: TurnedAway,
        handover: &mut Handover<Game>,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        if let Some(entry) = self.get_mut(net_id) {
            entry.is_told &= entry.reason == reason;
            entry.reason = reason;
            return false;
        }
        let Some(player) = peer.roster.get(net_id) else { return false };
        self.add(player.clone(), reason);
        handover.on_player_left(net_id, peer, out);
        true
    }

    /// True if the player was out until now.
    pub fn readmit(&mut self, net_id: NetId, peer: &mut Peer) -> bool {
        self.take(net_id).is_some_and(|player| peer.roster.add(player))
    }

    pub fn on_left(&mut self, net_id: NetId) {
        if let Some(user_id) = self.take(net_id).and_then(|player| player.user_id) {
            if self.gone.len() == MAX_REMEMBERED {
                self.gone.remove(0);
            }
            self.gone.push(user_id);
        }
    }

    /// True if the newcomer is out from the start.
    pub fn on_joined(&mut self, player: &Player, peer: &Peer) -> bool {
        // A netId that is announced again has left, or else comes straight back below.
        self.on_left(player.net_id);
        let Some(index) = self.gone.iter().position(|it| player.user_id.as_ref() == Some(it))
        else {
            return false;
        };
        self.gone.remove(index);
        let is_out =
            peer.owner() != Some(player.net_id) && peer.roster.get(player.net_id).is_none();
        if is_out {
            self.add(player.clone(), TurnedAway::Removed);
        }
        is_out
    }
}
