//! The events that show what happened in sight: attacks, bursts, deaths and damage.

use super::units::tiles;
use crate::content::{Ability, Attack, Power, Rules, Shape};
use crate::net::{Cue, Frame, Row};
use crate::rules::{Kind, Pos};
use crate::script::{AbilityKind, AttackShape, Effects, Event};

pub(super) fn shape_of(attack: &Attack) -> AttackShape {
    match attack.shape {
        Shape::Hitscan => AttackShape::Hitscan,
        Shape::Projectile => AttackShape::Projectile,
        Shape::Area => AttackShape::Area,
    }
}

/// Shows an attack along `line`, made by a row or else by the local player.
pub(super) fn show_strike(by: Option<&Row>, attack: &Attack, line: [Pos; 2], out: &mut Effects) {
    let hostile = by.is_some_and(|row| row.attributes().party_seat().is_none());
    out.event(Event::Strike {
        entity: by.map(|row| row.id),
        attack: &attack.name,
        shape: shape_of(attack),
        look: &attack.look,
        from: line[0].to_tiles(),
        to: line[1].to_tiles(),
        hostile,
    });
}

pub(super) fn kind_of(ability: &Ability) -> AbilityKind {
    match ability.power {
        Power::Attack(_) => AbilityKind::Attack,
        Power::Heal(_) => AbilityKind::Heal,
        Power::Shield(_) => AbilityKind::Shield,
        Power::Taunt => AbilityKind::Taunt,
        Power::Dash => AbilityKind::Dash,
    }
}

/// Shows an ability that an entity used, or else the local player.
pub(super) fn show_ability(entity: Option<u32>, ability: &Ability, at: Pos, out: &mut Effects) {
    let [x, y] = at.to_tiles();
    let radius = if ability.power == Power::Dash { 0.0 } else { tiles(ability.range) };
    out.event(Event::Ability { entity, name: &ability.name, kind: kind_of(ability), x, y, radius });
}

pub(super) fn show_cue(cue: Cue, frame: &Frame, rules: &Rules, out: &mut Effects) {
    match cue {
        Cue::Strike { by, attack, aim, length } => {
            if let Some(row) = frame.row(by) {
                show_strike(
                    Some(row),
                    rules.attack(attack),
                    [row.pos, row.pos + aim.offset(length)],
                    out,
                );
            }
        }
        Cue::Ability { by, ability } => {
            if let Some(row) = frame.row(by) {
                show_ability(Some(by), rules.ability(ability), row.pos, out);
            }
        }
        Cue::Blast { at, attack, hostile } => {
            let [x, y] = at.to_tiles();
            let radius = tiles(rules.attack(attack).radius);
            out.event(Event::Blast { x, y, radius, hostile });
        }
        Cue::Death { at, kind } => {
            let [x, y] = at.to_tiles();
            let kind = rules.monster(kind);
            out.event(Event::Death { kind: &kind.name, look: &kind.look, x, y });
        }
    }
}

/// Shows each change of hp between two frames of one link.
pub(super) fn show_damage(before: &Frame, after: &Frame, out: &mut Effects) {
    let mut show = |entity: Option<u32>, amount: i32, pos: Pos| {
        if amount != 0 {
            let [x, y] = pos.to_tiles();
            out.event(Event::Damage { entity, amount, x, y });
        }
    };
    // The hp that comes or goes with a change of class is neither a wound nor a cure.
    if before.me.hero.class == after.me.hero.class {
        show(None, i32::from(before.me.hp) - i32::from(after.me.hp), after.me.pos);
    }
    for (old, new) in before.rows.iter().filter_map(|old| Some((old, after.row(old.id)?))) {
        if matches!(new.kind, Kind::Item(_)) || old.attributes().class() != new.attributes().class()
        {
            continue;
        }
        let is_monster = matches!(new.kind, Kind::Monster(_));
        let grown = if is_monster {
            i32::from(new.attributes().bonus_hp()) - i32::from(old.attributes().bonus_hp())
        } else {
            0
        };
        show(Some(new.id), i32::from(old.hp()) + grown - i32::from(new.hp()), new.pos);
    }
}
