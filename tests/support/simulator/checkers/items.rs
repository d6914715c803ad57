//! No item is ever made or lost. They are counted where they lie, kind by kind, on every level.

use torchpass::content::World;

use super::super::plan::GEM;
use super::census::Counter;
use super::{Checker, Scene, State, Verdict, ensure};

#[derive(Default)]
pub struct Items(Counter);

type Counts = [u32; GEM.index() + 1];

fn with_carried(mut counts: Counts, state: &State) -> Counts {
    for character in state.party.characters() {
        character.sheet.items.iter().for_each(|(_, kind)| counts[kind.index()] += 1);
    }
    counts
}

impl Items {
    fn everywhere(&mut self, state: &State, world: &World) -> Counts {
        with_carried(self.0.count(state, world).items, state)
    }
}

impl Checker for Items {
    fn name(&self) -> &'static str {
        "items"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        let (had, tick) = (self.everywhere(before, scene.world), after.tick());
        if before.campaign.latest_instance == after.campaign.latest_instance {
            let has = self.everywhere(after, scene.world);
            ensure!(had == has, "tick {tick} turned the items {had:?} into {has:?}");
        } else {
            let brought = with_carried(Counts::default(), after);
            let is_possible = brought.iter().zip(had).all(|(&brought, had)| brought <= had);
            ensure!(is_possible, "at tick {tick}, {brought:?} were carried out of {had:?}");
        }
        Ok(())
    }
}
