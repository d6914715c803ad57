//! A player is shown only confirmed rewards. They go back only outside the promise, and then the
//! player is told.

use std::collections::BTreeMap;

use torchpass::rules::{Incarnation, Inventory, Sheet};
use torchpass::script::{ItemView, View};

use super::super::plan::{GEM, TOKEN};
use super::{Checker, Confirmation, PeerIndex, Scene, Verdict, earned, ensure};

#[derive(Default)]
pub struct Rewards {
    confirmed: BTreeMap<Incarnation, Vec<Sheet>>,
    /// How many of each reign's states are in `confirmed`.
    states_read: BTreeMap<usize, usize>,
    /// The xp that each peer was last seen to show, and how many events it had had by then.
    shown: BTreeMap<PeerIndex, (u32, usize)>,
}

fn inventory(items: &[ItemView]) -> Inventory {
    let mut inventory = Inventory::default();
    for item in items {
        inventory.set(item.slot, Some(if item.kind == "gem" { GEM } else { TOKEN }));
    }
    inventory
}

impl Checker for Rewards {
    fn name(&self) -> &'static str {
        "rewards"
    }

    fn on_confirmation(&mut self, new: &Confirmation, scene: &Scene) -> Verdict {
        let states = &scene.history.reigns[new.point.reign].states;
        let read = self.states_read.entry(new.point.reign).or_default();
        let end = states.partition_point(|it| it.tick() <= new.point.tick);
        for (_, player) in
            states[std::mem::replace(read, end)..end].iter().flat_map(|it| it.party.seated())
        {
            let sheets = self.confirmed.entry(player.incarnation).or_default();
            if sheets.last() != Some(&player.character.sheet) {
                sheets.push(player.character.sheet);
            }
        }
        Ok(())
    }

    fn on_view(&mut self, index: PeerIndex, view: &View, scene: &Scene) -> Verdict {
        let peer = &scene.room.peers[index];
        let row = view.party.iter().find(|row| row.net_id == peer.net_id());
        let (Some(row), Some(me), true) = (row, &view.me, view.ready) else { return Ok(()) };
        let (xp, items) = (earned(row.level, row.xp), inventory(&me.items));
        let sheets = self.confirmed.get(&peer.incarnation).map_or(&[][..], Vec::as_slice);
        ensure!(
            xp == 0 || sheets.iter().rev().any(|it| (it.level, it.xp) == (row.level, row.xp)),
            "peer {index} shows {xp} xp, which was never confirmed"
        );
        ensure!(
            me.items.is_empty() || sheets.iter().rev().any(|it| it.items == items),
            "peer {index} shows items that were never confirmed: {:?}",
            me.items
        );
        let (had, read) = self.shown.insert(index, (xp, peer.events.len())).unwrap_or_default();
        let mut news = peer.events[read..].iter().map(|event| event.name);
        let was_told = news.any(|name| name == "restarted" || name == "rolledBack");
        ensure!(xp >= had || was_told, "peer {index} went from {had} xp to {xp}, and was not told");
        ensure!(
            !was_told || scene.history.was_broken_since(0),
            "peer {index} was told of a loss inside the promise"
        );
        Ok(())
    }
}
