//! Chat under an upload cap: it takes a part of each guest's share, and play keeps the rest.

use std::collections::VecDeque;

use crate::net::Notice;
use crate::script::{ChatScope, NetId};

const SHARE_PERCENT: u64 = 25;
/// What a piece of a line takes besides its text: its notice's header and its packet's.
const PIECE_OVERHEAD_BYTES: usize = 10;
const SMALLEST_PIECE_BYTES: usize = 24;
/// A line is refused if those before it would take this long to reach a guest.
const LONGEST_BACKLOG_MS: u64 = 8000;
const MAX_WAITING_LINES: usize = 64;

/// A piece takes about as long to pay for as a snapshot does, so it delays the next by one.
fn piece_bytes(share: u32) -> usize {
    (share as usize / 10).max(SMALLEST_PIECE_BYTES)
}

/// How long chat's part of a share takes to pay for a text.
fn duration_ms(text_bytes: usize, share: u32) -> u64 {
    let bytes = text_bytes + text_bytes.div_ceil(piece_bytes(share)) * PIECE_OVERHEAD_BYTES;
    bytes as u64 * 1000 * 100 / (SHARE_PERCENT * u64::from(share.max(1)))
}

/// Admits lines no faster than they can be delivered.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ChatBacklog {
    clears_at_ms: u64,
}

impl ChatBacklog {
    pub fn is_full(&self, now_ms: u64) -> bool {
        self.clears_at_ms > now_ms + LONGEST_BACKLOG_MS
    }

    pub fn add(&mut self, text: &str, share: Option<u32>, now_ms: u64) {
        if let Some(share) = share {
            self.clears_at_ms = self.clears_at_ms.max(now_ms) + duration_ms(text.len(), share);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub from: NetId,
    pub scope: ChatScope,
    pub text: String,
}

/// The lines that wait to be sent to one guest.
#[derive(Debug, Default)]
pub(super) struct ChatQueue {
    /// The text of the first may have been sent in part.
    lines: VecDeque<Line>,
    paid_at_ms: u64,
}

impl ChatQueue {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// False if the guest is too far behind to be sent this line.
    pub fn push(&mut self, line: Line) -> bool {
        let has_room = self.lines.len() < MAX_WAITING_LINES;
        if has_room {
            self.lines.push_back(line);
        }
        has_room
    }

    /// The next line or piece of one, if it may go now.
    pub fn pop(&mut self, share: Option<u32>, now_ms: u64) -> Option<Notice> {
        let line = self.lines.front_mut()?;
        if let Some(share) = share {
            if self.paid_at_ms > now_ms {
                return None;
            }
            let fits = |&end: &usize| line.text.is_char_boundary(end);
            let end = (0..=piece_bytes(share).min(line.text.len())).rfind(fits)?;
            // Time that passed between two ticks still counts.
            self.paid_at_ms =
                self.paid_at_ms.max(now_ms.saturating_sub(50)) + duration_ms(end, share);
            if end < line.text.len() {
                return Some(Notice::ChatPiece(line.text.drain(..end).collect()));
            }
        }
        let Line { from, scope, text } = self.lines.pop_front()?;
        Some(Notice::Chat { from, scope, text })
    }
}
