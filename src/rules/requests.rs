//! Answering a player's request. Each rule checks everything before it changes anything.

use super::{
    Event, Outcome, Party, Player, Refusal, Request, Seat, Tick, Zone, Zones, doors, items,
    players, possession, run, shots,
};

/// Applies a request at most once, however often it is sent. `visit` is the low byte of the visit
/// in which it was made.
pub(super) fn answer(
    seat: Seat,
    number: u32,
    visit: u8,
    request: Request,
    party: &mut Party,
    zones: &mut Zones,
    tick: &mut Tick,
) {
    let (Some(player), Some(zone)) = (party.player_mut(seat), zones.of_mut(seat)) else { return };
    if number <= player.applied {
        return;
    }
    player.applied = number;
    let outcome = may_ask(player, visit, request, zone)
        .and_then(|()| grant(seat, request, zone, party, tick));
    if let (Err(refusal), Some(player)) = (outcome, party.player_mut(seat)) {
        player.note_refusal(number, refusal);
        tick.events.push(Event::Refused { seat, number, refusal });
    }
}

fn may_ask(player: &Player, visit: u8, request: Request, zone: &Zone) -> Outcome {
    match request {
        // Sorting the bag touches nothing in the level.
        Request::Exchange(..) | Request::Stow(_) => Ok(()),
        _ if visit != player.visit as u8 => Err(Refusal::OtherLevel),
        Request::NewMatch => Ok(()),
        _ if zone.phase().is_over() => Err(Refusal::MatchOver),
        _ if !player.placed => Err(Refusal::NotPlaced),
        _ if !player.is_up() => Err(Refusal::Down),
        _ => Ok(()),
    }
}

fn grant(
    seat: Seat,
    request: Request,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> Outcome {
    let rules = tick.rules;
    let player = party.asker(seat)?;
    match request {
        Request::Shoot(shot) => shots::shoot(seat, shot, zone, party, tick),
        Request::Rest => players::rest(player, tick),
        Request::PickUp(target, hand) => items::pick_up(seat, player, target, hand, zone, tick),
        Request::Drop(slot) => items::drop(player, slot, zone),
        Request::Exchange(first, second) => player.items_mut().exchange(first, second, rules),
        Request::Stow(hand) => player.items_mut().stow(hand, rules),
        Request::Use(slot) => items::use_up(&mut player.character, slot, rules),
        Request::Give(friend, slot) => items::give(seat, friend, slot, zone, party, tick),
        Request::Open(target) => doors::open(player, target, zone, tick),
        Request::Close(target) => doors::close(player.pos(), target, zone, party),
        Request::Revive(friend) => players::revive(seat, friend, zone, party, rules),
        Request::Possess(target) => possession::possess(seat, player, target, zone, rules),
        Request::Release(target) => possession::release(seat, target, zone, party),
        Request::NewMatch => run::ask_for_new_match(zone, tick.number),
    }
}
