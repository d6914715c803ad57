//! No item is lost, or made but as loot. They are counted where they lie, on every level.

use torchpass::content::World;

use super::super::world::{GEM, SKELETON};
use super::census::Counter;
use super::{Checker, Scene, State, Verdict, ensure, is_partial_step, slain};

#[derive(Default)]
pub struct Items(Counter);

type Counts = [u32; GEM.index() + 1];

fn with_carried(mut counts: Counts, state: &State) -> Counts {
    for character in state.party.characters() {
        // A story's items come after the gem, and the ledger counts those.
        let items = character.sheet.items.iter().filter(|&(_, kind)| kind <= GEM);
        items.for_each(|(_, kind)| counts[kind.index()] += 1);
    }
    state.party.held_keys.kinds().for_each(|kind| counts[kind.index()] += 1);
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
        if is_partial_step(before, after) {
            return Ok(());
        }
        let (mut had, tick) = (self.everywhere(before, scene.world), after.tick());
        if before.campaign.latest_instance == after.campaign.latest_instance {
            let has = self.everywhere(after, scene.world);
            for gone in slain(before, after).filter(|gone| gone.monster.kind == SKELETON) {
                let has_dropped = !gone.may_have_left || had[GEM.index()] < has[GEM.index()];
                had[GEM.index()] += u32::from(has_dropped);
            }
            ensure!(had == has, "tick {tick} turned the items {had:?} into {has:?}");
        } else {
            let brought = with_carried(Counts::default(), after);
            let is_possible = brought.iter().zip(had).all(|(&brought, had)| brought <= had);
            ensure!(is_possible, "at tick {tick}, {brought:?} were carried out of {had:?}");
        }
        Ok(())
    }
}
