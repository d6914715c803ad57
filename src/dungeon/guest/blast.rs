//! Foreseeing where a monster's area attack will burst.

use super::scene::Scene;
use super::units::tiles;
use crate::content::{Rules, Shape};
use crate::net::{Frame, Row};
use crate::rules::Kind;
use crate::script::BlastView;

/// The burst comes at the first of the party on the monster's line, or else at the line's end.
/// A possessed monster's attack does the party no harm, and gets no warning.
pub(super) fn foresee(row: &Row, frame: &Frame, scene: &Scene, rules: &Rules) -> Option<BlastView> {
    let (Kind::Monster(kind), None) = (row.kind, row.attributes.party_seat()) else {
        return None;
    };
    let attack =
        rules.attack(*rules.monster(kind).attacks_in(row.phase).get(row.attributes.windup()?)?);
    if attack.shape != Shape::Area {
        return None;
    }
    let from = row.pos;
    let to = scene.explored.terrain.cast(from, from + row.heading.offset(attack.range));
    let length = from.distance(to);
    // The local player has no row in its own frame, so its predicted position is added.
    let me = (frame.me.hp > 0).then_some(scene.prediction.pos);
    let friends =
        frame.rows.iter().filter(|other| other.attributes.party_seat().is_some() && other.hp > 0);
    let in_the_way = me.into_iter().chain(friends.map(|friend| friend.pos)).filter(|pos| {
        pos.distance(from) <= attack.range && pos.is_on_line([from, to], length, attack.hit_radius)
    });
    let [x, y] = in_the_way.min_by_key(|pos| pos.distance(from)).unwrap_or(to).to_tiles();
    Some(BlastView { x, y, radius: tiles(attack.radius) })
}
