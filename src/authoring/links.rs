//! Joins the levels of an open world: looks up where warps and exits lead, and finds the levels that
//! cannot be reached or left.

use std::collections::{BTreeMap, BTreeSet};

use super::build::{Build, Place};
use super::files::fold;
use super::level::{Passages, Region, Warp};
use super::limits::MAX_PROBLEMS;
use super::problem::{Problem, quote, unknown};
use super::story::Warps;
use crate::content::{Destination, Layout, LevelId, Object, World};
use crate::limits::{MAX_LIVE_OBJECTS, MAX_LIVE_TILES, MAX_PARTY};

/// What is known of one level's place in its world.
pub(super) struct LevelLinks {
    pub name: String,
    /// Its line in `world.toml`.
    pub line: u32,
    /// None for a generated level.
    pub map_path: Option<String>,
    /// The name that `exit_to` gives, and its line.
    pub exit_to: Option<(String, u32)>,
    /// None if its map has errors.
    pub passages: Option<Passages>,
}

/// The levels of one `world.toml`, in order.
pub(super) struct Links<'a> {
    pub file: &'a str,
    pub levels: Vec<LevelLinks>,
    pub script_warps: Warps,
}

/// What the names in one level stand for.
pub(super) struct Resolved {
    exit_to: Option<LevelId>,
    /// By index among the level's objects.
    warps: Vec<(usize, Destination)>,
}

/// A part of a level that can be walked through.
type Area = (LevelId, Region);

impl Links<'_> {
    fn level_named(&self, name: &str) -> Result<LevelId, String> {
        let folded = fold(name);
        let found = self.levels.iter().position(|level| fold(&level.name) == folded);
        let names = self.levels.iter().map(|level| level.name.as_str());
        found.map(LevelId::at).ok_or_else(|| unknown("level", name, names))
    }

    /// The spawn named `at` on the level named `to`, or its first.
    pub fn destination(&self, to: &str, at: Option<&str>) -> Result<Destination, String> {
        let level = self.level_named(to)?;
        let LevelLinks { name, map_path, passages, .. } = &self.levels[level.index()];
        let Some((at, passages)) = at.zip(passages.as_ref()) else {
            return Ok(Destination { level, spawn: 0 });
        };
        let folded = fold(at);
        if let Some(index) = passages.spawns.iter().position(|spawn| fold(&spawn.name) == folded) {
            return Ok(Destination { level, spawn: index as u16 });
        }
        let names: Vec<&str> =
            passages.spawns.iter().map(|it| it.name.as_str()).filter(|it| !it.is_empty()).collect();
        let message = unknown("spawn", at, names.iter().copied());
        Err(match (map_path, names.is_empty()) {
            (None, _) => {
                format!("{message}; {} is generated, and has no named spawns", quote(name))
            }
            (Some(_), true) => format!("{message}; {} has no named spawns", quote(name)),
            (Some(_), false) => message,
        })
    }

    /// Looks up every name. An unknown one is an error of the build.
    pub fn resolve(&self, build: &mut Build) -> Vec<Resolved> {
        // A warp has an entry for each of its tiles, and finding the nearest name is slow.
        let mut answers: BTreeMap<(&str, Option<&str>), Result<Destination, String>> =
            BTreeMap::new();
        let mut failures = 0;
        let mut resolved = Vec::new();
        for level in &self.levels {
            let exit_to = level.exit_to.as_ref().and_then(|(name, line)| {
                let found =
                    self.level_named(name).map_err(|why| Problem::at(self.file, *line, why));
                build.errors.keep(found)
            });
            let mut warps = Vec::new();
            for way in level.passages.iter().flat_map(|passages| &passages.ways_out) {
                let (Some(Warp { line, to, at }), Some(path)) = (&way.warp, &level.map_path) else {
                    continue;
                };
                if failures > MAX_PROBLEMS {
                    break;
                }
                let answer = answers.entry((to, at.as_deref())).or_insert_with(|| {
                    self.destination(to, at.as_deref()).inspect_err(|_| failures += 1)
                });
                match answer {
                    Ok(destination) => warps.push((way.object, *destination)),
                    Err(why) => build.errors.push(Problem::at(path, *line, why.as_str())),
                }
            }
            resolved.push(Resolved { exit_to, warps });
        }
        resolved
    }

    /// Completes a world whose levels all compiled, and checks it as a whole.
    pub fn join(&self, resolved: Vec<Resolved>, world: &mut World, build: &mut Build) {
        for (level, Resolved { exit_to, warps }) in world.levels.iter_mut().zip(resolved) {
            level.exit_to = exit_to;
            if let Layout::Map(map) = &mut level.layout {
                for (index, destination) in warps {
                    map.objects[index].object = Object::Warp(destination);
                }
            }
        }
        world.start_spawns = self.start_spawns();
        self.warn_of_dead_ends(world, build);
        self.check_load(world, build);
    }

    /// A named spawn is where some warp arrives, so characters start at those without a name.
    fn start_spawns(&self) -> Vec<u16> {
        let spawns = self.passages(LevelId::FIRST).map_or(&[][..], |it| &it.spawns);
        let unnamed = (0..).zip(spawns).filter(|(_, spawn)| spawn.name.is_empty());
        let unnamed: Vec<u16> = unnamed.map(|(index, _)| index).collect();
        match unnamed.len() {
            0 => vec![0],
            count if count == spawns.len() => Vec::new(),
            _ => unnamed,
        }
    }

    fn passages(&self, level: LevelId) -> Option<&Passages> {
        self.levels.get(level.index())?.passages.as_ref()
    }

    fn area_of(&self, destination: Destination) -> Option<Area> {
        let spawn = self.passages(destination.level)?.spawns.get(usize::from(destination.spawn))?;
        Some((destination.level, spawn.region))
    }

    /// For each area, those that its warps and exits lead to.
    fn graph(&self, world: &World) -> BTreeMap<Area, BTreeSet<Area>> {
        let mut graph: BTreeMap<Area, BTreeSet<Area>> = BTreeMap::new();
        for level in (0..world.levels.len()).map(LevelId::at) {
            for way in self.passages(level).iter().flat_map(|passages| &passages.ways_out) {
                let destination = match &world.level(level).layout {
                    Layout::Map(map) => {
                        world.destination_of(&map.objects[way.object].object, level)
                    }
                    Layout::Generated(_) => Some(world.exit_of(level)),
                };
                let to = destination.and_then(|destination| self.area_of(destination));
                graph.entry((level, way.region)).or_default().extend(to);
            }
        }
        graph
    }

    fn warn_of_dead_ends(&self, world: &World, build: &mut Build) {
        if world.levels.len() == 1 || self.script_warps.has_computed {
            return;
        }
        let graph = self.graph(world);
        let first_spawns = self.passages(LevelId::FIRST).map_or(0, |it| it.spawns.len()) as u16;
        let starts = (0..first_spawns)
            .filter(|spawn| world.start_spawns.is_empty() || world.start_spawns.contains(spawn))
            .map(|spawn| Destination { level: LevelId::FIRST, spawn })
            .chain(self.script_warps.written.iter().copied())
            .filter_map(|destination| self.area_of(destination));
        let reached = reachable(&graph, starts);

        // The areas from which another level can be reached, found by walking the graph backwards.
        let mut backwards: BTreeMap<Area, BTreeSet<Area>> = BTreeMap::new();
        let mut leading_out = Vec::new();
        for (&from, targets) in &graph {
            for &to in targets {
                if to.0 == from.0 {
                    backwards.entry(to).or_default().insert(from);
                } else {
                    leading_out.push(from);
                }
            }
        }
        let can_leave = reachable(&backwards, leading_out.into_iter());

        for (index, level) in self.levels.iter().enumerate() {
            let id = LevelId::at(index);
            let mut warn = |why: &str| {
                let place = Place { file: self.file, line: level.line };
                build
                    .warnings
                    .push(place.problem(format!("the level {} {why}", quote(&level.name))));
            };
            let areas = (id, Region::MIN)..=(id, Region::MAX);
            if reached.range(areas.clone()).next().is_none() {
                warn(
                    "cannot be reached: no warp or exit on the way from the first level leads to it",
                );
            }
            // A script that warps might be run on any level.
            if self.script_warps.written.iter().any(|to| to.level != id) {
                continue;
            }
            if can_leave.range(areas.clone()).next().is_none() {
                warn("cannot be left: it has no warp or exit that leads to another level");
            } else if let Some(&(_, region)) =
                reached.range(areas).find(|it| !can_leave.contains(it))
            {
                let mut spawns = level.passages.iter().flat_map(|passages| &passages.spawns);
                let name = spawns.find(|spawn| spawn.region == region).map_or("", |it| &it.name);
                let spawn = if name.is_empty() {
                    "a spawn".into()
                } else {
                    format!("the spawn {}", quote(name))
                };
                warn(&format!(
                    "cannot be left from {spawn}: walls keep it from every warp and exit"
                ));
            }
        }
    }

    fn check_load(&self, world: &World, build: &mut Build) {
        let load = world.live_load();
        let measures =
            [("tiles", load.tiles, MAX_LIVE_TILES), ("objects", load.objects, MAX_LIVE_OBJECTS)];
        for (what, count, limit) in measures {
            if count > limit {
                let message = format!(
                    "{MAX_PARTY} players could be on levels with {count} {what} at once; \
                     the limit for an open world is {limit}"
                );
                build.errors.push(Problem::in_file(self.file, message));
            }
        }
    }
}

fn reachable(
    graph: &BTreeMap<Area, BTreeSet<Area>>,
    starts: impl Iterator<Item = Area>,
) -> BTreeSet<Area> {
    let mut reached = BTreeSet::new();
    let mut open: Vec<Area> = starts.collect();
    while let Some(area) = open.pop() {
        if reached.insert(area) {
            open.extend(graph.get(&area).into_iter().flatten());
        }
    }
    reached
}
