//! What the owner checks before it relays a chat line.

use serde::{Deserialize, Serialize};

use super::{envelope::checksum, rate::RateLimit};
use crate::limits::{MAX_CHAT_BYTES, MAX_CHAT_CHARS};

const INTERVAL_MS: u64 = 1000;
const BURST: u64 = 4;
const REPEAT_MS: u64 = 10_000;

/// Why a line was not relayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChatRefusal {
    Empty,
    TooLong,
    TooFast,
    Repeated,
    Busy,
}

impl ChatRefusal {
    /// The reason's code and its sentence.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Empty => ("empty", "There is nothing to say."),
            Self::TooLong => ("tooLong", "That message is too long."),
            Self::TooFast => ("tooFast", "You are chatting too fast."),
            Self::Repeated => ("repeated", "You just said that."),
            Self::Busy => ("busy", "Earlier chat is still being sent. Try again in a moment."),
        }
    }
}

/// One sender's recent chat.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChatFilter {
    rate: RateLimit,
    last_checksum: u32,
    repeat_after_ms: u64,
}

impl ChatFilter {
    /// The line as it should be relayed.
    pub fn admit(&mut self, text: &str, now_ms: u64) -> Result<String, ChatRefusal> {
        let line = line(text)?;
        let sum = checksum(line.as_bytes());
        if sum == self.last_checksum && now_ms < self.repeat_after_ms {
            return Err(ChatRefusal::Repeated);
        }
        if !self.rate.allow(now_ms, INTERVAL_MS, BURST) {
            return Err(ChatRefusal::TooFast);
        }
        self.last_checksum = sum;
        self.repeat_after_ms = now_ms + REPEAT_MS;
        Ok(line)
    }
}

/// The text as one line, if its length is acceptable. A sender checks this before it sends.
pub(crate) fn line(text: &str) -> Result<String, ChatRefusal> {
    if text.len() > MAX_CHAT_BYTES || text.chars().count() > MAX_CHAT_CHARS {
        return Err(ChatRefusal::TooLong);
    }
    let line = clean(text, MAX_CHAT_BYTES);
    match line.trim() {
        "" => Err(ChatRefusal::Empty),
        trimmed => Ok(trimmed.into()),
    }
}

/// Cuts text to `max_bytes`, and takes out the characters that could forge another line or reorder
/// the text around it. Right-to-left letters need none of those. Markup is left alone: it is text,
/// and hosts show it as text.
pub(crate) fn clean(text: &str, max_bytes: usize) -> String {
    let mut cleaned = String::new();
    let is_direction_mark =
        |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{206f}');
    for letter in text.chars().filter(|&letter| !is_direction_mark(letter)) {
        let forges = letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}');
        let letter = if forges { ' ' } else { letter };
        if cleaned.len() + letter.len_utf8() > max_bytes {
            break;
        }
        cleaned.push(letter);
    }
    cleaned
}
