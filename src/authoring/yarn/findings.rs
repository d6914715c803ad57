//! The errors and warnings of one compilation.

use super::syntax::Spot;
use crate::authoring::limits::MAX_SCRIPT_HINTS;
use crate::authoring::problem::{Problem, Problems, quote, unknown};

#[derive(Default)]
pub struct Findings {
    /// The paths that a [`Spot`] counts among.
    pub files: Vec<String>,
    pub errors: Problems,
    pub warnings: Problems,
    hints: usize,
}

impl Findings {
    /// The first line of a file.
    pub fn start_of(&mut self, path: &str) -> Spot {
        let known = self.files.iter().position(|file| file == path);
        let file = known.unwrap_or_else(|| {
            self.files.push(path.into());
            self.files.len() - 1
        });
        Spot { file, line: 1 }
    }

    pub fn error(&mut self, at: Spot, message: impl Into<String>) {
        self.errors.push(Problem::at(&self.files[at.file], at.line, message));
    }

    pub fn warn(&mut self, at: Spot, message: impl Into<String>) {
        self.warnings.push(Problem::at(&self.files[at.file], at.line, message));
    }

    /// Keeps the error of a step that failed, so that the run can go on and find the others.
    pub fn keep<T>(&mut self, at: Spot, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(at, message)).ok()
    }

    /// A spot as `file:line`, for a message about another.
    pub fn describe(&self, at: Spot) -> String {
        format!("{}:{}", self.files[at.file], at.line)
    }

    /// The message for a name that is not among the valid ones.
    pub fn unknown<'a>(
        &mut self,
        what: &str,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> String {
        self.hints += 1;
        if self.hints > MAX_SCRIPT_HINTS {
            return format!("unknown {what} {}", quote(name));
        }
        unknown(what, name, valid)
    }
}
