//! Acting on a snapshot: correct the prediction, and show what changed.

use super::Guest;
use crate::content::{Attack, Rules, Shape};
use crate::dungeon::setup::Setup;
use crate::handover::Peer;
use crate::net::{Attribute, Cue, Frame, Row};
use crate::rules::{Ground, Kind, Pos};
use crate::script::{AttackShape, Effects, Event};

pub(super) fn shape_of(attack: &Attack) -> AttackShape {
    match attack.shape {
        Shape::Hitscan => AttackShape::Hitscan,
        Shape::Projectile => AttackShape::Projectile,
        Shape::Area => AttackShape::Area,
    }
}

/// Shows an attack along `line`, made by a row or else by the local player.
pub(super) fn show_strike(by: Option<&Row>, attack: &Attack, line: [Pos; 2], out: &mut Effects) {
    let hostile = by.is_some_and(|row| row.attributes.party_seat().is_none());
    out.event(Event::Strike {
        entity: by.map(|row| row.id),
        attack: &attack.name,
        shape: shape_of(attack),
        look: &attack.look,
        from: line[0].to_tiles(),
        to: line[1].to_tiles(),
        hostile,
    });
}

fn show_cue(cue: Cue, frame: &Frame, rules: &Rules, out: &mut Effects) {
    match cue {
        Cue::Strike { by, attack, aim, length } => {
            if let Some(row) = frame.row(by) {
                show_strike(
                    Some(row),
                    rules.attack(attack),
                    [row.pos, row.pos + aim.offset(length)],
                    out,
                );
            }
        }
        Cue::Blast { at, attack, hostile } => {
            let ([x, y], radius) = (at.to_tiles(), super::view::tiles(rules.attack(attack).radius));
            out.event(Event::Blast { x, y, radius, hostile });
        }
        Cue::Death { at, kind } => {
            let ([x, y], kind) = (at.to_tiles(), rules.monster(kind));
            out.event(Event::Death { kind: &kind.name, look: &kind.look, x, y });
        }
    }
}

/// Shows each change of hp between two frames of one link.
fn show_damage(before: &Frame, after: &Frame, out: &mut Effects) {
    let mut show = |entity: Option<u32>, amount: i32, pos: Pos| {
        if amount != 0 {
            let [x, y] = pos.to_tiles();
            out.event(Event::Damage { entity, amount, x, y });
        }
    };
    show(None, i32::from(before.me.hp) - i32::from(after.me.hp), after.me.pos);
    for (old, new) in before.rows.iter().filter_map(|old| Some((old, after.row(old.id)?))) {
        let is_monster = matches!(new.kind, Kind::Monster(_));
        let grown = if is_monster {
            i32::from(new.attributes.bonus_hp()) - i32::from(old.attributes.bonus_hp())
        } else {
            0
        };
        show(Some(new.id), i32::from(old.hp) + grown - i32::from(new.hp), new.pos);
    }
}

impl Guest {
    pub(super) fn on_snapshot(
        &mut self,
        bits: &[u8],
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let Some(connection) = &mut self.connection else { return };
        let rules = &setup.world.rules;
        let Some((frame, cues, base_tick)) = Frame::decode(bits, &connection.frames, rules) else {
            return;
        };
        let newest = connection.newest();
        let is_current = frame.visit == connection.visit && frame.visit == self.explored.visit;
        if !is_current || newest.is_some_and(|newest| newest.tick >= frame.tick) {
            return;
        }
        let is_first = newest.is_none();
        let shown = self.timeline.push(&frame, is_first, peer.clock.now_ms);
        if let (false, [.., before, after]) = (is_first, shown) {
            show_damage(before, after, out);
        }
        for door in frame.rows.iter().filter(|row| row.kind == Kind::Door) {
            self.explored
                .see_door(door.pos.tile(), Ground::door(door.attributes.has(Attribute::Open)));
        }
        let me = frame.me;
        connection.keep(frame, base_tick, &peer.clock);
        self.requests.on_applied(me.applied);
        self.requests.confirm(me.confirmed);
        let jumped = self.prediction.correct(&me, &self.explored.terrain, rules, peer.clock.now_ms);
        self.explored.look_from(me.pos.tile(), rules.player.sight_tiles);
        if jumped && self.welcome.is_some_and(|welcome| welcome.reported_movement) {
            self.move_avatar(me.pos, out);
        }
        if let Some(frame) = self.timeline.newest() {
            self.prediction.match_projectiles(frame, peer.clock.now_ms);
            cues.into_iter()
                .for_each(|cue| show_cue(self.timeline.renumber(cue), frame, rules, out));
        }
    }

    /// Tells a platform that moves the avatar itself where the character really is.
    pub(super) fn move_avatar(&mut self, pos: Pos, out: &mut Effects) {
        self.prediction.report = None;
        let [x, y] = pos.to_tiles();
        out.event(Event::Moved { x, y });
    }
}
