//! This player's own attack: when it may be made, where it aims, and showing it at once.

use super::cues::show_strike;
use super::prediction::OwnProjectile;
use super::scene::Scene;
use crate::content::{AttackId, Rules, Shape};
use crate::net::Row;
use crate::rules::{Cooldown, Heading, Inventory, Kind, Shot};
use crate::script::Effects;

/// An attack that is this early is held and then made, so that a quick click is not lost.
const PATIENCE_MS: u64 = 200;
/// How long after its flight an unanswered projectile is given up.
const PROJECTILE_GRACE_MS: u64 = 900;

/// An attack that the player has asked for, and that waits for the cooldown.
#[derive(Clone, Copy, Debug)]
pub(super) struct HeldAttack {
    aim: Option<Heading>,
    until_ms: u64,
}

impl HeldAttack {
    pub fn new(aim: Option<Heading>, now_ms: u64) -> Self {
        Self { aim, until_ms: now_ms + PATIENCE_MS }
    }

    pub fn has_expired(&self, now_ms: u64) -> bool {
        now_ms > self.until_ms
    }

    /// The shot to ask for, if the cooldown allows one now.
    pub fn fire(
        self,
        id: AttackId,
        cooldown: &mut Cooldown,
        scene: &Scene,
        rules: &Rules,
        now_ms: u64,
    ) -> Option<Shot> {
        let seen_ms = scene.timeline.seen_ms(now_ms as f64);
        if !cooldown.try_fire(seen_ms, rules.attack(id).interval_ms) {
            return None;
        }
        let aim = self.aim.or_else(|| aim_at_nearest(scene, rules, now_ms));
        Some(Shot {
            origin: scene.prediction.pos,
            aim: aim.unwrap_or(scene.prediction.facing),
            seen_ms,
        })
    }
}

/// The attack that the owner is expected to use.
pub(super) fn expected(scene: &Scene, items: Option<&Inventory>, rules: &Rules) -> AttackId {
    let steered = scene.timeline.newest().and_then(|frame| frame.me.steered());
    let borrowed = steered.and_then(|kind| rules.monster(kind).attacks.first().copied());
    borrowed.unwrap_or_else(|| items.map_or(rules.player.attack, |items| items.attack(rules)))
}

/// Shows a shot before the owner has judged it. `request` is the number that it was sent under.
pub(super) fn predict(
    shot: Shot,
    id: AttackId,
    request: u32,
    scene: &mut Scene,
    rules: &Rules,
    now_ms: u64,
    out: &mut Effects,
) {
    let Shot { origin, aim, .. } = shot;
    let attack = rules.attack(id);
    scene.prediction.facing = aim;
    for (shot, aim) in (0..).zip(attack.aims(aim)) {
        let end = scene.explored.terrain.cast(origin, origin + aim.offset(attack.range));
        show_strike(None, attack, [origin, end], out);
        if attack.shape == Shape::Projectile {
            let flight_ms = (attack.range * 1000 / attack.speed) as u64;
            scene.prediction.launch(OwnProjectile {
                request,
                shot,
                attack: id,
                from: origin,
                aim,
                fired_ms: now_ms,
                expires_ms: now_ms + flight_ms + PROJECTILE_GRACE_MS,
                replaced: None,
            });
        }
    }
}

pub(super) fn is_hostile(row: &Row, rules: &Rules) -> bool {
    matches!(row.kind, Kind::Monster(kind) if !rules.monster(kind).friendly)
        && row.attributes().party_seat().is_none()
}

pub(super) fn aim_at_nearest(scene: &Scene, rules: &Rules, now_ms: u64) -> Option<Heading> {
    let from = scene.prediction.pos;
    let monsters = scene.timeline.newest()?.rows.iter().filter(|row| is_hostile(row, rules));
    let nearest = monsters.min_by_key(|row| row.pos.distance_squared(from))?;
    Heading::of(scene.timeline.position(nearest, &scene.explored.terrain, now_ms as f64) - from)
}
