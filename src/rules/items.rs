//! Taking, dropping, using and giving items.

use super::{
    Body, Character, Event, Kind, Outcome, Party, Player, REACH, Refusal, Seat, Target, Tick, Zone,
};
use crate::content::{Purpose, Rules};
use crate::script::{Hand, NetId, Slot};

pub(super) fn pick_up(
    seat: Seat,
    player: &mut Player,
    target: Target,
    hand: Option<Hand>,
    zone: &mut Zone,
    tick: &mut Tick,
) -> Outcome {
    let Kind::Item(kind) = target.kind else { return Err(Refusal::WrongTarget) };
    let index = zone.find(target, player.pos(), REACH)?;
    let items = player.items_mut();
    let slot = match hand.map(Slot::Hand) {
        Some(slot) if items.get(slot).is_some() => return Err(Refusal::HandFull),
        Some(slot) => slot,
        None => items.free_slot_for(kind, tick.rules).ok_or(Refusal::BagFull)?,
    };
    items.set(slot, Some(kind));
    zone.despawn(index, tick.number);
    tick.note_reward();
    tick.events.push(Event::PickedUp { seat, kind });
    Ok(())
}

pub(super) fn drop(player: &mut Player, slot: Slot, zone: &mut Zone) -> Outcome {
    let kind = player.items().held(slot)?;
    if !zone.spawn(player.pos(), None, Body::Item(kind)) {
        return Err(Refusal::NoRoom);
    }
    player.items_mut().remove(slot)
}

pub(super) fn use_up(character: &mut Character, slot: Slot, rules: &Rules) -> Outcome {
    let kind = character.sheet.items.held(slot)?;
    let Purpose::Potion(healing) = rules.item(kind).purpose else {
        return Err(Refusal::NotUsable);
    };
    if character.hp >= character.max_hp(rules) {
        return Err(Refusal::Unhurt);
    }
    character.heal(healing, rules);
    character.sheet.items.remove(slot)
}

pub(super) fn give(
    seat: Seat,
    friend: NetId,
    slot: Slot,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> Outcome {
    let kind = party.asker(seat)?.items().held(slot)?;
    let friend = zone.find_friend(friend, seat, party)?;
    let theirs = party.asker(friend)?.items_mut();
    let free = theirs.free_slot_for(kind, tick.rules).ok_or(Refusal::NoRoom)?;
    theirs.set(free, Some(kind));
    party.asker(seat)?.items_mut().remove(slot)?;
    tick.note_reward();
    tick.events.push(Event::PickedUp { seat: friend, kind });
    Ok(())
}
