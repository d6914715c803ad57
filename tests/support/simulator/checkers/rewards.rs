//! A player is shown only confirmed rewards. They go back only outside the promise, and then the
//! player is told.

use std::collections::BTreeMap;

use torchpass::content::Rules;
use torchpass::rules::{Incarnation, Inventory, Sheet, Stack};
use torchpass::script::{ItemView, View};

use super::{Checker, Confirmation, PeerIndex, Scene, Verdict, earned, ensure};

/// Whose character it is: a user's, or else a connection's.
type Holder = Result<String, Incarnation>;

fn holder(user_id: &Option<String>, incarnation: Incarnation) -> Holder {
    user_id.clone().ok_or(incarnation)
}

pub struct Rewards {
    rules: Rules,
    confirmed: BTreeMap<Holder, Vec<Sheet>>,
    /// How many of each tenure's states are in `confirmed`.
    states_read: BTreeMap<usize, usize>,
    /// The xp that each peer was last seen to show, and how many events it had had by then.
    shown: BTreeMap<PeerIndex, (u32, usize)>,
}

impl Rewards {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            confirmed: BTreeMap::new(),
            states_read: BTreeMap::new(),
            shown: BTreeMap::new(),
        }
    }
}

fn inventory(items: &[ItemView], rules: &Rules) -> Inventory {
    let mut inventory = Inventory::default();
    for item in items {
        let stack = rules.item_named(&item.kind).map(|kind| Stack { kind, count: item.count });
        inventory.put(item.slot, stack);
    }
    inventory
}

impl Checker for Rewards {
    fn name(&self) -> &'static str {
        "rewards"
    }

    fn on_confirmation(&mut self, new: &Confirmation, scene: &Scene) -> Verdict {
        let states = &scene.history.tenures[new.point.tenure].states;
        let read = self.states_read.entry(new.point.tenure).or_default();
        let end = states.partition_point(|it| it.tick() <= new.point.tick);
        // A character that is confirmed while absent may be shown as soon as its user returns.
        for state in &states[std::mem::replace(read, end)..end] {
            let seated = state.party.seated().map(|(_, it)| (it.incarnation, &it.character));
            let absent = state.party.absent.iter().map(|it| (it.incarnation, &it.character));
            for (incarnation, character) in seated.chain(absent) {
                let sheets =
                    self.confirmed.entry(holder(&character.user_id, incarnation)).or_default();
                if sheets.last() != Some(&character.sheet) {
                    sheets.push(character.sheet);
                }
            }
        }
        Ok(())
    }

    fn on_view(&mut self, index: PeerIndex, view: &View, scene: &Scene) -> Verdict {
        let peer = &scene.room.peers[index];
        let row = view.party.iter().find(|row| row.net_id == peer.net_id());
        let (Some(row), Some(me), true) = (row, &view.me, view.ready) else { return Ok(()) };
        let (xp, items) = (earned(row.level, row.xp), inventory(&me.items, &self.rules));
        let sheets = self
            .confirmed
            .get(&holder(&peer.player.user_id, peer.incarnation))
            .map_or(&[][..], Vec::as_slice);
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
