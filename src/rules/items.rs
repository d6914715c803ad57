//! Taking, moving and using items. Each request checks everything before it changes anything.

use super::game::Outcome;
use super::{Body, Event, Game, Heading, Inventory, Kind, Pos, Refusal, Seat, Target};
use crate::content::{ItemId, Purpose, TILE};
use crate::script::{Hand, NetId, Slot};

/// How far a player can reach.
pub const REACH: i32 = 2 * TILE;
/// Guests know positions to a sixteenth of a tile.
const STILL_THING_TOLERANCE: i32 = TILE / 16;
/// A monster walks on while a request is on its way.
const MOVING_THING_TOLERANCE: i32 = 2 * TILE;
const SPILL_RADIUS: i32 = TILE * 2 / 3;

impl Game {
    /// The index of the entity that a request names. Only what the asker can see is searched, so
    /// a refusal tells it nothing of the rest.
    pub(super) fn find(
        &mut self,
        seat: Seat,
        target: Target,
        range: i32,
    ) -> Result<usize, Refusal> {
        if target.kind == Kind::Player {
            return Err(Refusal::WrongTarget);
        }
        let eye = self.asker(seat)?.pos();
        let fov = *self.fov(eye);
        if !fov.contains(target.pos.tile()) {
            return Err(Refusal::OutOfSight);
        }
        let moves = matches!(target.kind, Kind::Monster(_));
        let tolerance = if moves { MOVING_THING_TOLERANCE } else { STILL_THING_TOLERANCE };
        let matching = self.state.entities.iter().enumerate().filter(|(_, entity)| {
            entity.kind() == Some(target.kind)
                && entity.pos.within(tolerance, target.pos)
                && fov.contains(entity.pos.tile())
        });
        let nearest = matching.min_by_key(|(_, entity)| entity.pos.distance_squared(target.pos));
        let (index, entity) = nearest.ok_or(Refusal::Gone)?;
        if eye.within(range, entity.pos) { Ok(index) } else { Err(Refusal::TooFar) }
    }

    pub(super) fn friend_in_reach(&mut self, seat: Seat, net_id: NetId) -> Result<Seat, Refusal> {
        let eye = self.asker(seat)?.pos();
        let found =
            self.state.seated().find(|(_, player)| player.net_id == net_id && player.placed);
        let (friend, pos) = found.map(|(seat, it)| (seat, it.pos())).ok_or(Refusal::OutOfSight)?;
        match (friend == seat, self.sees(eye, pos), eye.within(REACH, pos)) {
            (true, ..) => Err(Refusal::WrongTarget),
            (_, false, _) => Err(Refusal::OutOfSight),
            (.., false) => Err(Refusal::TooFar),
            _ => Ok(friend),
        }
    }

    pub(super) fn items_of(&mut self, seat: Seat) -> Result<&mut Inventory, Refusal> {
        Ok(&mut self.asker(seat)?.character.sheet.items)
    }

    pub(super) fn pick_up(&mut self, seat: Seat, target: Target, hand: Option<Hand>) -> Outcome {
        let Kind::Item(kind) = target.kind else { return Err(Refusal::WrongTarget) };
        let index = self.find(seat, target, REACH)?;
        let items = *self.items_of(seat)?;
        let slot = match hand.map(Slot::Hand) {
            Some(slot) if items.get(slot).is_some() => return Err(Refusal::HandFull),
            Some(slot) => slot,
            None => items.free_slot_for(kind, &self.world.rules).ok_or(Refusal::BagFull)?,
        };
        self.items_of(seat)?.set(slot, Some(kind));
        self.despawn(index);
        self.events.push(Event::PickedUp { seat, kind });
        Ok(())
    }

    pub(super) fn drop_item(&mut self, seat: Seat, slot: Slot) -> Outcome {
        let (kind, pos) = (self.items_of(seat)?.held(slot)?, self.asker(seat)?.pos());
        if !self.spawn(pos, None, Body::Item(kind)) {
            return Err(Refusal::NoRoom);
        }
        self.consume(seat, slot)
    }

    /// Takes a carried item out of play.
    pub(super) fn consume(&mut self, seat: Seat, slot: Slot) -> Outcome {
        self.items_of(seat)?.set(slot, None);
        self.state.items_in_play = self.state.items_in_play.wrapping_sub(1);
        Ok(())
    }

    pub(super) fn exchange(&mut self, seat: Seat, first: Slot, second: Slot) -> Outcome {
        let bag_slots = self.world.rules.player.bag_slots;
        let items = self.items_of(seat)?;
        let exists =
            |slot| items.get(slot).is_some() || Inventory::slots(bag_slots).any(|it| it == slot);
        let held = (items.get(first), items.get(second));
        if held == (None, None) || !exists(first) || !exists(second) {
            return Err(Refusal::NothingThere);
        }
        items.set(first, held.1);
        items.set(second, held.0);
        Ok(())
    }

    pub(super) fn stow(&mut self, seat: Seat, hand: Hand) -> Outcome {
        let items = *self.items_of(seat)?;
        items.held(Slot::Hand(hand))?;
        let free = items.free_bag_slot(&self.world.rules).ok_or(Refusal::BagFull)?;
        self.exchange(seat, Slot::Hand(hand), free)
    }

    pub(super) fn use_item(&mut self, seat: Seat, slot: Slot) -> Outcome {
        let sheet = self.asker(seat)?.character.sheet;
        let rules = &self.world.rules;
        let Purpose::Potion(healing) = rules.item(sheet.items.held(slot)?).purpose else {
            return Err(Refusal::NotUsable);
        };
        let max_hp = rules.max_hp(sheet.level);
        let hp = &mut self.asker(seat)?.character.hp;
        if *hp >= max_hp {
            return Err(Refusal::Unhurt);
        }
        *hp = hp.saturating_add(healing).min(max_hp);
        self.consume(seat, slot)
    }

    pub(super) fn give(&mut self, seat: Seat, friend: NetId, slot: Slot) -> Outcome {
        let kind = self.items_of(seat)?.held(slot)?;
        let friend = self.friend_in_reach(seat, friend)?;
        let theirs = *self.items_of(friend)?;
        let free = theirs.free_slot_for(kind, &self.world.rules).ok_or(Refusal::NoRoom)?;
        self.items_of(friend)?.set(free, Some(kind));
        self.items_of(seat)?.set(slot, None);
        self.events.push(Event::PickedUp { seat: friend, kind });
        Ok(())
    }

    /// Makes new items on the free ground around `at`.
    pub(super) fn spill(&mut self, at: Pos, items: &[ItemId]) {
        for (index, &kind) in items.iter().enumerate() {
            // The golden angle keeps any number of them apart.
            let away = Heading((40 + index * 98) as u8).offset(SPILL_RADIUS);
            let pos = self.level.terrain.cast(at, at + away);
            self.spawn(at + (pos - at).scaled(7, 8), None, Body::Item(kind));
        }
    }
}
