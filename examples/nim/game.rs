//! Nim: players take one to three stones from a heap, and whoever takes the last wins a point.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use torchpass::handover::{Effort, Identity, Simulation};
use torchpass::script::NetId;

const HEAP: u8 = 15;

/// What everyone may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pub turns: u32,
    pub stones: u8,
    /// Nobody takes two turns in a row.
    pub last_player: Option<NetId>,
    pub points: BTreeMap<NetId, u32>,
}

/// One tick's input. A turn-based game has a tick for each turn, and none while it waits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub player: NetId,
    pub stones: u8,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Nim {
    identity: Identity,
    pub board: Board,
}

impl Nim {
    pub fn new(identity: Identity) -> Self {
        Self { identity, board: Board { stones: HEAP, ..Board::default() } }
    }
}

impl Simulation for Nim {
    type Context = ();

    fn advance(&mut self, inputs: &[u8]) -> Result<Effort, String> {
        let Turn { player, stones } = postcard::from_bytes(inputs).map_err(|it| it.to_string())?;
        let board = &mut self.board;
        if board.last_player == Some(player) || !(1..=board.stones.min(3)).contains(&stones) {
            return Err(format!("player {player} cannot take {stones} now"));
        }
        board.turns += 1;
        board.last_player = Some(player);
        board.stones -= stones;
        if board.stones == 0 {
            let points = board.points.entry(player).or_default();
            *points = points.saturating_add(1);
            board.stones = HEAP;
        }
        Ok(Effort(1))
    }

    fn checkpoint(&self, _wanted_bytes: usize) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a vector takes any game")
    }

    fn restore((): &(), checkpoint: &[u8]) -> Result<Self, String> {
        postcard::from_bytes(checkpoint).map_err(|it| it.to_string())
    }

    /// Every peer here runs one build. Across builds or targets, use a checksum of the checkpoint.
    fn hash(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        self.board.hash(&mut hasher);
        hasher.finish() as u32
    }

    fn tick(&self) -> u32 {
        self.board.turns
    }

    fn identity(&self) -> Identity {
        self.identity
    }
}
