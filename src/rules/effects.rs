//! Effects that last: how they begin, what they do each tick, and how they end.
//!
//! A zone lists them, so those that have none cost nothing. A player or a monster carries only a
//! [`Status`], which is what the other rules and the wire ask about.

use serde::{Deserialize, Serialize};

use super::movement::follow_line;
use super::{Heading, Party, Player, Seat, Tick, Who, Zone, ZoneState, combat, ticks};
use crate::content::{Effect, EffectKind, ranges};
use crate::limits::{MAX_EFFECTS, MAX_PARTY};

const BURN_TICKS: u32 = ticks(500);

/// Which effects something is under.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The bit of each [`EffectKind`].
    pub kinds: u8,
    pub slow_percent: u8,
}

impl Status {
    #[inline]
    pub fn has(self, kind: EffectKind) -> bool {
        self.kinds & kind.bit() != 0
    }

    /// How much of its speed is lost.
    #[inline]
    pub fn lost_percent(self) -> u8 {
        if self.has(EffectKind::Stun) { 100 } else { self.slow_percent }
    }

    fn end(&mut self, kind: EffectKind) {
        self.kinds &= !kind.bit();
        if kind == EffectKind::Slow {
            self.slow_percent = 0;
        }
    }
}

/// One effect on one player or monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveEffect {
    pub on: Who,
    pub kind: EffectKind,
    /// For a push, how far it goes each tick. For a shield, what is left of it.
    pub amount: u16,
    /// Its last tick.
    pub until: u32,
    /// Who gets the credit for a burn, or the attacks of a taunted monster.
    pub by: Option<Seat>,
    /// The way that a push goes.
    pub heading: Heading,
}

impl ActiveEffect {
    pub(super) fn is_valid(&self) -> bool {
        let is_seat = |seat: Seat| seat.index() < MAX_PARTY;
        self.by.is_none_or(is_seat)
            && !matches!(self.on, Who::Player(seat) if !is_seat(seat))
            && (self.kind != EffectKind::Push || self.amount <= *ranges::PUSH.end())
    }
}

impl ZoneState {
    pub fn effect_on(&self, who: Who, kind: EffectKind) -> Option<&ActiveEffect> {
        self.effect_index(who, kind).map(|index| &self.effects[index])
    }

    fn effect_index(&self, who: Who, kind: EffectKind) -> Option<usize> {
        self.effects.iter().position(|effect| effect.kind == kind && effect.on == who)
    }

    /// Ends the effects on a seat and its taunts, and takes its name off its burns.
    pub(super) fn forget_in_effects(&mut self, seat: Seat) {
        self.effects.retain(|effect| effect.on != Who::Player(seat));
        for effect in self.effects.iter_mut().filter(|effect| effect.by == Some(seat)) {
            effect.by = None;
            if effect.kind == EffectKind::Taunt {
                effect.until = 0;
            }
        }
    }
}

impl Zone {
    /// The status of a player, or of the thing that it steers.
    #[inline(always)]
    pub fn status_of(&self, player: &Player) -> Status {
        self.steered_by(player).map_or(player.hero.status, |thing| thing.status)
    }
}

/// None for one that has fallen, died or gone.
fn status_mut<'a>(who: Who, zone: &'a mut Zone, party: &'a mut Party) -> Option<&'a mut Status> {
    match who {
        Who::Player(seat) => {
            let player = party.player_mut(seat).filter(|_| zone.occupants().contains(seat))?;
            if !player.is_up() {
                player.hero.status = Status::default();
                return None;
            }
            Some(&mut player.hero.status)
        }
        Who::Entity(id) => zone.monster_mut(id).map(|monster| &mut monster.status),
    }
}

/// Starts an effect, unless a stronger one of its kind is running. A stun is never renewed, so that
/// its victim gets a turn.
pub(super) fn apply(
    effect: Effect,
    on: Who,
    by: Option<Seat>,
    heading: Heading,
    zone: &mut Zone,
    party: &mut Party,
    tick: &Tick,
) {
    let (kind, duration_ticks) = (effect.kind, ticks(effect.duration_ms).max(1));
    let amount = effect.amount / if kind == EffectKind::Push { duration_ticks as u16 } else { 1 };
    let until = tick.number + duration_ticks;
    let running = zone.state.effect_index(on, kind);
    let is_outdone = running.is_some_and(|index| {
        let running = &zone.state.effects[index];
        match kind {
            EffectKind::Stun => true,
            EffectKind::Push | EffectKind::Taunt => false,
            _ => (running.amount, running.until) > (amount, until),
        }
    });
    if is_outdone {
        return;
    }
    if let Who::Entity(id) = on {
        let has_room = running.is_some() || zone.state.effects.len() < MAX_EFFECTS;
        let Some(monster) = zone.monster_mut(id).filter(|_| has_room) else { return };
        let rules = tick.rules.monster(monster.kind);
        let is_rooted = kind == EffectKind::Push && rules.speed == 0;
        if is_rooted || rules.immunities & kind.bit() != 0 {
            return;
        }
        if kind == EffectKind::Stun {
            monster.walking = false;
            monster.windup = None;
            monster.thinks_at = until;
        } else if let (EffectKind::Taunt, Some(seat)) = (kind, by) {
            monster.hurt_by.insert(seat);
            if monster.windup.is_none() && !monster.status.has(EffectKind::Stun) {
                monster.thinks_at = tick.number;
            }
        }
    }
    let Some(status) = status_mut(on, zone, party) else { return };
    status.kinds |= kind.bit();
    if kind == EffectKind::Slow {
        status.slow_percent = amount as u8;
    }
    let active = ActiveEffect { on, kind, amount, until, by, heading };
    match running {
        Some(index) => zone.state.effects[index] = active,
        None => zone.state.effects.push(active),
    }
}

/// Lets a player's shield take what it can of some damage, and returns the rest.
pub(super) fn absorb(damage: u16, seat: Seat, player: &mut Player, zone: &mut Zone) -> u16 {
    let Some(index) = zone.state.effect_index(Who::Player(seat), EffectKind::Shield) else {
        return damage;
    };
    let shield = &mut zone.state.effects[index];
    let absorbed = shield.amount.min(damage);
    shield.amount -= absorbed;
    if shield.amount == 0 {
        shield.until = 0;
        player.hero.status.end(EffectKind::Shield);
    }
    damage - absorbed
}

/// One tick of each effect in a zone.
pub(super) fn run(zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
    let mut index = 0;
    while let Some(&effect) = zone.state.effects.get(index) {
        let holds = status_mut(effect.on, zone, party).is_some_and(|it| it.has(effect.kind));
        match effect.kind {
            EffectKind::Burn if holds && tick.number.is_multiple_of(BURN_TICKS) => {
                // An odd amount is rounded up and down in turn.
                let half = (u32::from(effect.amount) + tick.number / BURN_TICKS % 2) / 2;
                combat::wound(effect.on, half as u16, effect.by, zone, party, tick);
            }
            EffectKind::Push if holds => push(effect, zone, party),
            _ => {}
        }
        if holds && tick.number < effect.until {
            index += 1;
            continue;
        }
        zone.state.effects.swap_remove(index);
        if let Some(status) = status_mut(effect.on, zone, party) {
            status.end(effect.kind);
        }
    }
}

fn push(effect: ActiveEffect, zone: &mut Zone, party: &mut Party) {
    let offset = effect.heading.offset(effect.amount.into());
    let seat = match effect.on {
        Who::Player(seat) => Some(seat),
        Who::Entity(id) => {
            let Some(index) = zone.index_of(id) else { return };
            let (entity, terrain) = zone.entity_and_terrain(index);
            entity.pos = follow_line(terrain, entity.pos, entity.pos + offset);
            let possessor = entity.monster().and_then(|monster| monster.possessor);
            possessor.filter(|&seat| party.player(seat).is_some_and(|it| it.steering == Some(id)))
        }
    };
    if let Some(player) = seat.and_then(|seat| party.player_mut(seat)) {
        player.character.pos = follow_line(zone.terrain(), player.pos(), player.pos() + offset);
        // Or a report from before the push would undo it.
        player.report_range = 0;
    }
}
