//! The warps and exits of an open world, and which of them a bot wants.
//!
//! Every player has the world file, so the bot may read from it what joins the levels.

use super::chart::Tile;
use crate::content::{Layout, LevelId, World};

/// What the bot remembers from one level to the next.
#[derive(Debug, Default)]
pub(super) struct Ways {
    level: LevelId,
    /// Each way out of this level that it knows of, with where it leads.
    known: Vec<(Tile, LevelId)>,
    /// The next level on a shortest way to each level, once it has been needed.
    first_steps: Vec<Option<LevelId>>,
    /// The levels that it has been on, the latest last, with the exit of each if it saw one.
    visited: Vec<(LevelId, Option<Tile>)>,
}

impl Ways {
    pub fn enter(&mut self, level: LevelId, world: &World) {
        let earlier = self.visited.iter().position(|&(visited, _)| visited == level);
        let exit = earlier.and_then(|index| self.visited.remove(index).1);
        self.visited.push((level, exit));
        self.level = level;
        self.first_steps.clear();
        self.known = match &world.level(level).layout {
            Layout::Map(map) => {
                let ways = map.objects.iter().filter_map(|placed| {
                    let destination = world.destination_of(&placed.object, level)?;
                    Some(((placed.x.into(), placed.y.into()), destination.level))
                });
                ways.collect()
            }
            Layout::Generated(_) => Vec::from_iter(exit.map(|it| (it, world.exit_of(level).level))),
        };
    }

    /// A generated level's exit is not in the world file, and moves when the level resets.
    pub fn see_exit(&mut self, tile: Tile, world: &World) {
        if let (Layout::Generated(_), Some((_, exit))) =
            (&world.level(self.level).layout, self.visited.last_mut())
        {
            *exit = Some(tile);
            self.known = vec![(tile, world.exit_of(self.level).level)];
        }
    }

    /// Forgets a generated level's exit that turns out not to be there.
    pub fn miss_exit(&mut self, world: &World) {
        if let Layout::Generated(_) = world.level(self.level).layout {
            self.known.clear();
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.known.iter().map(|&(tile, _)| tile)
    }

    /// The ways out that are on a shortest way to `goal`.
    pub fn towards(&mut self, goal: LevelId, world: &World) -> Vec<Tile> {
        if self.first_steps.is_empty() {
            self.first_steps = world.first_steps(self.level);
        }
        self.first_steps[goal.index()].map_or_else(Vec::new, |next| self.leading_to(next))
    }

    /// The ways out to the neighbour that it has never been on, or else was on longest ago.
    pub fn onward(&self) -> Vec<Tile> {
        let last_visit = |&level: &LevelId| self.visited.iter().position(|it| it.0 == level);
        let next = self.known.iter().map(|&(_, to)| to).min_by_key(last_visit);
        next.map_or_else(Vec::new, |next| self.leading_to(next))
    }

    fn leading_to(&self, level: LevelId) -> Vec<Tile> {
        self.known.iter().filter(|&&(_, to)| to == level).map(|&(tile, _)| tile).collect()
    }
}
