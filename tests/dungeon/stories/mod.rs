//! Stories in play: conversations, what starts them, items, shops, and what a map makes of them.

mod building;
mod commands;
mod conversations;
mod crashes;
mod items;
mod manual;
mod monsters;
mod places;
mod saves;
mod secrecy;
mod shops;

use torchpass::script::{Action, NetId};

use crate::moves::try_to;
use crate::support::Room;
use crate::support::stories::Source;

const GO_ON: Action = Action::Choose { option: None };
const TALK: Action = Action::Interact;
/// Players start beside the elder.
const BY_THE_ELDER: &str = "spawn 1,1\nnpc Elder 2,1 | talk = Elder";

fn choice(option: u8) -> Action {
    Action::Choose { option: Some(option) }
}

fn buy(kind: &str) -> Action {
    Action::Buy { kind: kind.into() }
}

/// A world with only the elder, who runs `body`.
#[track_caller]
fn elder(toml: &str, body: &str) -> Vec<u8> {
    Source { toml, nodes: &format!("# Elder\n{body}"), maps: &[BY_THE_ELDER] }.bytes()
}

/// Two players in a world of one level.
#[track_caller]
fn pair(toml: &str, nodes: &str, map: &str) -> Room {
    Room::new(1, &Source { toml, nodes, maps: &[map] }.bytes()).with_players(2)
}

impl Room {
    fn said(&self, net_id: NetId) -> Option<String> {
        self.view(net_id).dialogue.map(|dialogue| dialogue.text)
    }

    /// Each quest's id, with a `+` if it is done.
    fn quests(&self, net_id: NetId) -> Vec<String> {
        let quests = self.me(net_id).quests.unwrap().into_iter();
        quests.map(|it| it.id + if it.done { "+" } else { "" }).collect()
    }

    /// Each stack that a player is shown, as `kind count`.
    fn stacks(&self, net_id: NetId) -> Vec<String> {
        self.me(net_id).items.iter().map(|it| format!("{} {}", it.kind, it.count)).collect()
    }

    fn announcements(&self, net_id: NetId) -> Vec<String> {
        let events = self.events(net_id, "announce");
        events.iter().map(|event| event["text"].as_str().unwrap().into()).collect()
    }

    #[track_caller]
    fn play(&mut self, net_id: NetId, actions: &[Action]) {
        for action in actions {
            assert_eq!(try_to(self, net_id, action.clone()), Ok(()), "{action:?}");
        }
    }

    /// Walks along the second row to the middle of a tile.
    #[track_caller]
    fn go_to(&mut self, net_id: NetId, column: u8) {
        self.walk_to(net_id, f64::from(column) + 0.5, 1.5);
    }

    #[track_caller]
    fn use_thing_at(&mut self, net_id: NetId, column: u8) {
        self.go_to(net_id, column);
        self.play(net_id, &[TALK]);
    }

    /// Attacks whatever is nearest, this many times.
    #[track_caller]
    fn strike(&mut self, net_id: NetId, times: usize) {
        self.play(net_id, &vec![Action::Attack { aim: None }; times]);
    }
}
