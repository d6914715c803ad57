//! What a character keeps of the story, in a save too.

use serde::{Deserialize, Serialize};

use crate::content::story::Value;
use crate::limits::{MAX_FINDS, MAX_NOTE_BYTES, MAX_QUEST_ID_BYTES, MAX_QUESTS};
use crate::rules::{Instance, Pos, at_most};
use crate::script::envelope::checksum;
use crate::story::Memory;

/// What a quest counts for beside its id and text, as a variable does.
const QUEST_BYTES: usize = 12;
/// What a save takes for each find.
const FIND_BYTES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diary {
    pub memory: Memory,
    /// How many of each kind of monster it has helped to kill, if a script asks.
    pub kills: Memory,
    /// In the order in which they were last given or reworded.
    #[serde(deserialize_with = "at_most::<MAX_QUESTS, _, _>")]
    pub quests: Vec<Quest>,
    /// The [`find_mark`] of each quest item that it has picked up, oldest first.
    #[serde(deserialize_with = "at_most::<MAX_FINDS, _, _>")]
    pub finds: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quest {
    pub id: String,
    pub text: String,
    pub done: bool,
}

/// Names a quest item on the ground by what a save keeps of it, which its id is not.
pub fn find_mark(kind_name: &str, instance: Instance, pos: Pos) -> u32 {
    let words = [checksum(kind_name.as_bytes()), instance.0, pos.x as u32, pos.y as u32];
    checksum(words.map(u32::to_le_bytes).as_flattened())
}

pub(super) fn quest_bytes(quests: &[Quest]) -> usize {
    quests.iter().map(|quest| QUEST_BYTES + quest.id.len() + quest.text.len()).sum()
}

impl Diary {
    /// What it counts towards the campaign's bound.
    pub fn bytes(&self) -> usize {
        self.memory.bytes()
            + self.kills.bytes()
            + quest_bytes(&self.quests)
            + FIND_BYTES * self.finds.len()
    }

    /// Without `may_grow` it takes the place of the oldest, if there is one.
    pub(in crate::rules) fn note_find(&mut self, mark: u32, may_grow: bool) {
        if self.finds.len() >= if may_grow { MAX_FINDS } else { 1 } {
            self.finds.remove(0);
        }
        self.finds.push(mark);
    }

    pub(super) fn count_kill(&mut self, monster: &str) {
        self.kills.set(monster, Value::Number(self.kills.number(monster) + 1.0));
    }

    /// Takes in the diary of the character that this one stood in for, which wins where they differ.
    pub(in crate::rules) fn absorb(&mut self, real: &Self) {
        self.memory.absorb(&real.memory);
        self.kills.absorb(&real.kills);
        let own = std::mem::replace(&mut self.quests, real.quests.clone());
        for quest in own {
            if self.quests.len() < MAX_QUESTS && real.quests.iter().all(|it| it.id != quest.id) {
                self.quests.push(quest);
            }
        }
        for &mark in &real.finds {
            self.note_find(mark, true);
        }
    }

    pub(in crate::rules) fn is_valid(&self) -> bool {
        let fits = |quest: &Quest| {
            quest.id.len() <= MAX_QUEST_ID_BYTES && quest.text.len() <= MAX_NOTE_BYTES
        };
        self.memory.is_valid()
            && self.kills.is_valid()
            && self.finds.len() <= MAX_FINDS
            && self.quests.len() <= MAX_QUESTS
            && self.quests.iter().all(fits)
    }
}
