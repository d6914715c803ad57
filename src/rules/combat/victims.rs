//! Who an attack can hurt, and which of them it reaches.

use crate::content::{Rules, TILE};
use crate::rules::{Body, Entity, Monster, Party, Pos, Side, Who, Zone};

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

/// The only place where a search can find anything.
struct SearchArea {
    left: i32,
    top: i32,
    side: u32,
}

impl SearchArea {
    #[inline(always)]
    fn has(&self, entity: &Entity) -> bool {
        entity.pos.y.wrapping_sub(self.top).cast_unsigned() <= self.side
            && entity.pos.x.wrapping_sub(self.left).cast_unsigned() <= self.side
    }
}

impl Search {
    /// Whatever the side may hurt within range, through walls too. There is no friendly fire.
    pub fn victims(self, zone: &Zone, party: &Party, rules: &Rules) -> Vec<Victim> {
        let mut victims = Vec::new();
        if self.side == Side::Monsters {
            victims.reserve(zone.occupants().len() as usize);
            for seat in zone.occupants().iter() {
                if let Some(player) = party.player(seat)
                    && player.pos().within(self.range, self.centre)
                    && player.is_exposed()
                {
                    victims.push(Victim { who: Who::Player(seat), pos: player.pos() });
                }
            }
            if !zone.may_have_possessed {
                let mut monsters = zone.entities().iter().filter_map(Entity::monster);
                debug_assert!(monsters.all(|monster| monster.possessor.is_none()));
                return victims;
            }
        }
        // A step is shorter than a tile. On a large level this square rules out most entities.
        let reach = self.range.saturating_add(self.rewind_ticks as i32 * TILE);
        let side = 2 * reach.cast_unsigned();
        let (left, top) = (self.centre.x.wrapping_sub(reach), self.centre.y.wrapping_sub(reach));
        let area = SearchArea { left, top, side };
        let mut unseen = zone.entities();
        while !unseen.is_empty() {
            // Four at a time, since the loop costs as much as the test.
            while let [a, b, c, d, rest @ ..] = unseen
                && !(area.has(a) || area.has(b) || area.has(c) || area.has(d))
            {
                unseen = rest;
            }
            let group;
            (group, unseen) = unseen.split_at(unseen.len().min(4));
            for entity in group {
                if area.has(entity)
                    && let Body::Monster(monster) = &entity.body
                    && self.opposes(monster, rules)
                {
                    let pos = monster.rewound(entity.pos, self.rewind_ticks);
                    if pos.within(self.range, self.centre) {
                        victims.push(Victim { who: Who::Entity(entity.id), pos });
                    }
                }
            }
        }
        victims
    }

    #[inline(always)]
    fn opposes(&self, monster: &Monster, rules: &Rules) -> bool {
        match self.side {
            Side::Monsters => monster.possessor.is_some(),
            Side::Party(_) => monster.is_hostile(rules),
        }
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
