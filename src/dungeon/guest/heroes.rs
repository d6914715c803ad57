//! Classes, abilities and effects as the view shows them.

use super::abilities::cooldown_ms;
use super::attack::is_hostile;
use super::cues::kind_of;
use super::requests::Requests;
use super::story::if_given;
use super::units::tiles;
use crate::content::{AbilityId, ClassId, EffectKind, Power, Rules};
use crate::net::Frame;
use crate::rules::Status;
use crate::script::{AbilityView, ClassView, EffectName, GearView};

/// In the order of [`EffectKind`].
const EFFECTS: [EffectName; EffectKind::COUNT as usize] = [
    EffectName::Slow,
    EffectName::Stun,
    EffectName::Burn,
    EffectName::Push,
    EffectName::Shield,
    EffectName::Taunt,
    EffectName::Dash,
];

pub(super) fn effects(status: Status) -> Option<Vec<EffectName>> {
    if status.kinds == 0 {
        return None;
    }
    let mut names = Vec::new();
    for (bit, name) in EFFECTS.into_iter().enumerate() {
        if status.kinds >> bit & 1 == 1 {
            names.push(name);
        }
    }
    Some(names)
}

pub(super) fn class_name(class: Option<ClassId>, rules: &Rules) -> Option<String> {
    rules.known_class(class).map(|class| class.name.clone())
}

pub(super) fn can_choose_class(frame: &Frame, rules: &Rules) -> bool {
    let hero = &frame.me.hero;
    let is_safe = || hero.is_in_safe_place && !frame.rows.iter().any(|row| is_hostile(row, rules));
    !rules.classes.is_empty() && (hero.class.is_none() || is_safe())
}

fn title(title: &str, name: &str) -> String {
    if title.is_empty() { name } else { title }.into()
}

fn ability_view(&(id, level): &(AbilityId, u32), rules: &Rules) -> AbilityView {
    let ability = rules.ability(id);
    AbilityView {
        name: ability.name.clone(),
        title: title(&ability.title, &ability.name),
        description: if_given(&ability.description),
        kind: kind_of(ability),
        level,
        interval_ms: ability.cooldown_ms,
        range: tiles(match ability.power {
            Power::Attack(attack) => rules.attack(attack).range,
            _ => ability.range,
        }),
        ..AbilityView::default()
    }
}

pub(super) fn my_abilities(
    frame: &Frame,
    level: u32,
    requests: &Requests,
    rules: &Rules,
) -> Vec<AbilityView> {
    let mut views = Vec::new();
    for (index, entry) in (0..).zip(rules.abilities_of(frame.me.hero.class)) {
        let mut view = ability_view(entry, rules);
        view.unlocked = level >= view.level;
        view.cooldown_ms = cooldown_ms(index, rules.ability(entry.0), frame, requests);
        // A change of class may leave it with the longer cooldown of another ability.
        view.cooldown = (f64::from(view.cooldown_ms) / f64::from(view.interval_ms)).min(1.0);
        views.push(view);
    }
    views
}

pub(super) fn classes(rules: &Rules) -> Vec<ClassView> {
    let mut views = Vec::new();
    for class in &rules.classes {
        let mut view = ClassView {
            name: class.name.clone(),
            title: title(&class.title, &class.name),
            description: if_given(&class.description),
            hp: class.hp.into(),
            speed: tiles(class.speed),
            ..ClassView::default()
        };
        for &(kind, count) in &class.items {
            let item = rules.item(kind);
            let (kind, look) = (item.name.clone(), item.look.clone());
            view.items.push(GearView { kind, look, count, title: if_given(&item.title) });
        }
        for entry in &class.abilities {
            view.abilities.push(ability_view(entry, rules));
        }
        views.push(view);
    }
    views
}
