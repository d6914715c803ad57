//! What each guest is told of the story. It is private, and it waits for confirmation as rewards do.

use std::rc::Rc;

use super::outbox::Outbox;
use crate::net::Notice;
use crate::rules::{Message, Player, Quest, Shown};

/// One player's part in the story, as of one tick.
#[derive(Debug, Default)]
pub(super) struct StoryState {
    shown: Shown,
    quests: Vec<Quest>,
    messages: Vec<Message>,
}

impl StoryState {
    pub fn of(player: &Player) -> Rc<Self> {
        Rc::new(Self {
            shown: player.talk.shown(),
            quests: player.character.diary.quests.clone(),
            messages: player.talk.inbox.messages().to_vec(),
        })
    }
}

/// What one guest has been told.
#[derive(Debug, Default)]
pub(super) struct ToldStory {
    state: Option<Rc<StoryState>>,
    last_serial: u64,
}

impl ToldStory {
    /// `state` was true on `tick`. A guest whose notices are backed up is told later, and then only
    /// how things stand by then, but it misses no message.
    pub fn update(&mut self, state: &Rc<StoryState>, tick: u32, outbox: &mut Outbox) {
        let told = self.state.as_ref();
        if !outbox.is_backed_up() && told.is_none_or(|told| !Rc::ptr_eq(told, state)) {
            if told.is_none_or(|told| told.quests != state.quests) {
                outbox.tell(&Notice::Quests { tick, quests: state.quests.clone() });
            }
            if told.is_none_or(|told| told.shown != state.shown) {
                outbox.tell(&Notice::Shown(state.shown.clone()));
            }
            self.state = Some(Rc::clone(state));
        }
        for message in &state.messages {
            if message.serial > self.last_serial {
                if outbox.is_backed_up() {
                    break;
                }
                self.last_serial = message.serial;
                outbox.tell(&Notice::Message(message.clone()));
            }
        }
    }
}
