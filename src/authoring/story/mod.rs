//! A world's story: compiles its scripts, and checks them against the game and the maps.

mod commands;
mod conditions;

use super::build::{Build, Mention, Mentions, Place};
use super::limits::MAX_STORY_PARTS;
use super::problem::{Problem, quote};
use super::yarn::{Compilation, Excerpt};
use crate::content::World;
pub(super) use commands::{FUNCTIONS, Warps};

/// The scripts that a `world.toml` lists.
pub(super) struct Scripts<'a> {
    pub manifest: &'a str,
    /// Each path, and the line that lists it.
    pub paths: &'a [(String, u32)],
    /// False if the world lacks a level that had errors. A script that names it is not to blame.
    pub has_every_level: bool,
}

/// Gives a world its story, and tells where that can take players. What is wrong goes to the build.
pub(super) fn compile(build: &mut Build, scripts: &Scripts, world: &mut World) -> Warps {
    let Mentions { nodes, conditions } = std::mem::take(&mut build.mentions);
    if scripts.paths.is_empty() {
        for Mention { text, file, line } in nodes {
            let message = format!("there is no node {}: world.toml lists no scripts", quote(&text));
            build.errors.push(Problem::at(&file, line, message));
        }
        return Warps::default();
    }
    let mut texts = Vec::new();
    for (path, line) in scripts.paths {
        let text = build.require("the script", path, Place { file: scripts.manifest, line: *line });
        texts.extend(build.errors.keep(text));
    }
    // Without one of the scripts, every name in it would be reported as unknown.
    if texts.len() < scripts.paths.len() {
        return Warps::default();
    }
    let files: Vec<_> = texts.iter().map(|text| (&*text.path, &*text.content)).collect();
    let excerpts: Vec<_> = conditions
        .iter()
        .map(|it| Excerpt { text: &it.text, file: &it.file, line: it.line })
        .collect();
    let mut compilation = Compilation::of(&files, &FUNCTIONS, &excerpts);
    let warps = commands::check(&mut compilation, world, scripts.has_every_level);
    commands::check_functions(&mut compilation, world);
    conditions::check(&mut compilation);

    let Compilation { story, mut findings, .. } = compilation;
    for Mention { text, file, line } in nodes {
        if story.node_named(&text).is_none() {
            let message = findings.unknown("node", &text, story.nodes.iter().map(|it| &*it.name));
            build.errors.push(Problem::at(&file, line, message));
        }
    }
    if story.code.len() + story.expressions.len() > MAX_STORY_PARTS {
        let message =
            format!("the scripts come to more than {MAX_STORY_PARTS} statements and operations");
        build.errors.push(Problem::in_file(scripts.manifest, message));
    }
    for problem in findings.errors.into_list() {
        build.errors.push(problem);
    }
    for warning in findings.warnings.into_list() {
        build.warnings.push(warning);
    }
    world.story = story;
    warps
}
