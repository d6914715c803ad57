//! The level as this guest knows it: its map, the latest frames, and where its character is.

use super::connection::Connection;
use super::cues::{show_cue, show_damage};
use super::explored::Explored;
use super::prediction::Prediction;
use super::timeline::Timeline;
use crate::content::{EffectKind, LevelId, Rules, World};
use crate::handover::Clock;
use crate::net::{Attribute, Frame, Me, Row};
use crate::rules::{Dash, Ground, Instance, Kind, Pos, Refusal};
use crate::script::{Effects, Event};

/// It outlasts a link, so that the picture stays while the world changes hands.
#[derive(Debug, Default)]
pub(super) struct Scene {
    pub explored: Explored,
    pub timeline: Timeline,
    pub prediction: Prediction,
}

impl Scene {
    /// The row that the view calls `entity`.
    pub fn row(&self, entity: u32) -> Result<&Row, Refusal> {
        self.timeline.newest().and_then(|frame| frame.row(entity)).ok_or(Refusal::OutOfSight)
    }

    /// Takes the steps that are due. `speed` is none while the character cannot move.
    pub fn walk(&mut self, speed: Option<i32>, now_ms: u64, out: &mut Effects) {
        let was_at = self.prediction.avatar;
        self.prediction.walk(&self.explored.terrain, speed, now_ms);
        if let Some(pos) = self.prediction.avatar.filter(|&pos| Some(pos) != was_at) {
            show_move(pos, out);
        }
    }

    /// Starts on a level, unless this is the visit that it is on.
    pub fn enter(
        &mut self,
        visit: u32,
        level: LevelId,
        instance: Instance,
        world: &World,
        out: &mut Effects,
    ) {
        if self.explored.enter(visit, level.0, instance, world) {
            self.timeline.forget_frames();
            self.prediction.is_placed = false;
            self.prediction.report = None;
            self.prediction.avatar = None;
            self.prediction.start_dash(Dash::default(), 0);
            out.event(Event::Level { level: level.0, name: &world.level(level).name });
        }
    }

    /// Corrects the prediction by a snapshot, and shows what changed. Gives what the owner says of
    /// this character, unless the snapshot is late or does not decode.
    pub fn on_snapshot(
        &mut self,
        bits: &[u8],
        connection: &mut Connection,
        reports_movement: bool,
        rules: &Rules,
        clock: &Clock,
        out: &mut Effects,
    ) -> Option<Me> {
        let (frame, cues, base_tick) = Frame::decode(bits, &connection.frames, rules)?;
        let newest = connection.newest();
        let is_current = frame.visit == connection.visit && frame.visit == self.explored.visit;
        if !is_current || newest.is_some_and(|newest| newest.tick >= frame.tick) {
            return None;
        }
        let is_first = newest.is_none();
        let is_pushed = |frame: &Frame| frame.me.hero.status.has(EffectKind::Push);
        let was_pushed = is_pushed(&frame) || newest.is_some_and(is_pushed);
        let shown = self.timeline.push(&frame, is_first, clock.now_ms);
        if !is_first && let [.., before, after] = shown {
            show_damage(before, after, out);
        }
        for door in frame.rows.iter().filter(|row| row.kind == Kind::Door) {
            self.explored
                .see_door(door.pos.tile(), Ground::door(door.attributes().has(Attribute::Open)));
        }
        let me = frame.me;
        connection.keep(frame, base_tick, clock);
        let jumped = self.prediction.correct(&me, &self.explored.terrain, rules, clock.now_ms);
        self.explored.look_from(me.pos.tile(), rules.player.sight_tiles);
        if reports_movement && (jumped || (was_pushed && self.prediction.avatar.is_some())) {
            self.move_avatar(me.pos, out);
        }
        let frame = self.timeline.newest()?;
        self.prediction.match_projectiles(frame, clock.now_ms);
        for cue in cues {
            show_cue(self.timeline.renumber(cue), frame, rules, out);
        }
        Some(me)
    }

    /// Tells a platform that moves the avatar itself where the character really is.
    pub fn move_avatar(&mut self, pos: Pos, out: &mut Effects) {
        self.prediction.report = None;
        if self.prediction.unanswered_steps().1.is_empty() {
            self.prediction.avatar = Some(pos);
            self.prediction.end_dash();
        }
        show_move(pos, out);
    }
}

fn show_move(pos: Pos, out: &mut Effects) {
    let [x, y] = pos.to_tiles();
    out.event(Event::Moved { x, y });
}
