//! Attacks: a hitscan or an area lands at once, and a projectile flies over several ticks.

mod harm;
mod victims;

use super::{
    Body, Entity, Event, Heading, Party, Pos, Projectile, Side, Tick, Verdict, Who, Zone, stride,
};
use crate::content::{Attack, AttackId, Shape};
pub use harm::damage;
pub(super) use harm::wound;
use harm::{Impact, hurt_all};
use victims::first_on_line;
pub(super) use victims::{Search, Victim, is_in_sight};

/// An attack that is about to be made.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub by: Who,
    pub side: Side,
    pub attack: AttackId,
    pub from: Pos,
    pub aim: Heading,
    /// How many steps to take back from each monster, to have it where the shooter saw it.
    pub rewind_ticks: usize,
}

impl Attack {
    /// The direction of each of its shots.
    pub fn aims(&self, aim: Heading) -> impl Iterator<Item = Heading> + use<> {
        let (gaps, spread) = (i32::from(self.extra_shots), i32::from(self.spread_degrees));
        (0..gaps + 1).map(move |shot| {
            let turn = match spread {
                360 => shot * 256 / (gaps + 1),
                _ => (2 * shot - gaps) * spread * 128 / (360 * gaps.max(1)),
            };
            Heading(aim.0.wrapping_add(turn as u8))
        })
    }
}

/// Makes an attack, and returns where and how it ended: for several shots, the last that hit.
pub(super) fn strike(
    strike: Strike,
    zone: &mut Zone,
    party: &mut Party,
    tick: &mut Tick,
) -> (Pos, Verdict) {
    let mut end = (strike.from, Verdict::Missed);
    for aim in tick.rules.attack(strike.attack).aims(strike.aim) {
        let shot = fire(Strike { aim, ..strike }, zone, party, tick);
        if end.1 != Verdict::Hit || shot.1 == Verdict::Hit {
            end = shot;
        }
    }
    end
}

fn fire(strike: Strike, zone: &mut Zone, party: &mut Party, tick: &mut Tick) -> (Pos, Verdict) {
    let Strike { by, side, from, aim, rewind_ticks, .. } = strike;
    let attack = tick.rules.attack(strike.attack);
    let mut to = zone.terrain().cast(from, from + aim.offset(attack.range));
    let verdict = if attack.shape == Shape::Projectile {
        let projectile =
            Projectile { attack: strike.attack, heading: aim, range_left: attack.range, side };
        zone.spawn(from, None, Body::Projectile(projectile));
        Verdict::Launched
    } else {
        let search = Search { side, centre: from, range: attack.range, rewind_ticks };
        let in_range = search.victims(zone, party, tick.rules);
        let first = first_on_line(side, &in_range, [from, to], attack.hit_radius, zone);
        to = first.map_or(to, |victim| victim.pos);
        let victims = match attack.shape {
            Shape::Area => burst(strike, to, zone, party, tick),
            _ => Vec::from_iter(first),
        };
        hurt_all(Impact { side, attack, at: to, aim }, &victims, zone, party, tick);
        if victims.is_empty() { Verdict::Missed } else { Verdict::Hit }
    };
    let level = zone.level();
    tick.events.push(Event::Struck { level, by, attack: strike.attack, aim, from, to });
    (to, verdict)
}

/// Shows an area attack at `centre`, and returns everything that it reaches, each once.
fn burst(
    strike: Strike,
    centre: Pos,
    zone: &mut Zone,
    party: &Party,
    tick: &mut Tick,
) -> Vec<Victim> {
    let Strike { side, attack, rewind_ticks, .. } = strike;
    let hostile = side == Side::Monsters;
    tick.events.push(Event::Blast { level: zone.level(), at: centre, attack, hostile });
    let search = Search { side, centre, range: tick.rules.attack(attack).radius, rewind_ticks };
    let mut victims = search.victims(zone, party, tick.rules);
    victims.retain(|victim| is_in_sight(side, centre, victim.pos, zone));
    victims
}

/// Sweeps each projectile along its whole step, so that no speed carries it through anything.
pub(super) fn run_projectiles(zone: &mut Zone, party: &mut Party, tick: &mut Tick) {
    // Things are in order of age, so this quicker loop passes over nearly all of them.
    let is_in_flight = |entity: &Entity| matches!(entity.body, Body::Projectile(_));
    let Some(first) = zone.entities().iter().position(is_in_flight) else { return };
    for index in first..zone.entities().len() {
        let entity = &zone.entities()[index];
        let Body::Projectile(mut projectile) = entity.body else { continue };
        let (from, side) = (entity.pos, projectile.side);
        let attack = tick.rules.attack(projectile.attack);
        let length = stride(attack.speed).min(projectile.range_left);
        let aimed_at = from + projectile.heading.offset(length);
        let to = zone.terrain().cast(from, aimed_at);

        let search =
            Search { side, centre: from, range: length + attack.hit_radius, rewind_ticks: 0 };
        let in_range = search.victims(zone, party, tick.rules);
        let first = first_on_line(side, &in_range, [from, to], attack.hit_radius, zone);
        let impact = Impact { side, attack, at: to, aim: projectile.heading };
        hurt_all(impact, first.as_slice(), zone, party, tick);

        projectile.range_left -= length;
        let is_spent = first.is_some() || to != aimed_at || projectile.range_left <= 0;
        let entity = &mut zone.state.entities[index];
        entity.pos = to;
        entity.body = if is_spent { Body::Gone } else { Body::Projectile(projectile) };
    }
}
