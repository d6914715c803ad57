//! The frames that one guest has acknowledged or may yet acknowledge.

use std::collections::VecDeque;

use crate::net::{Frame, SentFrame};

/// With this many frames unacknowledged, a guest is sent one in every `SLOW_TICKS` only.
const SLOW_AFTER_FRAMES: usize = 12;
const SLOW_TICKS: u32 = 4;
/// The guest keeps more than this, so any base that is still here is still there.
const MAX_FRAMES: usize = 24;

/// Frames are boxed and used again, so that a tick neither moves nor allocates one.
#[derive(Debug, Default)]
pub(super) struct SentFrames {
    /// The frame that the guest last acknowledged.
    pub base: Option<Box<SentFrame>>,
    /// Those sent since, oldest first.
    in_flight: VecDeque<Box<SentFrame>>,
    spare: Option<Box<SentFrame>>,
}

impl SentFrames {
    /// A tick that was never sent is ignored, so a lie can only harm the liar.
    pub fn acknowledge(&mut self, tick: u32) {
        let Some(index) = (0..self.in_flight.len()).find(|&it| self.in_flight[it].tick == tick)
        else {
            return;
        };
        for _ in 0..index + 1 {
            self.spare = std::mem::replace(&mut self.base, self.in_flight.pop_front());
        }
    }

    pub fn forget(&mut self) {
        self.base = None;
        self.in_flight.clear();
    }

    /// Whether the guest is so far behind that it is to get no frame on this tick.
    pub fn is_slow(&self, tick: u32) -> bool {
        self.in_flight.len() >= SLOW_AFTER_FRAMES
            && self.in_flight.back().is_some_and(|last| tick < last.tick + SLOW_TICKS)
    }

    /// Gives up a base that the guest may no longer have, and gives a frame to fill in.
    pub fn begin(&mut self, tick: u32) -> Box<SentFrame> {
        if self.in_flight.len() >= MAX_FRAMES {
            self.spare = self.in_flight.pop_front();
            self.base = None;
        }
        if self.base.as_ref().is_some_and(|base| tick - base.tick > Frame::OLDEST_BASE_TICKS) {
            self.base = None;
        }
        self.spare.take().unwrap_or_default()
    }

    pub fn push(&mut self, frame: Box<SentFrame>) {
        self.in_flight.push_back(frame);
    }
}
