//! The scripts that one player has under way, or is about to run. They last while it is seated.

use serde::{Deserialize, Serialize};

use super::inbox::{Inbox, Topic};
use crate::content::World;
use crate::content::story::NodeId;
use crate::limits::MAX_OPEN_SCRIPTS;
use crate::rules::{Pos, at_most};
use crate::story::{Conversation, Prompt};

/// Different nodes that may wait for their turn. One tick's kills and triggers come to far fewer.
const MAX_CALLS: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Talk {
    /// Oldest first. The player is shown the first that is not in a `wait`.
    #[serde(deserialize_with = "at_most::<MAX_OPEN_SCRIPTS, _, _>")]
    pub(super) open: Vec<Script>,
    /// Oldest first.
    #[serde(deserialize_with = "at_most::<MAX_CALLS, _, _>")]
    pub(super) calls: Vec<Call>,
    /// Its answer to what is shown, which the end of the tick acts on.
    pub(super) answer: Option<Answer>,
    /// The visit that the scripts belong to, and where the player stood after the last tick of it.
    pub(super) visit: u32,
    pub(super) last_pos: Option<Pos>,
    pub inbox: Inbox,
    /// Changes whenever what is shown, the quests or the inbox do.
    pub edits: u32,
}

/// A node that is to be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Call {
    pub node: NodeId,
    pub times: u16,
    /// The place of whoever is talked to.
    pub at: Option<Pos>,
    /// The number of the request that asked, which a refusal names. Zero if none did.
    pub request: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Answer {
    pub stop: u32,
    pub option: Option<u8>,
    pub request: u32,
    /// The player asked to leave before this was acted on.
    pub then_leaves: bool,
}

/// A script that rests at a stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Script {
    /// The node that it began at.
    pub node: NodeId,
    pub conversation: Conversation,
    /// Names the stop: the tick on which it was reached, which no other of this player shares.
    pub stop: u32,
    pub rest: Rest,
    /// Walking away from here ends it.
    pub at: Option<Pos>,
}

/// What a script waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Rest {
    Answer,
    /// For its player to leave the shop of this index.
    Shop(u8),
    Tick(u32),
}

/// What a player is shown of its scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    pub stop: u32,
    /// Empty unless there is a line or options.
    pub prompt: Prompt,
    /// An index into the world's shops.
    pub shop: Option<u8>,
}

impl Script {
    pub fn is_waiting(&self) -> bool {
        matches!(self.rest, Rest::Tick(_))
    }
}

impl Talk {
    pub fn shown(&self) -> Shown {
        let Some(script) = self.front() else { return Shown::default() };
        let prompt = script.conversation.prompt().clone();
        Shown { stop: script.stop, prompt, shop: self.shop() }
    }

    pub fn has_nothing_to_tell(&self) -> bool {
        self.open.is_empty() && self.inbox.messages().is_empty()
    }

    /// The node at which the conversation that is shown began.
    pub fn shown_node(&self) -> Option<NodeId> {
        self.front().map(|script| script.node)
    }

    pub(super) fn front(&self) -> Option<&Script> {
        self.open.iter().find(|script| !script.is_waiting())
    }

    pub(super) fn shop(&self) -> Option<u8> {
        if let Rest::Shop(index) = self.front()?.rest { Some(index) } else { None }
    }

    pub(super) fn is_running(&self, node: NodeId) -> bool {
        self.open.iter().any(|script| script.node == node)
    }

    /// Has a node run, after any earlier run of it has ended.
    pub(super) fn call(&mut self, call: Call, tick: u32) {
        if let Some(earlier) = self.calls.iter_mut().find(|it| it.node == call.node) {
            earlier.times = earlier.times.saturating_add(call.times);
        } else if self.calls.len() < MAX_CALLS {
            self.calls.push(call);
        } else if self.inbox.has_room_for_a_step() {
            self.tell(Topic::Fault, "A script was not run: too many are waiting.", tick);
        }
    }

    /// Has a node run, unless it is under way. A reward that follows a `wait` could otherwise be
    /// claimed twice, by asking again before the variable that guards it is set.
    pub(super) fn call_unless_running(&mut self, call: Call, tick: u32) {
        if !self.is_running(call.node) && self.calls.iter().all(|it| it.node != call.node) {
            self.call(call, tick);
        }
    }

    /// Ends the scripts that `is_over` picks.
    pub(super) fn close(&mut self, is_over: &dyn Fn(&Script) -> bool) {
        while let Some(index) = self.open.iter().position(is_over) {
            self.open.remove(index);
            self.note_edit();
        }
    }

    pub(super) fn tell(&mut self, topic: Topic, text: &str, tick: u32) {
        self.inbox.add(topic, text, tick);
        self.note_edit();
    }

    pub(in crate::rules) fn note_edit(&mut self) {
        self.edits = self.edits.wrapping_add(1);
    }

    pub(in crate::rules) fn is_valid(&self, world: &World) -> bool {
        let is_node = |node: NodeId| node.index() < world.story.nodes.len();
        let is_place = |at: Option<Pos>| at.is_none_or(Pos::is_sane);
        let is_valid_script = |script: &Script| {
            is_node(script.node)
                && script.conversation.is_valid(&world.story)
                && is_place(script.at)
                && !matches!(script.rest, Rest::Shop(it) if usize::from(it) >= world.shops.len())
        };
        self.open.iter().all(is_valid_script)
            && self.calls.iter().all(|call| is_node(call.node) && is_place(call.at))
            && is_place(self.last_pos)
            && self.inbox.is_valid()
    }
}
