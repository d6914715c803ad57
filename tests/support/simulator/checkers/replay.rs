//! Every adopted journal gives exactly the state that its owner had: monsters, doors, dice and all.
//! No replica ever finds fault with its journal.

use super::{Checker, Point, Scene, State, Verdict, ensure};

pub struct Replay;

impl Checker for Replay {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn on_takeover(&mut self, first: Point, state: &State, scene: &Scene) -> Verdict {
        let Some(adopted) = scene.history.reigns[first.reign].parent else { return Ok(()) };
        let original = scene.history.state_by(adopted).filter(|it| it.tick() == adopted.tick);
        let original = original.ok_or_else(|| format!("no owner reached {adopted:?}"))?;
        ensure!(original == state, "{adopted:?} was {original:?}, and was replayed as {state:?}");
        Ok(())
    }

    fn once_healed(&mut self, scene: &Scene) -> Verdict {
        for (index, peer) in scene.room.peers.iter().enumerate() {
            let fault = peer.events.iter().find(|event| event.json.contains("journalFault"));
            ensure!(fault.is_none(), "peer {index} was warned: {fault:?}");
        }
        Ok(())
    }
}
