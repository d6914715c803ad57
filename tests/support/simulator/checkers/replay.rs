//! Every adopted journal gives exactly the state that its owner had: monsters, doors, dice and all.
//! No replica ever finds fault with its journal.

use super::{Checker, Point, Scene, State, Verdict, ensure};

pub struct Replay;

/// A state without the absent characters that another copy of it knows that it lacks.
fn less_what_is_missing(state: &State, other: &State) -> State {
    let mut state = state.clone();
    let is_missing = |user_id: &String| other.party.may_lack(user_id);
    state.party.absent.retain(|it| !it.character.user_id.as_ref().is_some_and(is_missing));
    state.party.missing = None;
    state
}

impl Checker for Replay {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn on_takeover(&mut self, first: Point, state: &State, scene: &Scene) -> Verdict {
        let Some(adopted) = scene.history.tenures[first.tenure].parent else { return Ok(()) };
        let original = scene.history.state_by(adopted).filter(|it| it.tick() == adopted.tick);
        let original = original.ok_or_else(|| format!("no owner reached {adopted:?}"))?;
        let (original, state) =
            (&less_what_is_missing(original, state), &less_what_is_missing(state, original));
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
