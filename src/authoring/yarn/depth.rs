//! Finds smart variables that depend on themselves, and expressions too deep for the machine.

use super::findings::Findings;
use super::syntax::Spot;
use crate::content::story::{Expression, ExpressionId, Source, Story};
use crate::limits::MAX_EXPRESSION_DEPTH;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Unknown,
    /// It is on the path that is being followed.
    Measuring,
    Known(usize),
}

/// `spots` says where each of the story's expressions was written.
pub fn check(story: &Story, spots: &[Spot], findings: &mut Findings) {
    let mut depths = vec![Depth::Unknown; story.expressions.len()];
    // An explicit path, since a chain of smart variables may be longer than the stack allows.
    let mut path: Vec<ExpressionId> = (0..depths.len() as u32).rev().map(ExpressionId).collect();
    while let Some(&id) = path.last() {
        let parts = parts_of(story, id);
        match depths[id.index()] {
            Depth::Unknown => {
                depths[id.index()] = Depth::Measuring;
                for part in parts {
                    if depths[part.index()] == Depth::Measuring {
                        findings.error(spots[id.index()], loop_message(story, [id, part]));
                    } else {
                        path.push(part);
                    }
                }
            }
            Depth::Measuring => {
                let known = parts.iter().filter_map(|part| match depths[part.index()] {
                    Depth::Known(depth) => Some(depth),
                    Depth::Unknown | Depth::Measuring => None,
                });
                let depth = 1 + known.max().unwrap_or(0);
                if depth == MAX_EXPRESSION_DEPTH + 1 {
                    let message = format!(
                        "with its smart variables, this expression is more than \
                         {MAX_EXPRESSION_DEPTH} operations deep"
                    );
                    findings.error(spots[id.index()], message);
                }
                depths[id.index()] = Depth::Known(depth);
                path.pop();
            }
            Depth::Known(_) => drop(path.pop()),
        }
    }
}

fn parts_of(story: &Story, id: ExpressionId) -> Vec<ExpressionId> {
    match &story[id] {
        Expression::Variable(variable) => match story[*variable].source {
            Source::Smart(formula) => vec![formula],
            Source::Stored(_) => Vec::new(),
        },
        other => other.operands(),
    }
}

/// One end of the link that closes a loop is always a smart variable.
fn loop_message(story: &Story, link: [ExpressionId; 2]) -> String {
    let name = link.iter().find_map(|&id| match &story[id] {
        Expression::Variable(variable) => Some(story[*variable].name.as_str()),
        _ => None,
    });
    format!("the smart variable {} depends on itself", name.unwrap_or_default())
}
