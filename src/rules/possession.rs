//! Possessing things. A player rides inside the one that it steers, and steps out where it is.

use super::game::Outcome;
use super::{Entity, Game, Refusal, Seat, Target};
use crate::content::Rules;
use crate::limits::MAX_POSSESSIONS;

impl Rules {
    /// Whether a monster of this kind can be possessed at this hp.
    pub fn is_possessable(&self, kind: u8, hp: u16, max_hp: u16) -> bool {
        u32::from(hp) * 100 <= u32::from(max_hp) * u32::from(self.monster(kind).possess_percent)
    }
}

fn is_held_by(entity: &Entity, seat: Seat) -> bool {
    entity.monster().is_some_and(|monster| monster.possessor == Some(seat))
}

impl Game {
    pub(super) fn possess(&mut self, seat: Seat, target: Target) -> Outcome {
        let index = self.find(seat, target, self.world.rules.player.possess_range)?;
        let entity = self.state.entities[index];
        self.may_possess(seat, &entity)?;
        if let Some(monster) = self.state.entities[index].monster_mut() {
            (monster.possessor, monster.windup, monster.last_saw) = (Some(seat), None, None);
            monster.trail = Default::default();
        }
        let player = self.asker(seat)?;
        (player.steering, player.character.pos) = (Some(entity.id), entity.pos);
        player.resting = false;
        Ok(())
    }

    fn may_possess(&self, seat: Seat, entity: &Entity) -> Outcome {
        let rules = &self.world.rules;
        let monster = entity.monster().ok_or(Refusal::NotPossessable)?;
        let held = self.state.entities.iter().filter(|it| is_held_by(it, seat)).count();
        match monster.possessor {
            Some(possessor) if possessor == seat => Ok(()),
            Some(_) => Err(Refusal::Taken),
            None if rules.monster(monster.kind).possess_percent == 0 => {
                Err(Refusal::NotPossessable)
            }
            // Stepping out of a thing that a map put in a wall would strand the player there.
            None if self.level.terrain.blocks(entity.pos.tile()) => Err(Refusal::NotPossessable),
            None if !rules.is_possessable(monster.kind, monster.hp, monster.max_hp) => {
                Err(Refusal::TooStrong)
            }
            None if held >= MAX_POSSESSIONS => Err(Refusal::TooManyPossessed),
            None => Ok(()),
        }
    }

    pub(super) fn release(&mut self, seat: Seat, target: Option<Target>) -> Outcome {
        let steered = self.asker(seat)?.steering.and_then(|id| self.state.index_of(id));
        let held = self.state.entities.iter().enumerate().filter(|(_, it)| is_held_by(it, seat));
        let named = |entity: &Entity| target.is_none_or(|it| entity.kind() == Some(it.kind));
        let near = target.map(|it| it.pos).filter(|pos| pos.is_sane()).unwrap_or_default();
        let nearest =
            held.filter(|it| named(it.1)).min_by_key(|it| it.1.pos.distance_squared(near));
        let (index, _) = nearest.ok_or(Refusal::NotYours)?;
        match (target, steered) {
            (Some(_), _) => self.set_free(index),
            (None, Some(steered)) => self.set_free(steered),
            (None, None) => self.release_all(seat),
        }
        Ok(())
    }

    pub(super) fn release_all(&mut self, seat: Seat) {
        for index in 0..self.state.entities.len() {
            if is_held_by(&self.state.entities[index], seat) {
                self.set_free(index);
            }
        }
    }

    /// Ends any possession of the entity at `index`.
    pub(super) fn set_free(&mut self, index: usize) {
        let entity = &mut self.state.entities[index];
        let id = entity.id;
        let Some(monster) = entity.monster_mut() else { return };
        (monster.walking, monster.windup, monster.last_saw) = (false, None, None);
        if let Some(player) = monster.possessor.take().and_then(|seat| self.state.player_mut(seat))
        {
            player.steering = player.steering.filter(|&steered| steered != id);
        }
    }
}
