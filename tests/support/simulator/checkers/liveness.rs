//! Once the faults stop, the named owner alone leads, everyone plays, and rewards are confirmed.

use super::{Checker, Scene, Verdict, ensure};

/// Two round trips at their longest.
const MAX_UNCONFIRMED_TICKS: u32 = 20;

pub struct Liveness;

impl Checker for Liveness {
    fn name(&self) -> &'static str {
        "liveness"
    }

    fn once_healed(&mut self, scene: &Scene) -> Verdict {
        for index in scene.room.listed() {
            let peer = &scene.room.peers[index];
            let (probe, is_named) = (peer.dungeon.probe(), scene.room.owner == Some(peer.net_id()));
            ensure!(
                probe.game.is_some() == is_named,
                "peer {index}: named {is_named}, leads not so"
            );
            if let Some(tick) = probe.game.map(|game| game.tick()) {
                let confirmed = probe.confirmed_tick;
                let keeps_up = confirmed.is_some_and(|it| it + MAX_UNCONFIRMED_TICKS >= tick);
                ensure!(keeps_up, "at tick {tick}, only {confirmed:?} is confirmed");
            }
            let view = scene.view(index);
            ensure!(view.ready, "peer {index} is not ready: {:?}", view.link);
        }
        Ok(())
    }
}
