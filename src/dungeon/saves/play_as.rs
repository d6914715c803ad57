//! Lets a player whose `userId` has changed, as it does with a page's address, have its character back.

use rand::RngExt;

use super::open_game;
use crate::dungeon::setup::Setup;
use crate::formats::dungeon_save::Save;
use crate::rules::Game;
use crate::script::{Error, StartOptions};

/// The saved game, in which the local player and the user `other` have exchanged characters.
pub(super) fn open(
    save: &Save,
    other: &str,
    options: &StartOptions,
    setup: &Setup,
) -> Result<Game, Error> {
    let me = options.players.iter().find(|player| player.net_id == options.me);
    let Some(mine) =
        me.and_then(|me| me.user_id.as_deref()).filter(|_| options.owner == Some(options.me))
    else {
        return Err(Error("playAs is for the room's owner, and needs it to have a userId".into()));
    };
    if !save.characters.iter().any(|character| character.user_id.as_deref() == Some(other)) {
        return Err(Error(format!("playAs: the save has no character of the userId \"{other}\"")));
    }
    let mut exchanged = save.clone();
    for user_id in exchanged.characters.iter_mut().filter_map(|it| it.user_id.as_mut()) {
        if user_id == other {
            *user_id = mine.into();
        } else if user_id == mine {
            *user_id = other.into();
        }
    }
    let mut game = open_game(&exchanged, setup)?;
    // Otherwise a friend's copy from before the exchange would count as just as good.
    game.campaign.lineage.add_exchange(options.rng().random(), game.campaign.tick);
    Ok(game)
}
