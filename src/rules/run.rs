//! A run: the party goes through the levels together, until it wins or has all fallen.

use super::waves::{self, Progress};
use super::{Campaign, Outcome, Party, Phase, Player, Refusal, Seat, Tick, Zone, Zones, ticks};
use crate::content::{LevelId, Rules, TILE, World};
use crate::script::NetId;

const LEAVING_TICKS: u32 = ticks(3000);
/// When one player asks for a new match, the others have this long to read the result.
const NOTICE_TICKS: u32 = ticks(5000);
const RESULT_TICKS: u32 = ticks(30_000);

/// Those who join in a campaign's first moments start together, at its spawns.
const STARTING_TICKS: u32 = ticks(5000);
/// Time for a newcomer to see where it is.
const SAFE_TICKS: u8 = ticks(5000) as u8;
/// A friend who is this near to a newcomer's spawn is beside it already.
const BESIDE: i32 = 8 * TILE;

/// Replaces the zone with a new instance of `level`, and takes every player there.
pub(super) fn enter_level(
    level: LevelId,
    campaign: &mut Campaign,
    party: &mut Party,
    zones: &mut Zones,
    world: &World,
) {
    let instance = campaign.next_instance();
    let mut zone = Zone::new(level, instance, campaign, world);
    for seat in party.seats().iter() {
        arrive(seat, party, &mut zone, &world.rules);
    }
    zones.replace_all(zone, campaign.tick);
}

/// Puts a player in the zone: where it left off, or else with full hp at the next spawn.
pub(super) fn arrive(seat: Seat, party: &mut Party, zone: &mut Zone, rules: &Rules) {
    let Some(player) = party.player_mut(seat) else { return };
    if player.character.instance != zone.instance() {
        player.character.pos = zone.next_spawn();
        player.refresh(rules);
    } else if zone.terrain().blocks(player.pos().tile()) {
        player.character.pos = zone.next_spawn();
    }
    zone.add_occupant(seat, player, zone.instance().0);
}

/// Takes a new character from its spawn to the friends who are playing, and keeps it safe a while.
pub(super) fn catch_up(seat: Seat, party: &mut Party, tick: u32) {
    let Some(spawn) = party.player(seat).map(Player::pos) else { return };
    let friends = || party.seated().filter(|(_, it)| it.is_up()).map(|(_, it)| it.pos());
    let Some(first) = friends().next().filter(|_| tick > STARTING_TICKS) else { return };
    let is_beside_one = friends().any(|friend| friend.within(BESIDE, spawn));
    if let Some(player) = party.player_mut(seat) {
        player.character.pos = if is_beside_one { spawn } else { first };
        player.safe_ticks = SAFE_TICKS;
    }
}

/// Moves the match on, at the end of a tick.
pub(super) fn advance(campaign: &mut Campaign, party: &mut Party, zones: &mut Zones, tick: &Tick) {
    if let Some(to) = tick.party_warp.filter(|_| !zones.only().phase().is_over()) {
        tick.note_reward();
        enter_level(to.level, campaign, party, zones, tick.world);
        for player in party.players.iter_mut().flatten() {
            player.character.pos = zones.only().spawn_point(to.spawn);
        }
        return;
    }
    let zone = zones.only_mut();
    let is_due = zone.state.waves.is_due(tick.number);
    match zone.phase() {
        Phase::Victory | Phase::Wipe if is_due => {
            // Characters keep their level, xp and items. Everything else starts again.
            party.reset_scores();
            enter_level(LevelId::FIRST, campaign, party, zones, tick.world);
        }
        Phase::Leaving if is_due => {
            tick.note_reward();
            match tick.world.level_after(zone.level()) {
                Some(next) => enter_level(next, campaign, party, zones, tick.world),
                None => win(zone, tick),
            }
        }
        Phase::Victory | Phase::Wipe | Phase::Leaving => {}
        Phase::Exploring | Phase::Waiting | Phase::Fighting => play_level(zone, party, tick),
    }
}

pub(super) fn win(zone: &mut Zone, tick: &Tick) {
    zone.state.waves.enter(Phase::Victory, tick.number + RESULT_TICKS);
}

fn play_level(zone: &mut Zone, party: &mut Party, tick: &Tick) {
    let was_unsealed = zone.phase() == Phase::Exploring;
    let mut on_exit = None;
    let is_finished = match waves::advance(zone, party, tick) {
        Progress::AllFell => {
            return zone.state.waves.enter(Phase::Wipe, tick.number + RESULT_TICKS);
        }
        Progress::LastWaveBeaten => !zone.has_exit(),
        Progress::Continuing => {
            on_exit = first_on_an_exit(zone, party).filter(|_| was_unsealed);
            on_exit.is_some()
        }
    };
    if is_finished {
        zone.state.waves.enter(Phase::Leaving, tick.number + LEAVING_TICKS);
        zone.state.waves.called_by = on_exit;
    }
}

fn first_on_an_exit(zone: &Zone, party: &Party) -> Option<NetId> {
    if !zone.has_exit() {
        return None;
    }
    let mut players = party.among(zone.occupants());
    let found = players.find(|(_, player)| player.is_up() && zone.is_exit(player.pos().tile()));
    found.map(|(_, player)| player.net_id)
}

/// Cuts the result screen short. Any other players still get a few seconds of it.
pub(super) fn ask_for_new_match(seat: Seat, zone: &mut Zone, party: &Party, tick: u32) -> Outcome {
    if !zone.phase().is_over() {
        return Err(Refusal::MatchRunning);
    }
    let ends = if party.seats().len() > 1 { tick + NOTICE_TICKS } else { tick };
    let waves = &mut zone.state.waves;
    if ends < waves.phase_ends {
        waves.phase_ends = ends;
        waves.called_by = party.player(seat).map(|player| player.net_id);
    }
    Ok(())
}

/// Ends the match with no result screen, so that the next begins within this tick.
pub(super) fn give_up(zone: &mut Zone, tick: u32) {
    zone.state.waves.enter(Phase::Wipe, tick);
}
