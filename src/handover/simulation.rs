//! What the handover asks of a game.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A deterministic game: the same checkpoint and the same inputs give the same state on every peer.
///
/// Inputs and checkpoints come from other peers, so no bytes may make a method panic.
pub trait Simulation: Sized {
    /// What every peer has already, such as the maps and the rules.
    type Context;

    /// No leader ticks faster than this for long. A journal that is further on than the time
    /// allows is refused as a forgery.
    const MAX_TICKS_PER_SECOND: u32 = 1000;

    /// Runs one tick.
    ///
    /// # Errors
    /// Says why `inputs` are not those of a tick. The state must then be unchanged.
    fn advance(&mut self, inputs: &[u8]) -> Result<Effort, String>;

    /// The state as bytes. To come closer to `wanted_bytes`, it may leave out what no tick reads.
    fn checkpoint(&self, wanted_bytes: usize) -> Vec<u8>;

    /// The game in a checkpoint.
    ///
    /// # Errors
    /// Says why these bytes are not a checkpoint.
    fn restore(context: &Self::Context, checkpoint: &[u8]) -> Result<Self, String>;

    /// Whether [`Self::restore`] left work for [`Self::load`]. Such a game is not advanced or led
    /// until the work is done, but must answer the other methods as it will then.
    fn is_loading(&self) -> bool {
        false
    }

    /// Does one callback's share of the work that [`Self::restore`] left.
    fn load(&mut self) {}

    /// A digest of what a tick can read. A large state may be covered a part at a time, as long
    /// as the state alone decides which part.
    fn hash(&self) -> u32;

    /// How many ticks have run. Each [`Self::advance`] adds one.
    fn tick(&self) -> u32;

    /// Which game this is. It never changes.
    fn identity(&self) -> Identity;
}

/// The work that a tick took, in percent of what one callback may do. A replica that is behind runs
/// ticks until their efforts add up to a whole callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u32);

impl Effort {
    /// A tick that nothing else should share a callback with.
    pub const WHOLE_CALL: Self = Self(100);
}

/// Tells a game from others, and from forgeries of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// Guests may know this.
    pub campaign: u64,
    /// Drawn at random, and known only to those who have held the state.
    pub secret: u64,
}

impl Identity {
    pub(super) fn is_forgery_of(self, known: Self) -> bool {
        self.campaign == known.campaign && self.secret != known.secret
    }
}

/// Why a journal could not be run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A checkpoint did not open.
    Checkpoint {
        /// What was wrong with it.
        cause: String,
    },
    /// A tick did not decode. The journal now ends before it.
    Tick {
        /// The tick's number.
        tick: u32,
        /// What was wrong with it.
        cause: String,
    },
    /// The replica's state is not the one that the leader had: the game is not deterministic.
    Diverged {
        /// The first tick whose hashes were seen to differ.
        tick: u32,
        /// The leader's hash.
        expected: u32,
        /// The replica's.
        found: u32,
    },
    /// Only the leader may add a tick.
    NotLeading,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkpoint { cause } => write!(f, "the checkpoint does not open: {cause}"),
            Self::Tick { tick, cause } => write!(f, "tick {tick} does not decode: {cause}"),
            Self::Diverged { tick, expected, found } => write!(
                f,
                "the replay differs at tick {tick}: its hash is {found:08x}, \
                 and the owner's was {expected:08x}"
            ),
            Self::NotLeading => f.write_str("this peer does not lead"),
        }
    }
}

impl std::error::Error for Fault {}
