//! Doors, chests and their keys.

use super::dice::{Throw, origin_at};
use super::game::Outcome;
use super::movement::HALF_BODY;
use super::{Body, Game, Ground, Kind, Lock, Pos, REACH, Refusal, Seat, Target};
use crate::content::{Object, TILE};

const OPEN: Lock = Lock { key: None, open: true };

impl Game {
    pub(super) fn open(&mut self, seat: Seat, target: Target) -> Outcome {
        let index = self.find(seat, target, REACH)?;
        let entity = self.state.entities[index];
        let (Body::Door(lock) | Body::Chest(lock)) = entity.body else {
            return Err(Refusal::WrongTarget);
        };
        if lock.open {
            return Err(Refusal::AlreadyOpen);
        }
        if let Some(key) = lock.key {
            let carried = self.items_of(seat)?.iter().find(|&(_, kind)| kind == key);
            self.consume(seat, carried.ok_or(Refusal::Locked)?.0)?;
        }
        if target.kind == Kind::Door {
            self.swing(index, true);
        } else {
            self.state.entities[index].body = Body::Chest(OPEN);
            self.empty_chest(entity.pos, entity.placement);
        }
        Ok(())
    }

    pub(super) fn close(&mut self, seat: Seat, target: Target) -> Outcome {
        let index = self.find(seat, target, REACH)?;
        let door = self.state.entities[index];
        match door.body {
            Body::Door(Lock { open: false, .. }) => Err(Refusal::AlreadyClosed),
            Body::Door(_) if self.is_obstructed(door.pos) => Err(Refusal::Obstructed),
            Body::Door(_) => {
                self.swing(index, false);
                Ok(())
            }
            _ => Err(Refusal::WrongTarget),
        }
    }

    fn swing(&mut self, index: usize, open: bool) {
        let door = &mut self.state.entities[index];
        door.body = Body::Door(Lock { open, ..OPEN });
        self.level.terrain.set(door.pos.tile(), Ground::door(open));
        self.sight.forget();
    }

    fn is_obstructed(&self, doorway: Pos) -> bool {
        let overlaps = |pos: Pos| {
            let offset = pos - doorway;
            offset.x.abs().max(offset.y.abs()) < TILE / 2 + HALF_BODY
        };
        let mut things = self.state.entities.iter();
        self.state.seated().any(|(_, player)| overlaps(player.pos()))
            || things
                .any(|it| matches!(it.body, Body::Monster(_) | Body::Item(_)) && overlaps(it.pos))
    }

    fn empty_chest(&mut self, at: Pos, placement: Option<u16>) {
        let object = placement.map(|index| &self.level.objects[usize::from(index)].object);
        let Some(Object::Chest { loot, items, .. }) = object else { return };
        let mut items = items.clone();
        if let Some(table) = loot {
            let mut dice = self.state.dice(Throw::Loot, origin_at(at.tile()));
            items.extend(dice.draw(&self.world.rules.loot[usize::from(*table)]));
        }
        self.spill(at, &items);
    }
}
