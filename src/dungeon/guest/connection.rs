//! What a guest keeps for one link only: the frames that deltas build on, and the notice stream.

use crate::content::World;
use crate::handover::Clock;
use crate::limits::MAX_CHAT_BYTES;
use crate::net::{Frame, Notice, PartyTable, read_tiles};
use crate::packed;

/// More than the owner ever has unacknowledged.
const MAX_FRAMES: usize = 32;
/// No notice is longer than a full party list.
const MAX_NOTICE_BYTES: usize = 8 << 10;
/// With no frame for this long, the owner is taken to be gone or frozen.
const SILENCE_MS: u64 = 3000;

#[derive(Debug, Default)]
pub(super) struct Connection {
    /// The visit that the owner last announced on this link.
    pub visit: u32,
    /// Oldest first, all of one visit.
    pub frames: Vec<Frame>,
    heard_ms: Option<u64>,
    pub owes_acknowledgement: bool,
    pub serial: u32,
    /// What the owner has been told of the autopilot.
    pub is_bot: bool,
    pub sent_at_ms: u64,
    pub party: PartyTable,
    next_number: u8,
    /// The start of a notice whose end has not come.
    partial: Vec<u8>,
    /// The pieces so far of the next chat line.
    chat_start: String,
}

/// Why a packet of notices was not taken.
pub(super) enum Unread {
    /// It is a repeat or makes no sense, and changed nothing.
    Ignored,
    /// An earlier one is missing, so the stream cannot go on.
    Gap,
}

impl Connection {
    pub fn new(clock: &Clock) -> Self {
        Self { sent_at_ms: clock.now_ms, ..Self::default() }
    }

    /// Frames of an earlier visit are no base for those of this one.
    pub fn enter(&mut self, visit: u32) {
        self.visit = visit;
        self.frames.clear();
    }

    pub fn newest(&self) -> Option<&Frame> {
        self.frames.last()
    }

    /// The last request that this owner is known to have applied.
    pub fn applied(&self) -> u32 {
        self.newest().map_or(0, |frame| frame.me.applied)
    }

    pub fn is_live(&self, clock: &Clock) -> bool {
        self.heard_ms.is_some_and(|heard_ms| clock.since(heard_ms) < SILENCE_MS)
    }

    /// Keeps a frame, and drops those before its base, which the owner will not use again.
    pub fn keep(&mut self, frame: Frame, base_tick: u32, clock: &Clock) {
        self.frames.retain(|kept| kept.tick >= base_tick);
        if self.frames.len() == MAX_FRAMES {
            self.frames.remove(0);
        }
        self.frames.push(frame);
        self.heard_ms = Some(clock.awake_ms);
        self.owes_acknowledgement = true;
    }

    /// The notices that this piece of the stream completes, if every one of them is valid.
    pub fn read(&mut self, number: u8, piece: &[u8], world: &World) -> Result<Vec<Notice>, Unread> {
        match number.wrapping_sub(self.next_number).cast_signed() {
            0 => {}
            1.. => return Err(Unread::Gap),
            _ => return Err(Unread::Ignored),
        }
        let stream = [&self.partial[..], piece].concat();
        let (mut rest, mut notices) = (&stream[..], Vec::new());
        while !rest.is_empty() {
            match packed::take_from_bytes::<Notice>(rest) {
                Ok((notice, after)) if is_valid(&notice, world) => {
                    notices.push(notice);
                    rest = after;
                }
                Err(packed::Unreadable::CutShort) if rest.len() < MAX_NOTICE_BYTES => {
                    break;
                }
                _ => return Err(Unread::Ignored),
            }
        }
        self.partial = rest.to_vec();
        self.next_number = number.wrapping_add(1);
        drop_passed_levels(&mut notices);
        Ok(notices.into_iter().filter_map(|notice| self.join_chat(notice)).collect())
    }

    /// Holds back each piece of a chat line, and puts them in front of its last.
    fn join_chat(&mut self, mut notice: Notice) -> Option<Notice> {
        if let Notice::ChatPiece(text) | Notice::Chat { text, .. } = &notice
            && self.chat_start.len() + text.len() <= MAX_CHAT_BYTES
        {
            self.chat_start.push_str(text);
        }
        match &mut notice {
            Notice::ChatPiece(_) => return None,
            Notice::Chat { text, .. } => *text = std::mem::take(&mut self.chat_start),
            _ => {}
        }
        Some(notice)
    }
}

/// Only the last level in a packet is entered. One packet can name a thousand, and entering builds
/// a whole map and sends an intent.
fn drop_passed_levels(notices: &mut Vec<Notice>) {
    let last_level = notices.iter().rposition(|notice| matches!(notice, Notice::Level { .. }));
    let from_last_level = notices.split_off(last_level.unwrap_or(0));
    notices.retain(|notice| !matches!(notice, Notice::Level { .. } | Notice::Tiles(_)));
    notices.extend(from_last_level);
}

fn is_valid(notice: &Notice, world: &World) -> bool {
    notice.fits(world)
        && match notice {
            Notice::Level { tiles, .. } | Notice::Tiles(tiles) => read_tiles(tiles).is_some(),
            Notice::Party { changes, .. } => changes.is_valid(),
            _ => true,
        }
}
