//! Turns the lines of a node's body into a flat list of marks, indentation included.
//!
//! Indentation means something only under an option or a line of a group. The rules are Yarn
//! Spinner's, down to the blank line that ends a group.

use super::command::{self, Command};
use super::findings::Findings;
use super::line;
use super::syntax::{Line, Spot};

/// A tab counts for this many spaces.
const TAB_WIDTH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    /// `->`
    Option,
    /// `=>`
    Group,
}

pub enum Mark {
    Line(Line),
    Arrow(Arrow, Line),
    Command(Command),
    /// The statements under an arrow begin.
    Indent,
    /// They end.
    Dedent,
    /// A blank line directly after an arrow or its statements, which ends their group.
    Gap,
}

#[derive(Default)]
pub struct Layout {
    marks: Vec<(Spot, Mark)>,
    /// The indentation of each open block, the innermost last.
    blocks: Vec<usize>,
    /// The indentation of the last line, if that had an arrow.
    arrow_indent: Option<usize>,
    /// The indentation of the arrow that the last statement belongs to, if that is in a group.
    group_indent: Option<usize>,
}

impl Layout {
    pub fn add_line(&mut self, text: &str, at: Spot, findings: &mut Findings) {
        let content = text.trim_start();
        let spaces = text[..text.len() - content.len()].chars();
        let indent = spaces.map(|space| if space == '\t' { TAB_WIDTH } else { 1 }).sum();
        let borders_group = self.follow_indent(indent, at);
        if content.is_empty() && borders_group {
            self.marks.push((at, Mark::Gap));
        }
        if content.is_empty() || content.starts_with("//") {
            return;
        }
        if self.blocks.is_empty() && self.group_indent.take().is_some_and(|arrow| indent > arrow) {
            let message = "this is not part of the option above, which a blank line or a comment \
                           has ended; remove that line or indent it";
            findings.warn(at, message);
        }
        let arrow = match content.get(..2) {
            Some("->") => Arrow::Option,
            Some("=>") => Arrow::Group,
            _ => return self.add_statements(content, at, findings),
        };
        self.arrow_indent = Some(indent);
        if self.blocks.is_empty() {
            self.group_indent = Some(indent);
        }
        let line = dialogue(&content[2..], at, findings);
        self.marks.push((at, Mark::Arrow(arrow, line)));
    }

    /// The marks of a body whose `===` is at `end`.
    pub fn finish(mut self, end: Spot) -> Vec<(Spot, Mark)> {
        self.follow_indent(0, end);
        self.marks
    }

    /// Opens and closes blocks. True if the line directly follows an arrow or closes the last block.
    fn follow_indent(&mut self, indent: usize, at: Spot) -> bool {
        let arrow_indent = self.arrow_indent.take();
        if arrow_indent.is_some_and(|arrow| indent > arrow) {
            self.blocks.push(indent);
            self.marks.push((at, Mark::Indent));
        }
        let was_in_block = !self.blocks.is_empty();
        while self.blocks.pop_if(|block| indent < *block).is_some() {
            self.marks.push((at, Mark::Dedent));
        }
        arrow_indent.is_some() || (was_in_block && self.blocks.is_empty())
    }

    /// A line may hold several commands, and then text.
    fn add_statements(&mut self, mut rest: &str, at: Spot, findings: &mut Findings) {
        while let Some(inside) = rest.strip_prefix("<<") {
            rest = inside;
            let Some(command) = findings.keep(at, command::parse(&mut rest)) else {
                self.marks.extend(command::stand_in(inside).map(|it| (at, Mark::Command(it))));
                return;
            };
            self.marks.push((at, Mark::Command(command)));
            rest = rest.trim_start();
            if rest.is_empty() || rest.starts_with('#') || rest.starts_with("//") {
                findings.keep(at, line::tags(rest));
                return;
            }
        }
        self.marks.push((at, Mark::Line(dialogue(rest, at, findings))));
    }
}

/// A line that does not parse is reported, and left empty.
fn dialogue(text: &str, at: Spot, findings: &mut Findings) -> Line {
    let (line, warning) = findings.keep(at, line::parse(text)).unwrap_or_default();
    if let Some(warning) = warning {
        findings.warn(at, warning);
    }
    line
}
