//! Entities coming into a zone and going out of it.

use super::{Body, Entity, Respawn, Zone};
use crate::content::{ItemId, Object, Rules, TILE};
use crate::rules::{Heading, PlacementId, Pos, Tile, path, ticks};

const SPILL_RADIUS: i32 = TILE * 2 / 3;
/// The golden angle in 256ths of a turn, which keeps any number of spilt items apart.
const SPILL_TURN: usize = 98;
const FIRST_SPILL_HEADING: usize = 40;
/// How many steps from a player a wave comes out: far enough to be seen coming.
const AMBUSH_STEPS: usize = 10;

/// Rounds down to the sixteenths of a tile that guests are told, so that a request can name an
/// item by its exact place.
pub(super) fn on_wire_grid(pos: Pos) -> Pos {
    let round = |units: i32| units & !(TILE / 16 - 1);
    Pos { x: round(pos.x), y: round(pos.y) }
}

impl Zone {
    /// Adds an entity. False if the level is full.
    pub(in crate::rules) fn spawn(
        &mut self,
        pos: Pos,
        placement: Option<PlacementId>,
        body: Body,
    ) -> bool {
        if self.state.entities.len() >= self.capacity {
            return false;
        }
        let pos = if matches!(body, Body::Item(_)) { on_wire_grid(pos) } else { pos };
        self.state.entities.push(Entity { id: self.state.next_id, pos, placement, body });
        self.state.next_id.0 += 1;
        true
    }

    /// Makes new items on the free ground around `at`.
    pub(in crate::rules) fn spill(&mut self, at: Pos, items: &[ItemId]) {
        for (index, &kind) in items.iter().enumerate() {
            let heading = Heading((FIRST_SPILL_HEADING + index * SPILL_TURN) as u8);
            let reached = self.terrain.walk(at, at + heading.offset(SPILL_RADIUS));
            // A little short, so that none lies against a wall.
            self.spawn(at + (reached - at).scaled(7, 8), None, Body::Item(kind));
        }
    }

    /// Removes an entity, and brings it back later if its placement says so.
    pub(in crate::rules) fn despawn(&mut self, index: usize, tick: u32) {
        let entity = &mut self.state.entities[index];
        entity.body = Body::Gone;
        let Some(placement) = entity.placement else { return };
        if let Object::Monster { respawn_ms, .. } | Object::Item { respawn_ms, .. } =
            *self.placements.object(placement)
            && respawn_ms > 0
        {
            self.state.respawns.push(Respawn { due: tick + ticks(respawn_ms), placement });
        }
    }

    /// Brings back what is due. What finds the level full waits.
    pub(in crate::rules) fn run_respawns(&mut self, rules: &Rules, tick: u32) {
        let mut waiting = std::mem::take(&mut self.state.respawns);
        waiting.retain(|respawn| {
            if respawn.due > tick {
                return true;
            }
            let entity = self.placements.entity(respawn.placement.index(), rules, tick);
            !entity.is_some_and(|entity| self.spawn(entity.pos, entity.placement, entity.body))
        });
        self.state.respawns = waiting;
    }

    pub(in crate::rules) fn remove_gone(&mut self) {
        self.state.entities.retain(|entity| !matches!(entity.body, Body::Gone));
    }

    /// Where monsters may come out to attack someone at `target`. Never empty.
    pub(in crate::rules) fn ambush_spots(&self, target: Pos) -> Vec<Tile> {
        path::ring(&self.terrain, target.tile(), AMBUSH_STEPS)
    }
}
