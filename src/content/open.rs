//! What joins the levels of an open world, and how much of it can be in play at once.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Generator, Layout, Level, LevelId, Object, World};
use crate::limits::MAX_PARTY;
use crate::sorting::sort;

/// How players move between levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The party goes through the levels together, and in order.
    #[default]
    Run,
    /// Each player goes their own way, and levels remember.
    Open,
}

/// Where a warp or an exit leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Destination {
    /// The level.
    pub level: LevelId,
    /// Which of that level's spawns, counted from 0.
    pub spawn: u16,
}

/// What levels hold, at most, before anything happens on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    /// Their tiles.
    pub tiles: usize,
    /// Their objects.
    pub objects: usize,
}

impl Level {
    /// Its size, and its objects or the most that the generator can make.
    pub fn load(&self) -> Load {
        match &self.layout {
            Layout::Map(map) => {
                Load { tiles: area(map.width, map.height), objects: map.objects.len() }
            }
            Layout::Generated(settings) => Load {
                tiles: area(settings.width, settings.height),
                objects: most_objects(settings),
            },
        }
    }
}

fn area(width: u16, height: u16) -> usize {
    usize::from(width) * usize::from(height)
}

fn most_objects(settings: &Generator) -> usize {
    const ROOM_CELL_SIDE: u16 = 12;
    /// Two lights, a chest, and a door at each end of two corridors.
    const EACH_ROOM: usize = 7;
    const SPAWNS_AND_EXIT: usize = 9;
    let rooms = area(settings.width / ROOM_CELL_SIDE, settings.height / ROOM_CELL_SIDE);
    rooms * EACH_ROOM + SPAWNS_AND_EXIT + settings.population()
}

impl World {
    /// Where a level's exit leads in an open world.
    pub fn exit_of(&self, level: LevelId) -> Destination {
        let to = self.level(level).exit_to.or(self.level_after(level)).unwrap_or(LevelId::FIRST);
        Destination { level: to, spawn: 0 }
    }

    /// Where an object on `level` leads in an open world, if it is a warp or an exit.
    pub fn destination_of(&self, object: &Object, level: LevelId) -> Option<Destination> {
        match object {
            Object::Warp(destination) => Some(*destination),
            Object::Exit => Some(self.exit_of(level)),
            _ => None,
        }
    }

    /// The levels that a level's warps and exits lead to, some perhaps more than once.
    pub fn neighbours(&self, level: LevelId) -> Vec<LevelId> {
        match &self.level(level).layout {
            Layout::Map(map) => {
                let ways =
                    map.objects.iter().filter_map(|it| self.destination_of(&it.object, level));
                ways.map(|destination| destination.level).collect()
            }
            Layout::Generated(_) => vec![self.exit_of(level).level],
        }
    }

    /// For each level that can be reached from `from`, the level to go to first on a shortest way.
    pub fn first_steps(&self, from: LevelId) -> Vec<Option<LevelId>> {
        let mut first_steps = vec![None; self.levels.len()];
        first_steps[from.index()] = Some(from);
        let mut queue = VecDeque::from([from]);
        while let Some(level) = queue.pop_front() {
            for next in self.neighbours(level) {
                if first_steps[next.index()].is_none() {
                    let first = if level == from { Some(next) } else { first_steps[level.index()] };
                    first_steps[next.index()] = first;
                    queue.push_back(next);
                }
            }
        }
        first_steps
    }

    /// The most that the levels of an open world hold with each player on a different one.
    pub fn live_load(&self) -> Load {
        let of_largest = |measure: fn(Load) -> usize| {
            let mut sizes: Vec<usize> = self.levels.iter().map(|it| measure(it.load())).collect();
            sort(&mut sizes);
            sizes.iter().rev().take(MAX_PARTY).sum()
        };
        Load { tiles: of_largest(|load| load.tiles), objects: of_largest(|load| load.objects) }
    }
}
