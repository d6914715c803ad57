//! The things that come and go, and the gates that open and shut, as the campaign's variables say.
//!
//! A thing that is not there is kept aside as it was, so that a chest does not fill again. Which
//! those are follows from the variables, so a state lists them among the rest.

use super::{Body, Entity, Zone};
use crate::content::Object;
use crate::rules::story::Conditions;
use crate::rules::{Ground, Party, PlacementId, doors, possession};

impl Zone {
    /// Doing this twice is the same as doing it once.
    pub(in crate::rules) fn follow(&mut self, conditions: &Conditions, party: &mut Party) {
        if !self.placements.has_conditions {
            return;
        }
        let is_there = |entity: &Entity| self.is_there(entity, conditions);
        if self.hidden.iter().any(is_there) || !self.entities().iter().all(is_there) {
            self.sort_out(conditions, party);
        }
        // Doors come last, since whether one can shut depends on which monsters are there.
        for index in 0..self.entities().len() {
            self.move_door(index, conditions, party);
        }
    }

    /// A door that is not there stays among the entities, as a doorway.
    fn is_there(&self, entity: &Entity, conditions: &Conditions) -> bool {
        matches!(entity.body, Body::Door(_) | Body::Doorway(_))
            || self.is_wanted(entity.placement, conditions)
    }

    fn sort_out(&mut self, conditions: &Conditions, party: &mut Party) {
        for index in 0..self.entities().len() {
            if !self.is_there(&self.entities()[index], conditions) {
                possession::set_free(index, self, party);
            }
        }
        let all = self.whole().into_state().entities;
        self.state.entities.clear();
        self.hidden.clear();
        for mut entity in all {
            if self.is_there(&entity, conditions) {
                self.state.entities.push(entity);
                continue;
            }
            if let Some(monster) = entity.monster_mut() {
                // Their seats may be somebody else's by the time that it is back.
                monster.hurt_by = Default::default();
                monster.status = Default::default();
            }
            self.hidden.push(entity);
        }
    }

    fn is_wanted(&self, placement: Option<PlacementId>, conditions: &Conditions) -> bool {
        placement.is_none_or(|id| conditions.hold(self.placement(id).when))
    }

    /// A door that would shut on someone waits until they have gone.
    fn move_door(&mut self, index: usize, conditions: &Conditions, party: &Party) {
        let entity = &self.entities()[index];
        let (Body::Door(mut lock) | Body::Doorway(mut lock)) = entity.body else { return };
        let (entity, is_there) = (*entity, self.is_wanted(entity.placement, conditions));
        if let Some(Object::Gate { open_when }) = entity.placement.map(|id| self.object(id)) {
            lock.open = conditions.hold(Some(*open_when));
        }
        let body = if is_there { Body::Door(lock) } else { Body::Doorway(lock) };
        let is_open = lock.open || !is_there;
        let was_open = !self.terrain.blocks(entity.pos.tile());
        if body == entity.body || (was_open && !is_open && doors::has_someone(&entity, self, party))
        {
            return;
        }
        self.state.entities[index].body = body;
        self.terrain.set(entity.pos.tile(), Ground::door(is_open));
        self.sight.clear();
    }

    /// The entities whose `when` does not hold.
    pub fn hidden(&self) -> &[Entity] {
        &self.hidden
    }

    pub(super) fn is_hidden(&self, id: PlacementId) -> bool {
        self.hidden.iter().any(|entity| entity.placement == Some(id))
    }
}
