//! Entities coming into a zone and going out of it.

use super::{Body, Entity, Kind, Respawn, Zone};
use crate::content::{ItemId, Object, Rules, TILE};
use crate::limits::MAX_DROPPED_QUEST_ITEMS;
use crate::rules::{Heading, PlacementId, Pos, Stack, Tile, path, ticks};

const SPILL_RADIUS: i32 = TILE * 2 / 3;
/// The golden angle in 256ths of a turn, which keeps any number of spilt items apart.
const SPILL_TURN: usize = 98;
const FIRST_SPILL_HEADING: usize = 40;
/// More than a chest, with its loot and its coins, can hold.
const MAX_PILES: usize = 256;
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

    /// A place on the free ground around `at`, and another for each `turn`.
    pub(in crate::rules) fn spot_beside(&self, at: Pos, turn: usize) -> Pos {
        let heading = Heading((FIRST_SPILL_HEADING + turn * SPILL_TURN) as u8);
        let reached = self.terrain.walk(at, at + heading.offset(SPILL_RADIUS));
        // A little short, so that nothing lies against a wall.
        at + (reached - at).scaled(7, 8)
    }

    /// Makes new items around `at`, in as few piles as their kinds allow.
    pub(in crate::rules) fn spill(&mut self, at: Pos, items: &[(ItemId, u32)], rules: &Rules) {
        let mut piles: Vec<Stack> = Vec::new();
        for &(kind, mut count) in items {
            let most = rules.item(kind).stack_size();
            while count > 0 && piles.len() < MAX_PILES {
                let open = piles.iter().position(|pile| pile.kind == kind && pile.count < most);
                let index = open.unwrap_or(piles.len());
                if open.is_none() {
                    piles.push(Stack { kind, count: 0 });
                }
                let added = count.min((most - piles[index].count).into());
                piles[index].count += added as u16;
                count -= added;
            }
        }
        for (turn, pile) in piles.into_iter().enumerate() {
            let spot = if rules.item(pile.kind).is_quest {
                self.make_way_for_quest_item(pile.kind, at, turn)
            } else {
                self.spot_beside(at, turn)
            };
            self.spawn(spot, None, Body::Item(pile));
        }
    }

    /// Characters know a quest item by its place, so this finds one that no other of its kind has.
    fn make_way_for_quest_item(&mut self, kind: ItemId, at: Pos, first_turn: usize) -> Pos {
        let is_alike = |entity: &Entity| entity.kind() == Some(Kind::Item(kind));
        let is_dropped = |entity: &Entity| is_alike(entity) && entity.placement.is_none();
        let is_free =
            |spot: &Pos| !self.entities().iter().any(|it| it.pos == *spot && is_alike(it));
        let turns = first_turn..=first_turn + 2 * MAX_DROPPED_QUEST_ITEMS;
        let spot = turns.map(|turn| on_wire_grid(self.spot_beside(at, turn))).find(is_free);
        if self.entities().iter().filter(|it| is_dropped(it)).count() >= MAX_DROPPED_QUEST_ITEMS
            && let Some(oldest) = self.state.entities.iter_mut().find(|it| is_dropped(it))
        {
            oldest.body = Body::Gone;
        }
        spot.unwrap_or(at)
    }

    /// Removes an entity, and brings it back later if its placement says so.
    pub(in crate::rules) fn despawn(&mut self, index: usize, tick: u32) {
        let entity = &mut self.state.entities[index];
        entity.body = Body::Gone;
        let Some(placement) = entity.placement else { return };
        if let Object::Monster { respawn_ms, .. } | Object::Item { respawn_ms, .. } =
            self.placements.get(placement).object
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
        let is_gone = |entity: &Entity| matches!(entity.body, Body::Gone);
        // Looking costs half as much as retaining.
        if self.state.entities.iter().any(is_gone) {
            self.state.entities.retain(|entity| !is_gone(entity));
        }
    }

    /// Where monsters may come out to attack someone at `target`. Never empty.
    pub(in crate::rules) fn ambush_spots(&self, target: Pos) -> Vec<Tile> {
        path::ring(&self.terrain, target.tile(), AMBUSH_STEPS)
    }
}
