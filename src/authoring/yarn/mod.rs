//! The Yarn Spinner 3 compiler. It knows no game: `docs/yarn.md` describes the language.
//!
//! | Stage | Files |
//! |---|---|
//! | Text to syntax, a line at a time | `file`, `layout`, `line`, `markup`, `command`, `expression`, `tokens` |
//! | Lines to nested statements | `blocks` |
//! | Names and types | `checker`, `types`, `enums`, `variables`, `signatures`, `depth`, `line_ids` |
//! | Statements to instructions | `emit`, `nodes` |
//!
//! Every stage reports what is wrong and goes on, so that one run finds it all.

mod blocks;
mod checker;
mod command;
mod depth;
mod emit;
mod enums;
mod expression;
mod file;
mod findings;
mod layout;
mod line;
mod line_ids;
mod markup;
mod nodes;
mod signatures;
mod syntax;
mod tokens;
mod types;
mod variables;

use std::collections::BTreeMap;

pub use signatures::Signature;

use super::limits::MAX_SCRIPT_BYTES;
use super::problem::{Problem, WorldError};
use crate::content::story::{ConditionKey, ExpressionId, Story, Type};
use checker::Checker;
use emit::Emitter;
use enums::Enums;
pub(super) use findings::Findings;
use syntax::{Scripts, Spot};

/// A story that compiled.
#[derive(Clone, Debug)]
pub struct CompiledStory {
    pub story: Story,
    pub warnings: Vec<Problem>,
}

/// Compiles scripts, given as paths and text, into one story. `functions` are the game's; the types
/// of any others are inferred from their calls.
///
/// # Errors
/// Every error in the scripts, each with its file and line.
pub fn compile(
    files: &[(&str, &str)],
    functions: &[(&str, Signature)],
) -> Result<CompiledStory, WorldError> {
    let Compilation { story, findings, .. } = Compilation::of(files, functions, &[]);
    let warnings = findings.warnings.into_list();
    if !findings.errors.is_empty() {
        return Err(WorldError { problems: findings.errors.into_list(), warnings });
    }
    debug_assert_eq!(story.check(), Ok(()));
    Ok(CompiledStory { story, warnings })
}

/// A condition that is written outside the scripts, and where.
pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    pub file: &'a str,
    pub line: u32,
}

/// A story as far as it compiled, for a game to go on checking. It may be run only if `findings`
/// has no errors.
pub(super) struct Compilation {
    pub story: Story,
    pub findings: Findings,
    /// Where each of the story's instructions was written, and each of its expressions.
    pub instruction_spots: Vec<Spot>,
    pub expression_spots: Vec<Spot>,
}

impl Compilation {
    pub fn of(
        files: &[(&str, &str)],
        functions: &[(&str, Signature)],
        excerpts: &[Excerpt],
    ) -> Self {
        let mut findings = Findings::default();
        let mut scripts = parse(files, &mut findings);
        let enums = Enums::read(std::mem::take(&mut scripts.enums), &mut findings);
        let mut checker = Checker::new(functions, enums, findings);
        for (at, declaration) in &scripts.declarations {
            checker.declare(declaration, *at);
        }
        let mut emitter = Emitter::new(&mut checker);
        let placed = nodes::emit_all(&scripts.nodes, &mut emitter);
        let Emitter { code, spots: instruction_spots, line_ids, checker: emitted, .. } = emitter;
        line_ids.finish(&mut emitted.findings);
        let conditions = conditions(excerpts, &mut checker);
        checker.settle();
        let nodes = nodes::link(placed, &code, &mut checker);
        let variables = checker.finish();
        let Checker { expressions, spots: expression_spots, mut findings, .. } = checker;
        let story = Story { nodes, variables, expressions, code, conditions };
        depth::check(&story, &expression_spots, &mut findings);
        Self { story, findings, instruction_spots, expression_spots }
    }
}

pub(super) fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    signatures::BUILT_IN.iter().map(|(function, _)| -> &str { function.name() })
}

fn conditions(excerpts: &[Excerpt], checker: &mut Checker) -> Vec<(ConditionKey, ExpressionId)> {
    let mut conditions = BTreeMap::new();
    for Excerpt { text, file, line } in excerpts {
        conditions.entry(ConditionKey::of(text)).or_insert_with(|| {
            let at = Spot { line: *line, ..checker.findings.start_of(file) };
            let mut parser = expression::Parser::new(text);
            let parsed = parser.expression().and_then(|test| parser.require_end().map(|()| test));
            let test = checker.findings.keep(at, parsed).unwrap_or(syntax::Expression::Faulty);
            checker.expect(Type::Bool, "a condition", &test, at)
        });
    }
    conditions.into_iter().collect()
}

fn parse(files: &[(&str, &str)], findings: &mut Findings) -> Scripts {
    let mut scripts = Scripts::default();
    let mut bytes = 0;
    for (path, content) in files {
        bytes += content.len();
        if bytes > MAX_SCRIPT_BYTES {
            let message = format!("a story's scripts may total {} MiB", MAX_SCRIPT_BYTES >> 20);
            findings.errors.push(Problem::in_file(path, message));
            return Scripts::default();
        }
        file::read(content, findings.start_of(path), &mut scripts, findings);
    }
    scripts
}
