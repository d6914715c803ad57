//! Doors, chests and their keys.

use super::dice::{Throw, origin_at};
use super::movement::HALF_BODY;
use super::{
    Body, Entity, Kind, Lock, Outcome, Party, Player, Pos, REACH, Refusal, Target, Tick, Zone,
};
use crate::content::{Object, TILE};

/// Opens a door or a chest. A locked one uses up its key.
pub(super) fn open(player: &mut Player, target: Target, zone: &mut Zone, tick: &Tick) -> Outcome {
    let index = zone.find(target, player.pos(), REACH)?;
    let entity = zone.entities()[index];
    let (Body::Door(lock) | Body::Chest(lock)) = entity.body else {
        return Err(Refusal::WrongTarget);
    };
    if lock.open {
        return Err(Refusal::AlreadyOpen);
    }
    if let Some(key) = lock.key {
        let slot = player.items().slot_of(key).ok_or(Refusal::Locked)?;
        player.items_mut().remove(slot)?;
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
    let mut items = items.clone();
    if let Some(table) = *loot {
        let mut dice = zone.dice(Throw::Loot, origin_at(chest.pos.tile()), tick.number);
        items.extend(dice.draw(tick.rules.loot_table(table)));
    }
    zone.spill(chest.pos, &items);
}

pub(super) fn close(eye: Pos, target: Target, zone: &mut Zone, party: &Party) -> Outcome {
    let index = zone.find(target, eye, REACH)?;
    let door = zone.entities()[index];
    match door.body {
        Body::Door(Lock { open: false, .. }) => Err(Refusal::AlreadyClosed),
        Body::Door(_) if is_obstructed(door.pos, zone, party) => Err(Refusal::Obstructed),
        Body::Door(_) => {
            zone.set_door(index, false);
            Ok(())
        }
        _ => Err(Refusal::WrongTarget),
    }
}

fn is_obstructed(doorway: Pos, zone: &Zone, party: &Party) -> bool {
    let overlaps = |pos: Pos| {
        let offset = pos - doorway;
        offset.x.abs().max(offset.y.abs()) < TILE / 2 + HALF_BODY
    };
    let is_in_the_way = |entity: &Entity| {
        matches!(entity.body, Body::Monster(_) | Body::Item(_)) && overlaps(entity.pos)
    };
    party.among(zone.occupants()).any(|(_, player)| overlaps(player.pos()))
        || zone.entities().iter().any(is_in_the_way)
}
