//! What is wrong with a creator's files, and where.

use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;

use super::limits::{MAX_PROBLEMS, MAX_QUOTED_CHARS};

/// How alike two names must be for one to count as a slip for the other.
pub(super) const SLIP_LIKENESS: f64 = 0.75;

/// How alike an unknown name must be to a valid one for that to be suggested.
const SUGGESTED_LIKENESS: f64 = 0.6;

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    /// The file, by the path it was read under.
    pub file: String,
    /// The line, counted from 1, unless the problem is with the whole file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// What is wrong and, where it is known, what to write instead.
    pub message: String,
}

impl Problem {
    pub(super) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, message: message.into() }
    }

    pub(super) fn at(file: &str, line: u32, message: impl Into<String>) -> Self {
        Self { file: file.into(), line: Some(line), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// Why a world did not compile: every error that one run found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldError {
    /// The errors, ordered by file and line. Never empty.
    pub problems: Vec<Problem>,
    /// The warnings found on the way.
    pub warnings: Vec<Problem>,
}

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for WorldError {}

/// A bounded list without repeats: two levels that share a faulty tileset report it once.
#[derive(Default)]
pub(super) struct Problems {
    kept: BTreeSet<Problem>,
    overflow: Option<Problem>,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        if self.kept.len() < MAX_PROBLEMS {
            self.kept.insert(problem);
        } else if self.overflow.is_none() {
            let message = format!("only the first {MAX_PROBLEMS} problems are shown");
            self.overflow = Some(Problem::in_file(&problem.file, message));
        }
    }

    /// Keeps the error of a step that failed, so that the run can go on and find the others.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn into_list(self) -> Vec<Problem> {
        self.kept.into_iter().chain(self.overflow).collect()
    }
}

/// Quotes a creator's text so that it can neither flood a terminal nor send it commands.
pub(super) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for (index, letter) in text.chars().enumerate() {
        if index == MAX_QUOTED_CHARS {
            quoted.push('…');
            break;
        } else if letter.is_control() {
            quoted.extend(letter.escape_default());
        } else {
            quoted.push(letter);
        }
    }
    quoted + "\""
}

/// Quotes a path. A long one loses its start, since the file's name is what a creator looks for.
pub(super) fn quote_path(path: &str) -> String {
    match path.char_indices().rev().nth(MAX_QUOTED_CHARS - 2) {
        Some((start, _)) if start > 0 => quote(&format!("…{}", &path[start..])),
        _ => quote(path),
    }
}

/// The valid name that `name` most resembles, and how closely, from 0 to 1.
pub(super) fn nearest<'a>(
    name: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    let name: String = name.chars().take(MAX_QUOTED_CHARS).collect::<String>().to_lowercase();
    // Edit distance finds slips of the finger; Jaro-Winkler finds a forgotten ending such as a unit.
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&name, &other);
        (edits + strsim::jaro_winkler(&name, &other)) / 2.0
    };
    valid.into_iter().map(|other| (other, likeness(other))).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The message for a name that is not among the valid ones.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> String {
    match nearest(name, valid).filter(|(_, likeness)| *likeness >= SUGGESTED_LIKENESS) {
        Some((near, _)) => format!("unknown {what} {}; did you mean {}?", quote(name), quote(near)),
        None => format!("unknown {what} {}", quote(name)),
    }
}
