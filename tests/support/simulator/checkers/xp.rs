//! Each dead rat is paid for once: the xp gained equals the rats that have gone missing.

use torchpass::content::LevelId;
use torchpass::rules::{Absent, Respawn};

use super::super::plan::RAT_XP;
use super::census::Counter;
use super::{Checker, Scene, State, Verdict, earned, ensure};

#[derive(Default)]
pub struct Xp(Counter);

fn total_xp(state: &State) -> u32 {
    state.party.characters().map(|it| earned(it.sheet.level, it.sheet.xp)).sum()
}

fn respawns(state: &State) -> Vec<(LevelId, Respawn)> {
    state.zones.iter().flat_map(|zone| zone.respawns.iter().map(|&it| (zone.level, it))).collect()
}

/// Whether a character with no `userId` has ended, and taken its xp along.
fn has_lost_a_character(before: &State, after: &State) -> bool {
    let anonymous =
        |state: &State| state.party.characters().filter(|it| it.user_id.is_none()).count();
    let is_gone = |gone: &Absent| {
        after.party.seat_of(gone.incarnation).is_none()
            && after.party.absent.iter().all(|it| it.incarnation != gone.incarnation)
    };
    anonymous(after) < anonymous(before)
        || before.party.absent.iter().filter(|it| it.character.user_id.is_none()).any(is_gone)
}

impl Checker for Xp {
    fn name(&self) -> &'static str {
        "xp"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        if before.campaign.latest_instance != after.campaign.latest_instance
            || has_lost_a_character(before, after)
        {
            return Ok(());
        }
        let still_due = respawns(after);
        let born = respawns(before).iter().filter(|it| !still_due.contains(it)).count() as u32;
        let mut rats = |state| self.0.count(state, scene.world).monsters;
        let killed = i64::from(rats(before) + born) - i64::from(rats(after));
        let gained = i64::from(total_xp(after)) - i64::from(total_xp(before));
        ensure!(
            gained == killed * i64::from(RAT_XP),
            "tick {} gave {gained} xp for {killed} rats",
            after.tick()
        );
        Ok(())
    }
}
