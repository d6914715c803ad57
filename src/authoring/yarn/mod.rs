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

pub use signatures::Signature;

use super::limits::MAX_SCRIPT_BYTES;
use super::problem::{Problem, WorldError};
use crate::content::story::Story;
use checker::Checker;
use emit::Emitter;
use enums::Enums;
use findings::Findings;
use syntax::Scripts;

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
    let mut findings = Findings::default();
    let mut scripts = parse(files, &mut findings);
    let enums = Enums::read(std::mem::take(&mut scripts.enums), &mut findings);
    let mut checker = Checker::new(functions, enums, findings);
    for (at, declaration) in &scripts.declarations {
        checker.declare(declaration, *at);
    }
    let mut emitter = Emitter::new(&mut checker);
    let placed = nodes::emit_all(&scripts.nodes, &mut emitter);
    let Emitter { code, line_ids, checker: emitted, .. } = emitter;
    line_ids.finish(&mut emitted.findings);
    checker.settle();
    let nodes = nodes::link(placed, &code, &mut checker);
    let variables = checker.finish();
    let Checker { expressions, spots, mut findings, .. } = checker;
    let story = Story { nodes, variables, expressions, code };
    depth::check(&story, &spots, &mut findings);
    let warnings = findings.warnings.into_list();
    if !findings.errors.is_empty() {
        return Err(WorldError { problems: findings.errors.into_list(), warnings });
    }
    debug_assert_eq!(story.check(), Ok(()));
    Ok(CompiledStory { story, warnings })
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
