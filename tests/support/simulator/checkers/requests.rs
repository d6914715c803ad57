//! Each request is applied once and in order, and in the end all of them are.

use torchpass::rules::{Incarnation, Inventory};
use torchpass::script::{Hand, Slot};

use super::super::players::Asked;
use super::super::world::TOKEN;
use super::{Checker, Scene, State, Verdict, ensure};

pub struct Requests;

/// Where the tokens are after these requests, unless one of them may have added another.
fn tokens_after(mut items: Inventory, requests: &[Asked]) -> Option<Vec<Slot>> {
    for &asked in requests {
        match asked {
            Asked::Juggle(index) => {
                let (hand, bag) = (Slot::Hand(Hand::Left), Slot::Bag(index));
                let held = items.get(hand);
                items.set(hand, items.get(bag));
                items.set(bag, held);
            }
            Asked::TakeToken => return None,
            Asked::Other => {}
        }
    }
    Some(items.iter().filter(|item| item.1 == TOKEN).map(|item| item.0).collect())
}

fn applied(state: &State, incarnation: Incarnation) -> Option<u32> {
    let seated = state.party.seated().map(|(_, it)| (it.incarnation, it.applied));
    let retired = state.party.retired.iter().map(|it| (it.incarnation, it.applied));
    seated.chain(retired).find(|it| it.0 == incarnation).map(|it| it.1)
}

impl Checker for Requests {
    fn name(&self) -> &'static str {
        "requests"
    }

    fn on_step(&mut self, before: &State, after: &State, scene: &Scene) -> Verdict {
        for (seat, player) in after.party.seated() {
            let (from, to) = (applied(before, player.incarnation).unwrap_or(0), player.applied);
            if from == to {
                continue;
            }
            let index =
                scene.room.index_of_incarnation(player.incarnation).ok_or("a ghost asks")?;
            let Some(requests) = scene.players.asked(index).get(from as usize..to as usize) else {
                return Err(format!("peer {index} went from request {from} to {to}"));
            };
            let earlier =
                before.party.player(seat).filter(|it| it.incarnation == player.incarnation);
            let expected = earlier.and_then(|it| tokens_after(it.character.sheet.items, requests));
            let found = tokens_after(player.character.sheet.items, &[]);
            ensure!(
                expected.is_none()
                    || expected == found
                    || scene.history.was_broken_since(scene.room.peers[index].joined_ms),
                "{requests:?} left the tokens of peer {index} at {found:?}, not {expected:?}"
            );
        }
        Ok(())
    }

    fn once_healed(&mut self, scene: &Scene) -> Verdict {
        let Some(game) = scene.room.try_game() else { return Ok(()) };
        for index in scene.room.listed() {
            let peer = &scene.room.peers[index];
            let done = applied(&game.state(), peer.incarnation).unwrap_or(0) as usize;
            let asked = scene.players.asked(index).len();
            ensure!(
                done == asked || scene.history.was_broken_since(peer.joined_ms),
                "peer {index} made {asked} requests, and {done} were applied"
            );
        }
        Ok(())
    }
}
