//! Buying and selling. Each works on a copy of the bag, so that it happens whole or not at all.

use crate::content::{ItemId, Shop};
use crate::rules::{Event, Inventory, Outcome, Player, Refusal, Seat, Tick};
use crate::script::Slot;

fn open_shop<'a>(player: &Player, tick: &Tick<'a>) -> Result<&'a Shop, Refusal> {
    let index = player.talk.shop().ok_or(Refusal::NoShop)?;
    Ok(&tick.world.shops[usize::from(index)])
}

pub(in crate::rules) fn buy(
    seat: Seat,
    player: &mut Player,
    kind: ItemId,
    tick: &mut Tick,
) -> Outcome {
    let shop = open_shop(player, tick)?;
    if !shop.sells.contains(&kind) {
        return Err(Refusal::NotSold);
    }
    let mut items = *player.items();
    if !items.take(shop.currency, tick.rules.item(kind).price.unwrap_or(0)) {
        return Err(Refusal::CannotAfford);
    }
    settle(player, items, kind, 1, tick)?;
    tick.events.push(Event::PickedUp { seat, kind });
    Ok(())
}

pub(in crate::rules) fn sell(player: &mut Player, slot: Slot, tick: &Tick) -> Outcome {
    let shop = open_shop(player, tick)?;
    let mut items = *player.items();
    let kind = items.held(slot)?.kind;
    if tick.rules.item(kind).is_quest {
        return Err(Refusal::QuestItem);
    }
    let offer = shop.offer_for(kind, tick.rules).ok_or(Refusal::NotBought)?;
    items.use_one(slot);
    settle(player, items, shop.currency, offer, tick)
}

/// Gives the player `items`, from which its side of the trade is gone, with what it gets for that.
fn settle(
    player: &mut Player,
    mut items: Inventory,
    kind: ItemId,
    count: u32,
    tick: &Tick,
) -> Outcome {
    if items.add(kind, count, tick.rules) > 0 {
        return Err(Refusal::BagFull);
    }
    *player.items_mut() = items;
    tick.note_reward();
    Ok(())
}
