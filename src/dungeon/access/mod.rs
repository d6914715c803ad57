//! Keeping kicked, banned and locked-out players out of the room.
//!
//! The game says who they are, and the owner tells its guests. Every peer takes them out of its
//! roster and drops their packets. So no other part can send them anything, choose them as a
//! standby or fetch a journal from them, and none needs to know of bans.

mod actions;
mod excluded;
mod verdict;

use crate::handover::{Handover, Peer};
use crate::net::{PROTOCOL, Packet, TurnedAway};
use crate::rules::{AccessChange, Game, Input};
use crate::script::{BanView, Effects, Event, NetId, Player, View};
pub(super) use actions::NOT_OWNER;
use excluded::Excluded;
pub(super) use verdict::carry_over;
use verdict::{kick_of, verdict};

/// The list of the excluded may be lost, so it is sent this often: for as long as anyone is on it,
/// and a few times after it may have changed.
const LIST_INTERVAL_MS: u64 = 500;
const LIST_REPEATS: u8 = 6;
/// As many as fit in the shortest packet.
const MAX_LISTED: usize = 160;

/// What an owner knows and a guest does not.
#[derive(Debug, Default)]
struct Leading {
    /// For the next tick.
    changes: Vec<AccessChange>,
    /// The game's `changed_at` when the roster was last checked, unless that has changed since.
    checked_for: Option<u32>,
    /// The host and the guests have yet to hear how things stand.
    has_news: bool,
    repeats_left: u8,
    next_list_ms: u64,
    /// Those who were playing when the room went on from another save, which may not know them.
    admitted: Vec<NetId>,
}

#[derive(Debug, Default)]
pub(super) struct AccessControl {
    excluded: Excluded,
    leading: Option<Leading>,
    /// The host says that the local player opened the room, so as the owner it lets itself back in.
    is_opener: bool,
}

impl AccessControl {
    pub fn new(is_opener: bool) -> Self {
        Self { is_opener, ..Self::default() }
    }

    pub fn on_leading(&mut self) {
        self.leading.get_or_insert_default().checked_for = None;
    }

    pub fn on_deposed(&mut self) {
        self.leading = None;
    }

    /// The room is about to go on from another save than `game`.
    pub fn on_displaced(&mut self, game: &Game) {
        let Some(leading) = &mut self.leading else { return };
        leading.admitted.clear();
        for (_, player) in game.party.seated() {
            leading.admitted.push(player.net_id);
        }
    }

    /// False if the player is to stay out of the roster.
    pub fn on_joined(&mut self, player: &Player, peer: &Peer) -> bool {
        if let Some(leading) = &mut self.leading {
            leading.checked_for = None;
        }
        !self.excluded.on_joined(player, peer)
    }

    pub fn on_left(&mut self, net_id: NetId) {
        self.excluded.on_left(net_id);
        if let Some(leading) = &mut self.leading {
            leading.checked_for = None;
            leading.admitted.retain(|&admitted| admitted != net_id);
        }
    }

    /// Whoever the host names has to run the game, and so is heard again.
    pub fn on_named(&mut self, owner: NetId, peer: &mut Peer) {
        self.excluded.readmit(owner, peer);
    }

    pub fn is_excluded(&self, net_id: NetId) -> bool {
        self.excluded.index_of(net_id).is_some()
    }

    /// Whether a packet may be read. An excluded player is only told again why it is.
    pub fn lets_through(
        &mut self,
        from: NetId,
        bytes: &[u8],
        game: Option<&Game>,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> bool {
        if let Some(entry) = self.excluded.get_mut(from) {
            let is_hello = matches!(Packet::decode(bytes, 0), Some(Packet::Hello(_)));
            if is_hello && self.leading.is_some() && entry.is_told {
                entry.turn_away(peer, out);
            }
            return false;
        }
        // A packet can come before the host says whose it is, and its sender may be banned.
        let is_restricted =
            self.leading.is_some() && game.is_some_and(|game| game.campaign.access.is_restricted());
        !is_restricted || peer.roster.get(from).is_some()
    }

    /// Takes the owner's list of those who are present and excluded.
    pub fn follow(
        &mut self,
        listed: &[NetId],
        handover: &mut Handover<Game>,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        for net_id in self.excluded.present(peer) {
            if !listed.contains(&net_id) {
                self.excluded.readmit(net_id, peer);
            } else if net_id != peer.me() && Some(net_id) != peer.owner() {
                self.excluded.exclude(net_id, TurnedAway::Removed, handover, peer, out);
            }
        }
    }

    /// As the owner, brings the roster into line with the game. Returns those who are newly out.
    pub fn check_roster(
        &mut self,
        handover: &mut Handover<Game>,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Vec<NetId> {
        let mut newly_out = Vec::new();
        let Self { excluded, leading: Some(leading), is_opener } = self else { return newly_out };
        let Some(game) = handover.game() else { return newly_out };
        let access = &game.campaign.access;
        let is_first_check = leading.next_list_ms == 0;
        if leading.checked_for.replace(access.changed_at) == Some(access.changed_at) {
            return newly_out;
        }
        leading.has_news |= is_first_check || access.changed_at > 0;
        for &kicked in &access.kicked {
            if excluded.player(kicked.net_id, peer).is_none_or(|it| kick_of(it) != kicked) {
                leading.push(AccessChange::EndKick(kicked.net_id));
            }
        }
        for net_id in excluded.present(peer) {
            let (Some(game), Some(player)) = (handover.game(), excluded.player(net_id, peer))
            else {
                continue;
            };
            let is_me = net_id == peer.me();
            let mut reason = verdict(player, game, is_me || leading.admitted.contains(&net_id));
            if is_me && *is_opener && reason.take().is_some() {
                leading.push(AccessChange::EndKick(net_id));
                leading.push(AccessChange::Unban(player.user_id.clone().unwrap_or_default()));
            }
            if let Some(reason) = reason {
                if excluded.exclude(net_id, reason, handover, peer, out) {
                    newly_out.push(net_id);
                }
            } else if excluded.readmit(net_id, peer) {
                Packet::Relink(0).send(net_id, true, &mut peer.uplink, out);
            }
        }
        newly_out
    }

    /// Adds the owner's changes to the inputs of a tick.
    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        if let Some(leading) = &mut self.leading {
            for change in std::mem::take(&mut leading.changes) {
                inputs.push(Input::Access(change.into()));
            }
        }
    }

    /// Tells the excluded, the other guests and the host how things stand, once no takeover can
    /// undo it.
    pub fn announce(&mut self, handover: &Handover<Game>, peer: &mut Peer, out: &mut Effects) {
        let (Some(leading), Some(game)) = (&mut self.leading, handover.game()) else { return };
        let changed_at = game.campaign.access.changed_at;
        if handover.confirmed_tick().unwrap_or(0) < changed_at {
            return;
        }
        for entry in self.excluded.iter_mut().filter(|entry| !entry.is_told) {
            entry.is_told = entry.turn_away(peer, out);
        }
        if std::mem::take(&mut leading.has_news) {
            let (removed, admitted) = self.excluded.removed_and_admitted(peer);
            out.event(Event::Access { removed: &removed, admitted: &admitted });
            leading.repeats_left = if changed_at > 0 { LIST_REPEATS } else { 0 };
            leading.next_list_ms = 0;
        }
        if peer.clock.now_ms < leading.next_list_ms {
            return;
        }
        leading.next_list_ms = peer.clock.now_ms + LIST_INTERVAL_MS;
        let mut listed = Vec::new();
        for entry in self.excluded.iter_mut().take(MAX_LISTED) {
            listed.push(entry.player.net_id);
            // A character that a checkpoint left out may have arrived since.
            if entry.reason == TurnedAway::Locked && game.party.missing.is_some() {
                leading.checked_for = None;
            }
        }
        if !listed.is_empty() || leading.repeats_left > 0 {
            leading.repeats_left = leading.repeats_left.saturating_sub(1);
            let packet = Packet::Excluded(listed);
            for player in peer.roster.players().iter().filter(|it| it.net_id != peer.roster.me) {
                packet.send(player.net_id, false, &mut peer.uplink, out);
            }
        }
    }

    /// Adds the bans and the lock to an owner's view.
    pub fn show(&self, view: &mut View, game: Option<&Game>) {
        let Some(game) = game.filter(|_| self.leading.is_some()) else { return };
        let mut bans = Vec::new();
        for ban in &game.campaign.access.bans {
            bans.push(BanView { user_id: ban.user_id.clone(), name: ban.name.clone() });
        }
        view.bans = Some(bans);
        view.locked = game.campaign.access.is_locked;
    }
}

impl Leading {
    fn push(&mut self, change: AccessChange) {
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }
}

/// It names no link, since it answers every hello of that connection.
fn turned_away(reason: TurnedAway) -> Packet<'static> {
    Packet::TurnedAway { protocol: PROTOCOL, link: 0, reason }
}
