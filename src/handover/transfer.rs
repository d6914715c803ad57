//! Copying a journal from peer to peer: a checkpoint if the recipient needs one, and then entries.
//! A leader feeds its standbys this way, and a holder answers a fetch this way.

use super::journal::{Entry, Journal, MAX_ENTRY_BYTES};
use super::{CheckpointPart, Clock, Fault, LogPart, Message, Position, Simulation, Term};
use crate::limits::MAX_SAVE_BYTES;
use crate::packed;

/// The pace of a transfer with no upload cap: slow enough that a status never waits long behind it.
const UNCAPPED_BYTES_PER_SECOND: u32 = 200_000;
pub(super) const MAX_CHECKPOINT_BYTES: usize = MAX_SAVE_BYTES;

/// Paces one transfer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TokenBucket {
    bytes: usize,
    filled_ms: Option<u64>,
}

impl TokenBucket {
    /// Room for a useful piece, however low the rate.
    const LEAST_CAPACITY_BYTES: usize = 3 * Message::OVERHEAD;

    /// How much may be sent now, in bursts of about `burst_ms`. A peer that ticks seldom, as in a
    /// hidden tab, gets longer bursts, so that it keeps the same pace.
    pub fn available(&mut self, rate: Option<u32>, burst_ms: u64, clock: &Clock) -> usize {
        let rate = u64::from(rate.unwrap_or(UNCAPPED_BYTES_PER_SECOND));
        let bytes_in = |duration_ms: u64| (rate * duration_ms.min(1000) / 1000) as usize;
        let capacity = bytes_in(burst_ms.max(clock.step_ms)).max(Self::LEAST_CAPACITY_BYTES);
        let earned = self.filled_ms.map_or(capacity, |at_ms| bytes_in(clock.now_ms - at_ms));
        if earned > 0 {
            self.filled_ms = Some(clock.now_ms);
            self.bytes = capacity.min(self.bytes + earned);
        }
        self.bytes
    }

    pub fn spend(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }
}

/// The sending end of a transfer.
#[derive(Debug)]
pub(super) struct Feed {
    /// Emptied once it has been sent.
    checkpoint: Vec<u8>,
    began_with_checkpoint: bool,
    /// The position that the recipient has, or will have once the checkpoint is whole.
    sent: Position,
    /// How much has gone of the checkpoint, or else of the entry after `sent`.
    offset: usize,
}

impl Feed {
    /// A feed at `rate` bytes a second, for a recipient whose journal ends at `held`.
    pub fn new<S: Simulation>(
        journal: &Journal<S>,
        held: Option<Position>,
        rate: Option<u32>,
    ) -> Self {
        if let Some(sent) = held.filter(|&held| journal.continues(held)) {
            return Self { checkpoint: Vec::new(), began_with_checkpoint: false, sent, offset: 0 };
        }
        // Under a cap, play waits for a checkpoint, so it should take only half a second to send.
        let wanted_bytes = rate.map_or(usize::MAX, |rate| rate as usize / 2);
        let checkpoint = journal.game().checkpoint(wanted_bytes);
        debug_assert!((1..=MAX_CHECKPOINT_BYTES).contains(&checkpoint.len()));
        Self { checkpoint, began_with_checkpoint: true, sent: journal.applied(), offset: 0 }
    }

    pub fn began_with_checkpoint(&self) -> bool {
        self.began_with_checkpoint
    }

    /// The journal must keep the entries that follow this.
    pub fn position(&self) -> Position {
        self.sent
    }

    pub fn has_sent_all<S: Simulation>(&self, journal: &Journal<S>) -> bool {
        self.checkpoint.is_empty() && self.sent == journal.end()
    }

    /// Whether the journal has dropped entries that were still to be sent.
    pub fn has_fallen_behind<S: Simulation>(&self, journal: &Journal<S>) -> bool {
        journal.entries_after(self.sent).is_none()
    }

    /// The next packet, if there is more to send and a piece of it fits in `max_bytes`.
    pub fn next_packet<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        term: Term,
        max_bytes: usize,
    ) -> Option<Vec<u8>> {
        let limit = max_bytes.checked_sub(Message::OVERHEAD).filter(|&limit| limit > 0)?;
        if self.checkpoint.is_empty() {
            self.next_entries(journal, term, limit)
        } else {
            Some(self.next_checkpoint_part(term, limit))
        }
    }

    fn next_checkpoint_part(&mut self, term: Term, limit: usize) -> Vec<u8> {
        let end = self.checkpoint.len().min(self.offset + limit);
        let packet = Message::Checkpoint(CheckpointPart {
            term,
            position: self.sent,
            total: self.checkpoint.len() as u32,
            offset: self.offset as u32,
            bytes: &self.checkpoint[self.offset..end],
        })
        .encode();
        self.offset = end;
        if end == self.checkpoint.len() {
            self.checkpoint = Vec::new();
            self.offset = 0;
        }
        packet
    }

    fn next_entries<S: Simulation>(
        &mut self,
        journal: &Journal<S>,
        term: Term,
        limit: usize,
    ) -> Option<Vec<u8>> {
        let (after, offset) = (self.sent, self.offset as u32);
        let mut entries = journal.entries_after(after)?.peekable();
        let mut bytes = Vec::new();
        while let Some(entry) = entries.next_if(|_| bytes.len() < limit) {
            let end = entry.bytes.len().min(self.offset + limit - bytes.len());
            bytes.extend_from_slice(&entry.bytes[self.offset..end]);
            self.offset = end;
            if end == entry.bytes.len() {
                self.sent = entries.peek().map_or(journal.end(), |next| next.after);
                self.offset = 0;
            }
        }
        let part = LogPart { term, after, offset, bytes: &bytes };
        (!bytes.is_empty()).then(|| Message::Log(part).encode())
    }
}

/// Something that is arriving in pieces.
#[derive(Debug, Default)]
struct Partial {
    /// The term of the transfer, and the position that the bytes belong to.
    of: Option<(Term, Position)>,
    bytes: Vec<u8>,
}

impl Partial {
    /// Adds a piece if it is a first one, or follows the last.
    fn extend(&mut self, of: (Term, Position), offset: u32, bytes: &[u8]) -> bool {
        if offset == 0 {
            self.of = Some(of);
            self.bytes.clear();
        }
        let follows = self.of == Some(of) && offset as usize == self.bytes.len();
        if follows {
            self.bytes.extend_from_slice(bytes);
        }
        follows
    }
}

/// The receiving end of a transfer.
#[derive(Debug, Default)]
pub(super) struct Receiver {
    checkpoint: Partial,
    entry: Partial,
}

impl Receiver {
    /// How much of the checkpoint that is arriving has come.
    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoint.bytes.len()
    }

    /// Takes a piece of a checkpoint, and returns a journal once that was the last.
    pub fn take_checkpoint<S: Simulation>(
        &mut self,
        part: &CheckpointPart,
        context: &S::Context,
    ) -> Result<Option<Journal<S>>, Fault> {
        let total = part.total as usize;
        let is_possible = total <= MAX_CHECKPOINT_BYTES
            && (part.offset as usize).saturating_add(part.bytes.len()) <= total
            && part.position.term <= part.term;
        if !is_possible
            || !self.checkpoint.extend((part.term, part.position), part.offset, part.bytes)
            || self.checkpoint.bytes.len() < total
        {
            return Ok(None);
        }
        let whole = std::mem::take(&mut self.checkpoint).bytes;
        Journal::restore(context, &whole, part.position).map(Some)
    }

    /// Takes a piece of the log, and appends each entry in it that follows the journal's end.
    pub fn take_log<S: Simulation>(
        &mut self,
        part: &LogPart,
        highest_term: Term,
        journal: &mut Journal<S>,
    ) -> Result<(), Fault> {
        if !self.entry.extend((part.term, part.after), part.offset, part.bytes) {
            return Ok(());
        }
        let stream = std::mem::take(&mut self.entry).bytes;
        let (mut position, mut rest) = (part.after, &stream[..]);
        while !rest.is_empty() {
            let fault =
                |cause: String| Fault::Tick { tick: position.tick.saturating_add(1), cause };
            let (entry, later) = match packed::take_from_bytes::<Entry>(rest) {
                Ok(read) => read,
                Err(packed::Unreadable::CutShort) if rest.len() < MAX_ENTRY_BYTES => {
                    self.entry = Partial { of: Some((part.term, position)), bytes: rest.to_vec() };
                    break;
                }
                Err(error) => return Err(fault(error.cause().into())),
            };
            let next = entry.after(position).filter(|next| next.term <= highest_term);
            let next = next.ok_or_else(|| fault("its term is out of order".into()))?;
            if position == journal.end() && !journal.is_full() {
                journal.append(rest[..rest.len() - later.len()].to_vec(), next);
            }
            position = next;
            rest = later;
        }
        Ok(())
    }
}
