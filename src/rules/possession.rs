//! Possessing things. A player rides inside the one that it steers, and steps out where it is.

use super::{Entity, Outcome, Party, Player, Refusal, Seat, Target, Zone};
use crate::content::{MonsterId, Rules};
use crate::limits::MAX_POSSESSIONS;

impl Rules {
    /// Whether a monster of this kind can be possessed at this hp.
    pub fn is_possessable(&self, kind: MonsterId, hp: u16, max_hp: u16) -> bool {
        u32::from(hp) * 100 <= u32::from(max_hp) * u32::from(self.monster(kind).possess_percent)
    }
}

pub(super) fn possess(
    seat: Seat,
    player: &mut Player,
    target: Target,
    zone: &mut Zone,
    rules: &Rules,
) -> Outcome {
    let index = zone.find(target, player.pos(), rules.player.possess_range)?;
    may_possess(seat, &zone.entities()[index], zone, rules)?;
    zone.may_have_possessed = true;
    let entity = &mut zone.state.entities[index];
    player.steering = Some(entity.id);
    player.character.pos = entity.pos;
    player.resting = false;
    if let Some(monster) = entity.monster_mut() {
        monster.possessor = Some(seat);
        monster.windup = None;
        monster.last_saw = None;
        monster.trail = Default::default();
    }
    Ok(())
}

fn may_possess(seat: Seat, entity: &Entity, zone: &Zone, rules: &Rules) -> Outcome {
    let monster = entity.monster().ok_or(Refusal::NotPossessable)?;
    let held = zone.entities().iter().filter(|other| other.is_possessed_by(seat)).count();
    match monster.possessor {
        Some(possessor) if possessor == seat => Ok(()),
        Some(_) => Err(Refusal::Taken),
        None if rules.monster(monster.kind).possess_percent == 0 => Err(Refusal::NotPossessable),
        // Stepping out of a thing that a map put in a wall would strand the player there.
        None if zone.terrain().blocks(entity.pos.tile()) => Err(Refusal::NotPossessable),
        None if !rules.is_possessable(monster.kind, monster.hp, monster.max_hp) => {
            Err(Refusal::TooStrong)
        }
        None if held >= MAX_POSSESSIONS => Err(Refusal::TooManyPossessed),
        None => Ok(()),
    }
}

/// Lets go of the thing named. With none named, of the steered one, or else of all.
pub(super) fn release(
    seat: Seat,
    target: Option<Target>,
    zone: &mut Zone,
    party: &mut Party,
) -> Outcome {
    let steered = party.asker(seat)?.steering.and_then(|id| zone.index_of(id));
    match (target, steered) {
        (Some(target), _) => set_free(find_possessed(seat, target, zone)?, zone, party),
        (None, Some(index)) => set_free(index, zone, party),
        (None, None) if zone.entities().iter().any(|entity| entity.is_possessed_by(seat)) => {
            release_all(seat, zone, party);
        }
        (None, None) => return Err(Refusal::NotYours),
    }
    Ok(())
}

/// The index of the seat's thing of the target's kind that is nearest to it, in sight or not.
fn find_possessed(seat: Seat, target: Target, zone: &Zone) -> Result<usize, Refusal> {
    let near = if target.pos.is_sane() { target.pos } else { Default::default() };
    let entities = zone.entities().iter().enumerate();
    entities
        .filter(|(_, entity)| entity.is_possessed_by(seat) && entity.kind() == Some(target.kind))
        .min_by_key(|(_, entity)| entity.pos.distance_squared(near))
        .map(|(index, _)| index)
        .ok_or(Refusal::NotYours)
}

pub(super) fn release_all(seat: Seat, zone: &mut Zone, party: &mut Party) {
    for index in 0..zone.entities().len() {
        if zone.entities()[index].is_possessed_by(seat) {
            set_free(index, zone, party);
        }
    }
}

/// Ends any possession of the entity at `index`.
pub(super) fn set_free(index: usize, zone: &mut Zone, party: &mut Party) {
    let entity = &mut zone.state.entities[index];
    let id = entity.id;
    let Some(monster) = entity.monster_mut() else { return };
    monster.walking = false;
    monster.windup = None;
    monster.last_saw = None;
    if let Some(player) = monster.possessor.take().and_then(|seat| party.player_mut(seat))
        && player.steering == Some(id)
    {
        player.steering = None;
    }
}
