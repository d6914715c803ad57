//! Takes the markup out of a line, and finds its speaker.
//!
//! Markers that style text, such as `[wave]`, are checked and dropped, since hosts get plain text.
//! Those that stand for text become [`Piece::Select`].

use super::syntax::{Expression, Fragment, Piece};
use super::tokens::is_in_names;
use crate::authoring::problem::quote;
use crate::content::story::number;
use crate::content::story::{Selector, Value};

/// One unit of a line's text, before its markup is read.
#[derive(Clone, PartialEq)]
pub enum Atom {
    Letter(char),
    /// One that came after a backslash, and so is never markup.
    Escaped(char),
    Value(Expression),
}

const PLURAL_CASES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
const MALFORMED: &str = r"this markup is malformed; for a bracket in text, write \[";

/// `[name key=value]`, or `[name key=value/]`.
struct Marker<'a> {
    name: String,
    properties: Vec<(String, &'a [Atom])>,
    closes_itself: bool,
}

struct Reader<'a> {
    rest: &'a [Atom],
    pieces: Vec<Piece>,
    /// The names of the markers that are open.
    open: Vec<String>,
}

/// The line's pieces, and a warning if a marker is left open.
pub fn parse(atoms: &[Atom]) -> Result<(Vec<Piece>, Option<String>), String> {
    let mut reader = Reader { rest: atoms, pieces: Vec::new(), open: Vec::new() };
    let mut has_speaker = false;
    while let Some((atom, rest)) = reader.rest.split_first() {
        reader.rest = rest;
        match atom {
            Atom::Letter('[') => reader.marker()?,
            Atom::Letter(':') if !has_speaker && !reader.pieces.is_empty() => {
                has_speaker = true;
                reader.pieces.push(Piece::Colon);
            }
            _ => reader.push(atom),
        }
    }
    let warning = reader.open.first().map(|name| {
        format!(r"[{name}] is markup that is never closed, and is not shown; for text, write \[")
    });
    Ok((reader.pieces, warning))
}

impl<'a> Reader<'a> {
    fn push(&mut self, atom: &Atom) {
        match (self.pieces.last_mut(), atom) {
            (
                Some(Piece::Plain(Fragment::Text(text))),
                Atom::Letter(next) | Atom::Escaped(next),
            ) => {
                text.push(*next);
            }
            _ => self.pieces.push(Piece::Plain(fragment(atom))),
        }
    }

    /// Reads a marker whose `[` has been taken.
    fn marker(&mut self) -> Result<(), String> {
        if self.accept('/') {
            return self.close();
        }
        let marker = self.opening()?;
        match marker.name.as_str() {
            "select" => self.pieces.push(select(Selector::Text, &marker)?),
            "plural" => self.pieces.push(select(Selector::Plural, &marker)?),
            "ordinal" => self.pieces.push(select(Selector::Ordinal, &marker)?),
            "character" => {
                return Err("[character] is left out; write Name: before the text".into());
            }
            _ if marker.closes_itself => self.trim_after(&marker),
            "nomarkup" => self.verbatim()?,
            _ => self.open.push(marker.name),
        }
        Ok(())
    }

    fn opening(&mut self) -> Result<Marker<'a>, String> {
        let name = self.word();
        if name.is_empty() {
            return Err(MALFORMED.into());
        }
        let mut properties = Vec::new();
        if self.accept('=') {
            properties.push((name.clone(), self.property_value()?));
        }
        loop {
            let key = self.word();
            if key.is_empty() {
                let closes_itself = self.accept('/');
                self.require(']')?;
                return Ok(Marker { name, properties, closes_itself });
            }
            self.require('=')?;
            properties.push((key, self.property_value()?));
        }
    }

    fn close(&mut self) -> Result<(), String> {
        let name = self.word();
        self.require(']')?;
        if name.is_empty() {
            self.open.clear();
            return Ok(());
        }
        let opened = self.open.iter().rposition(|open| *open == name);
        self.open.remove(opened.ok_or_else(|| format!("[/{name}] closes no [{name}]"))?);
        Ok(())
    }

    /// A marker that stands between two spaces takes one of them with it.
    fn trim_after(&mut self, marker: &Marker) {
        let follows_space = match self.pieces.last() {
            Some(Piece::Plain(Fragment::Text(text))) => text.ends_with(char::is_whitespace),
            last => last.is_none(),
        };
        let keeps_space = marker.properties.iter().any(|(key, value)| {
            key == "trimwhitespace"
                && written(value).is_some_and(|it| it.eq_ignore_ascii_case("false"))
        });
        if let [Atom::Letter(next), rest @ ..] = self.rest
            && next.is_whitespace()
            && follows_space
            && !keeps_space
        {
            self.rest = rest;
        }
    }

    /// Takes everything up to `[/nomarkup]` as text.
    fn verbatim(&mut self) -> Result<(), String> {
        let end: Vec<_> = "[/nomarkup]".chars().map(Atom::Letter).collect();
        while !self.rest.starts_with(&end) {
            let (atom, rest) = self.rest.split_first().ok_or("[nomarkup] needs its [/nomarkup]")?;
            self.push(atom);
            self.rest = rest;
        }
        self.rest = &self.rest[end.len()..];
        Ok(())
    }

    fn property_value(&mut self) -> Result<&'a [Atom], String> {
        if self.accept('"') {
            let value = self.take_while(|atom| *atom != Atom::Letter('"'));
            self.require('"')?;
            return Ok(value);
        }
        let ends_value = |letter: char| letter.is_whitespace() || "]/".contains(letter);
        let value = self.take_while(|atom| !matches!(atom, Atom::Letter(it) if ends_value(*it)));
        if value.is_empty() { Err(MALFORMED.into()) } else { Ok(value) }
    }

    fn word(&mut self) -> String {
        self.skip_spaces();
        let word = self.take_while(|atom| matches!(atom, Atom::Letter(it) if is_in_names(*it)));
        written(word).unwrap_or_default()
    }

    fn accept(&mut self, letter: char) -> bool {
        self.skip_spaces();
        let rest = self.rest.strip_prefix(&[Atom::Letter(letter)]);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn require(&mut self, letter: char) -> Result<(), String> {
        if self.accept(letter) { Ok(()) } else { Err(MALFORMED.into()) }
    }

    fn skip_spaces(&mut self) {
        self.take_while(|atom| matches!(atom, Atom::Letter(letter) if letter.is_whitespace()));
    }

    fn take_while(&mut self, belongs: impl Fn(&Atom) -> bool) -> &'a [Atom] {
        let count = self.rest.iter().take_while(|atom| belongs(atom)).count();
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }
}

fn fragment(atom: &Atom) -> Fragment {
    match atom {
        Atom::Letter(letter) | Atom::Escaped(letter) => Fragment::Text(letter.to_string()),
        Atom::Value(value) => Fragment::Value(value.clone()),
    }
}

/// The atoms as text, if none of them is a value.
fn written(atoms: &[Atom]) -> Option<String> {
    let letters = atoms.iter().map(|atom| match atom {
        Atom::Letter(letter) | Atom::Escaped(letter) => Some(*letter),
        Atom::Value(_) => None,
    });
    letters.collect()
}

fn select(by: Selector, marker: &Marker) -> Result<Piece, String> {
    let name = &marker.name;
    if !marker.closes_itself {
        return Err(format!("[{name}] must end with /]"));
    }
    let mut value = None;
    let mut cases = Vec::new();
    for (key, atoms) in &marker.properties {
        if key == "value" {
            value = selected_value(by, atoms);
        } else if by != Selector::Text && !PLURAL_CASES.contains(&key.as_str()) {
            return Err(format!(
                "[{name}] has the cases {}, not {}",
                PLURAL_CASES.join(", "),
                quote(key)
            ));
        } else {
            cases.push((key.clone(), case_text(atoms)));
        }
    }
    let value = value.ok_or_else(|| format!("[{name}] needs a value, as in value={{$count}}"))?;
    Ok(Piece::Select { by, value, cases })
}

fn selected_value(by: Selector, atoms: &[Atom]) -> Option<Expression> {
    match (atoms, by) {
        ([Atom::Value(value)], _) => Some(value.clone()),
        (_, Selector::Text) => written(atoms).map(Expression::text),
        _ => Some(Expression::Constant(Value::Number(number::read(&written(atoms)?)?))),
    }
}

fn case_text(atoms: &[Atom]) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    for atom in atoms {
        match (fragments.last_mut(), atom) {
            (_, Atom::Letter('%')) => fragments.push(Fragment::Selected),
            (Some(Fragment::Text(text)), Atom::Letter(next) | Atom::Escaped(next)) => {
                text.push(*next)
            }
            _ => fragments.push(fragment(atom)),
        }
    }
    fragments
}
