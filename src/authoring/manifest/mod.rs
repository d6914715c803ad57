//! `world.toml`: the levels, and the rules laid over the built-in ones.

mod kinds;
mod levels;
mod rules;
mod table;

use std::collections::BTreeSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::build::Build;
use super::files::fold;
use super::limits::MAX_TOML_BYTES;
use super::names::Names;
use super::problem::Problem;
use super::text::Text;
use crate::content::{Generator, Rules, Wave, World};
use kinds::NearMiss;
use table::{Document, Table, Value};

/// A world whose maps are still to be read.
pub struct Plan {
    pub name: String,
    pub rules: Rules,
    pub names: Names,
    pub levels: Vec<LevelPlan>,
    pub near_misses: Vec<NearMiss>,
}

pub struct LevelPlan {
    pub name: String,
    pub line: u32,
    pub source: Source,
    pub waves: Vec<Wave>,
}

pub enum Source {
    Map(String),
    Generator(Generator),
}

impl Plan {
    fn built_in() -> Self {
        let rules = Rules::built_in();
        let names = Names::of(&rules);
        Self { name: String::new(), rules, names, levels: Vec::new(), near_misses: Vec::new() }
    }

    /// The world that a bare map stands for.
    pub fn for_map(path: &str) -> Self {
        let source = Source::Map(path.into());
        let level = LevelPlan { name: levels::default_name(0), line: 1, source, waves: Vec::new() };
        let stem = std::path::Path::new(path).file_stem().unwrap_or_default();
        let name = World::name_for_map(&fold(&stem.to_string_lossy()));
        Self { name, levels: vec![level], ..Self::built_in() }
    }
}

/// Reads as much as it can; what is faulty goes to the build's errors and keeps its default.
pub fn read(build: &mut Build, text: &Text) -> Result<Plan, Problem> {
    if text.content.len() > MAX_TOML_BYTES {
        let message = format!("a TOML file may be at most {} MiB", MAX_TOML_BYTES >> 20);
        return Err(Problem::in_file(&text.path, message));
    }
    let (root, faults) = DeTable::parse_recoverable(&text.content);
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let document = Document { text, errors: Default::default() };
    let mut plan = Plan::built_in();
    if let Some(table) = Value::root(&document, &root).table() {
        read_root(table, &mut plan, &text.path, faults.is_empty());
    }

    // One fault a line: whatever else the parser or the reader makes of that line follows from it.
    let mut broken = BTreeSet::new();
    for fault in faults {
        let line = text.line_at(fault.span().map_or(0, |span| span.start));
        if broken.insert(line) {
            let message = format!("this is not valid TOML: {}", fault.message());
            build.errors.push(Problem::at(&text.path, line, message));
        }
    }
    plan.levels.retain(|level| !broken.contains(&level.line));
    for problem in document.errors.take().into_list() {
        if problem.line.is_none_or(|line| !broken.contains(&line)) {
            build.errors.push(problem);
        }
    }
    Ok(plan)
}

fn read_root(mut root: Table, plan: &mut Plan, path: &str, parsed_whole: bool) {
    root.set("name", &mut plan.name, Value::name);
    kinds::read(&mut root, plan);
    if let Some(table) = root.get("player").and_then(Value::table) {
        rules::player(table, &mut plan.rules.player, &plan.names);
    }
    if let Some(table) = root.get("curve").and_then(Value::table) {
        rules::curve(table, &mut plan.rules.curve);
    }
    let listed = levels::read(&mut root, plan, path);
    if root.finish() && parsed_whole && listed == 0 {
        root.place.fail("there are no levels; add [[levels]] with map = \"FILE\" or generate = {}");
    }
}
