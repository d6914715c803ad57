//! Who an attack can hurt, and which of them it reaches.

use crate::content::{Rules, TILE};
use crate::rules::{Body, Entity, Party, Pos, Side, Who, Zone};

/// Something that can be hurt, and where it counts as being.
#[derive(Clone, Copy)]
pub(in crate::rules) struct Victim {
    pub who: Who,
    pub pos: Pos,
}

/// Where to look for victims, and for whose attack.
#[derive(Clone, Copy)]
pub(in crate::rules) struct Search {
    pub side: Side,
    pub centre: Pos,
    pub range: i32,
    /// How many steps to take back from each monster.
    pub rewind_ticks: usize,
}

impl Search {
    /// Whatever the side may hurt within range, through walls too. There is no friendly fire.
    pub fn victims(self, zone: &Zone, party: &Party, rules: &Rules) -> Vec<Victim> {
        let mut victims = Vec::new();
        if self.side == Side::Monsters {
            for (seat, player) in party.among(zone.occupants()) {
                if player.is_exposed() && player.pos().within(self.range, self.centre) {
                    victims.push(Victim { who: Who::Player(seat), pos: player.pos() });
                }
            }
            if !zone.may_have_possessed {
                let mut monsters = zone.entities().iter().filter_map(Entity::monster);
                debug_assert!(monsters.all(|monster| monster.possessor.is_none()));
                return victims;
            }
        }
        // A step is shorter than a tile. On a large level this one test rules out most entities.
        let reach = self.range.saturating_add(self.rewind_ticks as i32 * TILE);
        for entity in zone.entities() {
            if (entity.pos.y - self.centre.y).abs() > reach {
                continue;
            }
            let Body::Monster(monster) = &entity.body else { continue };
            let is_opposed = match self.side {
                Side::Monsters => monster.possessor.is_some(),
                Side::Party(_) => monster.is_hostile(rules),
            };
            if is_opposed {
                let pos = monster.rewound(entity.pos, self.rewind_ticks);
                if pos.within(self.range, self.centre) {
                    victims.push(Victim { who: Who::Entity(entity.id), pos });
                }
            }
        }
        victims
    }
}

/// Whether an attack from `source` and its victim are in sight of each other. So no attack passes
/// a wall, and no player is hurt by what it cannot see.
pub(in crate::rules) fn is_in_sight(side: Side, source: Pos, victim: Pos, zone: &mut Zone) -> bool {
    match side {
        Side::Monsters => zone.sees(victim, source),
        Side::Party(_) => zone.sees(source, victim),
    }
}

/// The first victim that the line from `from` to `to` passes within `width` of.
pub(super) fn first_on_line(
    side: Side,
    victims: &[Victim],
    [from, to]: [Pos; 2],
    width: i32,
    zone: &mut Zone,
) -> Option<Victim> {
    let length = from.distance(to);
    let mut first = None;
    let mut first_distance_squared = i64::MAX;
    for &victim in victims {
        let distance_squared = victim.pos.distance_squared(from);
        if distance_squared < first_distance_squared
            && victim.pos.is_on_line([from, to], length, width)
            && is_in_sight(side, from, victim.pos, zone)
        {
            first = Some(victim);
            first_distance_squared = distance_squared;
        }
    }
    first
}
