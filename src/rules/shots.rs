//! What the owner checks before a player's shot becomes an attack.

use serde::{Deserialize, Serialize};

use super::combat::Blow;
use super::game::Outcome;
use super::{Event, Game, REWIND_TICKS, Refusal, Seat, Shot, Side, TICK_MS, Verdict, Who};
use crate::content::TILE;

/// How far the shooter's own idea of its position may be from the owner's.
const ORIGIN_TOLERANCE: i32 = 5 * TILE;
/// How late a shot may arrive and still be timed by when it was fired. Without a limit, a cheat
/// could save up shots for as long as it liked and then spend them at once.
const LONGEST_DELAY_MS: u64 = 2000;

/// Paces one player's shots. A guest runs its own, so that an honest shot is never refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trigger {
    due_ms: u64,
    interval_ms: u32,
}

impl Trigger {
    /// Fires if `at_ms` is no more than a tenth of the interval early. The next shot is due a whole
    /// interval after this one was due, so shooting early never raises the sustained rate.
    pub fn pull(&mut self, at_ms: u64, interval_ms: u32) -> bool {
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
    pub fn cooldown(&self, at_ms: u64) -> f64 {
        (self.due_ms.saturating_sub(at_ms) as f64 / f64::from(self.interval_ms.max(1))).min(1.0)
    }

    pub(super) fn is_valid(&self) -> bool {
        self.due_ms < u64::MAX / 2
    }
}

impl Game {
    pub(super) fn shoot(&mut self, seat: Seat, shot: Shot) -> Outcome {
        let from = self.asker(seat)?.pos();
        let (to, verdict) = match self.admit_shot(seat, shot) {
            Ok(blow) => self.strike(blow),
            Err(refusal) => (from + shot.aim.offset(TILE), Verdict::Refused(refusal)),
        };
        self.events.push(Event::Judged { seat, from, to, verdict });
        if let Verdict::Refused(refusal) = verdict { Err(refusal) } else { Ok(()) }
    }

    fn admit_shot(&mut self, seat: Seat, shot: Shot) -> Result<Blow, Refusal> {
        let (rules, tick) = (&self.world.rules, self.state.tick);
        let player = self.state.player(seat).ok_or(Refusal::NotPlaced)?;
        let attack = match self.state.steered(player) {
            Some(thing) => *rules.monster(thing.kind).attacks.first().ok_or(Refusal::Unarmed)?,
            None => player.character.sheet.items.attack(rules),
        };
        let interval_ms = rules.attack(attack).interval_ms;
        let now_ms = u64::from(tick) * u64::from(TICK_MS);
        let player = self.asker(seat)?;
        if !shot.origin.is_sane() || !shot.origin.within(ORIGIN_TOLERANCE, player.pos()) {
            return Err(Refusal::FarOrigin);
        }
        let age_ms = now_ms.checked_sub(shot.seen_ms).ok_or(Refusal::FromTheFuture)?;
        if !player.trigger.pull(now_ms - age_ms.min(LONGEST_DELAY_MS), interval_ms) {
            return Err(Refusal::TooSoon);
        }
        player.resting = false;
        // Monsters have not moved yet in this tick, so they already stand one tick back.
        let age_ticks = (age_ms + u64::from(TICK_MS / 2)) / u64::from(TICK_MS);
        let rewind_ticks = (age_ticks.min(REWIND_TICKS as u64) as usize).saturating_sub(1);
        Ok(Blow {
            by: player.steering.map_or(Who::Player(seat), Who::Entity),
            side: Side::Party(Some(seat)),
            attack,
            from: player.pos(),
            aim: shot.aim,
            rewind_ticks,
        })
    }
}
