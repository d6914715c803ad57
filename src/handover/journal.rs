//! A copy of the game, and the entries that lead up to it and on from it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Announcement, Effort, Fault, Position, Simulation, Term};
use crate::packed;

/// Entries that are kept after they have run, for a peer that is only a little behind. One that is
/// further behind is sent a checkpoint, which is quicker to catch up from.
const KEPT_ENTRIES: usize = 200;
/// A holder stores no more than this, and a leader drops a standby that needs more.
const MAX_LOG_BYTES: usize = 1 << 20;
/// What an entry takes in memory besides its own bytes.
const ENTRY_OVERHEAD_BYTES: usize = 48;
/// The longest entry, and so the most that one tick's inputs may take.
pub(super) const MAX_ENTRY_BYTES: usize = 64 << 10;
/// Three years of ticks at 20 a second. Below it, no count can overflow in the next three.
pub(super) const LAST_TICK: u32 = 1 << 31;

/// One step from a position to the next, in postcard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Entry<'a> {
    Tick(#[serde(serialize_with = "crate::packed::in_one_copy")] &'a [u8]),
    /// A tick, and the leader's hash of the state after it.
    HashedTick(#[serde(serialize_with = "crate::packed::in_one_copy")] &'a [u8], u32),
    /// A leader adopted the journal here.
    Term(Term),
    /// A tick, and the leader's hash of the state before it.
    TickFromHash(#[serde(serialize_with = "crate::packed::in_one_copy")] &'a [u8], u32),
}

impl Entry<'_> {
    /// Where it leads from `position`, unless that is nowhere.
    pub fn after(&self, position: Position) -> Option<Position> {
        match *self {
            Self::Tick(_) | Self::HashedTick(..) | Self::TickFromHash(..) => {
                Some(Position { tick: position.tick.checked_add(1)?, ..position })
            }
            Self::Term(term) => (term > position.term).then_some(Position { term, ..position }),
        }
    }
}

/// The start of an exported journal. Its entries follow.
#[derive(Serialize, Deserialize)]
struct Exported<'a> {
    position: Position,
    #[serde(serialize_with = "crate::packed::in_one_copy")]
    checkpoint: &'a [u8],
}

#[derive(Debug)]
pub(super) struct Logged {
    /// The position that it follows.
    pub after: Position,
    pub bytes: Vec<u8>,
}

/// A hash that a heavy tick left no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LateHash {
    None,
    Owed,
    /// Of the present state. It goes with the next tick.
    Made(u32),
}

#[derive(Debug)]
pub(super) struct Journal<S> {
    /// The state after the first `applied` entries of the log.
    game: S,
    applied: usize,
    /// In order of position, with no gaps, up to `end`.
    log: VecDeque<Logged>,
    log_bytes: usize,
    end: Position,
    /// What the latest tick took.
    effort: Effort,
    late_hash: LateHash,
}

impl<S: Simulation> Journal<S> {
    pub fn new(game: S, term: Term) -> Self {
        let end = Position { term, tick: game.tick() };
        Self {
            game,
            applied: 0,
            log: VecDeque::new(),
            log_bytes: 0,
            end,
            effort: Effort(0),
            late_hash: LateHash::None,
        }
    }

    /// The journal that starts with a checkpoint, which its sender says is of `position`.
    pub fn restore(context: &S::Context, bytes: &[u8], position: Position) -> Result<Self, Fault> {
        let game = S::restore(context, bytes).map_err(|cause| Fault::Checkpoint { cause })?;
        let (found, said) = (game.tick(), position.tick);
        let cause = match found {
            LAST_TICK.. => format!("its tick, {found}, is later than any game reaches"),
            _ if found != said => format!("it is of tick {found}, and was sent as tick {said}"),
            _ => return Ok(Self::new(game, position.term)),
        };
        Err(Fault::Checkpoint { cause })
    }

    /// A checkpoint and the entries that have not run, as bytes.
    pub fn export(&self) -> Vec<u8> {
        let checkpoint = self.game.checkpoint(usize::MAX);
        let entries = self.log.range(self.applied..).flat_map(|entry| &entry.bytes);
        let head = Exported { position: self.applied(), checkpoint: &checkpoint };
        let mut bytes = packed::to_vec(&head);
        bytes.extend(entries);
        bytes
    }

    pub fn import(context: &S::Context, bytes: &[u8]) -> Result<Self, Fault> {
        let damaged = || Fault::Checkpoint { cause: "it is not a whole journal".into() };
        let (head, mut rest) = packed::take_from_bytes::<Exported>(bytes).map_err(|_| damaged())?;
        let mut journal = Self::restore(context, head.checkpoint, head.position)?;
        while !rest.is_empty() && !journal.is_full() {
            let (entry, later) = packed::take_from_bytes::<Entry>(rest).map_err(|_| damaged())?;
            let next = entry.after(journal.end).ok_or_else(damaged)?;
            journal.append(rest[..rest.len() - later.len()].to_vec(), next);
            rest = later;
        }
        Ok(journal)
    }

    pub fn game(&self) -> &S {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut S {
        &mut self.game
    }

    pub fn end(&self) -> Position {
        self.end
    }

    pub fn announcement(&self) -> Announcement {
        let identity = self.game.identity();
        Announcement { position: self.end, campaign: identity.campaign, seal: identity.seal() }
    }

    /// The position that [`Self::game`] is at.
    pub fn applied(&self) -> Position {
        self.log.get(self.applied).map_or(self.end, |entry| entry.after)
    }

    pub fn is_caught_up(&self) -> bool {
        self.applied == self.log.len() && !self.game.is_loading()
    }

    /// False once its state was seen to differ from the leader's.
    pub fn is_sound(&self) -> bool {
        self.end.term != Term::default()
    }

    /// Whether a tick may leave no room in its callback for a checkpoint or a hash.
    pub fn is_heavy(&self) -> bool {
        self.effort >= Effort::WHOLE_CALL
    }

    pub fn is_full(&self) -> bool {
        self.log_bytes >= MAX_LOG_BYTES
    }

    /// The entries that follow `position`, if the journal passed through it and still has them.
    pub fn entries_after(&self, position: Position) -> Option<impl Iterator<Item = &Logged>> {
        Some(self.log.range(self.index_of(position)?..))
    }

    /// Whether a peer at `position` needs no checkpoint to get to the end.
    pub fn continues(&self, position: Position) -> bool {
        position.term != Term::default() && self.index_of(position).is_some()
    }

    fn index_of(&self, position: Position) -> Option<usize> {
        if position == self.end {
            return Some(self.log.len());
        }
        self.log.binary_search_by_key(&position, |entry| entry.after).ok()
    }

    /// Stores the entry that leads from the end to `next`. It is run by [`Self::catch_up`].
    pub fn append(&mut self, bytes: Vec<u8>, next: Position) {
        debug_assert!(next > self.end, "positions only rise");
        self.log_bytes += bytes.len() + ENTRY_OVERHEAD_BYTES;
        self.log.push_back(Logged { after: self.end, bytes });
        self.end = next;
    }

    /// Runs a tick as the leader, and logs it. In a crowd, any tick's callback is too full for a hash.
    pub fn advance(
        &mut self,
        inputs: &[u8],
        with_hash: bool,
        is_crowded: bool,
    ) -> Result<(), Fault> {
        let tick = self.end.tick.saturating_add(1);
        if inputs.len() > MAX_ENTRY_BYTES - 16 {
            return Err(Fault::Tick { tick, cause: "its inputs are over 64 KiB".into() });
        }
        self.effort = self.game.advance(inputs).map_err(|cause| Fault::Tick { tick, cause })?;
        debug_assert_eq!(self.game.tick(), tick, "each advance is one tick");
        let entry = match self.late_hash {
            LateHash::Made(hash) => {
                self.late_hash = LateHash::None;
                Entry::TickFromHash(inputs, hash)
            }
            _ if !with_hash => Entry::Tick(inputs),
            _ if self.is_heavy() || is_crowded => {
                self.late_hash = LateHash::Owed;
                Entry::Tick(inputs)
            }
            _ => Entry::HashedTick(inputs, self.game.hash()),
        };
        self.log_applied(&entry, Position { tick, ..self.end });
        Ok(())
    }

    /// Makes the hash that a heavy tick left, if there is one. Call it between ticks.
    pub fn make_late_hash(&mut self) {
        if self.late_hash == LateHash::Owed {
            self.late_hash = LateHash::Made(self.game.hash());
        }
    }

    /// Marks where a leader's term begins.
    pub fn begin_term(&mut self, term: Term) {
        self.log_applied(&Entry::Term(term), Position { term, ..self.end });
    }

    fn log_applied(&mut self, entry: &Entry, next: Position) {
        debug_assert!(self.is_caught_up(), "a leader has run all of its journal");
        self.append(packed::to_vec(entry), next);
        self.applied += 1;
    }

    /// Runs one callback's share of the entries that have not been run.
    ///
    /// After a tick that does not decode, the journal ends before that tick. After a hash that
    /// differs, it keeps its state as a last resort, under a term lower than any leader's.
    pub fn catch_up(&mut self) -> Result<(), Fault> {
        if self.game.is_loading() {
            self.game.load();
            return Ok(());
        }
        let mut spent = 0;
        while spent < Effort::WHOLE_CALL.0 && !self.is_caught_up() {
            match self.run_next() {
                Ok(effort) => {
                    self.effort = effort;
                    spent += effort.0.clamp(1, Effort::WHOLE_CALL.0);
                }
                Err(fault) => {
                    self.cut(&fault);
                    return Err(fault);
                }
            }
            self.applied += 1;
        }
        Ok(())
    }

    fn run_next(&mut self) -> Result<Effort, Fault> {
        self.late_hash = LateHash::None;
        let logged = &self.log[self.applied];
        let tick = logged.after.tick.saturating_add(1);
        let undecodable = |cause| Fault::Tick { tick, cause };
        match packed::from_bytes(&logged.bytes).map_err(|it| undecodable(it.cause().into()))? {
            Entry::Term(_) => Ok(Effort(0)),
            Entry::Tick(inputs) => self.game.advance(inputs).map_err(undecodable),
            Entry::HashedTick(inputs, expected) => {
                self.game.advance(inputs).map_err(undecodable)?;
                check_hash(&self.game, expected).map(|()| Effort::WHOLE_CALL)
            }
            Entry::TickFromHash(inputs, expected) => {
                check_hash(&self.game, expected)?;
                self.game.advance(inputs).map_err(undecodable).map(|_| Effort::WHOLE_CALL)
            }
        }
    }

    fn cut(&mut self, fault: &Fault) {
        let term = match fault {
            Fault::Diverged { .. } => Term::default(),
            _ => self.applied().term,
        };
        self.end = Position { term, tick: self.game.tick() };
        self.log.clear();
        self.log_bytes = 0;
        self.applied = 0;
    }

    /// Drops old entries that have run. Those from `needed` on stay while there is room for them.
    pub fn trim(&mut self, needed: Option<Position>) {
        while let Some(oldest) = self.log.front().filter(|_| self.applied > 0) {
            let is_wanted =
                self.applied <= KEPT_ENTRIES || needed.is_some_and(|it| oldest.after >= it);
            if is_wanted && !self.is_full() {
                return;
            }
            self.log_bytes -= oldest.bytes.len() + ENTRY_OVERHEAD_BYTES;
            self.log.pop_front();
            self.applied -= 1;
        }
    }
}

fn check_hash(game: &impl Simulation, expected: u32) -> Result<(), Fault> {
    match game.hash() {
        found if found == expected => Ok(()),
        found => Err(Fault::Diverged { tick: game.tick(), expected, found }),
    }
}
