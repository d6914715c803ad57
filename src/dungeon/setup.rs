//! What a peer is given when it starts, and never changes.

use std::rc::Rc;

use crate::content::World;
use crate::formats;
use crate::net::PROTOCOL;
use crate::script::envelope::checksum;
use crate::script::{Error, Movement, Player, StartOptions};

#[derive(Debug)]
pub(super) struct Setup {
    pub world: Rc<World>,
    pub fingerprint: u32,
    pub level_fingerprints: Vec<u32>,
    pub movement: Movement,
}

impl Setup {
    pub fn new(options: &StartOptions) -> Result<Self, Error> {
        let world = match &options.world {
            Some(bytes) => formats::world::decode(bytes)?.world,
            None => World::built_in(),
        };
        Ok(Self {
            fingerprint: formats::world::fingerprint(&world),
            level_fingerprints: formats::world::level_fingerprints(&world),
            world: Rc::new(world),
            movement: options.movement,
        })
    }

    /// Equal for two peers only if one can run the other's journal.
    pub fn rules_id(&self) -> u32 {
        self.fingerprint ^ u32::from(PROTOCOL)
    }
}

/// What a [`Hello`](crate::net::Hello) says of its sender's `userId`.
pub(super) fn user_checksum(player: &Player) -> u32 {
    checksum(player.user_id.as_deref().unwrap_or_default().as_bytes())
}
