//! One guest's save on its way to a verdict. Reading, comparing and opening a large save are each
//! as much work as writing one, so each has a callback to itself.

use super::{open_game, save_of};
use crate::dungeon::setup::Setup;
use crate::formats::dungeon_save::{self, Save};
use crate::handover::Clock;
use crate::limits::MAX_SAVE_BYTES;
use crate::net::Offer;
use crate::rules::{Game, Relation, Span};
use crate::script::NetId;

/// A fetch is given up once it is this far behind the slowest pace, so that others get a turn.
const FETCH_SILENCE_MS: u64 = 5000;
const SLOWEST_BYTES_PER_S: u64 = 500;

#[derive(Debug)]
enum Step {
    Fetching {
        began_ms: u64,
        bytes: Vec<u8>,
    },
    Fetched(Vec<u8>),
    Read(Box<Save>),
    Opened(Box<Save>, Box<Game>),
    /// `rewards` are those that the room had when it was compared.
    Compared {
        game: Box<Game>,
        relation: Relation,
        rewards: Option<Span>,
    },
}

pub(super) enum Progress {
    Busy(Candidate),
    /// The save as a game, and how it stands to the room's as that is now.
    Judged(Box<Game>, Relation),
    Unusable(String),
}

#[derive(Debug)]
pub(super) struct Candidate {
    pub from: NetId,
    pub offer: Offer,
    step: Step,
}

impl Candidate {
    pub fn new(from: NetId, offer: Offer, clock: &Clock) -> Self {
        Self { from, offer, step: Step::Fetching { began_ms: clock.awake_ms, bytes: Vec::new() } }
    }

    pub fn receive(&mut self, total: u32, part: &[u8]) {
        let total = (total as usize).min(MAX_SAVE_BYTES);
        if let Step::Fetching { bytes, .. } = &mut self.step
            && bytes.len() + part.len() <= total
        {
            bytes.extend_from_slice(part);
            if bytes.len() == total {
                self.step = Step::Fetched(std::mem::take(bytes));
            }
        }
    }

    pub fn advance(self, room: &Game, setup: &Setup, clock: &Clock) -> Progress {
        let rewards_now = room.campaign.lineage.rewards();
        let step = match self.step {
            Step::Fetching { began_ms, ref bytes } => {
                let earned_ms = bytes.len() as u64 * 1000 / SLOWEST_BYTES_PER_S;
                if clock.since(began_ms) >= FETCH_SILENCE_MS + earned_ms {
                    return Progress::Unusable("it stopped coming".into());
                }
                self.step
            }
            Step::Fetched(bytes) => match dungeon_save::read(&bytes, Some(&setup.world)) {
                Ok(save) if save.lineage.campaign == self.offer.campaign => Step::Read(save.into()),
                Ok(_) => return Progress::Unusable("it is not the one that was offered".into()),
                Err(error) => return Progress::Unusable(error.0),
            },
            Step::Read(save) => match open_game(&save, setup) {
                Ok(game) => Step::Opened(save, game.into()),
                Err(error) => return Progress::Unusable(error.0),
            },
            Step::Opened(save, game) => {
                let relation = Relation::between(&save, &save_of(room, setup));
                Step::Compared { game, relation, rewards: rewards_now }
            }
            Step::Compared { game, relation, rewards } => {
                // The room may have earned something since the last callback.
                let relation = match relation {
                    Relation::Ahead if rewards != rewards_now => Relation::Forked,
                    Relation::Same if rewards != rewards_now => Relation::Behind,
                    relation => relation,
                };
                return Progress::Judged(game, relation);
            }
        };
        Progress::Busy(Self { step, ..self })
    }
}
