//! Answering a player's request. Each rule checks everything before it changes anything.

use super::{
    Event, Outcome, Party, Player, Refusal, Request, Seat, Tick, Zone, Zones, abilities, classes,
    doors, items, open, players, possession, run, shots, story,
};
use crate::content::Mode;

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
    let Some(player) = party.player_mut(seat).filter(|player| number > player.applied) else {
        return;
    };
    player.applied = number;
    let outcome = match (request, zones.of_mut(seat)) {
        // Sorting the bag touches nothing in a level, so it is allowed at any time.
        (Request::Exchange(first, second), _) => {
            player.items_mut().exchange(first, second, tick.rules)
        }
        (Request::Stow(hand), _) => player.items_mut().stow(hand, tick.rules),
        (_, None) => Err(Refusal::LeftLevel),
        (_, Some(zone)) => may_ask(player, visit, request, zone, tick.world.mode)
            .and_then(|()| grant(seat, request, zone, party, tick)),
    };
    if let (Err(refusal), Some(player)) = (outcome, party.player_mut(seat)) {
        player.note_refusal(number, refusal);
        tick.events.push(Event::Refused { seat, number, refusal });
    }
}

fn may_ask(player: &Player, visit: u8, request: Request, zone: &Zone, mode: Mode) -> Outcome {
    match request {
        _ if visit != player.visit as u8 => Err(match mode {
            Mode::Run => Refusal::OtherLevel,
            Mode::Open => Refusal::LeftLevel,
        }),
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
        Request::Ability(index, shot) => abilities::use_one(seat, index, shot, zone, party, tick),
        Request::ChooseClass(class) => classes::choose(player, class, zone, tick),
        Request::Rest => players::rest(player, tick),
        Request::PickUp(target, hand) => items::pick_up(seat, player, target, hand, zone, tick),
        Request::Drop(slot) => items::drop(player, slot, zone, rules),
        Request::Use(slot) => items::use_one(player, slot, tick),
        Request::Give(friend, slot) => items::give(seat, friend, slot, zone, party, tick),
        Request::Open(target) => doors::open(player, target, zone, tick),
        Request::Close(target) => doors::close(player.pos(), target, zone, party),
        Request::Revive(friend) => players::revive(seat, friend, zone, party, rules),
        Request::Possess(target) => possession::possess(seat, player, target, zone, rules),
        Request::Release(target) => possession::release(seat, target, zone, party),
        Request::NewMatch => run::ask_for_new_match(seat, zone, party, tick.number),
        Request::JoinFriend(friend) => open::join_friend(seat, friend, zone, party, tick),
        Request::Talk(target) => story::talk_to(player, target, zone, tick),
        Request::Choose { stop, option } => story::choose(player, stop, option),
        Request::EndTalk => story::leave(player),
        Request::Buy(kind) => story::buy(seat, player, kind, tick),
        Request::Sell(slot) => story::sell(player, slot, tick),
        // Answered before the zone is looked for.
        Request::Exchange(..) | Request::Stow(_) => Ok(()),
    }
}
