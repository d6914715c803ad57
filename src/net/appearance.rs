//! What an onlooker can tell of a player or an entity. These rows have no id and no velocity.

use super::{Attribute, Attributes, Course, Row};
use crate::content::{EffectKind, Rules};
use crate::rules::{
    Body, Entity, EntityId, Inventory, Kind, Monster, Party, Player, Seat, Side, Zone,
};
use crate::script::{Hand, Slot};

#[inline(always)]
pub(super) fn player_row(seat: Seat, player: &Player, items: Option<&Inventory>) -> Row {
    let mut attributes = Attributes::default();
    attributes.set_optional(Attribute::Seat, Some(seat.0));
    if let Some(items) = items {
        let (left, right) = (items.get(Slot::Hand(Hand::Left)), items.get(Slot::Hand(Hand::Right)));
        attributes.set_optional(Attribute::LeftHand, left.map(|kind| kind.0));
        attributes.set_optional(Attribute::RightHand, right.map(|kind| kind.0));
    }
    attributes.set_optional(Attribute::Class, player.class().map(|class| class.0));
    let mut status = player.hero.status;
    if player.hero.dash.steps > 0 {
        status.kinds |= EffectKind::Dash.bit();
    }
    attributes.set_status(status);
    let course = Course { heading: player.facing.for_walking(), moving: player.walking, phase: 0 };
    let mut row = Row { kind: Kind::Player, pos: player.pos(), ..Row::default() };
    row.set_state(course, player.character.hp, attributes);
    row
}

#[inline(always)]
pub(super) fn entity_row(entity: &Entity, zone: &Zone, party: &Party, rules: &Rules) -> Row {
    let (mut course, mut hp, mut attributes) = (Course::default(), 0, Attributes::default());
    match &entity.body {
        Body::Monster(monster) => {
            course = Course {
                heading: monster.facing.for_walking(),
                // Its last row cannot say that it is stuck, if nobody was near it then.
                moving: monster.walking
                    & (monster.possessor.is_some() | (monster.trail[0] != [0, 0])),
                phase: monster.phase(rules.monster(monster.kind)),
            };
            hp = monster.hp;
            attributes = monster_attributes(entity.id, monster, party, rules);
        }
        Body::Projectile(projectile) => {
            course = Course { heading: projectile.heading, moving: true, phase: 0 };
            attributes.set(Attribute::Friendly, projectile.side != Side::Monsters);
        }
        Body::Door(lock) | Body::Chest(lock) => {
            attributes.set(Attribute::Open, lock.open);
            let is_gate = zone.is_gate(entity);
            attributes.set(Attribute::Locked, lock.key.is_some() || (is_gate && !lock.open));
            attributes.set(Attribute::Gate, is_gate);
        }
        Body::Doorway(_) => {
            attributes.set(Attribute::Open, true);
            attributes.set(Attribute::Doorway, true);
        }
        Body::Item(stack) => hp = stack.count - 1,
        Body::Talker(stroll) => {
            course =
                Course { heading: stroll.facing.for_walking(), moving: stroll.walking, phase: 0 };
        }
        Body::Exit => attributes.set(Attribute::Locked, zone.phase().seals_exits()),
        Body::Light { radius_tiles } => attributes.set(Attribute::LightRadius, *radius_tiles),
        Body::Warp(_) | Body::Gone => {}
    }
    let mut row =
        Row { kind: entity.kind().unwrap_or_default(), pos: entity.pos, ..Row::default() };
    row.set_state(course, hp, attributes);
    row
}

#[inline(always)]
fn monster_attributes(id: EntityId, monster: &Monster, party: &Party, rules: &Rules) -> Attributes {
    let mut attributes = Attributes::default();
    let bonus_hp = monster.max_hp.saturating_sub(rules.monster(monster.kind).hp);
    attributes.set(Attribute::BonusHp, bonus_hp);
    attributes.set_status(monster.status);
    if let Some((attack, aim)) = monster.windup {
        // A monster moves on to its next attack as soon as it begins one.
        attributes.set_optional(Attribute::Windup, monster.next_attack.checked_sub(1));
        // The heading alone is too coarse to dodge by, but cheaper where little is dodged.
        if rules.attack(attack).extra_shots > 0 || !rules.classes.is_empty() {
            attributes.set(Attribute::AimOffset, aim.0.wrapping_sub(monster.facing.0));
        }
    }
    if let Some(seat) = monster.possessor {
        let is_steered = party.player(seat).is_some_and(|player| player.steering == Some(id));
        attributes.set_optional(Attribute::Possessor, Some(seat.0));
        attributes.set(Attribute::Steered, is_steered);
    }
    attributes
}
