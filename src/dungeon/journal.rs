//! A checkpoint and each later tick's inputs, and how one is copied from peer to peer.
//!
//! The inputs of one term form a single stream of bytes, so a piece says where it belongs by its
//! offset alone. Each tick in the stream is a 16-bit length and a list of inputs in postcard.

use crate::limits::{MAX_PARTY, MAX_SAVE_BYTES};
use crate::net::{CheckpointPart, Mark, Packet, Term};
use crate::rules::{Game, Input, State, at_most};

/// A holder stops storing here. The owner starts a new checkpoint long before.
const MAX_LOG_BYTES: usize = 1 << 20;
/// Bounds the work of replaying one tick. A seat gives at most ten.
const MAX_TICK_INPUTS: usize = 16 * MAX_PARTY;

#[derive(Clone, Debug)]
pub(super) struct Journal {
    /// The term and tick of the checkpoint.
    base: Mark,
    checkpoint: Vec<u8>,
    /// Where `log` starts in its term's stream.
    log_offset: u64,
    log: Vec<u8>,
    /// How much of `log` is whole ticks, and the last of them.
    whole_bytes: usize,
    tick: u32,
}

impl Journal {
    pub fn begin(game: &Game, term: Term, log_offset: u64) -> Self {
        Self::at(Mark { term, tick: game.state.tick }, game.checkpoint(), log_offset)
    }

    fn at(base: Mark, checkpoint: Vec<u8>, log_offset: u64) -> Self {
        Self { base, checkpoint, log_offset, log: Vec::new(), whole_bytes: 0, tick: base.tick }
    }

    pub fn mark(&self) -> Mark {
        Mark { term: self.base.term, tick: self.tick }
    }

    pub fn checkpoint(&self) -> &[u8] {
        &self.checkpoint
    }

    pub fn logged_ticks(&self) -> u32 {
        self.tick - self.base.tick
    }

    pub fn log_bytes(&self) -> usize {
        self.log.len()
    }

    pub fn end_offset(&self) -> u64 {
        self.log_offset + self.log.len() as u64
    }

    pub fn record(&mut self, inputs: &[Input]) {
        let start = self.log.len();
        self.log.extend_from_slice(&[0, 0]);
        self.log = postcard::to_extend(inputs, std::mem::take(&mut self.log)).unwrap_or_default();
        let length = (self.log.len() - start - 2) as u16;
        self.log[start..start + 2].copy_from_slice(&length.to_le_bytes());
        self.count_whole_ticks();
    }

    /// Appends the part of `bytes` that follows on from what is here.
    pub fn append(&mut self, offset: u64, bytes: &[u8]) {
        let known = self.end_offset().checked_sub(offset).and_then(|it| usize::try_from(it).ok());
        if let Some(news) = known.and_then(|known| bytes.get(known..))
            && self.log.len() + news.len() <= MAX_LOG_BYTES
        {
            self.log.extend_from_slice(news);
            self.count_whole_ticks();
        }
    }

    fn count_whole_ticks(&mut self) {
        while let Some(entry) = self.entry_at(self.whole_bytes) {
            self.whole_bytes += 2 + entry.len();
            self.tick += 1;
        }
    }

    fn entry_at(&self, position: usize) -> Option<&[u8]> {
        let (length, rest) = self.log.get(position..)?.split_first_chunk()?;
        rest.get(..usize::from(u16::from_le_bytes(*length)))
    }

    /// The inputs of the tick at `position` in the log, which is moved past them.
    pub fn read_tick(&self, position: &mut usize) -> Option<Vec<Input>> {
        let entry = self.entry_at(*position)?;
        *position += 2 + entry.len();
        let mut reader = postcard::Deserializer::from_bytes(entry);
        Some(at_most::<MAX_TICK_INPUTS, _, _>(&mut reader).unwrap_or_default())
    }

    /// Takes over the ticks that an earlier copy of the same term holds past this checkpoint.
    pub fn continue_from(&mut self, earlier: &Self) {
        if earlier.base.term == self.base.term {
            self.append(earlier.log_offset, &earlier.log);
        }
    }
}

/// A checkpoint that is arriving. The old journal is kept until this one is whole.
#[derive(Debug, Default)]
pub(super) struct Intake {
    mark: Option<Mark>,
    bytes: Vec<u8>,
}

impl Intake {
    /// Takes the next part, and returns a journal once that was the last.
    pub fn take(&mut self, part: &CheckpointPart) -> Option<Journal> {
        if part.offset == 0 {
            *self = Self { mark: Some(part.mark), bytes: Vec::new() };
        }
        let is_sane = part.mark.tick < State::LAST_TICK
            && part.mark.term <= part.term
            && part.log_offset < u64::MAX / 2
            && self.bytes.len() + part.bytes.len() <= (part.total as usize).min(MAX_SAVE_BYTES);
        if !is_sane || self.mark != Some(part.mark) || part.offset as usize != self.bytes.len() {
            return None;
        }
        self.bytes.extend_from_slice(part.bytes);
        let is_whole = self.bytes.len() == part.total as usize;
        is_whole.then(|| Journal::at(part.mark, std::mem::take(self).bytes, part.log_offset))
    }
}

/// How far a journal has been sent to one peer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Feed {
    checkpoint_sent: usize,
    /// Where the log goes on from, once the peer has a checkpoint to add it to.
    log_sent: Option<u64>,
}

impl Feed {
    /// The most that a feed sends in one tick, so that a status never waits long behind it.
    pub const BYTES_PER_TICK: usize = 2400;

    /// The next packet, with at most `limit` bytes of journal. Ticks go before a later checkpoint,
    /// so that renewing one never holds up a confirmation.
    pub fn next<'a>(
        &mut self,
        journal: &'a Journal,
        term: Term,
        limit: usize,
    ) -> Option<Packet<'a>> {
        let clip = |bytes: &'a [u8]| &bytes[..bytes.len().min(limit)];
        if let Some(offset) = self.log_sent.filter(|&offset| offset < journal.end_offset()) {
            let bytes = clip(journal.log.get(offset.checked_sub(journal.log_offset)? as usize..)?);
            self.log_sent = Some(offset + bytes.len() as u64);
            return Some(Packet::Log { term: journal.base.term, offset, bytes });
        }
        let offset = self.checkpoint_sent;
        let bytes = clip(journal.checkpoint.get(offset..).filter(|rest| !rest.is_empty())?);
        self.checkpoint_sent += bytes.len();
        if self.checkpoint_sent == journal.checkpoint.len() {
            self.log_sent.get_or_insert(journal.log_offset);
        }
        Some(Packet::Checkpoint(CheckpointPart {
            term,
            mark: journal.base,
            log_offset: journal.log_offset,
            total: journal.checkpoint.len() as u32,
            offset: offset as u32,
            bytes,
        }))
    }

    pub fn has_sent_every_tick(&self, journal: &Journal) -> bool {
        self.log_sent == Some(journal.end_offset())
    }

    pub fn has_sent_all(&self, journal: &Journal) -> bool {
        self.has_sent_every_tick(journal) && self.checkpoint_sent == journal.checkpoint.len()
    }

    /// Starts on a later checkpoint of the same term.
    pub fn renew(&mut self) {
        self.checkpoint_sent = 0;
    }
}
