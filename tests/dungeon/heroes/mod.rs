//! Classes, abilities and effects, under the rules of `support/heroes.toml`.

mod abilities;
mod bots;
mod classes;
mod effects;
mod patterns;
mod prediction;
mod secrecy;

use torchpass::content::World;
use torchpass::rules::{Heading, Refusal, Request};
use torchpass::script::{Action, EffectName, NetId};

use crate::support::{Conditions, Room, compile};
use crate::table::Table;

/// Rats that stand still and do nothing, and outlast any test.
const DUMMIES: &str =
    "[monsters.rat]\nhp = 500\nhp_per_player_percent = 0\nspeed = 0\nattacks = []";

/// Rats that stand still and make one attack.
fn turrets(attack: &str) -> String {
    DUMMIES.replace("[]", &format!("[\"{attack}\"]"))
}

impl Table {
    /// A player of each class, at level 2.
    fn of_heroes(world: World, classes: &[&str]) -> Self {
        let mut table = Self::new(world, classes.len() as u8);
        for (seat, class) in (0..).zip(classes) {
            table.character(seat).sheet.level = 2;
            table.choose(seat, class).unwrap();
        }
        table
    }

    fn choose(&mut self, seat: u8, class: &str) -> Result<(), Refusal> {
        self.ask(seat, Request::ChooseClass(self.game.world.rules.class_named(class).unwrap()))
    }

    fn cast(&mut self, seat: u8, name: &str, aim: Heading) -> Result<(), Refusal> {
        let rules = &self.game.world.rules;
        let mut abilities = rules.abilities_of(self.player(seat).class()).iter();
        let index = abilities.position(|&(id, _)| rules.ability(id).name == name).unwrap();
        self.ask(seat, Request::Ability(index as u8, self.shot(seat, aim)))
    }

    fn x(&self, seat: u8) -> f64 {
        self.player(seat).pos().to_tiles()[0]
    }

    fn monster_x(&self) -> f64 {
        self.monsters()[0].0.to_tiles()[0]
    }
}

fn choose(name: &str) -> Action {
    Action::ChooseClass { name: name.into() }
}

fn ability(index: u8) -> Action {
    Action::Ability { index, aim: Some([1.0, 0.0]) }
}

/// A room at 150 ms and 5% loss.
fn lagging(seed: u64, world: &World) -> Room {
    let conditions = Conditions { jitter_ms: 20, ..Conditions::round_trip(150, 0.05) };
    Room::new(seed, &compile(world)).with_conditions(conditions)
}

impl Room {
    #[track_caller]
    fn take_class(&mut self, net_id: NetId, class: &str) {
        self.act(net_id, choose(class));
        self.run_until(3000, |room| room.me(net_id).class.as_deref() == Some(class));
        self.run(700);
    }

    fn is_under(&self, net_id: NetId, effect: EffectName) -> bool {
        self.me(net_id).effects.is_some_and(|effects| effects.contains(&effect))
    }
}
