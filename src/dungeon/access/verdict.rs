//! Whom a game keeps out, and what of that a room keeps when it goes on from another save.

use crate::dungeon::reconnection::person;
use crate::net::TurnedAway;
use crate::rules::{Game, Kicked};
use crate::script::Player;

pub(super) fn kick_of(player: &Player) -> Kicked {
    Kicked { net_id: player.net_id, person: person(player) }
}

/// Why a player is kept out, if it is. `passes_lock`: it needs no character for that.
pub(super) fn verdict(player: &Player, game: &Game, passes_lock: bool) -> Option<TurnedAway> {
    let access = &game.campaign.access;
    let is_banned = player.user_id.as_ref().is_some_and(|user_id| access.is_banned(user_id));
    if is_banned || access.kicked.contains(&kick_of(player)) {
        return Some(TurnedAway::Removed);
    }
    (access.is_locked && !passes_lock && !has_character(player, game)).then_some(TurnedAway::Locked)
}

fn has_character(player: &Player, game: &Game) -> bool {
    // One with no `userId`, or who found the campaign full, has a character only while seated.
    let is_seated = game.party.seated().any(|(_, seated)| {
        let user_id = &seated.character.user_id;
        seated.net_id == player.net_id && (user_id.is_none() || *user_id == player.user_id)
    });
    is_seated
        || player.user_id.is_some()
            && game.party.characters().any(|it| it.user_id == player.user_id)
}

/// Gives a guest's save the bans, kicks and lock of the `room` that goes on from it. A save whose
/// own are the later ones adds to them, but it lifts nothing, and bans nobody who is playing.
pub(in crate::dungeon) fn carry_over(room: &Game, adopted: &mut Game) {
    let tick = adopted.tick();
    let is_same_campaign = room.campaign.id == adopted.campaign.id;
    let access = &mut adopted.campaign.access;
    let saved = std::mem::replace(access, room.campaign.access.clone());
    if saved.changed_at > access.changed_at || !is_same_campaign {
        access.is_locked |= saved.is_locked;
        for ban in saved.bans {
            let mut playing = room.party.seated();
            if !playing.any(|(_, it)| it.character.user_id.as_ref() == Some(&ban.user_id)) {
                access.ban(ban);
            }
        }
    }
    access.changed_at = access.changed_at.max(saved.changed_at).min(tick);
}
