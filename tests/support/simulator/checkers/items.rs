//! No item is ever made or lost. They are counted where they lie, kind by kind.

use torchpass::content::LevelId;
use torchpass::rules::Body;

use super::super::plan::GEM;
use super::{Checker, Scene, State, Verdict, ensure};

pub struct Items;

type Census = [u32; GEM.index() + 1];

fn carried(state: &State) -> Census {
    let mut census = Census::default();
    for character in state.party.characters() {
        character.sheet.items.iter().for_each(|(_, kind)| census[usize::from(kind)] += 1);
    }
    census
}

fn everywhere(state: &State) -> Census {
    let mut census = carried(state);
    for entity in state.entities() {
        match entity.body {
            Body::Item(kind) => census[usize::from(kind)] += 1,
            // The drawn level's chest holds a gem, and the generated level's are empty.
            Body::Chest(lock) if !lock.open && state.zones[0].level == LevelId::FIRST => {
                census[usize::from(GEM)] += 1
            }
            _ => {}
        }
    }
    census
}

impl Checker for Items {
    fn name(&self) -> &'static str {
        "items"
    }

    fn on_step(&mut self, before: &State, after: &State, _: &Scene) -> Verdict {
        let (had, tick) = (everywhere(before), after.tick());
        if before.campaign.latest_instance == after.campaign.latest_instance {
            let has = everywhere(after);
            ensure!(had == has, "tick {tick} turned the items {had:?} into {has:?}");
        } else {
            let brought = carried(after);
            let is_possible = brought.iter().zip(had).all(|(&brought, had)| brought <= had);
            ensure!(is_possible, "at tick {tick}, {brought:?} were carried out of {had:?}");
        }
        Ok(())
    }
}
