//! Checks a state that came from a save or another peer, so that the rules cannot trip on it.
//! The lengths of its lists were checked as they were read.

use super::{Body, Character, Entity, Game, Inventory, Player, Side, State};
use crate::content::{Rules, World, ranges};
use crate::limits::{MAX_CHARACTERS, MAX_NAME_BYTES, MAX_PARTY, MAX_USER_ID_BYTES};
use crate::progression::MAX_LEVEL;

impl State {
    /// Three years of play. Counters below it cannot overflow in the next three.
    pub const LAST_TICK: u32 = 1 << 31;

    pub fn is_valid(&self, world: &World) -> bool {
        let rules = &world.rules;
        self.tick.max(self.visit).max(self.next_id) < Self::LAST_TICK
            && usize::from(self.level) < world.levels.len()
            && usize::from(self.wave) <= world.levels[usize::from(self.level)].waves.len()
            && self.characters().filter(|it| it.user_id.is_some()).count() <= MAX_CHARACTERS
            && self.seated().all(|(_, player)| player.is_valid())
            && self.characters().all(|character| character.is_valid(rules))
            && self.entities.iter().all(|entity| entity.is_valid(rules))
    }
}

impl Game {
    pub(super) fn fits_its_level(&self) -> bool {
        let State { entities, next_id, .. } = &self.state;
        let objects = self.level.objects.len();
        entities.is_sorted_by(|first, second| first.id < second.id)
            && *next_id as usize >= objects
            && entities.iter().all(|entity| {
                entity.id < *next_id && entity.placement.is_none_or(|it| usize::from(it) < objects)
            })
    }
}

impl Player {
    fn is_valid(&self) -> bool {
        self.name.len() <= MAX_NAME_BYTES
            && self.trigger.is_valid()
            && (0..=2 * ranges::SPEED.end()).contains(&self.slack)
    }
}

impl Character {
    /// Dormant items that a character keeps through any number of edits.
    pub const MAX_DORMANT: usize = Inventory::PLACES;

    fn is_valid(&self, rules: &Rules) -> bool {
        self.user_id.as_ref().is_none_or(|id| id.len() <= MAX_USER_ID_BYTES)
            && (1..=MAX_LEVEL).contains(&self.sheet.level)
            && self.sheet.items.is_valid(rules)
            && self.dormant.iter().all(|name| name.len() <= MAX_NAME_BYTES)
            && self.pos.is_sane()
    }
}

impl Entity {
    fn is_valid(&self, rules: &Rules) -> bool {
        let below = |id: u8, count: usize| usize::from(id) < count;
        let body_is_valid = match self.body {
            Body::Monster(monster) => {
                below(monster.kind, rules.monsters.len())
                    && monster.windup.is_none_or(|(attack, _)| below(attack, rules.attacks.len()))
                    && monster.possessor.is_none_or(|seat| below(seat, MAX_PARTY))
                    && monster.last_saw.is_none_or(super::Pos::is_sane)
            }
            Body::Item(kind) => below(kind, rules.items.len()),
            Body::Projectile(projectile) => {
                below(projectile.attack, rules.attacks.len())
                    && ranges::PROJECTILE_SPEED.contains(&rules.attack(projectile.attack).speed)
                    && ranges::RANGE.contains(&projectile.range_left)
                    && !matches!(projectile.side, Side::Party(Some(seat)) if !below(seat, MAX_PARTY))
            }
            Body::Door(_) | Body::Chest(_) | Body::Exit | Body::Light { .. } => true,
            Body::Gone => false,
        };
        body_is_valid && self.pos.is_sane()
    }
}
