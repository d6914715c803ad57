//! Each dead monster is paid for once: the xp gained is that of the monsters that have gone.

use torchpass::content::{EffectKind, LevelId};
use torchpass::rules::{Absent, Body, Respawn, Side, Who};

use super::census::Counter;
use super::{Checker, Scene, Slain, State, Verdict, earned, ensure, is_partial_step, slain};

#[derive(Default)]
pub struct Xp(Counter);

fn total_xp(state: &State) -> u32 {
    state.party.characters().map(|it| earned(it.sheet.level, it.sheet.xp)).sum()
}

fn respawns(state: &State) -> Vec<(LevelId, Respawn)> {
    state.zones.iter().flat_map(|zone| zone.respawns.iter().map(|&it| (zone.level, it))).collect()
}

/// Whether a shot or a burn may have hurt for a player who had left its level, and so earned nobody
/// anything.
fn has_stray_shot(before: &State, after: &State) -> bool {
    let is_seated = |seat| {
        let presence =
            |state: &State| state.party.player(seat).map(|it| (it.incarnation, it.character.level));
        presence(before) == presence(after)
    };
    let mut effects = before.zones.iter().flat_map(|zone| &zone.effects);
    let has_stray_burn = effects.any(|it| {
        it.kind == EffectKind::Burn
            && matches!(it.on, Who::Entity(_))
            && !it.by.is_some_and(is_seated)
    });
    has_stray_burn
        || before.entities().any(|entity| match entity.body {
            Body::Projectile(shot) => {
                matches!(shot.side, Side::Party(seat) if !seat.is_some_and(is_seated))
            }
            _ => false,
        })
}

/// Whether a character with no `userId` has ended, and taken its xp along.
fn has_lost_a_character(before: &State, after: &State) -> bool {
    let anonymous =
        |state: &State| state.party.characters().filter(|it| it.user_id.is_none()).count();
    let is_gone = |gone: &Absent| {
        // Characters from a save all have the same incarnation.
        let is_same = |it: &Absent| {
            it.character.user_id.is_none()
                && (it.incarnation, &it.name) == (gone.incarnation, &gone.name)
        };
        after.party.seat_of(gone.incarnation).is_none() && !after.party.absent.iter().any(is_same)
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
            || is_partial_step(before, after)
        {
            return Ok(());
        }
        let still_due = respawns(after);
        let born = respawns(before).iter().filter(|it| !still_due.contains(it)).count() as u32;
        let died = slain(before, after).filter(|gone| !gone.monster.in_wave).count() as u32;
        let [had, has] = [before, after].map(|state| self.0.count(state, scene.world).monsters);
        ensure!(had + born == has + died, "tick {} left {has} of {had} monsters", after.tick());

        // A monster that dies possessed pays nothing, and may be taken or let go in its last tick.
        let rules = &scene.world.rules;
        let is_surely_paid = |&Slain { monster, may_have_left, was_possessed }: &Slain| {
            !may_have_left
                && !was_possessed
                && !has_stray_shot(before, after)
                && !rules.is_possessable(monster.kind, monster.hp, monster.max_hp)
        };
        let xp_of = |gone: Slain| i64::from(rules.monster(gone.monster.kind).xp);
        let least: i64 = slain(before, after).filter(is_surely_paid).map(xp_of).sum();
        let most: i64 = slain(before, after).map(xp_of).sum();
        let gained = i64::from(total_xp(after)) - i64::from(total_xp(before));
        let tick = after.tick();
        ensure!(
            (least..=most).contains(&gained),
            "tick {tick} gave {gained} xp, not {least} to {most}"
        );
        Ok(())
    }
}
