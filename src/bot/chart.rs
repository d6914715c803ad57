//! The bot's memory of a level, and ways through it.

use super::places::{Point, towards};
use crate::script::{Chunk, TileChanges};

/// Bounds one search. A goal beyond it counts as out of reach.
const MAX_TILES_SEARCHED: usize = 12_000;
/// How many tiles ahead the bot looks for a straight line to cut along.
const LOOKAHEAD: usize = 4;
const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Where followers stand, from the leader, the best first.
const PLACES: [(i8, i8); 12] = [
    (-2, 0),
    (2, 0),
    (0, 2),
    (0, -2),
    (-1, 1),
    (1, -1),
    (1, 1),
    (-1, -1),
    (-1, 0),
    (1, 0),
    (0, 1),
    (0, -1),
];

pub(super) type Tile = (i32, i32);

pub(super) fn tile_of([x, y]: Point) -> Tile {
    (x as i32, y as i32)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Unexplored,
    Free,
    /// Closed, but it opens.
    Door,
    Wall,
}

/// Where a way may lead.
pub(super) struct Route {
    pub avoided: Vec<Tile>,
    /// Whether to hope that unexplored tiles are free.
    pub crosses_unexplored: bool,
}

#[derive(Debug, Default)]
pub(super) struct Chart {
    revision: u32,
    width: i32,
    cells: Vec<Cell>,
    /// For each tile that a search has reached, one more than the index of its last step.
    came_by: Vec<u8>,
}

impl Chart {
    /// Takes in what has been explored since the last call. True if this is a new level.
    pub fn update(&mut self, tiles: &dyn Fn(u32) -> TileChanges) -> bool {
        let changes = tiles(self.revision);
        self.revision = changes.revision;
        if changes.reset {
            let count = usize::from(changes.width) * usize::from(changes.height);
            self.width = changes.width.into();
            self.cells = vec![Cell::Unexplored; count];
            self.came_by = vec![0; count];
        }
        let side = i32::from(Chunk::SIDE);
        for chunk in &changes.chunks {
            for (place, (&floor, &wall)) in (0..).zip(chunk.floor.iter().zip(&chunk.wall)) {
                let tile = (i32::from(chunk.x) + place % side, i32::from(chunk.y) + place / side);
                if let Some(index) = self.index(tile) {
                    self.cells[index] = match (floor, wall) {
                        (0, _) => Cell::Unexplored,
                        (_, 1) => Cell::Wall,
                        (_, 2) => Cell::Door,
                        _ => Cell::Free,
                    };
                }
            }
        }
        changes.reset
    }

    fn index(&self, (x, y): Tile) -> Option<usize> {
        let index = ((0..self.width).contains(&x) && y >= 0).then(|| (y * self.width + x) as usize);
        index.filter(|&index| index < self.cells.len())
    }

    pub fn get(&self, tile: Tile) -> Cell {
        self.index(tile).map_or(Cell::Wall, |index| self.cells[index])
    }

    pub fn borders_unexplored(&self, (x, y): Tile) -> bool {
        STEPS.iter().any(|way| self.get((x + way.0, y + way.1)) == Cell::Unexplored)
    }

    /// The `rank`th free tile beside `leader` that has it in plain sight.
    pub fn place_beside(&self, leader: Tile, mut rank: usize, ways_out: &[Tile]) -> Tile {
        let (x, y) = leader;
        let is_free = |tile| self.get(tile) == Cell::Free;
        rank %= PLACES.len();
        for &(across, down) in &PLACES {
            let (across, down) = (i32::from(across), i32::from(down));
            let tile = (x + across, y + down);
            let is_open = is_free((x + across.signum(), y)) && is_free((x, y + down.signum()));
            if is_open && is_free(tile) && !ways_out.contains(&tile) {
                if rank == 0 {
                    return tile;
                }
                rank -= 1;
            }
        }
        leader
    }

    /// The direction to walk in, on a shortest way to any goal.
    pub fn direction(
        &mut self,
        from: Point,
        route: &Route,
        is_goal: &dyn Fn(&Self, Tile) -> bool,
    ) -> Option<Point> {
        let start = tile_of(from);
        let path = self.search(start, route, is_goal)?;
        let is_open_between = |&&(x, y): &&Tile| {
            let (columns, rows) =
                (start.0.min(x)..=start.0.max(x), start.1.min(y)..=start.1.max(y));
            let mut between = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
            between.all(|tile| {
                tile == start || (self.get(tile) == Cell::Free && !route.avoided.contains(&tile))
            })
        };
        let ahead = &path[path.len().saturating_sub(LOOKAHEAD)..];
        let (x, y) = *ahead.iter().find(is_open_between).or(path.last()).unwrap_or(&start);
        Some(towards(from, [f64::from(x) + 0.5, f64::from(y) + 0.5]))
    }

    /// The tiles from the goal back to the one after `start`.
    fn search(
        &mut self,
        start: Tile,
        route: &Route,
        is_goal: &dyn Fn(&Self, Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        // An avoided tile counts as reached already, so the search never enters it.
        self.mark(&route.avoided, u8::MAX);
        let mut queue = vec![start];
        let mut next = 0;
        while next < queue.len().min(MAX_TILES_SEARCHED) && !is_goal(self, queue[next]) {
            for (code, way) in (1..).zip(STEPS) {
                let tile = (queue[next].0 + way.0, queue[next].1 + way.1);
                let is_passable = match self.get(tile) {
                    Cell::Free | Cell::Door => tile != start,
                    Cell::Unexplored => route.crosses_unexplored && tile != start,
                    Cell::Wall => false,
                };
                let unreached =
                    self.index(tile).filter(|&index| is_passable && self.came_by[index] == 0);
                if let Some(index) = unreached {
                    self.came_by[index] = code;
                    queue.push(tile);
                }
            }
            next += 1;
        }
        let back = |&(x, y): &Tile| {
            let way = STEPS.get(usize::from(self.came_by[self.index((x, y))?]).checked_sub(1)?)?;
            Some((x - way.0, y - way.1))
        };
        let goal = queue.get(next).filter(|_| next < MAX_TILES_SEARCHED);
        let path = goal.map(|&goal| {
            std::iter::successors(Some(goal), back).filter(|&it| it != start).collect()
        });
        self.mark(&queue, 0);
        self.mark(&route.avoided, 0);
        path
    }

    fn mark(&mut self, tiles: &[Tile], code: u8) {
        for &tile in tiles {
            if let Some(index) = self.index(tile) {
                self.came_by[index] = code;
            }
        }
    }
}
