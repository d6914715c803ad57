//! The latest frames and the owner's clock, for showing others smoothly between snapshots.

use crate::net::{Cue, Frame, Row};
use crate::rules::{Pos, TICK_MS, Terrain};

/// Others are shown this far in the past, so that there is usually a later frame to move towards.
const DELAY_MS: f64 = 75.0;
/// When there is none, a thing keeps its course for at most this long.
const MAX_EXTRAPOLATION_MS: f64 = 500.0;
/// Between frames further apart, a straight line would cut the corners that a thing has turned.
const MAX_INTERPOLATION_MS: f64 = 150.0;
const FRAMES_KEPT: usize = 4;
/// A clock that is further out than this is set, and not eased.
const RESET_MS: f64 = 500.0;

#[derive(Debug, Default)]
pub(super) struct Timeline {
    /// Oldest first, with the ids that the view shows.
    frames: Vec<Frame>,
    /// The game time of a frame that arrives now, less the local time.
    offset_ms: f64,
    /// Each owner numbers things from 1. This is added, so that no id is ever shown twice.
    id_base: u32,
    highest_id: u32,
}

fn time_of(frame: &Frame) -> f64 {
    f64::from(frame.tick) * f64::from(TICK_MS)
}

/// Where a row's course takes it in a time, which may be negative, up to any wall.
fn on_course(row: &Row, after_ms: f64, terrain: &Terrain) -> Pos {
    terrain.cast(row.pos, row.pos + row.travel(1).scaled(after_ms as i32, TICK_MS as i32))
}

impl Timeline {
    pub fn newest(&self) -> Option<&Frame> {
        self.frames.last()
    }

    pub fn forget_frames(&mut self) {
        self.frames.clear();
    }

    /// Adds the newest frame, and returns all that are kept.
    pub fn push(&mut self, frame: &Frame, is_first: bool, now_ms: u64) -> &[Frame] {
        let error_ms = time_of(frame) - now_ms as f64 - self.offset_ms;
        // An early frame says more about the clock than a late one, which may only have been slow.
        let ease = if error_ms > 0.0 { 0.2 } else { 0.05 };
        self.offset_ms +=
            if is_first || error_ms.abs() > RESET_MS { error_ms } else { error_ms * ease };
        if is_first {
            self.frames.clear();
            self.id_base = self.highest_id;
        } else if self.frames.len() == FRAMES_KEPT {
            self.frames.remove(0);
        }
        let mut frame = frame.clone();
        for row in &mut frame.rows {
            row.id = row.id.wrapping_add(self.id_base);
        }
        self.highest_id = self.highest_id.max(frame.rows.last().map_or(0, |row| row.id));
        self.frames.push(frame);
        &self.frames
    }

    pub fn renumber(&self, mut cue: Cue) -> Cue {
        if let Cue::Strike { by, .. } | Cue::Ability { by, .. } = &mut cue {
            *by = by.wrapping_add(self.id_base);
        }
        cue
    }

    /// The game time that others are shown at.
    pub fn shown_ms(&self, now_ms: f64) -> f64 {
        now_ms + self.offset_ms - DELAY_MS
    }

    /// The time to stamp a shot with. It cannot be ahead of the tick that will judge it.
    pub fn seen_ms(&self, now_ms: f64) -> u64 {
        let next_tick_ms = self.newest().map_or(0.0, |frame| time_of(frame) + f64::from(TICK_MS));
        self.shown_ms(now_ms).min(next_tick_ms) as u64
    }

    /// Where to show a row of the newest frame.
    pub fn position(&self, row: &Row, terrain: &Terrain, now_ms: f64) -> Pos {
        let shown_ms = self.shown_ms(now_ms);
        let mut later: Option<(f64, &Row)> = None;
        for frame in self.frames.iter().rev() {
            let (Some(then), then_ms) = (frame.row(row.id), time_of(frame)) else { break };
            if then_ms <= shown_ms {
                let passed_ms = shown_ms - then_ms;
                return match later {
                    Some((later_ms, next)) if later_ms - then_ms <= MAX_INTERPOLATION_MS => {
                        let whole_ms = (later_ms - then_ms) as i32;
                        then.pos + (next.pos - then.pos).scaled(passed_ms as i32, whole_ms)
                    }
                    Some((later_ms, next)) => on_course(next, shown_ms - later_ms, terrain),
                    None => on_course(then, passed_ms.min(MAX_EXTRAPOLATION_MS), terrain),
                };
            }
            later = Some((then_ms, then));
        }
        later.map_or(row.pos, |(_, first)| first.pos)
    }
}
