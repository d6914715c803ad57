//! Classes for the simulator's worlds, and monsters whose attacks have effects.

use torchpass::content::{Attack, World};

use crate::support::hero_rules;

/// The one piece of gear of every class. It is a quest item, so it stays with its character.
pub const BADGE: &str = "badge";

pub fn add_to(world: &mut World) {
    let heroes = hero_rules(&format!("[items.{BADGE}]\nquest = true\nstack = 9999"));
    let badge = heroes.item_named(BADGE).expect("it was just defined");
    let rules = &mut world.rules;
    rules.items = heroes.items;
    rules.attacks = heroes.attacks;
    rules.abilities = heroes.abilities;
    rules.classes = heroes.classes;
    for class in &mut rules.classes {
        class.items = vec![(badge, 1)];
    }
    // A fight is never far, and a change of class must still come about.
    rules.player.rest_after_ms = 500;

    let effects: Vec<_> = rules.attacks.iter().filter_map(|attack| attack.effect).collect();
    let bite = rules.attack(rules.monsters[0].attacks[0]).clone();
    // A rat takes its bites in turn, one for each effect.
    rules.monsters[0].attacks.clear();
    for effect in effects {
        rules.monsters[0].attacks.push((rules.attacks.len() as u8).into());
        rules.attacks.push(Attack { effect: Some(effect), ..bite.clone() });
    }
}
