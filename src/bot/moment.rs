//! What each part of a teammate reads and adds to in one thought.

use super::places::Point;
use crate::content::World;
use crate::script::{Action, EntityView, MeView};

/// How near the bot goes to something that it means to reach for.
pub(super) const ARM_TILES: f64 = 1.3;

/// What the bot has in front of it for one thought.
pub(super) struct Moment<'a> {
    pub me: &'a MeView,
    pub world: &'a World,
    pub here: Point,
    pub entities: &'a [EntityView],
    pub now_ms: u64,
    pub actions: Vec<Action>,
}
