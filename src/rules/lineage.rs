//! Where a campaign's rewards came from, so that two saves can tell whether one descends from the
//! other.
//!
//! Each tenure plays on a branch of its own. A branch is listed from its first reward on, so idle
//! play, reloads and handovers leave a lineage as it was.

use serde::{Deserialize, Serialize};

use super::at_most;

/// A save from before this many branches is no longer known to be an ancestor, and so is kept.
pub const MAX_BRANCHES: usize = 128;

/// Drawn by an owner when it begins to lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BranchId(pub u32);

impl BranchId {
    /// These bits mark a branch on which two users exchanged characters.
    const EXCHANGE: u32 = 0xffff_0000;
}

/// One tick of one branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub branch: BranchId,
    pub tick: u32,
}

/// A branch, from its first reward up to some tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub branch: BranchId,
    /// Also tells apart two branches to which a host's fixed seed gave the same id.
    pub first_tick: u32,
    pub last_tick: u32,
}

impl Span {
    pub fn end(self) -> Point {
        Point { branch: self.branch, tick: self.last_tick }
    }
}

/// The play that a game descends from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineage {
    /// Oldest first.
    #[serde(deserialize_with = "at_most::<MAX_BRANCHES, _, _>")]
    pub(super) spans: Vec<Span>,
    /// The tick of the latest reward, which is in the last span.
    pub(super) last_reward: u32,
    branch: BranchId,
    /// Whether the last span is that of `branch`, and so still grows.
    is_growing: bool,
}

impl Lineage {
    pub(super) fn of(spans: Vec<Span>, last_reward: u32) -> Self {
        Self { spans, last_reward, ..Self::default() }
    }

    /// The branch that is being played.
    pub fn branch(&self) -> BranchId {
        self.branch
    }

    pub(super) fn begin_branch(&mut self, branch: BranchId) {
        self.branch = branch;
        self.is_growing = false;
    }

    pub(super) fn end_tick(&mut self, tick: u32, gave_reward: bool) {
        if gave_reward {
            self.last_reward = tick;
            if !std::mem::replace(&mut self.is_growing, true) {
                self.make_room();
                self.spans.push(Span { branch: self.branch, first_tick: tick, last_tick: tick });
            }
        }
        if let Some(span) = self.spans.last_mut().filter(|_| self.is_growing) {
            span.last_tick = tick;
        }
    }

    /// Counts an exchange of characters as a reward, on a branch of its own.
    pub fn add_exchange(&mut self, drawn: u32, tick: u32) {
        self.begin_branch(BranchId(drawn | BranchId::EXCHANGE));
        self.end_tick(tick, true);
    }

    /// Whether two users have exchanged characters since an ancestor.
    pub fn has_exchange_since(&self, ancestor: &Self) -> bool {
        let mut exchanges = self.spans.iter().filter(|span| span.branch.0 >= BranchId::EXCHANGE);
        exchanges.any(|&span| !ancestor.holds(Some(span)))
    }

    fn make_room(&mut self) {
        if self.spans.len() >= MAX_BRANCHES {
            self.spans.remove(0);
        }
    }

    /// What another lineage must hold to have every reward of this one. None if nothing was earned.
    pub fn rewards(&self) -> Option<Span> {
        self.spans.last().map(|span| Span { last_tick: self.last_reward, ..*span })
    }

    /// As [`Self::rewards`], without what the present branch has earned after `tick`.
    pub fn rewards_until(&self, tick: u32) -> Option<Span> {
        let all = self.rewards()?;
        if !self.is_growing || all.last_tick <= tick {
            Some(all)
        } else if all.first_tick <= tick {
            Some(Span { last_tick: tick, ..all })
        } else {
            self.spans.iter().rev().nth(1).copied()
        }
    }

    /// As [`Self::rewards`], at an earlier tick of any branch.
    pub fn rewards_at(&self, tick: u32) -> Option<Span> {
        let mut spans = self.rewards().into_iter().chain(self.spans.iter().rev().skip(1).copied());
        let span = spans.find(|span| span.first_tick <= tick)?;
        Some(Span { last_tick: span.last_tick.min(tick), ..span })
    }

    /// Whether this descends from the game that had these rewards.
    pub fn holds(&self, rewards: Option<Span>) -> bool {
        rewards.is_none_or(|wanted| {
            self.spans.iter().any(|span| {
                (span.branch, span.first_tick) == (wanted.branch, wanted.first_tick)
                    && span.last_tick >= wanted.last_tick
            })
        })
    }

    pub fn passes_through(&self, point: Point) -> bool {
        self.spans.iter().any(|span| span.branch == point.branch && span.last_tick >= point.tick)
    }

    /// Counts as ancestors the branches of a game whose every reward this one has too.
    pub fn absorb(&mut self, other: &Self) {
        if self.spans.is_empty() {
            self.last_reward = other.last_reward;
        }
        let missing = other.spans.iter().filter(|&&span| !self.holds(Some(span)));
        let missing: Vec<Span> = missing.copied().collect();
        let before_last = self.spans.len().saturating_sub(1);
        self.spans.splice(before_last..before_last, missing);
        self.spans.drain(..self.spans.len().saturating_sub(MAX_BRANCHES));
    }
}
