//! A replayed journal gives exactly the state that its owner had: monsters, doors, dice and all.

use super::{Checker, Point, Scene, State, Verdict, ensure};

/// A new leader may run this many ticks in the call in which it takes over.
const MOST_TICKS_AT_ONCE: u32 = 4;

pub struct Replay;

impl Checker for Replay {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn on_takeover(&mut self, first: Point, state: &State, scene: &Scene) -> Verdict {
        let Some(adopted) = scene.history.reigns[first.reign].parent else { return Ok(()) };
        ensure!(
            (adopted.tick..=adopted.tick + MOST_TICKS_AT_ONCE).contains(&state.tick),
            "a journal that ends at {adopted:?} was replayed to tick {}",
            state.tick
        );
        let reached = scene.history.reigns[adopted.reign].states.last().map_or(0, |it| it.tick);
        ensure!(adopted.tick <= reached, "{adopted:?} is past its reign's last tick, {reached}");
        let Some(original) = scene.history.state_by(adopted) else { return Ok(()) };
        ensure!(
            (original.campaign, original.secret) == (state.campaign, state.secret),
            "{adopted:?} was replayed into another campaign"
        );
        ensure!(
            original.tick != state.tick || original == state,
            "{adopted:?} was {original:?}, and was replayed as {state:?}"
        );
        Ok(())
    }
}
