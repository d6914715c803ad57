//! What the steps of one build share.

use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::files::{Files, Opener, beside};
use super::limits::MAX_LAYER_CELLS;
use super::problem::{Problem, Problems};
use super::text::Text;
use crate::content::Mode;
use crate::content::story::ConditionKey;

pub(super) struct Build<'a> {
    pub files: Opener<'a>,
    pub errors: Problems,
    pub warnings: Problems,
    pub read_cells: Cells,
    /// Leaves out the images of a map that its tile layers do not need.
    pub is_lean: bool,
    pub mode: Mode,
    pub has_scripts: bool,
    pub mentions: Mentions,
}

/// A count of layer cells, held to the limit for a world.
#[derive(Default)]
pub(super) struct Cells(u64);

/// The line of a file that a problem is blamed on.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
}

/// A file that another names.
#[derive(Clone)]
pub(super) struct Reference {
    pub path: String,
    /// The file and line that name it.
    pub file: Rc<str>,
    pub line: u32,
}

impl Reference {
    pub fn place(&self) -> Place<'_> {
        Place { file: &self.file, line: self.line }
    }
}

impl Place<'_> {
    /// The file that `path` means when it is written here.
    pub fn refer_to(self, path: &str) -> Reference {
        self.resolved(&beside(self.file, path))
    }

    /// A file that is named here, by a path that is already worked out.
    pub fn resolved(self, path: &str) -> Reference {
        Reference { path: path.into(), file: self.file.into(), line: self.line }
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem::at(self.file, self.line, message)
    }
}

impl<'a> Build<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (errors, warnings) = (Problems::default(), Problems::default());
        Self {
            files: Opener::new(files),
            errors,
            warnings,
            read_cells: Cells::default(),
            is_lean: false,
            mode: Mode::Run,
            has_scripts: false,
            mentions: Mentions::default(),
        }
    }

    /// Reads a text file that the world cannot do without.
    pub fn require(&mut self, what: &str, path: &str, from: Place) -> Result<Text, Problem> {
        match self.files.open(path)? {
            Some(file) => Text::decode(file),
            None => Err(from.problem(self.files.missing(what, path))),
        }
    }
}

impl Cells {
    /// Claims room for tile layers before any is allocated.
    pub fn reserve(&mut self, cells: u64, file: &str) -> Result<(), Problem> {
        let total = self.0.saturating_add(cells);
        if total > MAX_LAYER_CELLS {
            let message = format!(
                "the layers come to {total} cells; the limit for a world is {MAX_LAYER_CELLS}"
            );
            return Err(Problem::in_file(file, message));
        }
        self.0 = total;
        Ok(())
    }
}

/// A piece of Yarn outside the scripts: a node's title, or a condition.
pub(super) struct Mention {
    pub text: String,
    pub file: String,
    pub line: u32,
}

/// What the maps and `world.toml` say of the story, which can be checked only once the scripts are
/// compiled.
#[derive(Default)]
pub(super) struct Mentions {
    pub nodes: Vec<Mention>,
    pub conditions: Vec<Mention>,
}

fn note(list: &mut Vec<Mention>, text: &str, place: Place) -> String {
    let text: String = text.trim().nfc().collect();
    list.push(Mention { text: text.clone(), file: place.file.into(), line: place.line });
    text
}

impl Mentions {
    /// Notes a title, and gives it back as the story will spell it.
    pub fn node(&mut self, title: &str, place: Place) -> String {
        note(&mut self.nodes, title, place)
    }

    pub fn condition(&mut self, text: &str, place: Place) -> ConditionKey {
        ConditionKey::of(&note(&mut self.conditions, text, place))
    }
}
