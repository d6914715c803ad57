//! What holds between a party and its zones at the end of every tick.
//!
//! A debug build asserts it after each tick, and a state from outside is refused without it.

use super::{Body, Party, Player, Zone, ZoneState, Zones};

type Checked = Result<(), &'static str>;

fn require(holds: bool, invariant: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(invariant) }
}

/// Names the first invariant that does not hold.
pub(super) fn check(party: &Party, zones: &Zones) -> Checked {
    for zone in zones.iter() {
        check_zone(zone, party)?;
        require(
            zone.occupants() == party.arrived_on(zone.level()),
            "a zone has its level's players",
        )?;
    }
    check_places(party, zones.iter().map(|zone| &zone.state))
}

/// Where the players are, which can be checked before any zone is built.
pub(super) fn check_places<'a>(
    party: &Party,
    zones: impl IntoIterator<Item = &'a ZoneState>,
) -> Checked {
    let running = zones.into_iter().filter(|zone| zone.empty_since.is_none());
    let running: Vec<_> = running.map(|zone| (zone.level, zone.instance)).collect();
    for (_, Player { character, travel, placed, .. }) in party.seated() {
        match travel.journey {
            Some(_) => require(!placed, "a player between levels is not placed")?,
            None => require(
                running.contains(&(character.level, character.instance)),
                "a player that has arrived is on a level that is being run",
            )?,
        }
    }
    Ok(())
}

pub(super) fn check_zone(zone: &Zone, party: &Party) -> Checked {
    check_occupants(zone, party)?;
    check_entities(zone)
}

fn check_occupants(zone: &Zone, party: &Party) -> Checked {
    for (seat, player) in party.among(zone.occupants()) {
        require(
            player.steering.is_none()
                || zone.steered_by(player).is_some_and(|thing| thing.possessor == Some(seat)),
            "a player steers only what it possesses",
        )?;
    }
    Ok(())
}

fn check_entities(zone: &Zone) -> Checked {
    let entities = zone.entities();
    require(
        entities.is_sorted_by(|first, second| first.id < second.id),
        "entities are in order of id",
    )?;
    require(
        entities.last().is_none_or(|last| last.id < zone.state.next_id),
        "the next id has not been used",
    )?;
    for entity in entities {
        require(
            !matches!(entity.body, Body::Gone),
            "removed entities are gone by the end of the tick",
        )?;
        let possessor = entity.monster().and_then(|monster| monster.possessor);
        require(
            possessor.is_none_or(|seat| zone.occupants().contains(seat)),
            "a possessor is in the zone of what it possesses",
        )?;
    }
    Ok(())
}
