//! Moving the local character at once, with the owner's own movement function.
//!
//! Each frame says where the owner has it and how many steps that includes. The later steps are
//! replayed from there, and any difference from the last guess fades out of the picture.

use crate::content::{AttackId, Rules, TILE};
use crate::net::{Attribute, Frame, Me, Row};
use crate::rules::{Heading, Kind, Pos, TICK_MS, Terrain, step};

const STEP_MS: u64 = TICK_MS as u64;
/// With this many steps unanswered the character waits, since the owner is plainly not there.
const MAX_UNANSWERED_STEPS: usize = 40;
/// A slow host makes up at most this many steps in one call.
const MAX_STEPS_AT_ONCE: u64 = 5;
const FADE_MS: i32 = 150;
/// A larger difference is a new place, and is not smoothed.
const JUMP: i32 = 2 * TILE;
const MAX_PROJECTILES: usize = 16;

/// The shooter's own projectile, shown until the owner's takes its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct OwnProjectile {
    pub request: u32,
    pub attack: AttackId,
    pub from: Pos,
    pub aim: Heading,
    pub fired_ms: u64,
    pub expires_ms: u64,
    /// The id of the owner's, and when it came.
    pub replaced: Option<(u32, u64)>,
}

impl OwnProjectile {
    /// How far it has flown. The owner's copy appears a round trip later, and so further back.
    /// From then on this one flies at half speed until that overtakes it, so that the picture does
    /// not jump back.
    pub fn flown(&self, speed: i32, now_ms: f64) -> i32 {
        let slowed_ms = self.replaced.map_or(0.0, |(_, at_ms)| now_ms - at_ms as f64);
        ((now_ms - self.fired_ms as f64 - slowed_ms / 2.0) * f64::from(speed) / 1000.0) as i32
    }
}

#[derive(Debug, Default)]
pub(super) struct Prediction {
    /// The direction that the player is holding.
    pub held: Option<Heading>,
    pub facing: Heading,
    /// The position after every step taken so far.
    pub pos: Pos,
    /// False until the first frame of a level, which is a new place however near the last one.
    pub is_placed: bool,
    /// The latest step, which is shown gradually until the next is due.
    last_step: Pos,
    next_step_ms: u64,
    first_step: u32,
    steps: Vec<u8>,
    error: Pos,
    error_at_ms: u64,
    pub corrections: u32,
    /// A position that the platform reported and the owner has not shown back.
    pub report: Option<Pos>,
    pub projectiles: Vec<OwnProjectile>,
}

impl Prediction {
    pub fn unanswered_steps(&self) -> (u32, &[u8]) {
        (self.first_step, &self.steps)
    }

    /// Each link numbers its steps from zero.
    pub fn forget_steps(&mut self) {
        self.steps.clear();
        self.first_step = 0;
    }

    /// Takes the steps that are due. A step is taken at the start of its 50 ms, and shown over them.
    /// `speed` is none while the character cannot move.
    pub fn walk(&mut self, terrain: &Terrain, speed: Option<i32>, now_ms: u64) {
        self.next_step_ms =
            self.next_step_ms.max(now_ms.saturating_sub(STEP_MS * (MAX_STEPS_AT_ONCE - 1)));
        while self.next_step_ms <= now_ms {
            let may_step = self.steps.len() < MAX_UNANSWERED_STEPS;
            let Some((heading, speed)) = self.held.zip(speed).filter(|_| may_step) else {
                self.next_step_ms = now_ms;
                self.last_step = Pos::default();
                return;
            };
            let to = step(terrain, self.pos, heading, speed);
            self.last_step = to - self.pos;
            self.pos = to;
            self.facing = heading;
            self.steps.push(heading.0);
            self.next_step_ms += STEP_MS;
        }
    }

    /// Starts again from where the owner has the character. True if that is somewhere else entirely.
    pub fn correct(&mut self, me: &Me, terrain: &Terrain, rules: &Rules, now_ms: u64) -> bool {
        let answered = (me.steps.wrapping_sub(self.first_step) as usize).min(self.steps.len());
        self.steps.drain(..answered);
        self.first_step = self.first_step.wrapping_add(answered as u32);
        let is_reported = self.report.is_some();
        self.report.take_if(|report| report.within(TILE / 3, me.pos) && self.pos == me.pos);
        let speed = if me.hp > 0 { me.speed(rules) } else { 0 };
        let pos =
            self.steps.iter().fold(me.pos, |pos, &angle| step(terrain, pos, Heading(angle), speed));
        let was_at = std::mem::replace(&mut self.pos, pos);
        let is_far =
            !was_at.within(JUMP, pos) && self.report.is_none_or(|report| !report.within(JUMP, pos));
        let jumped = !std::mem::replace(&mut self.is_placed, true) || is_far;
        if jumped {
            self.error = Pos::default();
            self.last_step = Pos::default();
        } else if was_at != pos {
            self.error = self.faded_error(now_ms as f64) + (was_at - pos);
            self.error_at_ms = now_ms;
            // Following a platform's reports is no misprediction.
            if !is_reported {
                self.corrections = self.corrections.wrapping_add(1);
            }
        }
        if !self.error.is_sane() {
            self.error = Pos::default();
        }
        jumped
    }

    fn faded_error(&self, now_ms: f64) -> Pos {
        let passed_ms = (now_ms - self.error_at_ms as f64).clamp(0.0, FADE_MS.into()) as i32;
        self.error.scaled(FADE_MS - passed_ms, FADE_MS)
    }

    /// Where to show the character, and whether it is walking.
    pub fn shown(&self, terrain: &Terrain, speed: Option<i32>, now_ms: f64) -> (Pos, bool) {
        let left_ms = (self.next_step_ms as f64 - now_ms).max(-(STEP_MS as f64));
        let stride = match (self.held, speed) {
            _ if left_ms > 0.0 => self.last_step,
            // The next step is due, but the host has not ticked yet.
            (Some(heading), Some(speed)) if self.steps.len() < MAX_UNANSWERED_STEPS => {
                step(terrain, self.pos, heading, speed) - self.pos
            }
            _ => Pos::default(),
        };
        let unshown = stride.scaled((left_ms * 16.0) as i32, STEP_MS as i32 * 16);
        (self.pos - unshown + self.faded_error(now_ms), stride != Pos::default())
    }

    pub fn launch(&mut self, projectile: OwnProjectile) {
        if self.projectiles.len() < MAX_PROJECTILES {
            self.projectiles.push(projectile);
        }
    }

    /// Pairs each projectile that the owner has fired with its row, and drops those with none.
    pub fn match_projectiles(&mut self, frame: &Frame, now_ms: u64) {
        let mut newest_taken = 0;
        self.projectiles.retain_mut(|own| {
            if own.replaced.is_none() && own.request <= frame.me.applied {
                let is_twin = |row: &&Row| {
                    (row.kind, row.heading) == (Kind::Projectile(own.attack), own.aim)
                        && row.attributes.has(Attribute::Friendly)
                        && row.id > newest_taken
                };
                let Some(twin) = frame.rows.iter().rfind(is_twin) else { return false };
                own.replaced = Some((twin.id, now_ms));
            }
            own.replaced.is_none_or(|(id, _)| {
                newest_taken = id;
                frame.row(id).is_some()
            })
        });
    }

    pub fn drop_projectile(&mut self, request: u32) {
        self.projectiles.retain(|projectile| projectile.request != request);
    }

    pub fn expire_projectiles(&mut self, now_ms: u64) {
        self.projectiles.retain(|projectile| now_ms < projectile.expires_ms);
    }
}
