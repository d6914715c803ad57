//! What holds between a party and its zones at the end of every tick.
//!
//! A debug build asserts it after each tick, and a state from outside is refused without it.

use super::{Body, Party, Seats, Zone, Zones};

type Checked = Result<(), &'static str>;

fn require(holds: bool, invariant: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(invariant) }
}

/// Names the first invariant that does not hold.
pub(super) fn check(party: &Party, zones: &Zones) -> Checked {
    let mut housed = Seats::default();
    for zone in zones.iter() {
        for seat in zone.occupants().iter() {
            require(!housed.contains(seat), "a player is in one zone at most")?;
            housed.insert(seat);
        }
        check_occupants(zone, party)?;
        check_entities(zone)?;
    }
    let mut arrived = Seats::default();
    for (seat, player) in party.seated() {
        match player.travel.journey {
            Some(_) => require(!player.placed, "a player between levels is not placed")?,
            None => arrived.insert(seat),
        }
    }
    require(housed == arrived, "each player is either in a zone or on its way to one")
}

fn check_occupants(zone: &Zone, party: &Party) -> Checked {
    for (seat, player) in party.among(zone.occupants()) {
        let character = &player.character;
        require(
            (character.level, character.instance) == (zone.level(), zone.instance()),
            "a character's place is in its player's zone",
        )?;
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
        require(entity.body != Body::Gone, "removed entities are gone by the end of the tick")?;
        let possessor = entity.monster().and_then(|monster| monster.possessor);
        require(
            possessor.is_none_or(|seat| zone.occupants().contains(seat)),
            "a possessor is in the zone of what it possesses",
        )?;
    }
    Ok(())
}
