//! Where players can walk: gives every level a spawn, and warns of what cannot be reached.

use std::collections::BTreeSet;

use super::grid::Grid;
use super::objects::{Objects, Placed};
use super::passages::Passages;
use super::solid::Ground;
use crate::authoring::build::Build;
use crate::authoring::problem::Problem;
use crate::authoring::report::ObjectReport;
use crate::authoring::tiled::Map;
use crate::content::{Object, Placement};

const WALL: u32 = u32::MAX;
const UNVISITED: u32 = u32::MAX - 1;

/// The level's tiles, split into the areas that a player can walk within. Doors count as open.
struct Regions<'a> {
    grid: &'a Grid,
    /// Each tile's region, or [`WALL`].
    labels: Vec<u32>,
    merits: Vec<Merit>,
    doors: BTreeSet<usize>,
}

/// How good a region is to start in; earlier fields count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    objects: u32,
    painted: u32,
    enclosed: bool,
    tiles: u32,
}

pub fn check(
    build: &mut Build,
    map: &Map,
    grid: &Grid,
    ground: &Ground,
    objects: &mut Objects,
) -> Result<Passages, Problem> {
    let regions = Regions::find(grid, ground, &objects.placed);
    let mut warn = |line, message: String| {
        if map.is_whole {
            build.warnings.push(Problem { file: map.path.clone(), line, message });
        }
    };
    objects.placed.retain(|placed| {
        let Placement { x, y, object, .. } = &placed.placement;
        let blocked = *object == Object::Spawn && !regions.is_free(grid.index((*x, *y)));
        if blocked {
            warn(
                Some(placed.line),
                format!("the spawn at ({x}, {y}) is in a wall or a door, and is left out"),
            );
            objects.reports[placed.report].ignored = true;
        }
        !blocked
    });
    if !objects.placed.iter().any(is_spawn) {
        let no_room =
            || Problem::in_file(&map.path, "every tile is solid, so players have nowhere to stand");
        let (x, y) = regions.best_start(ground).ok_or_else(no_room)?;
        warn(None, format!("the map has no spawn, so one was added at ({x}, {y})"));
        add_spawn(objects, x, y);
    }

    let entered: BTreeSet<_> = objects
        .placed
        .iter()
        .filter(|placed| is_spawn(placed))
        .map(|placed| regions.of(placed))
        .collect();
    // A wide warp may overlap a wall, as long as players can walk into some part of it.
    let is_entered = |placed: &&Placed| entered.contains(&regions.of(placed));
    let reached: BTreeSet<_> =
        objects.placed.iter().filter(is_entered).map(|it| it.report).collect();
    for placed in objects.placed.iter().filter(|placed| !reached.contains(&placed.report)) {
        let ObjectReport { class, x, y, .. } = &objects.reports[placed.report];
        let why = match (&placed.placement.object, regions.of(placed)) {
            (Object::Exit | Object::Warp(_), WALL) => "cannot be reached: it is in a wall",
            (Object::Exit | Object::Warp(_), _) => "cannot be reached from any spawn",
            (Object::Monster { .. } | Object::Item { .. } | Object::Chest { .. }, WALL) => {
                "is in a wall"
            }
            _ => continue,
        };
        warn(Some(placed.line), format!("the {class} at ({x}, {y}) {why}"));
    }
    Ok(Passages::of_map(&objects.placed, &objects.reports, |placed| regions.of(placed)))
}

fn is_spawn(placed: &Placed) -> bool {
    placed.placement.object == Object::Spawn
}

fn add_spawn(objects: &mut Objects, x: u16, y: u16) {
    let placement = Placement::new(x, y, Object::Spawn);
    objects.placed.push(Placed { placement, line: 1, report: objects.reports.len(), warp: None });
    let (class, name) = ("spawn".into(), String::new());
    objects.reports.push(ObjectReport { class, name, x: x.into(), y: y.into(), ignored: false });
}

impl<'a> Regions<'a> {
    fn find(grid: &'a Grid, ground: &Ground, objects: &[Placed]) -> Self {
        let index = |placed: &Placed| grid.index((placed.placement.x, placed.placement.y));
        let doors = objects.iter().filter(|placed| placed.placement.object.is_door());
        let labels =
            ground.solid.iter().map(|&solid| if solid { WALL } else { UNVISITED }).collect();
        let mut regions =
            Self { grid, labels, merits: Vec::new(), doors: doors.map(index).collect() };
        for &door in &regions.doors {
            regions.labels[door] = UNVISITED;
        }
        for start in 0..grid.area() {
            if regions.labels[start] == UNVISITED {
                regions.flood(start, ground);
            }
        }
        for placed in objects.iter().filter(|placed| !regions.doors.contains(&index(placed))) {
            if let Some(merit) = regions.merits.get_mut(regions.labels[index(placed)] as usize) {
                merit.objects += 1;
            }
        }
        regions
    }

    fn flood(&mut self, start: usize, ground: &Ground) {
        let (label, width) = (self.merits.len() as u32, usize::from(self.grid.width));
        let mut merit = Merit { enclosed: true, ..Merit::default() };
        let mut open = vec![start];
        self.labels[start] = label;
        while let Some(index) = open.pop() {
            let standable = self.is_free(index);
            merit.tiles += u32::from(standable);
            merit.painted += u32::from(standable && ground.painted[index]);
            let neighbours = [
                (index % width > 0).then(|| index - 1),
                (index % width + 1 < width).then_some(index + 1),
                index.checked_sub(width),
                Some(index + width).filter(|&below| below < self.labels.len()),
            ];
            merit.enclosed &= !neighbours.contains(&None);
            for next in neighbours.into_iter().flatten() {
                if self.labels[next] == UNVISITED {
                    self.labels[next] = label;
                    open.push(next);
                }
            }
        }
        self.merits.push(merit);
    }

    fn of(&self, placed: &Placed) -> u32 {
        self.labels[self.grid.index((placed.placement.x, placed.placement.y))]
    }

    fn is_free(&self, index: usize) -> bool {
        self.labels[index] != WALL && !self.doors.contains(&index)
    }

    /// In the best region, the painted tile nearest the middle of the map.
    fn best_start(&self, ground: &Ground) -> Option<(u16, u16)> {
        let standable = (0..).zip(&self.merits).filter(|(_, merit)| merit.tiles > 0);
        let (best, _): (u32, _) = standable.max_by_key(|(_, merit)| **merit)?;
        let Grid { width, height, .. } = *self.grid;
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let inside = tiles.filter(|&tile| {
            self.labels[self.grid.index(tile)] == best && self.is_free(self.grid.index(tile))
        });
        inside.min_by_key(|&(x, y)| {
            (
                !ground.painted[self.grid.index((x, y))],
                x.abs_diff(width / 2) + y.abs_diff(height / 2),
            )
        })
    }
}
