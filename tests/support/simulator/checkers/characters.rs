//! A user has one character, keeps it, and is the only one to play it.

use torchpass::rules::{Character, Incarnation, Sheet};

use super::{Checker, Scene, State, Verdict, earned, ensure};

pub struct Characters;

/// Each character, with the connection that last played it.
fn played(state: &State) -> impl Iterator<Item = (Incarnation, &Character)> {
    let seated = state.party.seated().map(|(_, it)| (it.incarnation, &it.character));
    seated.chain(state.party.absent.iter().map(|it| (it.incarnation, &it.character)))
}

fn xp_of(character: &Character) -> u32 {
    earned(character.sheet.level, character.sheet.xp)
}

impl Checker for Characters {
    fn name(&self) -> &'static str {
        "characters"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        let peer = |incarnation| scene.room.index_of_incarnation(incarnation);
        let peer = |incarnation| peer(incarnation).map(|index| &scene.room.peers[index]);
        for (_, player) in after.party.seated() {
            let (user, plays) = (peer(player.incarnation), &player.character.user_id);
            let user = user.map(|peer| &peer.player.user_id);
            ensure!(user == Some(plays), "{user:?} plays the character of {plays:?}");
        }
        for (incarnation, old) in played(before) {
            // A save names no connection, so nobody can return to its characters without a user.
            if old.user_id.is_none() && incarnation == Incarnation::default() {
                continue;
            }
            let is_same = |(by, new): &(Incarnation, &Character)| {
                new.user_id == old.user_id && (old.user_id.is_some() || *by == incarnation)
            };
            let mut found = played(after).filter(is_same).map(|it| it.1);
            let (who, tick) = (&old.user_id, after.tick());
            match (found.next(), found.next()) {
                (Some(new), None) => ensure!(xp_of(new) >= xp_of(old), "{who:?} lost xp at {tick}"),
                (Some(_), Some(_)) => return Err(format!("{who:?} has two characters at {tick}")),
                (None, _) if who.as_ref().is_some_and(|it| after.party.may_lack(it)) => {}
                (None, _) => {
                    let is_blank = old.sheet == Sheet { level: 1, ..Sheet::default() };
                    let has_left = peer(incarnation).is_none_or(|peer| {
                        // A save holds no connection, so a restart is a leaving too.
                        !peer.is_running() || scene.history.was_broken_since(peer.joined_ms)
                    });
                    ensure!(who.is_none() && (has_left || is_blank), "{who:?} vanished at {tick}");
                }
            }
        }
        Ok(())
    }
}
