//! A standby that is counted as holding a confirmed tick really has it.

use super::{Checker, Confirmation, Scene, Verdict, ensure};

pub struct Holders;

impl Checker for Holders {
    fn name(&self) -> &'static str {
        "holders"
    }

    fn on_confirmation(&mut self, new: &Confirmation, scene: &Scene) -> Verdict {
        let history = scene.history;
        for &index in &new.holders {
            let journal = scene.room.peers[index].dungeon.probe().journal;
            let held = journal.and_then(|mark| history.point_of(mark));
            // Since it acknowledged, it may have moved on to a later tenure's journal.
            let has_it = held.is_some_and(|held| {
                held.tenure > new.point.tenure || history.includes(held, new.point)
            });
            ensure!(
                has_it || history.was_broken_since(history.tenures[new.point.tenure].began_ms),
                "peer {index} counts as holding {:?}, and has {held:?}",
                new.point
            );
        }
        Ok(())
    }
}
