//! How an attack finds its victims, and what it does to them.

use std::rc::Rc;

use super::dice::Throw;
use super::{
    Body, Event, Game, Heading, Monster, Pos, Projectile, Seat, Side, Verdict, Who, stride,
};
use crate::content::{Attack, AttackId, Shape};

/// An attack that is about to be made.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub by: Who,
    pub side: Side,
    pub attack: AttackId,
    pub from: Pos,
    pub aim: Heading,
    /// How many steps to take back from each monster.
    pub rewind_ticks: usize,
}

/// Something that can be hurt, and where it counts as being.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub who: Who,
    pub pos: Pos,
}

/// The hp that an attack takes from a target `distance` from its centre, through armour that
/// stops `armour_percent`. An area's damage falls off linearly to nothing at its radius.
pub fn damage(attack: &Attack, distance: i32, armour_percent: u8) -> u16 {
    let (near, radius) = match attack.shape {
        Shape::Area if attack.radius > 0 => ((attack.radius - distance).max(0), attack.radius),
        _ => (1, 1),
    };
    let unstopped = u64::from(100u8.saturating_sub(armour_percent));
    (u64::from(attack.damage) * near as u64 * unstopped).div_ceil(radius as u64 * 100) as u16
}

impl Game {
    /// Whether a monster is against the party.
    pub(super) fn is_hostile(&self, monster: &Monster) -> bool {
        monster.possessor.is_none() && !self.world.rules.monster(monster.kind).friendly
    }

    /// Whatever `side` may hurt within `range` of `centre`. There is no friendly fire.
    pub(super) fn marks(
        &self,
        side: Side,
        centre: Pos,
        range: i32,
        rewind_ticks: usize,
    ) -> Vec<Mark> {
        let mut marks = Vec::new();
        if side == Side::Monsters {
            for (seat, player) in self.state.seated() {
                if player.is_up() && player.steering.is_none() && player.pos().within(range, centre)
                {
                    marks.push(Mark { who: Who::Player(seat), pos: player.pos() });
                }
            }
        }
        for entity in &self.state.entities {
            let Body::Monster(monster) = &entity.body else { continue };
            let opposed = match side {
                Side::Monsters => monster.possessor.is_some(),
                Side::Party(_) => self.is_hostile(monster),
            };
            if opposed {
                let step_back =
                    |pos: Pos, &[x, y]: &[i16; 2]| pos - Pos { x: x.into(), y: y.into() };
                let pos = monster.trail[..rewind_ticks].iter().fold(entity.pos, step_back);
                if pos.within(range, centre) {
                    marks.push(Mark { who: Who::Entity(entity.id), pos });
                }
            }
        }
        marks
    }

    /// Whether sight joins an attack and its mark, so that no wall is between them and no player
    /// is hurt by what it cannot see.
    pub(super) fn exposes(&mut self, side: Side, source: Pos, mark: Pos) -> bool {
        if side == Side::Monsters { self.sees(mark, source) } else { self.sees(source, mark) }
    }

    /// The first mark that the line from `from` to `to` passes within `width` of.
    fn first_on_line(
        &mut self,
        side: Side,
        marks: &[Mark],
        [from, to]: [Pos; 2],
        width: i32,
    ) -> Option<Mark> {
        let length = from.distance(to);
        let mut first: Option<(i64, Mark)> = None;
        for &mark in marks {
            let order = mark.pos.distance_squared(from);
            if mark.pos.is_on_line([from, to], length, width)
                && first.is_none_or(|(best, _)| order < best)
                && self.exposes(side, from, mark.pos)
            {
                first = Some((order, mark));
            }
        }
        first.map(|(_, mark)| mark)
    }

    /// Makes an attack, and returns where it ended and how.
    pub(super) fn strike(&mut self, blow: Blow) -> (Pos, Verdict) {
        let Blow { by, side, from, aim, .. } = blow;
        let world = Rc::clone(&self.world);
        let attack = world.rules.attack(blow.attack);
        let mut to = self.level.terrain.cast(from, from + aim.offset(attack.range));
        let verdict = if attack.shape == Shape::Projectile {
            let flying =
                Projectile { attack: blow.attack, heading: aim, range_left: attack.range, side };
            self.spawn(from, None, Body::Projectile(flying));
            Verdict::Launched
        } else {
            let marks = self.marks(side, from, attack.range, blow.rewind_ticks);
            let first = self.first_on_line(side, &marks, [from, to], attack.hit_radius);
            to = first.map_or(to, |mark| mark.pos);
            let victims = match attack.shape {
                Shape::Area => self.burst(blow, to),
                _ => first.into_iter().collect(),
            };
            self.hurt_all(side, attack, to, &victims);
            if victims.is_empty() { Verdict::Missed } else { Verdict::Hit }
        };
        self.events.push(Event::Struck { by, attack: blow.attack, aim, from, to });
        (to, verdict)
    }

    /// Everything that an area attack at `centre` reaches, each once.
    fn burst(&mut self, blow: Blow, centre: Pos) -> Vec<Mark> {
        let Blow { side, attack, .. } = blow;
        self.events.push(Event::Blast { at: centre, attack, hostile: side == Side::Monsters });
        let radius = self.world.rules.attack(attack).radius;
        let mut marks = self.marks(side, centre, radius, blow.rewind_ticks);
        marks.retain(|mark| self.exposes(side, centre, mark.pos));
        marks
    }

    /// Sweeps each projectile along its whole step, so that no speed carries it through anything.
    pub(super) fn run_projectiles(&mut self) {
        let world = Rc::clone(&self.world);
        for index in 0..self.state.entities.len() {
            let entity = &self.state.entities[index];
            let (Body::Projectile(mut flying), from) = (entity.body, entity.pos) else { continue };
            let attack = world.rules.attack(flying.attack);
            let length = stride(attack.speed).min(flying.range_left);
            let aimed_at = from + flying.heading.offset(length);
            let to = self.level.terrain.cast(from, aimed_at);
            let marks = self.marks(flying.side, from, length + attack.hit_radius, 0);
            let first = self.first_on_line(flying.side, &marks, [from, to], attack.hit_radius);
            self.hurt_all(flying.side, attack, to, first.as_slice());
            flying.range_left -= length;
            let spent = first.is_some() || to != aimed_at || flying.range_left <= 0;
            let entity = &mut self.state.entities[index];
            entity.pos = to;
            entity.body = if spent { Body::Gone } else { Body::Projectile(flying) };
        }
    }

    fn hurt_all(&mut self, side: Side, attack: &Attack, centre: Pos, victims: &[Mark]) {
        let shooter = if let Side::Party(seat) = side { seat } else { None };
        let eye = shooter.and_then(|seat| self.state.player(seat)).map(super::Player::pos);
        let (mut total, mut targets, mut killed) = (0, 0, 0);
        for mark in victims {
            let distance = mark.pos.distance(centre);
            let (dealt, died) = match mark.who {
                Who::Player(seat) => self.hurt_player(seat, attack, distance),
                Who::Entity(id) => self.hurt_monster(id, damage(attack, distance, 0), shooter),
            }
            .unwrap_or_default();
            // A marker for a victim round the corner would tell the shooter what is there.
            if eye.is_some_and(|eye| self.sees(eye, mark.pos)) {
                total += u32::from(dealt);
                targets += 1;
                killed += u16::from(died);
            }
        }
        let tick = self.state.tick;
        if let Some(seat) = shooter.filter(|_| targets > 0) {
            self.events.push(Event::Hit { seat, damage: total, targets, killed });
            self.state.player_mut(seat).into_iter().for_each(|it| it.fought_at = Some(tick));
        }
    }

    /// Returns the damage dealt, and whether the player fell.
    fn hurt_player(&mut self, seat: Seat, attack: &Attack, distance: i32) -> Option<(u16, bool)> {
        let tick = self.state.tick;
        let player = self.state.player_mut(seat)?;
        let armour_percent = player.character.sheet.items.armour_percent(&self.world.rules);
        let dealt = damage(attack, distance, armour_percent);
        player.character.hp = player.character.hp.saturating_sub(dealt);
        (player.fought_at, player.resting) = (Some(tick), false);
        let fell = player.character.hp == 0;
        if fell {
            self.release_all(seat);
        }
        Some((dealt, fell))
    }

    /// Returns the damage dealt, and whether the monster died.
    fn hurt_monster(&mut self, id: u32, dealt: u16, shooter: Option<Seat>) -> Option<(u16, bool)> {
        let index = self.state.index_of(id)?;
        let others = self.state.seated().count().saturating_sub(1) as u32;
        let shot_from = shooter.and_then(|seat| self.state.player(seat)).map(super::Player::pos);
        let monster = self.state.entities[index].monster_mut()?;
        if monster.hp == monster.max_hp {
            // It is sized for the party that fights it, which may not be the one that entered.
            let kind = self.world.rules.monster(monster.kind);
            let percent = u64::from(100 + u32::from(kind.hp_per_player_percent) * others);
            monster.max_hp = u16::try_from(u64::from(kind.hp) * percent / 100).unwrap_or(u16::MAX);
            monster.hp = monster.max_hp;
        }
        monster.hp = monster.hp.saturating_sub(dealt);
        monster.hurt_by |= shooter.map_or(0, |seat| 1 << seat);
        monster.last_saw = monster.last_saw.or(shot_from);
        let monster = *monster;
        if monster.hp == 0 {
            self.kill(index, &monster, shooter);
        }
        Some((dealt, monster.hp == 0))
    }

    fn kill(&mut self, index: usize, monster: &Monster, killer: Option<Seat>) {
        let world = Rc::clone(&self.world);
        let (kind, at) = (world.rules.monster(monster.kind), self.state.entities[index].pos);
        self.set_free(index);
        self.despawn(index);
        self.events.push(Event::Died { at, kind: monster.kind });
        if let Some(table) = kind.loot {
            let mut dice = self.state.dice(Throw::Loot, monster.origin);
            self.spill(at, &dice.draw(&world.rules.loot[usize::from(table)]));
        }
        if monster.possessor.is_none() {
            self.reward(monster.hurt_by, killer, kind.xp.into(), kind.score.into());
        }
    }

    /// Shares xp and score evenly among the seats in `took_part`. What is left over goes to the
    /// killer, or to the first of them if the killer has left.
    fn reward(&mut self, took_part: u64, killer: Option<Seat>, xp: u32, score: u32) {
        let (rules, sharers) = (&self.world.rules, took_part.count_ones());
        let favoured = killer.unwrap_or(took_part.trailing_zeros() as Seat);
        self.state.score = self.state.score.saturating_add(score);
        for seat in (0..u64::BITS as Seat).filter(|seat| took_part >> seat & 1 == 1) {
            let Some(player) = self.state.player_mut(seat) else { continue };
            let share =
                |whole| whole / sharers + if seat == favoured { whole % sharers } else { 0 };
            let (is_up, character) = (player.is_up(), &mut player.character);
            let sheet = &mut character.sheet;
            let level_before = sheet.level;
            (sheet.level, sheet.xp) = rules.curve.gain(sheet.level, sheet.xp, share(xp));
            sheet.score = sheet.score.saturating_add(share(score));
            if sheet.level > level_before && is_up {
                character.hp = rules.max_hp(sheet.level);
            }
        }
    }
}
