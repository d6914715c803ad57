//! What belongs to a whole campaign, and to no one player or level.

use serde::{Deserialize, Serialize};

use super::{Access, Instance, LAST_TICK, Lineage};
use crate::story::Memory;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub id: u64,
    /// Keys all dice and generated levels. Only holders of the journal have it.
    pub secret: [u8; 16],
    pub tick: u32,
    /// The instance of the level that a run entered last.
    pub latest_instance: Instance,
    pub lineage: Lineage,
    pub access: Access,
    /// The story's `$world_` variables.
    pub memory: Memory,
    /// What these and every character's diary come to. It is kept as a sum because no tick may read
    /// the absent characters.
    pub story_bytes: u32,
}

impl Campaign {
    pub fn new(id: u64, secret: [u8; 16]) -> Self {
        Self { id, secret, ..Self::default() }
    }

    pub(super) fn next_instance(&mut self) -> Instance {
        self.latest_instance.0 += 1;
        self.latest_instance
    }

    pub fn is_valid(&self) -> bool {
        self.tick < LAST_TICK
            && self.latest_instance.0 < LAST_TICK
            && self.access.is_valid(self.tick)
            && self.memory.is_valid()
    }
}
