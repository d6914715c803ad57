//! Foreseeing where a monster's area attack will burst.

use super::Guest;
use super::view::tiles;
use crate::content::{Rules, Shape};
use crate::net::{Frame, Row};
use crate::rules::Kind;
use crate::script::BlastView;

impl Guest {
    /// The burst comes at the first of the party on the monster's line, or else at the line's end.
    /// A possessed monster's does the party no harm, and has no warning.
    pub(super) fn blast(&self, row: &Row, frame: &Frame, rules: &Rules) -> Option<BlastView> {
        let (Kind::Monster(kind), None) = (row.kind, row.attributes.party_seat()) else {
            return None;
        };
        let attack = rules.attack(*rules.monster(kind).attacks.get(row.attributes.windup()?)?);
        if attack.shape != Shape::Area {
            return None;
        }
        let from = row.pos;
        let to = self.explored.terrain.cast(from, from + row.heading.offset(attack.range));
        let length = from.distance(to);
        let (mut centre, mut nearest) = (to, attack.range + 1);
        for other in &frame.rows {
            // The monster's own row is no mark, so it takes the turn of this player, who has none.
            let (pos, is_mark) = if other.id == row.id {
                (self.prediction.pos, frame.me.hp > 0)
            } else {
                (other.pos, other.attributes.party_seat().is_some() && other.hp > 0)
            };
            let distance = pos.distance(from);
            if is_mark
                && distance < nearest
                && pos.is_on_line([from, to], length, attack.hit_radius)
            {
                (centre, nearest) = (pos, distance);
            }
        }
        let [x, y] = centre.to_tiles();
        Some(BlastView { x, y, radius: tiles(attack.radius) })
    }
}
