//! `world.toml`: the levels, and the rules laid over the built-in ones.

mod definable;
mod effects;
mod heroes;
mod kinds;
mod levels;
mod looks;
mod plan;
mod rules;
mod shops;
mod table;

use std::collections::BTreeSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::build::Build;
use super::files::beside;
use super::limits::{MAX_SCRIPTS, MAX_TOML_BYTES};
use super::problem::{Problem, quote};
use super::text::Text;
use crate::content::Mode;
pub use looks::{LIGHTS, LevelLooks, Light, Looks};
pub use plan::{LevelPlan, Plan, Source};
pub use table::checked_name;
use table::{Document, Table, Value};

/// Reads as much as it can; what is faulty goes to the build's errors and keeps its default.
pub fn read(build: &mut Build, text: &Text) -> Result<Plan, Problem> {
    if text.content.len() > MAX_TOML_BYTES {
        let message = format!("a TOML file may be at most {} MiB", MAX_TOML_BYTES >> 20);
        return Err(Problem::in_file(&text.path, message));
    }
    let (root, faults) = DeTable::parse_recoverable(&text.content);
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let document = Document { text, errors: Default::default(), mentions: Default::default() };
    let mut plan = Plan::built_in();
    if let Some(table) = Value::root(&document, &root).table() {
        read_root(table, &mut plan, &text.path, faults.is_empty());
    }

    // One fault a line: whatever else the parser or the reader makes of that line follows from it.
    let mut broken = BTreeSet::new();
    for fault in faults {
        let start = fault.span().map_or(0, |span| span.start);
        let line = text.line_at(start);
        if broken.insert(line) {
            let cause = look_alike(text, start).or_else(|| bare_text(text, start));
            let cause = cause.unwrap_or_else(|| fault.message().into());
            let message = format!("this is not valid TOML: {cause}");
            build.errors.push(Problem::at(&text.path, line, message));
        }
    }
    plan.levels.retain(|level| !broken.contains(&level.line));
    for problem in document.errors.take().into_list() {
        if problem.line.is_none_or(|line| !broken.contains(&line)) {
            build.errors.push(problem);
        }
    }
    build.mentions = document.mentions.take();
    for warning in plan.looks.unknown_looks() {
        build.warnings.push(warning);
    }
    Ok(plan)
}

/// Names a character on the line at `offset` that only looks like a space or a quote. Web pages and
/// word processors put them in text that is copied from them.
fn look_alike(text: &Text, offset: usize) -> Option<String> {
    let start = text.content.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let line = text.content[start..].lines().next()?;
    let mut open_quote = None;
    for letter in line.chars() {
        let (name, plain) = match (letter, open_quote) {
            ('#', None) => return None,
            ('"' | '\'', None) => {
                open_quote = Some(letter);
                continue;
            }
            (_, Some(quote)) => {
                open_quote = Some(quote).filter(|&quote| quote != letter);
                continue;
            }
            ('\u{A0}' | '\u{202F}', None) => ("a no-break space", "type a plain space"),
            ('\u{200B}' | '\u{FEFF}', None) => ("an invisible space", "delete it"),
            ('“' | '”' | '„' | '‘' | '’', None) => {
                ("a curly quote", "type a straight one")
            }
            _ if letter.is_whitespace() && !letter.is_ascii() => {
                ("an unusual space", "type a plain space")
            }
            _ => continue,
        };
        return Some(format!("the line has {name} (U+{:04X}); {plain}", u32::from(letter)));
    }
    None
}

/// Notices a word that stands at `offset` where a value should. The parser takes it for a misspelt
/// `true` or number, and says so.
fn bare_text(text: &Text, offset: usize) -> Option<String> {
    let line = text.content.get(..offset)?.rsplit('\n').next()?;
    let (key, begun) = line.rsplit_once('=')?;
    let value = text.content[offset - begun.len()..].trim_start_matches([' ', '\t', '[']);
    let word = value.split(['\r', '\n', ',', ']', '}', '#']).next()?.trim_end();
    let first = word.split_whitespace().next()?;
    let is_keyword =
        ["true", "false", "inf", "nan"].iter().any(|it| it.eq_ignore_ascii_case(first));
    let is_in_quotes = key.matches(['"', '\'']).count() % 2 == 1;
    let is_bare = word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'']);
    (is_bare && !is_keyword && !is_in_quotes)
        .then(|| format!("text goes in double quotes, as in {}", quote(word)))
}

fn read_root(mut root: Table, plan: &mut Plan, path: &str, parsed_whole: bool) {
    root.set("name", &mut plan.name, Value::name);
    root.set("mode", &mut plan.mode, |value| {
        value.choice(&[("run", Mode::Run), ("open", Mode::Open)])
    });
    for script in root.get("scripts").map(|value| value.list(MAX_SCRIPTS)).unwrap_or_default() {
        plan.scripts.extend(script.text().map(|file| (beside(path, file), script.line())));
    }
    kinds::read(&mut root, plan);
    shops::read(&mut root, plan);
    if let Some(mut table) = root.get("player").and_then(Value::table) {
        plan.looks.read("player", "player", &mut table);
        rules::player(table, &mut plan.rules.player, &plan.names);
    }
    heroes::read(&mut root, plan);
    if let Some(table) = root.get("curve").and_then(Value::table) {
        rules::curve(table, &mut plan.rules.curve);
    }
    if let Some(table) = root.get("sounds").and_then(Value::table) {
        plan.looks.read_events(table);
    }
    plan.listed_levels = levels::read(&mut root, plan, path);
    if root.finish() && parsed_whole && plan.listed_levels == 0 {
        root.place.fail("there are no levels; add [[levels]] with map = \"FILE\" or generate = {}");
    }
}
