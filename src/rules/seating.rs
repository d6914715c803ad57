//! Players coming and going: the part of it that touches both the party and a zone.

use super::{Arrival, Party, Seat, Tick, Travel, Zones, open, possession, run, ticks};
use crate::content::Mode;

/// A character with no `userId` waits this long before it ends. The host's "left" can come late,
/// and be about an earlier player with the same netId; the present one then joins again.
const ANONYMOUS_WAIT_TICKS: u32 = ticks(5000);
/// When a room is opened again its players come back one by one, and the first may be one who had
/// fallen. The match is not lost until the others have had this long.
const FRIENDS_WAIT_TICKS: u32 = ticks(120_000);
const EXPIRY_INTERVAL_TICKS: u32 = ticks(1000);

pub(super) fn join(arrival: &Arrival, party: &mut Party, zones: &mut Zones, tick: &mut Tick) {
    if !party.admits(arrival) {
        return;
    }
    for seat in party.replaced_by(arrival).iter() {
        leave(seat, party, zones, tick);
    }
    let seat = party.seat(arrival);
    let Some(player) = party.player_mut(seat) else { return };
    if player.character.hp == 0 {
        player.awaits_friends_until = tick.number + FRIENDS_WAIT_TICKS;
    }
    player.travel = Travel::on_joining(&player.character, tick.number);
    let is_new = player.character.is_new();
    match tick.world.mode {
        Mode::Run => {
            run::arrive(seat, party, zones.only_mut(), tick.rules);
            if is_new {
                run::catch_up(seat, party, tick.number);
            }
        }
        Mode::Open => open::resume(player),
    }
}

/// Frees a seat, and everything that its next holder could inherit.
pub(super) fn leave(seat: Seat, party: &mut Party, zones: &mut Zones, tick: &mut Tick) {
    if let Some(zone) = zones.of_mut(seat) {
        possession::release_all(seat, zone, party);
        zone.remove_occupant(seat);
    }
    party.unseat(seat, tick.rules, tick.number);
    if party.has_too_many_absent() {
        end_anonymous(0, party, zones, tick);
    }
}

pub(super) fn expire_absences(party: &mut Party, zones: &mut Zones, tick: &mut Tick) {
    if tick.number.is_multiple_of(EXPIRY_INTERVAL_TICKS) {
        end_anonymous(ANONYMOUS_WAIT_TICKS, party, zones, tick);
    }
}

/// Ends the characters that nobody can come back to, and leaves their items on the ground.
/// Quest items go with them, since everyone has their own.
fn end_anonymous(wait_ticks: u32, party: &mut Party, zones: &mut Zones, tick: &mut Tick) {
    for character in party.take_anonymous(wait_ticks, tick.number) {
        tick.count_story_bytes(character.diary.bytes(), 0);
        let stacks = character.sheet.items.stacks().map(|(_, it)| (it.kind, it.count.into()));
        let items: Vec<_> = stacks.filter(|it| !tick.rules.item(it.0).is_quest).collect();
        zones.leave_behind(&items, &character, tick.rules);
    }
}
