//! What monsters do: wander, notice, find a way and attack.
//!
//! A monster holds its course between thoughts. That is cheap to run, and cheap to send, since
//! guests extrapolate a steady course for nothing.

use super::combat::{self, Search, Strike, Victim};
use super::dice::{Throw, scramble};
use super::{
    Body, Entity, EntityId, Heading, Locator, Monster, Party, Pos, Seat, Side, Terrain, Tick, Who,
    Zone, path, step, stride, ticks,
};
use crate::content::{Attack, AttackId, EffectKind, Rules, Shape, TILE};

pub(super) const THINK_TICKS: u32 = 8;
const SHORTEST_WANDER_TICKS: i32 = 20;
const LONGEST_WANDER_TICKS: i32 = 60;
const IDLE_PERCENT: u8 = 30;
/// A wave's monster that finds no way to the party for this long comes out somewhere near it.
pub(super) const LOST_TICKS: u32 = ticks(6000);
/// How near a possessed thing stays to its possessor.
const FOLLOW_RANGE: i32 = 3 * TILE;
/// A goal further off than this is not walked to in a straight line.
const STRAIGHT_RANGE: i32 = 16 * TILE;
/// A course this near the best one is kept, in 256ths of a turn.
const COURSE_TOLERANCE: u8 = 12;

/// No target is ruled out.
const ALL: u64 = u64::MAX;

/// One tick of each monster in a zone.
pub(super) fn run(zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
    let everywhere =
        Search { side: Side::Monsters, centre: Pos::default(), range: i32::MAX, rewind_ticks: 0 };
    let targets = everywhere.victims(zone, party, tick.rules);
    zone.may_have_possessed = matches!(targets.last(), Some(Victim { who: Who::Entity(_), .. }));
    let mut locator = Locator::EMPTY;
    locator.locate(&targets[..targets.len().min(Locator::THINGS)], |target| target.pos);
    let are_all_located = targets.len() <= Locator::THINGS;
    // The locator repeats, so on a large level it takes a far crowd for a near one.
    let sight_tiles = tick.rules.player.sight_tiles.into();
    let [least, most] = bounds(&targets, (sight_tiles + 1) * TILE);
    for index in 0..zone.entities().len() {
        let (mut entity, mut terrain) = zone.entity_and_terrain(index);
        let Body::Monster(monster) = &mut entity.body else { continue };
        if let Some(seat) = monster.possessor
            && let Some(rider) = party.player(seat)
            && rider.steering == Some(entity.id)
        {
            entity.pos = rider.pos();
            monster.facing = rider.facing;
            monster.walking = rider.walking;
            continue;
        }
        if monster.thinks_at <= tick.number {
            let Pos { x, y } = entity.pos;
            let is_far = x < least.x || x > most.x || y < least.y || y > most.y;
            let near = if is_far { 0 } else { locator.near(entity.pos.tile(), sight_tiles) };
            if near == 0 && (is_far || are_all_located) && is_carefree(monster, tick) {
                monster.thinks_at = tick.number + THINK_TICKS;
            } else {
                let mut mind = Mind { id: entity.id, pos: entity.pos, monster: *monster };
                mind.think(&targets, near, zone, party, tick);
                (entity, terrain) = zone.entity_and_terrain(index);
                entity.pos = mind.pos;
                entity.body = Body::Monster(mind.monster);
            }
        }
        take_step(entity, terrain, tick);
    }
}

/// Whether a thought with no target in sight would change nothing. So it is for most of a horde.
#[inline(always)]
fn is_carefree(monster: &Monster, tick: &Tick) -> bool {
    tick.number < monster.replans_at
        && !(monster.blocked || monster.in_wave || monster.status.has(EffectKind::Taunt))
        && monster.last_saw.is_none()
        && monster.windup.is_none()
        && monster.possessor.is_none()
}

/// The corners of a rectangle that has every target, with a margin.
fn bounds(targets: &[Victim], margin: i32) -> [Pos; 2] {
    let (mut least, mut most) =
        (Pos { x: i32::MAX, y: i32::MAX }, Pos { x: i32::MIN, y: i32::MIN });
    for Victim { pos, .. } in targets {
        least = Pos { x: least.x.min(pos.x - margin), y: least.y.min(pos.y - margin) };
        most = Pos { x: most.x.max(pos.x + margin), y: most.y.max(pos.y + margin) };
    }
    [least, most]
}

#[inline(always)]
fn take_step(entity: &mut Entity, terrain: &Terrain, tick: &Tick) {
    let Body::Monster(monster) = &mut entity.body else { return };
    let from = entity.pos;
    if monster.walking {
        let speed = monster.speed(tick.rules);
        entity.pos = step(terrain, from, monster.facing, speed);
        if entity.pos.within(stride(speed) * 3 / 4, from) {
            monster.blocked = true;
            monster.thinks_at = monster.thinks_at.min(tick.number + 2);
        }
    }
    let moved = entity.pos - from;
    let [first, second, third, _] = monster.trail;
    monster.trail = [[moved.x as i16, moved.y as i16], first, second, third];
}

/// How near a monster must be to use an attack.
fn reach_of(attack: &Attack) -> i32 {
    attack.range + if attack.shape == Shape::Area { attack.radius / 3 } else { 0 }
}

/// A monster, copied out of its zone while it thinks.
struct Mind {
    id: EntityId,
    pos: Pos,
    monster: Monster,
}

impl Mind {
    fn side(&self) -> Side {
        self.monster.possessor.map_or(Side::Monsters, |seat| Side::Party(Some(seat)))
    }

    fn think_by(&mut self, tick: u32) {
        self.monster.thinks_at = self.monster.thinks_at.min(tick);
    }

    /// `targets` is everything in the zone that a hostile monster may attack. `near` has a bit
    /// for each of the first 64 that may be in sight.
    fn think(
        &mut self,
        targets: &[Victim],
        near: u64,
        zone: &mut Zone,
        party: &mut Party,
        tick: &mut Tick,
    ) {
        self.monster.thinks_at = tick.number + THINK_TICKS;
        if let Some((attack, aim)) = self.monster.windup.take() {
            self.strike(attack, aim, zone, party, tick);
        } else if let Some(possessor) = self.monster.possessor {
            self.escort(possessor, zone, party, tick);
        } else if self.monster.is_hostile(tick.rules) {
            let taunter = self.taunter(targets, zone);
            self.monster.last_saw = taunter.map(|it| it.pos).or(self.monster.last_saw);
            let targets = if taunter.is_some() { taunter.as_slice() } else { targets };
            let near = if taunter.is_some() { ALL } else { near };
            match self.nearest_seen(targets, near, zone, tick.rules) {
                Some(target) => self.engage(target, zone, party, tick),
                None => self.search(targets, zone, tick),
            }
        }
        self.monster.blocked = false;
    }

    /// The only target of a monster that is taunted.
    fn taunter(&self, targets: &[Victim], zone: &Zone) -> Option<Victim> {
        if !self.monster.status.has(EffectKind::Taunt) {
            return None;
        }
        let seat = zone.state.effect_on(Who::Entity(self.id), EffectKind::Taunt)?.by?;
        targets.iter().find(|target| target.who == Who::Player(seat)).copied()
    }

    /// A possessed thing that nobody steers fights what it sees, and keeps near its possessor.
    fn escort(&mut self, possessor: Seat, zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
        let range = i32::from(tick.rules.player.sight_tiles) * TILE;
        let search = Search { side: self.side(), centre: self.pos, range, rewind_ticks: 0 };
        let foes = search.victims(zone, party, tick.rules);
        if let Some(target) = self.nearest_seen(&foes, ALL, zone, tick.rules) {
            self.engage(target, zone, party, tick);
        } else if let Some(player) = party.player(possessor)
            && !player.pos().within(FOLLOW_RANGE, self.pos)
        {
            self.head_for(player.pos(), zone.terrain(), tick);
        } else {
            self.monster.walking = false;
        }
    }

    fn nearest_seen(
        &self,
        targets: &[Victim],
        near: u64,
        zone: &mut Zone,
        rules: &Rules,
    ) -> Option<Pos> {
        let beyond_sight = (i32::from(rules.player.sight_tiles) + 2) * TILE;
        let mut is_seen = |target| combat::is_in_sight(self.side(), self.pos, target, zone);
        // The nearest is usually in sight, and then no other's field of view need be looked up.
        let nearest = self.nearest(targets, near, beyond_sight, |_| true)?;
        if is_seen(nearest) {
            Some(nearest)
        } else {
            self.nearest(targets, near, beyond_sight, is_seen)
        }
    }

    /// The nearest target that is closer than `range` and wanted. Of equals, the first.
    fn nearest(
        &self,
        targets: &[Victim],
        mut near: u64,
        range: i32,
        mut is_wanted: impl FnMut(Pos) -> bool,
    ) -> Option<Pos> {
        let (mut nearest, mut nearest_squared) = (None, i64::from(range).pow(2));
        let mut unlocated = Locator::THINGS;
        loop {
            let index = if near == 0 { unlocated } else { near.trailing_zeros() as usize };
            let Some(target) = targets.get(index) else { return nearest };
            unlocated += usize::from(near == 0);
            near &= near.wrapping_sub(1);
            let squared = target.pos.distance_squared(self.pos);
            if squared < nearest_squared && is_wanted(target.pos) {
                (nearest, nearest_squared) = (Some(target.pos), squared);
            }
        }
    }

    /// Attacks a target in sight, waits until it can, or closes in.
    fn engage(&mut self, target: Pos, zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
        let rules = tick.rules;
        let attacks = self.monster.attacks(rules);
        let distance = self.pos.distance(target);
        self.monster.last_saw = Some(target);
        self.monster.replans_at = tick.number + LOST_TICKS;
        let reaches = attacks.iter().map(|&id| reach_of(rules.attack(id)));
        let shortest_reach = reaches.min().unwrap_or(TILE);
        let turn = self.next_attack_within(distance, rules);
        match turn.filter(|_| zone.terrain().is_clear(self.pos, target)) {
            Some(turn) if tick.number >= self.monster.ready_at => {
                self.monster.next_attack = turn as u8 + 1;
                self.begin_attack(attacks[turn], target, zone, party, tick);
            }
            Some(_) if distance <= shortest_reach => {
                self.monster.walking = false;
                self.think_by(self.monster.ready_at);
            }
            _ => {
                // Each makes for its own side of the target, so that a pack does not merge into one.
                let flank = Heading((scramble(self.monster.origin) >> 24) as u8);
                let beside = target + flank.offset((distance / 3).min(TILE * 3 / 2));
                self.head_for(zone.terrain().walk(target, beside), zone.terrain(), tick);
                let steps =
                    (distance - shortest_reach) / stride(self.monster.speed(rules)).max(1) + 2;
                self.think_by(tick.number + steps.max(2) as u32);
            }
        }
    }

    /// A monster takes its attacks in turn. This is the index of the next that reaches `distance`.
    fn next_attack_within(&self, distance: i32, rules: &Rules) -> Option<usize> {
        let attacks = self.monster.attacks(rules);
        let first = usize::from(self.monster.next_attack);
        let mut turns = (first..first + attacks.len()).map(|turn| turn % attacks.len());
        turns.find(|&turn| distance <= reach_of(rules.attack(attacks[turn])))
    }

    /// Fixes the aim now, so that a player who sees the wind-up can step out of the way.
    fn begin_attack(
        &mut self,
        id: AttackId,
        target: Pos,
        zone: &mut Zone,
        party: &mut Party,
        tick: &mut Tick,
    ) {
        let attack = tick.rules.attack(id);
        let aim = Heading::of(target - self.pos).unwrap_or(self.monster.facing);
        self.monster.facing = aim.for_walking();
        self.monster.walking = false;
        self.monster.ready_at = tick.number + ticks(attack.interval_ms);
        if attack.windup_ms > 0 {
            self.monster.windup = Some((id, aim));
            self.monster.thinks_at = tick.number + ticks(attack.windup_ms);
        } else {
            self.think_by(self.monster.ready_at);
            self.strike(id, aim, zone, party, tick);
        }
    }

    fn strike(
        &self,
        attack: AttackId,
        aim: Heading,
        zone: &mut Zone,
        party: &mut Party,
        tick: &mut Tick,
    ) {
        let by = Who::Entity(self.id);
        let strike = Strike { by, side: self.side(), attack, from: self.pos, aim, rewind_ticks: 0 };
        combat::strike(strike, zone, party, tick);
    }

    /// With no target in sight: hunts the party, goes to where it last saw someone, or wanders.
    fn search(&mut self, targets: &[Victim], zone: &Zone, tick: &Tick) {
        if self.monster.in_wave
            && let Some(nearest) = self.nearest(targets, ALL, i32::MAX, |_| true)
        {
            self.hunt(nearest, zone, tick);
        } else if let Some(goal) = self.monster.last_saw {
            if goal.within(TILE, self.pos) || !self.head_for(goal, zone.terrain(), tick) {
                self.monster.last_saw = None;
                self.monster.replans_at = tick.number;
            }
        } else if tick.number >= self.monster.replans_at || self.monster.blocked {
            self.wander(zone, tick);
        }
    }

    fn hunt(&mut self, target: Pos, zone: &Zone, tick: &Tick) {
        if self.head_for(target, zone.terrain(), tick) && !self.monster.blocked {
            self.monster.replans_at = tick.number + LOST_TICKS;
        } else if tick.number >= self.monster.replans_at {
            let spots = zone.ambush_spots(target);
            let mut dice = zone.dice(Throw::Wander, self.monster.origin, tick.number);
            self.pos = Pos::centre_of(spots[dice.index(spots.len())]);
            self.monster.replans_at = tick.number + LOST_TICKS;
        }
    }

    fn wander(&mut self, zone: &Zone, tick: &Tick) {
        let monster = &mut self.monster;
        let mut dice = zone.dice(Throw::Wander, monster.origin, tick.number);
        let duration_ticks = dice.between(SHORTEST_WANDER_TICKS, LONGEST_WANDER_TICKS) as u32;
        monster.replans_at = tick.number + duration_ticks;
        monster.walking = !dice.chance(IDLE_PERCENT) && monster.speed(tick.rules) > 0;
        if monster.walking {
            monster.facing = Heading(dice.between(0, 255) as u8).for_walking();
        }
    }

    /// Sets a course for `goal`, straight or round what is in the way. False if there is none.
    fn head_for(&mut self, goal: Pos, terrain: &Terrain, tick: &Tick) -> bool {
        let speed = self.monster.speed(tick.rules);
        let is_straight = !self.monster.blocked
            && goal.within(STRAIGHT_RANGE, self.pos)
            && terrain.walk(self.pos, goal) == goal;
        let waypoint = if is_straight || self.pos.tile() == goal.tile() {
            Some(goal)
        } else {
            let steps_to_a_tile = (TILE / stride(speed).max(1)) as u32;
            self.think_by(tick.number + steps_to_a_tile);
            path::next_tile(terrain, self.pos.tile(), goal.tile()).map(Pos::centre_of)
        };
        let course = waypoint.and_then(|to| Heading::of(to - self.pos)).filter(|_| speed > 0);
        let monster = &mut self.monster;
        if let Some(course) = course {
            let is_near_enough = is_straight
                && monster.walking
                && course.angle_to(monster.facing) <= COURSE_TOLERANCE;
            if !is_near_enough {
                monster.facing = course.for_walking();
            }
        }
        monster.walking = course.is_some();
        monster.walking
    }
}
