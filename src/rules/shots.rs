//! What the owner checks before a player's shot becomes an attack.

use serde::{Deserialize, Serialize};

use super::combat::{self, Strike};
use super::{
    Event, Outcome, Party, Player, Refusal, Seat, Shot, Side, TICK_MS, Tick, Verdict, Who, Zone,
    stride,
};
use crate::content::{EffectKind, TILE};

/// How many ticks a shot may look back.
pub const REWIND_TICKS: usize = 5;
/// How far the shooter's own idea of its position may be from the owner's.
const ORIGIN_TOLERANCE: i32 = 5 * TILE;
/// How late a shot may arrive and still be timed by when it was fired. Without a limit, a cheat
/// could save up shots for as long as it liked and then spend them at once.
const LONGEST_DELAY_MS: u64 = 2000;

/// Paces one player's shots. A guest runs its own, so that an honest shot is never refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cooldown {
    due_ms: u64,
    interval_ms: u32,
}

impl Cooldown {
    /// Fires if `at_ms` is no more than a tenth of the interval early. The next shot is due a whole
    /// interval after this one was due, so shooting early never raises the sustained rate.
    pub fn try_fire(&mut self, at_ms: u64, interval_ms: u32) -> bool {
        let fires = at_ms + u64::from(self.interval_ms / 10) >= self.due_ms;
        if fires {
            *self = Self { due_ms: self.due_ms.max(at_ms) + u64::from(interval_ms), interval_ms };
        }
        fires
    }

    /// Counts the last shot as fired no later than `at_ms`.
    pub fn wind_back(&mut self, at_ms: u64) {
        self.due_ms = self.due_ms.min(at_ms + u64::from(self.interval_ms));
    }

    /// From 1 just after a shot to 0 when the next is due.
    pub fn remaining(&self, at_ms: u64) -> f64 {
        (self.due_ms.saturating_sub(at_ms) as f64 / f64::from(self.interval_ms.max(1))).min(1.0)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.due_ms < u64::MAX / 2
    }
}

pub(super) fn shoot(
    seat: Seat,
    shot: Shot,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> Outcome {
    let player = party.asker(seat)?;
    let from = player.pos();
    let admitted = admit(seat, player, shot, zone, tick);
    let (to, verdict) = match admitted {
        Ok(strike) => combat::strike(strike, zone, party, tick),
        Err(refusal) => (from + shot.aim.offset(TILE), Verdict::Refused(refusal)),
    };
    tick.events.push(Event::Judged { level: zone.level(), seat, from, to, verdict });
    admitted.map(|_| ())
}

fn admit(
    seat: Seat,
    player: &mut Player,
    shot: Shot,
    zone: &Zone,
    tick: &Tick,
) -> Result<Strike, Refusal> {
    let rules = tick.rules;
    let attack = match zone.steered_by(player) {
        Some(thing) => *rules.monster(thing.kind).attacks.first().ok_or(Refusal::Unarmed)?,
        None => player.items().attack(rules),
    };
    if zone.status_of(player).has(EffectKind::Stun) {
        return Err(Refusal::Stunned);
    }
    let dash = player.hero.dash;
    let tolerance = ORIGIN_TOLERANCE + i32::from(dash.steps) * stride(dash.speed);
    if !shot.origin.is_sane() || !shot.origin.within(tolerance, player.pos()) {
        return Err(Refusal::FarOrigin);
    }
    let now_ms = u64::from(tick.number) * u64::from(TICK_MS);
    let age_ms = now_ms.checked_sub(shot.seen_ms).ok_or(Refusal::FromTheFuture)?;
    let fired_ms = now_ms - age_ms.min(LONGEST_DELAY_MS);
    if !player.cooldown.try_fire(fired_ms, rules.attack(attack).interval_ms) {
        return Err(Refusal::TooSoon);
    }
    player.resting = false;
    Ok(Strike {
        by: player.steering.map_or(Who::Player(seat), Who::Entity),
        side: Side::Party(Some(seat)),
        attack,
        from: player.pos(),
        aim: shot.aim,
        rewind_ticks: rewind_ticks(age_ms),
    })
}

/// How many steps to take back from each monster, for a shot aimed in a picture of this age.
pub(super) fn rewind_ticks(age_ms: u64) -> usize {
    let age_ticks = (age_ms + u64::from(TICK_MS / 2)) / u64::from(TICK_MS);
    // Monsters have not moved yet in this tick, so they already stand one tick back.
    (age_ticks.min(REWIND_TICKS as u64) as usize).saturating_sub(1)
}
