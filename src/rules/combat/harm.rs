//! What an attack does to those that it reaches.

use super::Victim;
use crate::content::{Attack, Rules, Shape};
use crate::rules::dice::Throw;
use crate::rules::{
    EntityId, Event, Heading, Monster, Party, Player, Pos, Seat, Side, Tick, Who, Zone, effects,
    possession, story,
};

/// The hp that an attack takes from a target `distance` from its centre, through armour that
/// stops `armour_percent`. An area's damage falls off linearly to nothing at its radius.
pub fn damage(attack: &Attack, distance: i32, armour_percent: u8) -> u16 {
    let (nearness, radius) = match attack.shape {
        Shape::Area if attack.radius > 0 => ((attack.radius - distance).max(0), attack.radius),
        _ => (1, 1),
    };
    let unstopped_percent = u64::from(100u8.saturating_sub(armour_percent));
    let scaled = u64::from(attack.damage) * nearness as u64 * unstopped_percent;
    scaled.div_ceil(radius as u64 * 100) as u16
}

/// One shot, where it landed.
pub(super) struct Impact<'a> {
    pub side: Side,
    pub attack: &'a Attack,
    pub at: Pos,
    pub aim: Heading,
}

/// Hurts each victim of a shot, and gives the shooter its hit marker.
pub(super) fn hurt_all(
    Impact { side, attack, at: centre, aim }: Impact,
    victims: &[Victim],
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) {
    let shooter = side.shooter();
    let eye = shooter.and_then(|seat| party.player(seat)).map(Player::pos);
    let (mut total, mut targets, mut killed) = (0, 0, 0);
    for victim in victims {
        let distance = victim.pos.distance(centre);
        match victim.who {
            Who::Player(seat) => {
                let armour =
                    party.player(seat).map_or(0, |it| it.items().armour_percent(tick.rules));
                hurt_player(seat, damage(attack, distance, armour), zone, party, tick);
            }
            Who::Entity(id) => {
                let dealt = damage(attack, distance, 0);
                let died = hurt_monster(id, dealt, shooter, zone, party, tick);
                // A marker for a victim round the corner would tell the shooter what is there.
                if eye.is_some_and(|eye| zone.sees(eye, victim.pos)) {
                    total += u32::from(dealt);
                    targets += 1;
                    killed += u16::from(died);
                }
            }
        }
        if let Some(effect) = attack.effect {
            let outwards = Heading::of(victim.pos - centre).filter(|_| attack.shape == Shape::Area);
            effects::apply(effect, victim.who, shooter, outwards.unwrap_or(aim), zone, party, tick);
        }
    }
    if let Some(seat) = shooter.filter(|_| targets > 0)
        && let Some(player) = party.player_mut(seat)
    {
        player.fought_at = Some(tick.number);
        tick.events.push(Event::Hit { seat, damage: total, targets, killed });
    }
}

/// Takes hp that no armour saves.
pub(in crate::rules) fn wound(
    who: Who,
    dealt: u16,
    by: Option<Seat>,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) {
    match who {
        Who::Player(seat) => hurt_player(seat, dealt, zone, party, tick),
        Who::Entity(id) => drop(hurt_monster(id, dealt, by, zone, party, tick)),
    }
}

fn hurt_player(seat: Seat, dealt: u16, zone: &mut Zone, party: &mut Party, tick: &Tick) {
    let Some(player) = party.player_mut(seat) else { return };
    let dealt = effects::absorb(dealt, seat, player, zone);
    player.character.hp = player.character.hp.saturating_sub(dealt);
    player.fought_at = Some(tick.number);
    player.resting = false;
    if player.character.hp == 0 {
        player.hero.end_effects();
        possession::release_all(seat, zone, party);
    }
}

/// Returns whether the monster died.
fn hurt_monster(
    id: EntityId,
    dealt: u16,
    shooter: Option<Seat>,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> bool {
    let occupants = zone.occupants();
    let Some(index) = zone.index_of(id) else { return false };
    let Some(monster) = zone.state.entities[index].monster_mut() else { return false };
    if monster.hp == monster.max_hp {
        scale_to_party(monster, occupants.len(), tick.rules);
    }
    let kind = tick.rules.monster(monster.kind);
    let phase_before = monster.phase(kind);
    monster.hp = monster.hp.saturating_sub(dealt);
    let phases = usize::from(phase_before)..usize::from(monster.phase(kind));
    if !phases.is_empty() && monster.hp > 0 {
        // What it was winding up may be none of its attacks now.
        monster.windup = None;
        monster.next_attack = 0;
        let witness = shooter.or(monster.hurt_by.iter().next()).or(occupants.iter().next());
        if let Some(player) = witness.and_then(|seat| party.player_mut(seat)) {
            for phase in &kind.phases[phases] {
                story::run_for(player, &phase.run, tick);
            }
        }
    }
    if let Some(seat) = shooter {
        monster.hurt_by.insert(seat);
        monster.last_saw = monster.last_saw.or(party.player(seat).map(Player::pos));
    }
    let monster = *monster;
    if monster.hp == 0 {
        kill(index, &monster, shooter, zone, party, tick);
    }
    monster.hp == 0
}

/// Done at the first hit, since the party that fights a monster may not be the one that entered.
fn scale_to_party(monster: &mut Monster, players: u32, rules: &Rules) {
    let kind = rules.monster(monster.kind);
    let percent = 100 + u32::from(kind.hp_per_player_percent) * players.saturating_sub(1);
    let hp = u64::from(kind.hp) * u64::from(percent) / 100;
    monster.max_hp = u16::try_from(hp).unwrap_or(u16::MAX);
    monster.hp = monster.max_hp;
}

fn kill(
    index: usize,
    monster: &Monster,
    killer: Option<Seat>,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) {
    let rules = tick.rules;
    let kind = rules.monster(monster.kind);
    let at = zone.entities()[index].pos;
    possession::set_free(index, zone, party);
    zone.despawn(index, tick.number);
    tick.events.push(Event::Died { level: zone.level(), at, kind: monster.kind });
    if let Some(table) = kind.loot {
        let mut dice = zone.dice(Throw::Loot, monster.origin, tick.number);
        zone.spill(at, &dice.draw(rules.loot_table(table)), rules);
    }
    if monster.possessor.is_none() {
        party.share_reward(monster.hurt_by, killer, kind.xp.into(), kind.score.into(), rules);
        if kind.xp > 0 && !monster.hurt_by.is_empty() {
            tick.note_reward();
        }
        for seat in monster.hurt_by.iter() {
            if let Some(player) = party.player_mut(seat) {
                story::on_kill(player, kind, tick);
            }
        }
    }
}
