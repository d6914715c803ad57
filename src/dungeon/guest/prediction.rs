//! Moving the local character at once, with the owner's own movement function.
//!
//! Each frame says where the owner has it and how many steps that includes. The later steps are
//! replayed from there, and any difference from the last guess fades out of the picture.
//!
//! Each step carries its gait, so the owner slows the same steps that the guest did, and dashes
//! with the same ones.

use crate::content::{AttackId, Rules, TILE, ranges};
use crate::net::{Attribute, Frame, Me, Row, Step};
use crate::rules::{Dash, Gait, Heading, Kind, Pos, TICK_MS, Terrain, slowed, step};

const STEP_MS: u64 = TICK_MS as u64;
/// With this many steps unanswered the character waits, since the owner is plainly not there.
const MAX_UNANSWERED_STEPS: usize = 40;
/// A slow host makes up at most this many steps in one call.
const MAX_STEPS_AT_ONCE: u64 = 5;
const FADE_MS: i32 = 150;
/// A larger difference is a new place, and is not smoothed.
const JUMP: i32 = 2 * TILE;
const MAX_PROJECTILES: usize = 48;

/// The shooter's own projectile, shown until the owner's takes its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct OwnProjectile {
    pub request: u32,
    /// Which of the attack's shots it is.
    pub shot: u8,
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
    steps: Vec<Step>,
    /// How much of its speed the newest frame says that it has lost.
    slow_percent: u8,
    /// The latest dash, with the steps that are still to be taken, and the number of its request.
    dash: Dash,
    dash_request: u32,
    error: Pos,
    error_at_ms: u64,
    pub corrections: u32,
    /// A position that the platform reported and the owner has not shown back.
    pub report: Option<Pos>,
    /// Where the platform has the avatar, while it reports positions and takes no steps.
    pub avatar: Option<Pos>,
    pub projectiles: Vec<OwnProjectile>,
}

impl Prediction {
    pub fn unanswered_steps(&self) -> (u32, &[Step]) {
        (self.first_step, &self.steps)
    }

    /// Each link numbers its steps from zero.
    pub fn forget_steps(&mut self) {
        self.steps.clear();
        self.first_step = 0;
        // The next owner may lack the end of a dash, and the platform will not report that again.
        if self.dash_request > 0 {
            self.report = self.avatar;
        }
    }

    pub fn start_dash(&mut self, dash: Dash, request: u32) {
        self.dash = dash;
        self.dash_request = request;
    }

    pub fn end_dash(&mut self) {
        self.dash.steps = 0;
    }

    pub fn is_dashing(&self) -> bool {
        self.dash.steps > 0
    }

    /// During a dash it is the game that moves the avatar, so the platform's word is not taken.
    pub fn on_report(&mut self, pos: Pos) {
        if !self.is_dashing() {
            self.report = Some(pos);
            self.avatar = Some(pos).filter(|pos| pos.is_sane());
        }
    }

    /// The step that it would take now.
    fn next_step(&self) -> Option<Step> {
        if self.steps.len() >= MAX_UNANSWERED_STEPS {
            None
        } else if self.is_dashing() {
            Some(Step { heading: self.dash.heading, gait: Gait::DASH })
        } else {
            let heading = self.held.filter(|_| self.slow_percent < 100)?;
            Some(Step { heading, gait: Gait(self.slow_percent) })
        }
    }

    /// Where a step leads, for a character whose full speed is `speed`.
    fn after(&self, Step { heading, gait }: Step, from: Pos, speed: i32, terrain: &Terrain) -> Pos {
        let speed = if gait == Gait::DASH { self.dash.speed } else { slowed(speed, gait.0) };
        step(terrain, from, heading, speed)
    }

    /// Takes the steps that are due. A step is taken at the start of its 50 ms, and shown over them.
    /// `speed` is none while the character cannot move.
    pub fn walk(&mut self, terrain: &Terrain, speed: Option<i32>, now_ms: u64) {
        self.next_step_ms =
            self.next_step_ms.max(now_ms.saturating_sub(STEP_MS * (MAX_STEPS_AT_ONCE - 1)));
        while self.next_step_ms <= now_ms {
            let Some((step, speed)) = self.next_step().zip(speed) else {
                self.next_step_ms = now_ms;
                self.last_step = Pos::default();
                return;
            };
            self.facing = step.heading;
            self.next_step_ms += STEP_MS;
            self.dash.steps = self.dash.steps.saturating_sub(1);
            self.avatar = self.avatar.filter(|_| step.gait == Gait::DASH);
            if let Some(from) = self.avatar {
                self.avatar = Some(self.after(step, from, speed, terrain));
                self.report = self.avatar;
                continue;
            }
            let to = self.after(step, self.pos, speed, terrain);
            self.last_step = to - self.pos;
            self.pos = to;
            self.steps.push(step);
        }
    }

    /// Starts again from where the owner has the character. True if that is somewhere else entirely.
    pub fn correct(&mut self, me: &Me, terrain: &Terrain, rules: &Rules, now_ms: u64) -> bool {
        let answered = (me.steps.wrapping_sub(self.first_step) as usize).min(self.steps.len());
        self.steps.drain(..answered);
        self.first_step = self.first_step.wrapping_add(answered as u32);
        let is_reported = self.report.is_some();
        self.report.take_if(|report| report.within(TILE / 3, me.pos) && self.pos == me.pos);
        self.slow_percent = me.hero.status.lost_percent();
        let pos = self.replay(me, terrain, rules);
        let was_at = std::mem::replace(&mut self.pos, pos);
        let is_mid_dash = me.hero.dash_steps > 0 || me.applied < self.dash_request;
        let jump = JUMP + if is_mid_dash { *ranges::DASH.end() } else { 0 };
        let is_far =
            !was_at.within(jump, pos) && self.report.is_none_or(|report| !report.within(jump, pos));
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

    /// Where the unanswered steps lead. Once the owner has judged a dash, the steps that it allows
    /// are the ones to take: none if it refused, and more if a handover lost some.
    fn replay(&mut self, me: &Me, terrain: &Terrain, rules: &Rules) -> Pos {
        let is_judged = me.applied >= self.dash_request;
        let mut dash_steps = if is_judged { me.hero.dash_steps } else { u8::MAX };
        let (mut pos, speed) = (me.pos, me.speed(rules));
        for &step in &self.steps {
            let is_dash = step.gait == Gait::DASH;
            if me.hp > 0 && (dash_steps > 0 || !is_dash) {
                dash_steps -= u8::from(is_dash);
                pos = self.after(step, pos, speed, terrain);
            }
        }
        if is_judged && self.avatar.is_none() {
            self.dash.steps = dash_steps;
        } else if is_judged {
            self.dash.steps = self.dash.steps.min(dash_steps);
        }
        pos
    }

    fn faded_error(&self, now_ms: f64) -> Pos {
        let passed_ms = (now_ms - self.error_at_ms as f64).clamp(0.0, FADE_MS.into()) as i32;
        self.error.scaled(FADE_MS - passed_ms, FADE_MS)
    }

    /// Where to show the character, and whether it is walking.
    pub fn shown(&self, terrain: &Terrain, speed: Option<i32>, now_ms: f64) -> (Pos, bool) {
        let left_ms = (self.next_step_ms as f64 - now_ms).max(-(STEP_MS as f64));
        let stride = match (self.next_step(), speed) {
            _ if left_ms > 0.0 => self.last_step,
            // The next step is due, but the host has not ticked yet.
            (Some(step), Some(speed)) if step.gait != Gait::DASH || self.avatar.is_none() => {
                self.after(step, self.pos, speed, terrain) - self.pos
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
        // The shots of one attack get their ids in any order, but after those of earlier attacks.
        let (mut request, mut taken_before, mut newest_taken) = (0, 0, 0);
        self.projectiles.retain_mut(|own| {
            if own.request != request {
                (request, taken_before) = (own.request, newest_taken);
            }
            if own.replaced.is_none() && own.request <= frame.me.applied {
                let is_twin = |row: &&Row| {
                    (row.kind, row.course().heading) == (Kind::Projectile(own.attack), own.aim)
                        && row.attributes().has(Attribute::Friendly)
                        && row.id > taken_before
                };
                let Some(twin) = frame.rows.iter().rfind(is_twin) else { return false };
                own.replaced = Some((twin.id, now_ms));
            }
            own.replaced.is_none_or(|(id, _)| {
                newest_taken = id.max(newest_taken);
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
