//! Nests the marks of a node's body into statements.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::command::Command;
use super::findings::Findings;
use super::layout::{Arrow, Mark};
use super::syntax::{Clause, Condition, Enum, Item, Kind, Line, Scripts, Spot, Statement};
use crate::authoring::limits::MAX_SCRIPT_DEPTH;

/// What a run of statements stands in, which decides what may end it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Node,
    Item,
    If,
    Once,
}

struct Nester<'a> {
    marks: Peekable<IntoIter<(Spot, Mark)>>,
    /// Outermost first.
    within: Vec<Within>,
    /// Once this is set the rest of the node is dropped, and nothing more is said about it.
    is_too_deep: bool,
    scripts: &'a mut Scripts,
    findings: &'a mut Findings,
}

/// A node's statements. Its declarations and enums go to `scripts`.
pub fn nest(
    marks: Vec<(Spot, Mark)>,
    scripts: &mut Scripts,
    findings: &mut Findings,
) -> Vec<Statement> {
    let marks = marks.into_iter().peekable();
    Nester { marks, within: Vec::new(), is_too_deep: false, scripts, findings }.block(Within::Node)
}

impl Nester<'_> {
    fn block(&mut self, within: Within) -> Vec<Statement> {
        self.within.push(within);
        let mut statements = Vec::new();
        while let Some((at, mark)) = self.marks.next_if(|(_, mark)| !ends_block(mark, &self.within))
        {
            if self.within.len() > MAX_SCRIPT_DEPTH && !self.is_too_deep {
                self.is_too_deep = true;
                self.findings.error(at, format!("blocks may nest at most {MAX_SCRIPT_DEPTH} deep"));
            }
            if !self.is_too_deep {
                statements.extend(self.statement(at, mark).map(|kind| Statement { at, kind }));
            }
        }
        self.within.pop();
        statements
    }

    fn statement(&mut self, at: Spot, mark: Mark) -> Option<Kind> {
        let stray = match mark {
            Mark::Line(line) => return Some(Kind::Line(line)),
            Mark::Arrow(arrow, line) => return Some(self.group(at, arrow, line)),
            Mark::Indent | Mark::Dedent | Mark::Gap => return None,
            Mark::Command(command) => match command {
                Command::Simple(simple) => return Some(Kind::Simple(simple)),
                Command::If(test) => {
                    return Some(self.clauses(at, Condition::when(test), Within::If));
                }
                Command::Once(condition) => return Some(self.clauses(at, condition, Within::Once)),
                Command::Declare(declaration) => {
                    self.scripts.declarations.push((at, declaration));
                    return None;
                }
                Command::Enum(name) => {
                    self.enumeration(at, name);
                    return None;
                }
                Command::ElseIf(_) => "this <<elseif>> has no <<if>>",
                Command::Else => "this <<else>> has no <<if>> or <<once>>",
                Command::EndIf => "this <<endif>> has no <<if>>",
                Command::EndOnce => "this <<endonce>> has no <<once>>",
                Command::Case(_) => "this <<case>> has no <<enum>>",
                Command::EndEnum => "this <<endenum>> has no <<enum>>",
            },
        };
        let is_in_item = self.within.contains(&Within::Item);
        self.findings
            .error(at, format!("{stray}{}", if is_in_item { " in its option" } else { "" }));
        None
    }

    fn group(&mut self, at: Spot, arrow: Arrow, line: Line) -> Kind {
        let mut items = vec![self.item(at, line)];
        while let Some((at, Mark::Arrow(_, line))) =
            self.marks.next_if(|(_, mark)| matches!(mark, Mark::Arrow(next, _) if *next == arrow))
        {
            items.push(self.item(at, line));
        }
        match arrow {
            Arrow::Option => Kind::Options(items),
            Arrow::Group => Kind::LineGroup(items),
        }
    }

    fn item(&mut self, at: Spot, line: Line) -> Item {
        if self.marks.next_if(|(_, mark)| matches!(mark, Mark::Indent)).is_none() {
            return Item { at, line, body: Vec::new() };
        }
        if let Some((gap, _)) = self.marks.next_if(|(_, mark)| matches!(mark, Mark::Gap))
            && matches!(self.marks.peek(), Some((_, Mark::Dedent)))
        {
            self.findings.error(gap, "this line is indented under an option, and is empty");
        }
        let body = self.block(Within::Item);
        self.marks.next_if(|(_, mark)| matches!(mark, Mark::Dedent));
        Item { at, line, body }
    }

    fn clauses(&mut self, at: Spot, first: Condition, within: Within) -> Kind {
        let mut clauses = vec![Clause { at, condition: first, body: self.block(within) }];
        let mut has_else = false;
        loop {
            let (at, condition) = match self.marks.next_if(|(_, mark)| continues(mark, within)) {
                Some((at, Mark::Command(Command::ElseIf(test)))) => (at, Condition::when(test)),
                Some((at, Mark::Command(Command::Else))) => (at, Condition::default()),
                Some(_) => return Kind::Clauses(clauses),
                None => break,
            };
            if has_else {
                self.findings.error(at, "nothing but the end of the block may follow <<else>>");
            }
            has_else |= condition.test.is_none();
            clauses.push(Clause { at, condition, body: self.block(within) });
        }
        if !self.is_too_deep {
            let keyword = if within == Within::If { "if" } else { "once" };
            self.findings.error(at, format!("this <<{keyword}>> has no <<end{keyword}>>"));
        }
        Kind::Clauses(clauses)
    }

    fn enumeration(&mut self, at: Spot, name: String) {
        let mut cases = Vec::new();
        while let Some((at, Mark::Command(Command::Case(case)))) =
            self.marks.next_if(|(_, mark)| matches!(mark, Mark::Command(Command::Case(_))))
        {
            cases.push((at, case));
        }
        let end = self.marks.next_if(|(_, mark)| matches!(mark, Mark::Command(Command::EndEnum)));
        if end.is_none() {
            self.findings
                .error(at, "an <<enum>> holds only <<case>> lines, and ends with <<endenum>>");
        }
        self.scripts.enums.push(Enum { at, name, cases });
    }
}

/// Whether the mark begins the next clause of an `if` or `once`, or ends it.
fn continues(mark: &Mark, within: Within) -> bool {
    match mark {
        Mark::Command(Command::ElseIf(_) | Command::EndIf) => within == Within::If,
        Mark::Command(Command::EndOnce) => within == Within::Once,
        Mark::Command(Command::Else) => matches!(within, Within::If | Within::Once),
        _ => false,
    }
}

/// Whether the mark belongs to an open block. Nothing in an option reaches a block outside it.
fn ends_block(mark: &Mark, within: &[Within]) -> bool {
    let mut reachable = within.iter().rev().take_while(|&&block| block != Within::Item);
    match mark {
        Mark::Dedent => within.contains(&Within::Item),
        _ => reachable.any(|&block| continues(mark, block)),
    }
}
