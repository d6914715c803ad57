//! An open world: each player goes their own way, and a level is run only while someone is on it.

mod travel;

use super::waves::{self, Progress};
use super::{
    Campaign, Outcome, Party, Player, Pos, Refusal, Seat, Tick, Zone, Zones, players, possession,
};
use crate::content::{LevelId, Mode, World};
use crate::script::NetId;
pub use travel::{Journey, Landing, Travel};

/// A tick builds levels until it has built this many tiles. Whoever is bound for another waits.
const TILES_BUILT_EACH_TICK: usize = 4 * 64 * 64;

/// Moves each level's waves and each player's journey on, at the end of a tick.
pub(super) fn advance(campaign: &Campaign, party: &mut Party, zones: &mut Zones, tick: &Tick) {
    zones.for_each_that_may_fill(|zone| {
        let have_all_fallen = matches!(waves::advance(zone, party, tick), Progress::AllFell);
        if have_all_fallen && zone.phase().seals_exits() {
            waves::start_over(zone, &tick.world.level(zone.level()).waves, tick.number);
        }
        send_off(zone, party, tick, have_all_fallen);
    });
    // Arriving comes before building, so that a level is built in one tick and entered in the next.
    let mut awaited = Vec::new();
    for seat in party.seats().iter() {
        let Some(journey) = party.player(seat).and_then(|it| it.travel.journey) else { continue };
        match zones.get_mut(journey.to) {
            Some(zone) => arrive(seat, journey.landing, zone, party, tick.world),
            None if !awaited.contains(&journey.to) => awaited.push(journey.to),
            None => {}
        }
    }
    zones.put_empty_to_sleep(tick.rules, tick.number);
    let mut tiles_built = 0;
    for level in awaited {
        if tiles_built >= TILES_BUILT_EACH_TICK {
            break;
        }
        let zone = zones.wake(level, campaign, tick.world);
        waves::resume(zone, &tick.world.level(level).waves, tick.number);
        tiles_built += tick.world.level(level).load().tiles;
    }
}

/// Starts the journeys of those who have walked into a way out, or have lain fallen long enough.
fn send_off(zone: &mut Zone, party: &mut Party, tick: &Tick, have_all_fallen: bool) {
    // While friends fight on, the fallen wait for them to win.
    let do_fallen_wait = zone.phase().seals_exits() && !have_all_fallen;
    for seat in zone.occupants().iter() {
        let Some(player) = party.player_mut(seat).filter(|player| player.placed) else { continue };
        let journey = if player.is_up() {
            player.follow_way_out(zone.way_out_at(player.pos().tile(), tick.world))
        } else if !do_fallen_wait && players::is_due_to_respawn(player, tick) {
            Some(Journey { to: LevelId::FIRST, landing: Landing::Start })
        } else {
            None
        };
        if let Some(journey) = journey {
            depart(seat, journey, zone, party);
        }
    }
}

/// Takes a player out of its zone. What it possesses stays behind.
pub(super) fn depart(seat: Seat, journey: Journey, zone: &mut Zone, party: &mut Party) {
    possession::release_all(seat, zone, party);
    zone.remove_occupant(seat);
    if let Some(player) = party.player_mut(seat) {
        player.placed = false;
        player.resting = false;
        player.travel.journey = Some(journey);
        player.travel.joins_friend_until = 0;
    }
}

/// Sends a player who has just been seated to where its character is.
pub(super) fn resume(player: &mut Player) {
    let to = player.character.level;
    player.travel.journey = Some(Journey { to, landing: Landing::WhereItLeft });
}

fn arrive(seat: Seat, landing: Landing, zone: &mut Zone, party: &mut Party, world: &World) {
    let friend_at = match landing {
        Landing::Beside(friend) if zone.occupants().contains(friend) => {
            party.player(friend).map(Player::pos)
        }
        _ => None,
    };
    let Some(player) = party.player_mut(seat) else { return };
    let has_place_here = player.character.instance == zone.instance();
    player.character.pos = match landing {
        Landing::Spawn(index) => zone.spawn_point(index),
        Landing::Beside(_) => friend_at.unwrap_or(zone.spawn_point(0)),
        Landing::WhereItLeft if has_place_here && !zone.terrain().blocks(player.pos().tile()) => {
            player.pos()
        }
        // A door has been shut on its place.
        Landing::WhereItLeft if has_place_here => starting_point(zone, world),
        Landing::WhereItLeft | Landing::Start => {
            player.refresh(&world.rules);
            starting_point(zone, world)
        }
    };
    player.travel.journey = None;
    player.travel.is_on_way_out = zone.way_out_at(player.pos().tile(), world).is_some();
    zone.add_occupant(seat, player, player.visit + 1);
}

/// Where a character that has no place on a level comes in.
fn starting_point(zone: &mut Zone, world: &World) -> Pos {
    match world.start_spawns.as_slice() {
        _ if zone.level() != LevelId::FIRST => zone.spawn_point(0),
        [] => zone.next_spawn(),
        spawns => zone.next_spawn_among(spawns),
    }
}

/// Takes a new character to a friend. In a run that is on the same level.
pub(super) fn join_friend(
    seat: Seat,
    friend: NetId,
    zone: &mut Zone,
    party: &mut Party,
    tick: &Tick,
) -> Outcome {
    if !party.asker(seat)?.travel.may_join_friend(tick.number) {
        return Err(Refusal::NotNew);
    }
    let (friend_seat, friend) = party
        .seated()
        .find(|&(other, player)| other != seat && player.net_id == friend)
        .ok_or(Refusal::NoSuchFriend)?;
    let friend_at = friend.pos();
    let journey = match friend.travel.journey {
        Some(Journey { to, landing: Landing::Spawn(index) }) => {
            Journey { to, landing: Landing::Spawn(index) }
        }
        Some(Journey { to, .. }) => Journey { to, landing: Landing::Beside(friend_seat) },
        None => Journey { to: friend.character.level, landing: Landing::Beside(friend_seat) },
    };
    match tick.world.mode {
        Mode::Open => depart(seat, journey, zone, party),
        Mode::Run => {
            possession::release_all(seat, zone, party);
            let player = party.asker(seat)?;
            player.character.pos = friend_at;
            player.travel.joins_friend_until = 0;
        }
    }
    Ok(())
}
