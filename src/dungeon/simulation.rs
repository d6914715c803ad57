//! The dungeon's rules as the handover sees them: inputs and checkpoints as bytes.

use std::rc::Rc;

use crate::content::World;
use crate::handover::{Effort, Identity, Simulation};
use crate::limits::MAX_PARTY;
use crate::packed::{self, at_most};
use crate::rules::{Game, Input, TICK_MS};

/// Bounds the work of one tick. A seat gives at most ten.
const MAX_TICK_INPUTS: usize = 16 * MAX_PARTY;
/// Moving this many things by one tick takes up to half of the 10 million units of fuel that a
/// callback may use, if they are fighting.
pub(super) const WORK_EACH_CALL: usize = 2200;

pub(super) fn encode_inputs(inputs: &[Input]) -> Vec<u8> {
    packed::to_vec(inputs)
}

fn decode_inputs(bytes: &[u8]) -> Result<Vec<Input>, String> {
    let mut reader = packed::Reader::new(bytes);
    let Ok(inputs) = at_most::<MAX_TICK_INPUTS, _, _>(&mut reader);
    match reader.rest() {
        Ok([]) => Ok(inputs),
        Ok(_) => Err("there are bytes after its last input".into()),
        Err(_) => Err(format!("it is not a list of at most {MAX_TICK_INPUTS} inputs")),
    }
}

impl Simulation for Game {
    type Context = Rc<World>;

    /// Twice the real rate, for an owner whose clock runs fast.
    const MAX_TICKS_PER_SECOND: u32 = 2 * 1000 / TICK_MS;

    fn advance(&mut self, inputs: &[u8]) -> Result<Effort, String> {
        Game::advance(self, &decode_inputs(inputs)?);
        if self.built_a_level() {
            return Ok(Effort::WHOLE_CALL);
        }
        let work = self.last_tick_work();
        Ok(Effort((100 * work.max(50)).div_ceil(WORK_EACH_CALL) as u32))
    }

    fn checkpoint(&self, wanted_bytes: usize) -> Vec<u8> {
        self.checkpoint_within(wanted_bytes)
    }

    fn restore(world: &Rc<World>, checkpoint: &[u8]) -> Result<Self, String> {
        Game::begin_to_restore(Rc::clone(world), checkpoint)
            .ok_or_else(|| "it is not a possible state of this world".into())
    }

    fn is_loading(&self) -> bool {
        !self.zones.are_built()
    }

    fn load(&mut self) {
        self.build_more();
    }

    fn hash(&self) -> u32 {
        Game::hash(self)
    }

    fn tick(&self) -> u32 {
        self.campaign.tick
    }

    fn identity(&self) -> Identity {
        // Half of the secret proves as much as the whole.
        let secret = u128::from_le_bytes(self.campaign.secret) as u64;
        Identity { campaign: self.campaign.id, secret }
    }
}
