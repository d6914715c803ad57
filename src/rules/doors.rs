//! Doors, chests and their keys.

use super::dice::{Throw, origin_at};
use super::movement::HALF_BODY;
use super::{
    Body, Entity, Kind, Lock, Outcome, Party, Player, Pos, REACH, Refusal, Target, Tick, Zone,
};
use crate::content::{Object, TILE};

/// Opens a door or a chest. A locked one uses up its key, unless that is a quest item.
pub(super) fn open(player: &mut Player, target: Target, zone: &mut Zone, tick: &Tick) -> Outcome {
    let index = zone.find(target, player.pos(), REACH)?;
    let entity = zone.entities()[index];
    let (Body::Door(lock) | Body::Chest(lock)) = entity.body else {
        return Err(Refusal::WrongTarget);
    };
    if lock.open {
        return Err(Refusal::AlreadyOpen);
    }
    if zone.is_gate(&entity) {
        return Err(Refusal::Gate);
    }
    if let Some(key) = lock.key {
        let slot = player.items().slot_of(key).ok_or(Refusal::Locked)?;
        if !tick.rules.item(key).is_quest {
            player.items_mut().use_one(slot);
        }
    }
    if target.kind == Kind::Door {
        zone.set_door(index, true);
    } else {
        zone.state.entities[index].body = Body::Chest(Lock { key: None, open: true });
        spill_contents(&entity, zone, tick);
        tick.note_reward();
    }
    Ok(())
}

fn spill_contents(chest: &Entity, zone: &mut Zone, tick: &Tick) {
    let Some(Object::Chest { loot, items, .. }) = chest.placement.map(|id| zone.object(id)) else {
        return;
    };
    let mut items: Vec<_> = items.iter().map(|&kind| (kind, 1)).collect();
    if let Some(table) = *loot {
        let mut dice = zone.dice(Throw::Loot, origin_at(chest.pos.tile()), tick.number);
        items.extend(dice.draw(tick.rules.loot_table(table)));
    }
    zone.spill(chest.pos, &items, tick.rules);
}

pub(super) fn close(eye: Pos, target: Target, zone: &mut Zone, party: &Party) -> Outcome {
    let index = zone.find(target, eye, REACH)?;
    let door = zone.entities()[index];
    match door.body {
        Body::Door(Lock { open: false, .. }) => Err(Refusal::AlreadyClosed),
        Body::Door(_) if zone.is_gate(&door) => Err(Refusal::Gate),
        Body::Door(_) if has_someone(&door, zone, party) || has_an_item(&door, zone) => {
            Err(Refusal::Obstructed)
        }
        Body::Door(_) => {
            zone.set_door(index, false);
            Ok(())
        }
        _ => Err(Refusal::WrongTarget),
    }
}

fn is_in(door: &Entity, pos: Pos) -> bool {
    let offset = pos - door.pos;
    offset.x.abs().max(offset.y.abs()) < TILE / 2 + HALF_BODY
}

/// Whether a player or a monster is in a doorway.
pub(super) fn has_someone(door: &Entity, zone: &Zone, party: &Party) -> bool {
    party.among(zone.occupants()).any(|(_, player)| is_in(door, player.pos()))
        || zone.entities().iter().any(|it| it.monster().is_some() && is_in(door, it.pos))
}

fn has_an_item(door: &Entity, zone: &Zone) -> bool {
    zone.entities().iter().any(|it| matches!(it.body, Body::Item(_)) && is_in(door, it.pos))
}
