//! What the owner checks before an ability is used, and what each kind then does.

use serde::{Deserialize, Serialize};

use super::combat::{self, Search, Strike};
use super::{
    Event, Gait, Heading, LAST_TICK, Outcome, Party, Refusal, Seat, Shot, Side, Status, TICK_MS,
    Tick, Who, Zone, effects, shots, stride, ticks,
};
use crate::content::{Ability, AbilityId, ClassId, Effect, EffectKind, Power, Rules, TILE};
use crate::limits::MAX_ABILITIES;

/// The steps of a dash that have not been taken by then are lost, so that dashes cannot be saved up.
const DASH_TICKS: u32 = ticks(2000);
/// A guest hears of a slow or a stun a round trip after it began, and has walked on meanwhile. So
/// the owner leaves it to the guest for this long, and only then holds it back by force.
const GRACE_TICKS: u8 = ticks(600) as u8;

/// The steps that are left of a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dash {
    pub steps: u8,
    pub heading: Heading,
    pub speed: i32,
}

impl Dash {
    /// A step must stay under one tile, or it could cross a wall.
    pub const SPEED: i32 = 16 * TILE;

    /// Covers `distance` in equal steps.
    pub fn new(distance: i32, aim: Heading) -> Self {
        let steps = (distance - 1) / (stride(Self::SPEED) + 1) + 1;
        let speed = distance * (1000 / TICK_MS) as i32 / steps;
        Self { steps: steps as u8, heading: aim.for_walking(), speed }
    }
}

/// What abilities and effects add to a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    /// The tick from which each ability can be used again.
    pub ready_at: [u32; MAX_ABILITIES],
    pub status: Status,
    /// How its guest is taking its steps.
    pub gait: Gait,
    pub dash: Dash,
    dash_ends: u32,
    /// How much each step is slowed, whatever its gait.
    pub enforced_slow_percent: u8,
    /// The greater slow that will be enforced next, and in how many ticks.
    coming_slow_percent: u8,
    grace_ticks: u8,
}

impl Hero {
    /// One whose abilities are all ready from this tick.
    pub(super) fn ready_from(tick: u32) -> Self {
        Self { ready_at: [tick; MAX_ABILITIES], ..Self::default() }
    }

    pub(super) fn all_ready_at(&self) -> u32 {
        self.ready_at.into_iter().fold(0, u32::max)
    }

    /// Leaves behind all but its cooldowns, and the gait, which only its guest changes.
    pub(super) fn end_effects(&mut self) {
        *self = Self { ready_at: self.ready_at, gait: self.gait, ..Self::default() };
    }

    /// One tick. `status` is that of the player, or of the thing that it steers.
    #[inline]
    pub(super) fn run(&mut self, status: Status, tick: u32) {
        let lost_percent = status.lost_percent();
        if lost_percent <= self.enforced_slow_percent {
            self.enforced_slow_percent = lost_percent;
            self.grace_ticks = 0;
        } else if self.grace_ticks == 0 {
            self.coming_slow_percent = lost_percent;
            self.grace_ticks = GRACE_TICKS;
        } else {
            self.grace_ticks -= 1;
            // A stun that has followed a slow meanwhile gets a grace of its own.
            if self.grace_ticks == 0 {
                self.enforced_slow_percent = self.coming_slow_percent.min(lost_percent);
            }
        }
        if tick >= self.dash_ends {
            self.dash = Dash::default();
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        (0..=Dash::SPEED + TILE).contains(&self.dash.speed) && self.all_ready_at() < LAST_TICK
    }
}

impl Rules {
    /// The ability at `index` among those of a class, if a character of `level` has it.
    ///
    /// # Errors
    /// Says why it does not.
    pub fn unlocked(
        &self,
        class: Option<ClassId>,
        level: u32,
        index: u8,
    ) -> Result<AbilityId, Refusal> {
        match self.abilities_of(class).get(usize::from(index)) {
            None => Err(Refusal::NoSuchAbility),
            Some(&(_, needed)) if level < needed => Err(Refusal::NotLearned),
            Some(&(id, _)) => Ok(id),
        }
    }
}

pub(super) fn use_one(
    seat: Seat,
    index: u8,
    shot: Shot,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> Outcome {
    let player = party.asker(seat)?;
    let id = tick.rules.unlocked(player.class(), player.character.sheet.level, index)?;
    let (ability, from) = (tick.rules.ability(id), player.pos());
    let hero = &mut player.hero;
    // A dash that was under way when the stun landed has been shown to its player already.
    let is_excused = ability.power == Power::Dash && hero.enforced_slow_percent < 100;
    if player.steering.is_some() {
        return Err(Refusal::Steering);
    } else if hero.status.has(EffectKind::Stun) && !is_excused {
        return Err(Refusal::Stunned);
    } else if tick.number < hero.ready_at[usize::from(index)] {
        return Err(Refusal::NotReady);
    }
    hero.ready_at[usize::from(index)] = tick.number + ticks(ability.cooldown_ms);
    player.resting = false;
    tick.events.push(Event::Used { level: zone.level(), seat, ability: id, at: from });
    match ability.power {
        Power::Dash => {
            hero.dash = Dash::new(ability.range, shot.aim);
            hero.dash_ends = tick.number + DASH_TICKS;
        }
        Power::Attack(attack) => {
            let (by, side) = (Who::Player(seat), Side::Party(Some(seat)));
            let now_ms = u64::from(tick.number) * u64::from(TICK_MS);
            let rewind_ticks = shots::rewind_ticks(now_ms.saturating_sub(shot.seen_ms));
            let strike = Strike { by, side, attack, from, aim: shot.aim, rewind_ticks };
            combat::strike(strike, zone, party, tick);
        }
        Power::Taunt => {
            player.fought_at = Some(tick.number);
            let side = Side::Party(Some(seat));
            let search = Search { side, centre: from, range: ability.range, rewind_ticks: 0 };
            for victim in search.victims(zone, party, tick.rules) {
                if zone.sees(from, victim.pos) {
                    let taunt = lasting(EffectKind::Taunt, 0, ability);
                    effects::apply(taunt, victim.who, Some(seat), shot.aim, zone, party, tick);
                }
            }
        }
        Power::Heal(_) | Power::Shield(_) => {
            for friend in zone.occupants().iter() {
                let Some(player) = party.player_mut(friend).filter(|it| it.is_up()) else {
                    continue;
                };
                let is_near = ability.range > 0 && player.pos().within(ability.range, from);
                if friend != seat && !(is_near && zone.sees(from, player.pos())) {
                    continue;
                }
                if let Power::Heal(hp) = ability.power {
                    player.character.heal(hp, tick.rules);
                } else if let Power::Shield(hp) = ability.power {
                    let shield = lasting(EffectKind::Shield, hp, ability);
                    effects::apply(shield, Who::Player(friend), None, shot.aim, zone, party, tick);
                }
            }
        }
    }
    Ok(())
}

fn lasting(kind: EffectKind, amount: u16, ability: &Ability) -> Effect {
    Effect { kind, amount, duration_ms: ability.duration_ms }
}
