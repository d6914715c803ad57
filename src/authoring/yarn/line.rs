//! Parses a line of dialogue: its text, then a condition, then tags.

use super::command::{self, Command};
use super::expression::Parser;
use super::markup::{self, Atom};
use super::syntax::{Condition, Line};
use crate::authoring::problem::quote;
use crate::limits::MAX_LINE_BYTES;

const ESCAPABLE: &str = r"\<>{}#/[]:";

/// The line, and any warning about it.
pub fn parse(mut rest: &str) -> Result<(Line, Option<String>), String> {
    let atoms = text(&mut rest)?;
    if atoms.is_empty() {
        return Err("this line has no text".into());
    }
    let (pieces, warning) = markup::parse(&atoms)?;
    let condition = match rest.strip_prefix("<<") {
        Some(inside) => {
            rest = inside;
            condition(&mut rest)?
        }
        None => Condition::default(),
    };
    Ok((Line { pieces, condition, tags: tags(rest)? }, warning))
}

/// Takes text off `rest` up to a condition, tag or comment, less the spaces at either end.
fn text(rest: &mut &str) -> Result<Vec<Atom>, String> {
    let mut atoms = Vec::new();
    let mut bytes = 0;
    *rest = rest.trim_start();
    while !["<<", "//", "#"].iter().any(|end| rest.starts_with(end)) {
        let mut letters = rest.chars();
        let Some(letter) = letters.next() else { break };
        bytes += letter.len_utf8();
        atoms.push(match letter {
            '{' => {
                let mut parser = Parser::new(letters.as_str());
                let value = parser.braced()?;
                letters = parser.rest.chars();
                Atom::Value(value)
            }
            '\\' => match letters.next() {
                Some(escaped) if ESCAPABLE.contains(escaped) => Atom::Escaped(escaped),
                _ => return Err(format!(r"a backslash must come before one of {ESCAPABLE}")),
            },
            _ => Atom::Letter(letter),
        });
        *rest = letters.as_str();
    }
    while matches!(atoms.last(), Some(Atom::Letter(letter)) if letter.is_whitespace()) {
        atoms.pop();
        bytes -= 1;
    }
    if bytes > MAX_LINE_BYTES {
        return Err(format!("a line's text may be at most {MAX_LINE_BYTES} bytes; split it"));
    }
    Ok(atoms)
}

fn condition(rest: &mut &str) -> Result<Condition, String> {
    match command::parse(rest)? {
        Command::If(test) => Ok(Condition::when(test)),
        Command::Once(condition) => Ok(condition),
        _ => Err("only <<if>> or <<once>> may follow text; give this command its own line".into()),
    }
}

/// The hashtags that make up the rest of a line, up to any comment.
pub fn tags(mut rest: &str) -> Result<Vec<String>, String> {
    let mut tags = Vec::new();
    rest = rest.split("//").next().unwrap_or_default();
    loop {
        rest = rest.trim();
        if rest.is_empty() {
            return Ok(tags);
        }
        let Some(tagged) = rest.strip_prefix('#').map(str::trim_start) else {
            return Err(if rest.starts_with("<<") {
                "a line may have one condition, before its tags".into()
            } else {
                format!(
                    r"{} comes after a tag or condition; for a # in text, write \#",
                    quote(rest)
                )
            });
        };
        let end = tagged.find(|it: char| it.is_whitespace() || "#$<".contains(it));
        let (tag, after) = tagged.split_at(end.unwrap_or(tagged.len()));
        if tag.is_empty() {
            return Err(r"this tag is empty; for a # in text, write \#".into());
        }
        tags.push(tag.into());
        rest = after;
    }
}
