//! What monsters do: wander, notice, find a way and attack.
//!
//! A monster holds its course between thoughts. That is cheap to run, and cheap to send, since
//! guests extrapolate a steady course for nothing.

use std::rc::Rc;

use super::combat::{Blow, Mark};
use super::dice::Throw;
use super::{
    Body, Game, Heading, Monster, Pos, REWIND_TICKS, Side, Who, path, step, stride, ticks,
};
use crate::content::{AttackId, Shape, TILE};

pub(super) const THINK_TICKS: u32 = 8;
const WANDER_TICKS: [i32; 2] = [20, 60];
const IDLE_PERCENT: u8 = 30;
/// A hunter that finds no way to the party for this long comes out somewhere near it.
pub(super) const LOST_TICKS: u32 = ticks(6000);
/// How near a possessed thing stays to its possessor.
const HEEL: i32 = 3 * TILE;
/// A course this near the best one is kept, in 256ths of a turn.
const COURSE_TOLERANCE: u8 = 12;

/// A monster, taken out of the state while it thinks.
struct Mind {
    who: Who,
    pos: Pos,
    monster: Monster,
}

impl Game {
    pub(super) fn run_monsters(&mut self) {
        let party = self.marks(Side::Monsters, Pos::default(), i32::MAX, 0);
        for index in 0..self.state.entities.len() {
            let entity = &self.state.entities[index];
            let Body::Monster(monster) = &entity.body else { continue };
            let possessor = monster.possessor.and_then(|seat| self.state.player(seat));
            if let Some(rider) = possessor.filter(|player| player.steering == Some(entity.id)) {
                let (pos, facing, walking) = (rider.pos(), rider.facing, rider.walking);
                let entity = &mut self.state.entities[index];
                entity.pos = pos;
                entity
                    .monster_mut()
                    .into_iter()
                    .for_each(|it| (it.facing, it.walking) = (facing, walking));
                continue;
            }
            if monster.thinks_at <= self.state.tick {
                let mut mind =
                    Mind { who: Who::Entity(entity.id), pos: entity.pos, monster: *monster };
                self.think(&mut mind, &party);
                let entity = &mut self.state.entities[index];
                (entity.pos, entity.body) = (mind.pos, Body::Monster(mind.monster));
            }
            self.move_monster(index);
        }
    }

    fn move_monster(&mut self, index: usize) {
        let entity = &mut self.state.entities[index];
        let Body::Monster(monster) = &mut entity.body else { return };
        let from = entity.pos;
        if monster.walking {
            let speed = self.world.rules.monster(monster.kind).speed;
            entity.pos = step(&self.level.terrain, from, monster.facing, speed);
            if entity.pos.within(stride(speed) * 3 / 4, from) {
                monster.snagged = true;
                monster.thinks_at = monster.thinks_at.min(self.state.tick + 2);
            }
        }
        let moved = entity.pos - from;
        monster.trail.copy_within(..REWIND_TICKS - 2, 1);
        monster.trail[0] = [moved.x as i16, moved.y as i16];
    }

    fn think(&mut self, mind: &mut Mind, party: &[Mark]) {
        let side = mind.monster.possessor.map_or(Side::Monsters, |seat| Side::Party(Some(seat)));
        mind.monster.thinks_at = self.state.tick + THINK_TICKS;
        if let Some((attack, aim)) = mind.monster.windup.take() {
            self.strike(Blow { by: mind.who, side, attack, from: mind.pos, aim, rewind_ticks: 0 });
        } else if side != Side::Monsters {
            self.serve(mind, side);
        } else if self.is_hostile(&mind.monster) {
            match self.nearest_seen(mind.pos, party, side) {
                Some(prey) => self.engage(mind, prey, side),
                None => self.search(mind, party),
            }
        }
        mind.monster.snagged = false;
    }

    /// A possessed thing that nobody steers fights what it sees, and keeps near its possessor.
    fn serve(&mut self, mind: &mut Mind, side: Side) {
        let sight = i32::from(self.world.rules.player.sight_tiles) * TILE;
        let foes = self.marks(side, mind.pos, sight, 0);
        if let Some(prey) = self.nearest_seen(mind.pos, &foes, side) {
            return self.engage(mind, prey, side);
        }
        let possessor = mind.monster.possessor.and_then(|seat| self.state.player(seat));
        match possessor.map(super::Player::pos) {
            Some(goal) if !goal.within(HEEL, mind.pos) => _ = self.head_for(mind, goal),
            _ => mind.monster.walking = false,
        }
    }

    fn nearest_seen(&mut self, from: Pos, marks: &[Mark], side: Side) -> Option<Pos> {
        let beyond_sight = (i32::from(self.world.rules.player.sight_tiles) + 2) * TILE;
        let (mut nearest, mut nearest_squared) = (None, i64::from(beyond_sight).pow(2));
        for mark in marks {
            let squared = mark.pos.distance_squared(from);
            if squared < nearest_squared && self.exposes(side, from, mark.pos) {
                (nearest, nearest_squared) = (Some(mark.pos), squared);
            }
        }
        nearest
    }

    fn engage(&mut self, mind: &mut Mind, prey: Pos, side: Side) {
        let (world, tick) = (Rc::clone(&self.world), self.state.tick);
        let kind = world.rules.monster(mind.monster.kind);
        let distance = mind.pos.distance(prey);
        (mind.monster.last_saw, mind.monster.restless_at) = (Some(prey), tick + LOST_TICKS);
        let reach = |id: AttackId| {
            let attack = world.rules.attack(id);
            attack.range + if attack.shape == Shape::Area { attack.radius / 3 } else { 0 }
        };
        let turns =
            (0..kind.attacks.len()).map(|turn| turn + usize::from(mind.monster.next_attack));
        let turn =
            turns.map(|it| it % kind.attacks.len()).find(|&it| distance <= reach(kind.attacks[it]));
        let turn = turn.filter(|_| self.level.terrain.is_clear(mind.pos, prey));
        let shortest = kind.attacks.iter().map(|&id| reach(id)).min().unwrap_or(TILE);
        match turn {
            Some(turn) if tick >= mind.monster.ready_at => {
                mind.monster.next_attack = turn as u8 + 1;
                self.begin_attack(mind, kind.attacks[turn], prey, side);
            }
            Some(_) if distance <= shortest => {
                mind.monster.walking = false;
                mind.monster.thinks_at = mind.monster.thinks_at.min(mind.monster.ready_at);
            }
            _ => {
                // Each makes for its own side of the prey, so that a pack does not merge into one.
                let flank = Heading((mind.monster.origin.wrapping_mul(0x9e37_79b9) >> 24) as u8);
                let beside = prey + flank.offset((distance / 3).min(TILE * 3 / 2));
                self.head_for(mind, self.level.terrain.cast(prey, beside));
                let steps = (distance - shortest) / stride(kind.speed).max(1) + 2;
                mind.monster.thinks_at = mind.monster.thinks_at.min(tick + steps.max(2) as u32);
            }
        }
    }

    /// Fixes the aim now, so that a player who sees the wind-up can step out of the way.
    fn begin_attack(&mut self, mind: &mut Mind, id: AttackId, prey: Pos, side: Side) {
        let attack = self.world.rules.attack(id);
        let aim = Heading::of(prey - mind.pos).unwrap_or(mind.monster.facing);
        let monster = &mut mind.monster;
        (monster.facing, monster.walking) = (aim.for_walking(), false);
        monster.ready_at = self.state.tick + ticks(attack.interval_ms);
        monster.thinks_at = monster.thinks_at.min(monster.ready_at);
        if attack.windup_ms > 0 {
            monster.windup = Some((id, aim));
            monster.thinks_at = self.state.tick + ticks(attack.windup_ms);
        } else {
            self.strike(Blow {
                by: mind.who,
                side,
                attack: id,
                from: mind.pos,
                aim,
                rewind_ticks: 0,
            });
        }
    }

    fn search(&mut self, mind: &mut Mind, party: &[Mark]) {
        let tick = self.state.tick;
        let nearest =
            party.iter().map(|mark| mark.pos).min_by_key(|it| it.distance_squared(mind.pos));
        if let Some(prey) = nearest.filter(|_| mind.monster.hunts) {
            if self.head_for(mind, prey) && !mind.monster.snagged {
                mind.monster.restless_at = tick + LOST_TICKS;
            } else if tick >= mind.monster.restless_at {
                let spots = self.ambush_spots(prey);
                let spot = self.state.dice(Throw::Wander, mind.monster.origin).index(spots.len());
                mind.pos = Pos::centre_of(spots[spot]);
                mind.monster.restless_at = tick + LOST_TICKS;
            }
        } else if let Some(goal) = mind.monster.last_saw {
            if goal.within(TILE, mind.pos) || !self.head_for(mind, goal) {
                (mind.monster.last_saw, mind.monster.restless_at) = (None, tick);
            }
        } else if tick >= mind.monster.restless_at || mind.monster.snagged {
            self.wander(&mut mind.monster);
        }
    }

    fn wander(&self, monster: &mut Monster) {
        let mut dice = self.state.dice(Throw::Wander, monster.origin);
        monster.restless_at =
            self.state.tick + dice.between(WANDER_TICKS[0], WANDER_TICKS[1]) as u32;
        monster.walking =
            !dice.chance(IDLE_PERCENT) && self.world.rules.monster(monster.kind).speed > 0;
        if monster.walking {
            monster.facing = Heading(dice.between(0, 255) as u8).for_walking();
        }
    }

    /// Sets a course for `goal`, straight or round what is in the way. False if there is none.
    fn head_for(&self, mind: &mut Mind, goal: Pos) -> bool {
        let (terrain, monster) = (&self.level.terrain, &mut mind.monster);
        let speed = self.world.rules.monster(monster.kind).speed;
        let straight = !monster.snagged
            && goal.within(16 * TILE, mind.pos)
            && terrain.is_clear(mind.pos, goal);
        let waypoint = if straight || mind.pos.tile() == goal.tile() {
            Some(goal)
        } else {
            let steps_to_a_tile = (TILE / stride(speed).max(1)) as u32;
            monster.thinks_at = monster.thinks_at.min(self.state.tick + steps_to_a_tile);
            path::next_tile(terrain, mind.pos.tile(), goal.tile()).map(Pos::centre_of)
        };
        let course = waypoint.and_then(|it| Heading::of(it - mind.pos)).filter(|_| speed > 0);
        if let Some(course) = course {
            let off_course = course.0.wrapping_sub(monster.facing.0).cast_signed().unsigned_abs();
            if !(straight && monster.walking && off_course <= COURSE_TOLERANCE) {
                monster.facing = course.for_walking();
            }
        }
        monster.walking = course.is_some();
        monster.walking
    }
}
