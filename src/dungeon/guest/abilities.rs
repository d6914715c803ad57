//! This player's own abilities: whether one can be used, where it aims, and showing it at once.

use super::attack;
use super::cues::show_ability;
use super::requests::Requests;
use super::scene::Scene;
use crate::content::{Ability, EffectKind, Power, Rules};
use crate::net::Frame;
use crate::rules::{Dash, Heading, Refusal, Shot, TICK_MS};
use crate::script::Effects;

/// It runs out when the owner's has, so that an honest use is never refused as too soon.
pub(super) fn cooldown_ms(index: u8, ability: &Ability, frame: &Frame, requests: &Requests) -> u32 {
    if requests.awaits_ability(index) {
        return ability.cooldown_ms;
    }
    let ready_at = frame.me.hero.ready_at[usize::from(index)];
    ready_at.saturating_sub(frame.tick).saturating_mul(TICK_MS)
}

/// The ability at `index`, unless the owner is sure to refuse it.
pub(super) fn usable<'a>(
    index: u8,
    level: u32,
    scene: &Scene,
    requests: &Requests,
    rules: &'a Rules,
) -> Result<&'a Ability, Refusal> {
    let frame = scene.timeline.newest().ok_or(Refusal::NotPlaced)?;
    let me = &frame.me;
    let ability = rules.ability(rules.unlocked(me.hero.class, level, index)?);
    if me.hp == 0 {
        Err(Refusal::Down)
    } else if me.steering {
        Err(Refusal::Steering)
    } else if me.hero.status.has(EffectKind::Stun) {
        Err(Refusal::Stunned)
    } else if cooldown_ms(index, ability, frame, requests) > 0 {
        Err(Refusal::NotReady)
    } else {
        Ok(ability)
    }
}

pub(super) fn aim(
    ability: &Ability,
    given: Option<Heading>,
    scene: &Scene,
    rules: &Rules,
    now_ms: u64,
) -> Shot {
    let prediction = &scene.prediction;
    let usual = match ability.power {
        Power::Attack(_) => attack::aim_at_nearest(scene, rules, now_ms),
        // Only the owner works out which way a reported avatar faces.
        _ => prediction
            .held
            .or(prediction.avatar.and(scene.timeline.newest()).map(|it| it.me.heading)),
    };
    Shot {
        origin: prediction.pos,
        aim: given.or(usual).unwrap_or(prediction.facing),
        seen_ms: scene.timeline.seen_ms(now_ms as f64),
    }
}

/// Shows an ability before the owner has judged it. `request` is the number that it was sent under.
pub(super) fn predict(
    ability: &Ability,
    shot: Shot,
    request: u32,
    scene: &mut Scene,
    rules: &Rules,
    now_ms: u64,
    out: &mut Effects,
) {
    show_ability(None, ability, shot.origin, out);
    match ability.power {
        Power::Attack(id) => attack::predict(shot, id, request, scene, rules, now_ms, out),
        Power::Dash => scene.prediction.start_dash(Dash::new(ability.range, shot.aim), request),
        Power::Heal(_) | Power::Shield(_) | Power::Taunt => {}
    }
}
