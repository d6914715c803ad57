//! The owner's actions `kick`, `ban`, `unban` and `lock`.

use super::{AccessControl, kick_of};
use crate::handover::Peer;
use crate::limits::{MAX_BANS, MAX_NAME_BYTES, MAX_USER_ID_BYTES};
use crate::rules::{AccessChange, Ban, Game, Refusal};
use crate::script::{Action, chat::clean};

/// A refusal's code and its sentence.
type Refused = (&'static str, &'static str);

pub(in crate::dungeon) const NOT_OWNER: Refused = ("notOwner", "Only the owner can do that.");
const NO_SUCH_PLAYER: Refused = ("noSuchPlayer", "There is no such player.");
const YOURSELF: Refused = ("yourself", "You cannot remove yourself.");
const NO_USER_ID: Refused = ("noUserId", "A player with no userId can be kicked, but not banned.");
const TOO_MANY_BANS: Refused = ("tooManyBans", "The list of bans is full. Lift one first.");
const NOT_BANNED: Refused = ("notBanned", "That user is not banned.");

/// Enough to remove everyone else between two ticks.
const MAX_WAITING: usize = 256;

impl AccessControl {
    /// Puts what the action asks for in the next tick.
    pub fn act(&mut self, action: Action, game: Option<&Game>, peer: &Peer) -> Result<(), Refused> {
        // A host may name a removed player. It then runs the game for the others, and has no say.
        let is_removed = self.is_excluded(peer.me());
        let (Some(leading), Some(game), false) = (&self.leading, game, is_removed) else {
            return Err(NOT_OWNER);
        };
        if leading.changes.len() >= MAX_WAITING {
            return Err(Refusal::Busy.describe());
        }
        let access = &game.campaign.access;
        let change = match action {
            Action::Kick { net_id, ban } => {
                let player = self.excluded.player(net_id, peer).ok_or(NO_SUCH_PLAYER)?;
                match (ban, &player.user_id) {
                    _ if net_id == peer.me() => return Err(YOURSELF),
                    (false, _) => AccessChange::Kick(kick_of(player)),
                    (true, Some(user_id)) => self.ban(user_id.clone(), game, peer)?,
                    (true, None) => return Err(NO_USER_ID),
                }
            }
            Action::Ban { user_id } => self.ban(user_id, game, peer)?,
            Action::Unban { user_id } if access.is_banned(&user_id) => AccessChange::Unban(user_id),
            Action::Lock { on } => AccessChange::Lock(on),
            _ => return Err(NOT_BANNED),
        };
        if let Some(leading) = &mut self.leading {
            leading.changes.push(change);
        }
        Ok(())
    }

    fn ban(&self, user_id: String, game: &Game, peer: &Peer) -> Result<AccessChange, Refused> {
        if user_id.is_empty() || user_id.len() > MAX_USER_ID_BYTES {
            return Err(NO_SUCH_PLAYER);
        }
        let waiting = self.leading.iter().flat_map(|leading| &leading.changes);
        let waiting_bans = waiting.filter(|it| matches!(it, AccessChange::Ban(_))).count();
        if game.campaign.access.bans.len() + waiting_bans >= MAX_BANS {
            return Err(TOO_MANY_BANS);
        }
        let is_user = |id: &Option<String>| id.as_ref() == Some(&user_id);
        let absent = game.party.absent.iter().find(|absent| is_user(&absent.character.user_id));
        let mut name = absent.map_or("", |absent| &absent.name);
        for net_id in self.excluded.present(peer) {
            match self.excluded.player(net_id, peer).filter(|player| is_user(&player.user_id)) {
                Some(_) if net_id == peer.me() => return Err(YOURSELF),
                Some(player) => name = &player.name,
                None => {}
            }
        }
        Ok(AccessChange::Ban(Ban { name: clean(name, MAX_NAME_BYTES), user_id }))
    }
}
