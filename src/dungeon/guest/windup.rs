//! Foreseeing where the attack that a monster is winding up will land.

use super::cues::shape_of;
use super::scene::Scene;
use super::units::tiles;
use crate::content::{Attack, Rules, Shape};
use crate::net::{Frame, Row};
use crate::rules::{Kind, Pos};
use crate::script::WindupView;

/// A possessed monster's attack does the party no harm, and gets no warning.
pub(super) fn foresee(
    row: &Row,
    frame: &Frame,
    scene: &Scene,
    rules: &Rules,
) -> Option<WindupView> {
    let (Kind::Monster(kind), None) = (row.kind, row.attributes().party_seat()) else {
        return None;
    };
    let attack = rules.attack(
        *rules.monster(kind).attacks_in(row.course().phase).get(row.attributes().windup()?)?,
    );
    let is_area = attack.shape == Shape::Area;
    let mut ends = Vec::new();
    for aim in attack.aims(row.attributes().aim(row.course().heading)) {
        let end = scene.explored.terrain.cast(row.pos, row.pos + aim.offset(attack.range));
        ends.push(
            if is_area { burst(attack, [row.pos, end], frame, scene) } else { end }.to_tiles(),
        );
    }
    let radius = tiles(if is_area { attack.radius } else { attack.hit_radius });
    Some(WindupView { attack: attack.name.clone(), shape: shape_of(attack), radius, ends })
}

/// A burst comes at the first of the party on the monster's line, or else at the line's end.
fn burst(attack: &Attack, [from, to]: [Pos; 2], frame: &Frame, scene: &Scene) -> Pos {
    let length = from.distance(to);
    // The local player has no row in its own frame, so its predicted position is added.
    let me = (frame.me.hp > 0).then_some(scene.prediction.pos);
    let friends = frame
        .rows
        .iter()
        .filter(|other| other.attributes().party_seat().is_some() && other.hp() > 0);
    let in_the_way = me.into_iter().chain(friends.map(|friend| friend.pos)).filter(|pos| {
        pos.distance(from) <= attack.range && pos.is_on_line([from, to], length, attack.hit_radius)
    });
    in_the_way.min_by_key(|pos| pos.distance(from)).unwrap_or(to)
}
