//! One build, from the first file to the compiled world.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::art::ArtWriter;
use super::build::{Build, Place};
use super::files::{File, Files, extension, fold, join};
use super::level::Passages;
use super::limits::MAX_LEVEL_BYTES;
use super::links::{LevelLinks, Links};
use super::manifest::{LevelPlan, Plan, Source};
use super::names::{COIN, Names};
use super::problem::{Problem, WorldError, quote, quote_path};
use super::report::{LevelReport, Report};
use super::story::Scripts;
use super::text::Text;
use super::{entry, level, manifest, story, tiled};
use crate::content::{Layout, Level, Mode, Object, Rules, World};
use crate::formats::world as file;
use crate::limits::MAX_WORLD_BYTES;

/// A world that compiled.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What a host passes to `start` as the world.
    pub bytes: Vec<u8>,
    /// Its levels and warnings.
    pub report: Report,
}

/// Compiles files held in memory, given as paths and contents: a `world.toml` or a single map,
/// with whatever it refers to.
///
/// # Errors
/// Every error in the files, each with its file and line.
pub fn compile_files<P: AsRef<str>, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (P, B)>,
) -> Result<Compiled, WorldError> {
    let own = |(path, bytes): (P, B)| (join("", path.as_ref()), bytes.as_ref().to_vec());
    compile(&files.into_iter().map(own).collect::<BTreeMap<_, _>>(), "")
}

/// Compiles the world at `path` in `files`: a folder, a TOML file or a Tiled map.
///
/// # Errors
/// Every error in the files, each with its file and line.
pub fn compile(files: &dyn Files, path: &str) -> Result<Compiled, WorldError> {
    let whole = attempt(Build::new(files), path);
    let is_too_large = |problem: &Problem| problem.message == super::art::too_large();
    match &whole {
        // A map whose image layers do not fit can still be played without them.
        Err(error) if error.problems.iter().any(is_too_large) => {
            attempt(Build { is_lean: true, ..Build::new(files) }, path).or(whole)
        }
        _ => whole,
    }
}

fn attempt(mut build: Build, path: &str) -> Result<Compiled, WorldError> {
    let built =
        entry::find(&mut build.files, path).and_then(|file| compile_entry(&mut build, file));
    let built = build.errors.keep(built).flatten();
    let warnings = build.warnings.into_list();
    let Some(mut world) = built else {
        return Err(WorldError { problems: build.errors.into_list(), warnings });
    };
    world.report.warnings = warnings.iter().map(Problem::to_string).collect();
    Ok(world)
}

/// Gives nothing if the build has errors. Warnings stay with the build.
fn compile_entry(build: &mut Build, file: File) -> Result<Option<Compiled>, Problem> {
    let path = file.path.clone();
    if file::decode(&file.bytes).is_ok() {
        return Err(Problem::in_file(
            &path,
            "this world is already compiled; give its folder or map",
        ));
    }
    let plan = if extension(&path) == "toml" {
        manifest::read(build, &Text::decode(file)?)?
    } else {
        drop(file);
        Plan::for_map(&path)
    };
    let Plan {
        name,
        mode,
        rules,
        names,
        levels: plans,
        near_misses,
        scripts,
        looks,
        shops,
        host_commands,
        listed_levels,
        has_built_in_coin,
    } = plan;
    build.mode = mode;
    build.has_scripts = !scripts.is_empty();
    // A level that world.toml gets wrong is missing from the plan, and no warp is to blame for that.
    let has_every_level = build.errors.is_empty();
    let mut levels = Levels {
        rules: &rules,
        names: &names,
        art: ArtWriter::new(build, &name, &looks),
        made: Vec::new(),
        reports: Vec::new(),
        links: Vec::new(),
    };
    let count = plans.len();
    for (index, plan) in plans.into_iter().enumerate() {
        let added = levels.add(build, &path, plan, count - index > 1);
        build.errors.keep(added);
    }
    let Levels { art, made, reports, links, .. } = levels;
    let mut world = World { mode, shops, host_commands, ..World::new(&name, rules, made) };
    // A world that has no use for it comes out as it did before there was one.
    if has_built_in_coin && scripts.is_empty() && !names.items.is_used(COIN) {
        world.rules.items.pop();
    }
    let scripts = Scripts {
        manifest: &path,
        paths: &scripts,
        has_every_level: world.levels.len() == listed_levels,
    };
    let script_warps = story::compile(build, &scripts, &mut world);
    let links = Links { file: &path, levels: links, script_warps };
    let resolved = (mode == Mode::Open && has_every_level).then(|| links.resolve(build));
    if !build.errors.is_empty() {
        return Ok(None);
    }
    for near_miss in near_misses.into_iter().filter(|kind| !kind.is_used(&names)) {
        build.warnings.push(near_miss.warning);
    }

    if let Some(resolved) = resolved {
        links.join(resolved, &mut world, build);
        if !build.errors.is_empty() {
            return Ok(None);
        }
    }
    let bytes = encode(&world, &art.finish(build));
    let bytes = bytes.map_err(|why| Problem::in_file(&path, why))?;
    Ok(Some(Compiled { bytes, report: Report { levels: reports, warnings: Vec::new() } }))
}

struct Levels<'a> {
    rules: &'a Rules,
    names: &'a Names,
    art: ArtWriter,
    made: Vec<Level>,
    reports: Vec<LevelReport>,
    /// One for each level, also if it has errors.
    links: Vec<LevelLinks>,
}

impl Levels<'_> {
    fn add(
        &mut self,
        build: &mut Build,
        file: &str,
        plan: LevelPlan,
        has_next: bool,
    ) -> Result<(), Problem> {
        let place = Place { file, line: plan.line };
        for (key, line) in plan.travel.keys().filter(|_| build.mode == Mode::Run) {
            let message = format!("{key} is ignored: it works only with mode = \"open\"");
            build.warnings.push(Problem::at(file, line, message));
        }
        self.links.push(LevelLinks {
            name: plan.name.clone(),
            line: plan.line,
            map_path: None,
            exit_to: plan.travel.exit_to,
            passages: None,
        });
        let (layout, report, map_path, passages) = match plan.source {
            Source::Generator(generator) => {
                self.art.add_generated_level(build, &plan.looks);
                let (width, height) = (generator.width, generator.height);
                let report =
                    LevelReport { generated: true, width, height, ..LevelReport::default() };
                (Layout::Generated(generator), report, None, Passages::of_generated())
            }
            Source::Map(path) => {
                let text = build.require("the map", &path, place)?;
                let mut tiled = tiled::read_map(build, text)?;
                let (map, report, grid, passages) = level::convert(
                    build,
                    &mut tiled,
                    self.rules,
                    self.names,
                    plan.looks.walls_block_sight,
                    !plan.waves.is_empty(),
                )?;
                self.art.add_level(build, (&tiled, &grid), &map, &plan.looks)?;
                let has_exit = map.objects.iter().any(|placed| placed.object == Object::Exit);
                let has_way_on = has_exit || !plan.waves.is_empty() || build.has_scripts;
                if build.mode == Mode::Run && has_next && !has_way_on {
                    let message = format!(
                        "{} has no exit, so no later level can be reached",
                        quote_path(&path)
                    );
                    build.warnings.push(place.problem(message));
                }
                (Layout::Map(map), report, Some(tiled.path.clone()), passages)
            }
        };
        let mut spawn_names: Vec<String> = Vec::new();
        if build.has_scripts {
            spawn_names.extend(passages.spawns.iter().map(|spawn| spawn.name.nfc().collect()));
        }
        if let Some(links) = self.links.last_mut() {
            links.map_path = map_path;
            links.passages = Some(passages);
        }
        if self.made.iter().any(|level| fold(&level.name) == fold(&plan.name)) {
            return Err(place.problem(format!("two levels are named {}", quote(&plan.name))));
        }
        self.reports.push(LevelReport { name: plan.name.clone(), ..report });
        let reset_ms = plan.travel.reset_ms.map(|(reset_ms, _)| reset_ms);
        self.made.push(Level {
            waves: plan.waves,
            reset_ms,
            on_enter: plan.on_enter,
            is_safe: plan.is_safe,
            spawn_names,
            ..Level::new(&plan.name, layout)
        });
        Ok(())
    }
}

/// What a level counts towards [`MAX_LEVEL_BYTES`]: a bit for each tile, three bytes for each object
/// and one for each item in a chest. It does not depend on how any version of the file encodes them.
fn level_bytes(level: &Level) -> usize {
    let Layout::Map(map) = &level.layout else { return 0 };
    let object_bytes = map.objects.iter().map(|placed| match &placed.object {
        Object::Chest { items, .. } => 3 + items.len(),
        _ => 3,
    });
    map.solid.len() + object_bytes.sum::<usize>()
}

/// Writes the file, and opens it as the module will, so that no build succeeds and then fails to start.
fn encode(world: &World, art: &[u8]) -> Result<Vec<u8>, String> {
    let bytes = file::encode(world, art);
    let level_bytes: usize = world.levels.iter().map(level_bytes).sum();
    if level_bytes > MAX_LEVEL_BYTES {
        let (size, limit) = (level_bytes.div_ceil(1024), MAX_LEVEL_BYTES / 1024);
        return Err(format!(
            "the levels' walls and objects take {size} KiB; the limit is {limit} KiB"
        ));
    }
    if bytes.len() > MAX_WORLD_BYTES {
        return Err(super::art::too_large());
    }
    file::decode(&bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
