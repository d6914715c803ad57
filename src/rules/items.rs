//! Taking, dropping, using and giving items.

use super::{
    Body, Event, Kind, Outcome, Party, Player, REACH, Refusal, Seat, Stack, Target, Tick, Zone,
    find_mark, story,
};
use crate::content::{Purpose, Rules};
use crate::script::{Hand, NetId, Slot};

/// Takes as much of a pile as fits. A quest item stays where it is, for the other characters.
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
    let entity = zone.entities()[index];
    let Body::Item(pile) = entity.body else { return Err(Refusal::WrongTarget) };
    let item = tick.rules.item(kind);
    let mark = item.is_quest.then(|| find_mark(&item.name, zone.instance(), entity.pos));
    if mark.is_some_and(|mark| player.character.diary.finds.contains(&mark)) {
        return Err(Refusal::Gone);
    }
    let mut items = *player.items();
    let mut left = items.top_up(kind, pile.count.into(), tick.rules);
    match hand.map(Slot::Hand) {
        Some(slot) if left > 0 && items.get(slot).is_none() => {
            items.set(slot, Some(kind));
            left = items.top_up(kind, left - 1, tick.rules);
        }
        Some(_) => {}
        None => left = items.add(kind, left, tick.rules),
    }
    if left == u32::from(pile.count) || (left > 0 && item.is_quest) {
        return Err(if hand.is_some() { Refusal::HandFull } else { Refusal::BagFull });
    }
    *player.items_mut() = items;
    match mark {
        Some(mark) => {
            let diary = &mut player.character.diary;
            let before = diary.bytes();
            diary.note_find(mark, tick.has_room_for_story());
            tick.count_story_bytes(before, diary.bytes());
        }
        None if left == 0 => zone.despawn(index, tick.number),
        None => zone.state.entities[index].body = Body::Item(Stack { kind, count: left as u16 }),
    }
    tick.note_reward();
    tick.events.push(Event::PickedUp { seat, kind });
    Ok(())
}

/// The stack in a place, if its character may part with it.
fn spare(player: &Player, slot: Slot, rules: &Rules) -> Result<Stack, Refusal> {
    let stack = player.items().held(slot)?;
    if rules.item(stack.kind).is_quest { Err(Refusal::QuestItem) } else { Ok(stack) }
}

pub(super) fn drop(player: &mut Player, slot: Slot, zone: &mut Zone, rules: &Rules) -> Outcome {
    let stack = spare(player, slot, rules)?;
    if !zone.spawn(player.pos(), None, Body::Item(stack)) {
        return Err(Refusal::NoRoom);
    }
    player.items_mut().put(slot, None);
    Ok(())
}

/// Drinks a potion, and runs an item's `on_use`. Only a potion is used up.
pub(super) fn use_one(player: &mut Player, slot: Slot, tick: &Tick) -> Outcome {
    let item = tick.rules.item(player.items().held(slot)?.kind);
    let has_script = !item.on_use.is_empty();
    let character = &mut player.character;
    match item.purpose {
        Purpose::Potion(healing) if !item.is_quest => {
            if character.hp >= character.max_hp(tick.rules) && !has_script {
                return Err(Refusal::Unhurt);
            }
            character.heal(healing, tick.rules);
            character.sheet.items.use_one(slot);
            story::run_for(player, &item.on_use, tick);
        }
        _ if has_script => story::ask_for(player, &item.on_use, None, tick),
        Purpose::Potion(_) => return Err(Refusal::QuestItem),
        _ => return Err(Refusal::NotUsable),
    }
    Ok(())
}

/// Passes as much of a stack as the friend has room for.
pub(super) fn give(
    seat: Seat,
    friend: NetId,
    slot: Slot,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> Outcome {
    let Stack { kind, count } = spare(party.asker(seat)?, slot, tick.rules)?;
    let friend = zone.find_friend(friend, seat, party)?;
    let left = party.asker(friend)?.items_mut().add(kind, count.into(), tick.rules) as u16;
    if left == count {
        return Err(Refusal::NoRoom);
    }
    party.asker(seat)?.items_mut().put(slot, Some(Stack { kind, count: left }));
    tick.note_reward();
    tick.events.push(Event::PickedUp { seat: friend, kind });
    Ok(())
}
