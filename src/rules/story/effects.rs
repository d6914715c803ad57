//! Carries out what a step that succeeded does beyond its own character.

use super::calls;
use super::draft::Effect;
use super::inbox::Topic;
use crate::content::{Destination, Mode, MonsterId};
use crate::rules::dice::scramble;
use crate::rules::{Body, Event, Monster, Party, Seat, Tick, Zone, open, possession, run};

/// Sets the origins of a script's monsters apart from those of placed ones and of waves.
const SCRIPT_ORIGIN: u32 = 3 << 30;

pub(super) fn carry_out(
    effects: &[Effect],
    seat: Seat,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) {
    let Some(pos) = party.player(seat).map(|player| player.pos()) else { return };
    let mut destination = None;
    let mut last_given = None;
    for (index, effect) in effects.iter().enumerate() {
        match *effect {
            Effect::Gave { kind, spilt } => {
                if spilt > 0 {
                    zone.spill(pos, &[(kind, spilt)], tick.rules);
                    tick.note_reward();
                }
                if last_given.replace(kind) != Some(kind) {
                    tick.events.push(Event::PickedUp { seat, kind });
                }
            }
            Effect::Spawn { kind, count, at } => spawn(kind, count, at, index, zone, tick),
            Effect::Tell(Topic::Victory, _) if tick.world.mode == Mode::Run => run::win(zone, tick),
            Effect::Tell(topic, ref text) => {
                let is_public = matches!(topic, Topic::Announcement | Topic::Victory);
                for other in party.seats().iter().filter(|&other| is_public || other == seat) {
                    if let Some(player) = party.player_mut(other) {
                        player.talk.tell(topic, text, tick.number);
                    }
                }
            }
            Effect::Warp(to) => destination = Some(to),
        }
    }
    if party.player(seat).is_some_and(|player| !player.is_up()) {
        possession::release_all(seat, zone, party);
    } else if let Some(destination) = destination {
        warp(seat, destination, zone, party, tick);
    }
}

/// `turn` tells apart the commands of one step.
fn spawn(kind: MonsterId, count: u32, at: u16, turn: usize, zone: &mut Zone, tick: &Tick) {
    let centre = zone.spawn_point(at);
    for index in 0..count {
        let origin = SCRIPT_ORIGIN | scramble(tick.number).wrapping_add((turn as u32) << 8) >> 2;
        let monster = Monster::new(kind, origin ^ index, tick.rules, tick.number);
        let pos = if index == 0 { centre } else { zone.spot_beside(centre, index as usize) };
        zone.spawn(pos, None, Body::Monster(monster));
    }
}

/// A run's party is on one level, so a warp to another takes all of it.
fn warp(seat: Seat, to: Destination, zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
    let Some(player) = party.player_mut(seat) else { return };
    calls::interrupt(player);
    match tick.world.mode {
        Mode::Open => open::depart(seat, to.into(), zone, party),
        Mode::Run if to.level != zone.level() => tick.party_warp = Some(to),
        Mode::Run => {
            player.character.pos = zone.spawn_point(to.spawn);
            possession::release_all(seat, zone, party);
        }
    }
}
