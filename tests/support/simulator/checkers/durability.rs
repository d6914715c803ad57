//! Inside the promise, every takeover and every confirmation builds on the latest confirmed tick.

use torchpass::rules::Character;

use super::{Checker, Confirmation, History, Point, Scene, State, Verdict, earned, ensure};

pub struct Durability;

impl Checker for Durability {
    fn name(&self) -> &'static str {
        "durability"
    }

    fn on_takeover(&mut self, first: Point, state: &State, scene: &Scene) -> Verdict {
        if let Some(given_up) = scene.history.tenures[first.tenure].gave_up {
            return check_adopted_save(state, given_up, scene.history);
        }
        let Some(latest) = &scene.history.latest else { return Ok(()) };
        // A claimant that has been outbid may not know it yet. It must only never confirm.
        let term = |point: Point| scene.history.tenures[point.tenure].term;
        ensure!(
            term(first) < term(latest.point)
                || scene.history.includes(first, latest.point)
                || is_excused(first, latest, scene.history),
            "{first:?} began from {:?}, without {latest:?}",
            scene.history.tenures[first.tenure].parent
        );
        Ok(())
    }

    fn on_confirmation(&mut self, new: &Confirmation, scene: &Scene) -> Verdict {
        let history = scene.history;
        let Some(latest) = &history.latest else { return Ok(()) };
        ensure!(
            history.includes(new.point, latest.point)
                || history.includes(latest.point, new.point)
                || is_excused(new.point, latest, history),
            "{new:?} contradicts {latest:?}"
        );
        Ok(())
    }
}

/// A room goes on from a guest's save only if that costs nobody any xp.
fn check_adopted_save(state: &State, given_up: usize, history: &History) -> Verdict {
    let before = history.tenures[given_up].states.last().expect("it began with a state");
    if before.campaign.id != state.campaign.id {
        return Ok(());
    }
    let xp_of = |character: &Character| earned(character.sheet.level, character.sheet.xp);
    for old in before.party.characters() {
        let Some(user_id) = old.user_id.as_ref().filter(|it| !state.party.may_lack(it)) else {
            continue;
        };
        let xp = state.party.character_of(user_id).map_or(0, xp_of);
        ensure!(xp >= xp_of(old), "a guest's save cost {user_id} xp");
    }
    Ok(())
}

/// The tenures on the way to `point` that are not on the way to `other`, newest first.
fn branch(point: Point, other: Point, history: &History) -> Vec<usize> {
    let tenures = history.path(point).map(|it| it.tenure);
    tenures.take_while(|&tenure| history.path(other).all(|it| it.tenure != tenure)).collect()
}

/// Whether the two parted ways through a takeover outside the promise. One on the confirmed side
/// excuses only a rival that was already leading, and not whatever comes later.
fn is_excused(point: Point, latest: &Confirmation, history: &History) -> bool {
    let has_outside = |tenures: &[usize]| tenures.iter().any(|&it| history.tenures[it].outside);
    let own = branch(point, latest.point, history);
    let was_a_rival = own.last().is_none_or(|&it| history.tenures[it].began_ms <= latest.at_ms);
    has_outside(&own) || (was_a_rival && has_outside(&branch(latest.point, point, history)))
}
