//! Every state that any leader has had, as a tree: each tenure branches from the tick it adopted.

use std::collections::BTreeMap;

use torchpass::handover::{Position, Term};
use torchpass::rules::State;

use crate::support::PeerIndex;

/// One tick of one tenure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub tenure: usize,
    pub tick: u32,
}

#[derive(Debug)]
pub struct Tenure {
    pub leader: PeerIndex,
    /// The term in which it began.
    pub term: Term,
    pub began_ms: u64,
    /// None if it started afresh or from a save.
    pub parent: Option<Point>,
    /// The game that its leader left for a guest's better save, if that is how it began.
    pub gave_up: Option<usize>,
    /// Whether it began outside the promise, as one from a guest's save does.
    pub outside: bool,
    /// The state that it began with, and the state after each of its ticks.
    pub states: Vec<State>,
}

#[derive(Clone, Debug)]
pub struct Confirmation {
    pub point: Point,
    pub at_ms: u64,
    /// The owner that confirmed it, and the standbys that acknowledged it.
    pub holders: Vec<PeerIndex>,
}

#[derive(Debug, Default)]
pub struct History {
    pub tenures: Vec<Tenure>,
    pub terms: BTreeMap<Term, usize>,
    pub latest: Option<Confirmation>,
    /// When a tenure last began or confirmed without the latest confirmed tick. The durability
    /// checker decides whether it was entitled to.
    pub forked_at_ms: Option<u64>,
}

impl History {
    pub fn point_of(&self, mark: Position) -> Option<Point> {
        self.terms.get(&mark.term).map(|&tenure| Point { tenure, tick: mark.tick })
    }

    /// A point, and then the point at which each of its ancestors was left.
    pub fn path(&self, point: Point) -> impl Iterator<Item = Point> + '_ {
        std::iter::successors(Some(point), |point| self.tenures[point.tenure].parent)
    }

    /// Whether the game at `later` went through `earlier`.
    pub fn includes(&self, later: Point, earlier: Point) -> bool {
        // A tenure's first tick is also its parent's.
        let mut names = self.path(earlier).take_while(|it| it.tick == earlier.tick);
        names
            .any(|name| self.path(later).any(|it| it.tenure == name.tenure && it.tick >= name.tick))
    }

    /// The latest state that was seen on the way to `point`.
    pub fn state_by(&self, point: Point) -> Option<&State> {
        self.path(point).find_map(|Point { tenure, tick }| {
            self.tenures[tenure].states.iter().rfind(|state| state.tick() <= tick)
        })
    }

    /// Whether a takeover outside the promise has happened since `since_ms`, or an earlier one has
    /// had its effect.
    pub fn was_broken_since(&self, since_ms: u64) -> bool {
        let has_forked = self.forked_at_ms >= Some(since_ms);
        self.tenures.iter().any(|it| it.outside && (it.began_ms >= since_ms || has_forked))
    }
}
