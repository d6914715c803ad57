//! A game as bytes: its state, less the objects that are still as the level placed them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Entity, Game, State, at_most};
use crate::content::World;
use crate::limits::MAX_OBJECTS;

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub state: State,
    /// A bit for each of the level's objects that is untouched, and so left out of `state`.
    #[serde(deserialize_with = "at_most::<{ MAX_OBJECTS / 8 }, _, _>")]
    pub untouched: Vec<u8>,
}

impl Checkpoint {
    fn read(bytes: &[u8]) -> Option<Self> {
        let (checkpoint, padding) = postcard::take_from_bytes(bytes).ok()?;
        padding.is_empty().then_some(checkpoint)
    }
}

impl Game {
    pub fn checkpoint(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.packed()).unwrap_or_default()
    }

    pub(super) fn packed(&self) -> Checkpoint {
        let mut state = self.state.clone();
        let mut untouched = vec![0; self.level.objects.len().div_ceil(8)];
        state.entities.retain(|entity| {
            let index = entity.id as usize;
            let is_untouched = entity.monster().is_none() && self.as_placed(index) == Some(*entity);
            if is_untouched {
                untouched[index / 8] |= 1 << (index % 8);
            }
            !is_untouched
        });
        Checkpoint { state, untouched }
    }

    /// The game in a checkpoint of this world, or none if the bytes are not one.
    pub fn restore(world: Rc<World>, bytes: &[u8]) -> Option<Self> {
        Self::unpacked(world, Checkpoint::read(bytes)?)
    }

    pub(super) fn unpacked(world: Rc<World>, checkpoint: Checkpoint) -> Option<Self> {
        let Checkpoint { mut state, untouched } = checkpoint;
        if !state.is_valid(&world) {
            return None;
        }
        let mut touched = std::mem::take(&mut state.entities).into_iter().peekable();
        let mut game = Self::around(world, state);
        game.build_level();
        let mut entities: Vec<Entity> = Vec::new();
        for index in 0..game.level.objects.len() {
            let is_untouched = untouched.get(index / 8)? >> (index % 8) & 1 == 1;
            let kept = touched.next_if(|entity| entity.id as usize == index);
            entities.extend(kept.or_else(|| game.as_placed(index).filter(|_| is_untouched)));
        }
        entities.extend(touched);
        game.state.entities = entities;
        game.hang_doors();
        game.fits_its_level().then_some(game)
    }
}

impl State {
    /// The characters and the match in a checkpoint of any world. Nothing in it has been checked.
    pub fn peek(checkpoint: &[u8]) -> Option<Self> {
        Checkpoint::read(checkpoint).map(|read| read.state)
    }
}
