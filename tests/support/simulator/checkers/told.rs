//! A player is shown only its own lines and quests, and only confirmed ones. Inside the promise its
//! host gets each command once and in order, and in the end it is shown where its talk stands.

use std::collections::{BTreeMap, BTreeSet};

use torchpass::rules::{Incarnation, Player};
use torchpass::script::View;

use super::ledger::payments;
use super::{Checker, Confirmation, PeerIndex, Scene, State, Verdict, ensure};
use crate::support::Peer;

/// A line with its stop.
type Line = (u32, String);

/// What has been true of one connection's player on confirmed ticks.
#[derive(Default)]
struct Confirmed {
    lines: BTreeSet<Line>,
    /// The count that each of its payments brought it to.
    payments: BTreeSet<u32>,
    most_paid: u32,
}

#[derive(Default)]
pub struct Told {
    confirmed: BTreeMap<Incarnation, Confirmed>,
    /// How many of each tenure's states have been read.
    states_read: BTreeMap<usize, usize>,
    /// The highest count of any character, which a returning player may be shown at once.
    most_paid: BTreeMap<String, u32>,
}

fn line_of(player: &Player) -> Option<Line> {
    let shown = player.talk.shown();
    shown.prompt.line.map(|line| (shown.stop, line.text().into()))
}

fn line_in(view: &View) -> Option<Line> {
    view.dialogue.as_ref().map(|dialogue| (dialogue.id, dialogue.text.clone()))
}

/// The counts in the `paid` commands that a host has had.
fn commands(peer: &Peer) -> Vec<u32> {
    let commands = peer.events.iter().filter(|event| event.name == "command");
    commands.map(|event| event.data()["args"][0].as_str().unwrap().parse().unwrap()).collect()
}

impl Told {
    fn read(&mut self, before: Option<&State>, state: &State) {
        for character in state.party.characters() {
            if let Some(user_id) = &character.user_id {
                let most = self.most_paid.entry(user_id.clone()).or_default();
                *most = payments(character).max(*most);
            }
        }
        for (_, player) in state.party.seated() {
            let confirmed = self.confirmed.entry(player.incarnation).or_default();
            let paid = payments(&player.character);
            confirmed.lines.extend(line_of(player));
            confirmed.most_paid = confirmed.most_paid.max(paid);
            let earlier =
                before.and_then(|it| it.party.player(it.party.seat_of(player.incarnation)?));
            if earlier.is_some_and(|it| payments(&it.character) + 1 == paid) {
                confirmed.payments.insert(paid);
            }
        }
    }
}

impl Checker for Told {
    fn name(&self) -> &'static str {
        "told"
    }

    fn on_confirmation(&mut self, new: &Confirmation, scene: &Scene) -> Verdict {
        // A confirmed tick confirms all that led to it, under earlier owners too.
        for point in scene.history.path(new.point) {
            let states = &scene.history.tenures[point.tenure].states;
            let end = states.partition_point(|it| it.tick() <= point.tick);
            let read = self.states_read.entry(point.tenure).or_default();
            for index in std::mem::replace(read, end.max(*read))..end {
                self.read(index.checked_sub(1).map(|it| &states[it]), &states[index]);
            }
        }
        Ok(())
    }

    fn on_view(&mut self, index: PeerIndex, view: &View, scene: &Scene) -> Verdict {
        let peer = &scene.room.peers[index];
        let nothing = Confirmed::default();
        let confirmed = self.confirmed.get(&peer.incarnation).unwrap_or(&nothing);
        if let Some(line) = line_in(view) {
            ensure!(confirmed.lines.contains(&line), "peer {index} shows {line:?}, unconfirmed");
        }
        let of_user = peer.player.user_id.as_ref().and_then(|it| self.most_paid.get(it));
        let most_paid = confirmed.most_paid.max(of_user.copied().unwrap_or(0));
        for quest in view.me.iter().flat_map(|me| me.quests.iter().flatten()) {
            let is_confirmed = quest.text.parse().is_ok_and(|paid: u32| paid <= most_paid);
            ensure!(is_confirmed, "peer {index} shows {quest:?}, and {most_paid} is confirmed");
        }
        let heard = commands(peer);
        let is_confirmed = heard.iter().all(|paid| confirmed.payments.contains(paid));
        ensure!(is_confirmed, "peer {index} heard {heard:?} of {:?}", confirmed.payments);
        Ok(())
    }

    fn once_healed(&mut self, scene: &Scene) -> Verdict {
        let Some(game) = scene.room.try_game() else { return Ok(()) };
        for index in scene.room.listed() {
            let (peer, view) = (&scene.room.peers[index], scene.view(index));
            let seat = game.party.seat_of(peer.incarnation);
            let Some(player) = seat.and_then(|seat| game.party.player(seat)) else { continue };
            let (shown, truth) = (line_in(&view), line_of(player));
            ensure!(shown == truth, "peer {index} shows {shown:?}, not {truth:?}");
            let due = self.confirmed.get(&peer.incarnation).map(|it| &it.payments);
            let (heard, due): (_, Vec<_>) =
                (commands(peer), due.into_iter().flatten().copied().collect());
            ensure!(
                heard == due || scene.history.was_broken_since(0),
                "peer {index} heard the commands {heard:?}, not {due:?}"
            );
        }
        Ok(())
    }
}
