//! Filling values into lines and commands.
//!
//! A value is always plain text. It is never read as markup, as a speaker or as several words of a
//! command, so a player's name can do none of these.

use super::Line;
use super::step::{CALL_FUEL, Step, Trouble, as_number};
use crate::content::story::{Fragment, Piece, Selector, Template, Value};
use crate::limits::MAX_LINE_BYTES;

/// A command for the game, such as `<<give potion 2>>`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// As the script has it, with its values filled in.
    pub text: String,
    /// Its name, and then its arguments.
    pub words: Vec<Word>,
}

/// A run of text without spaces, or any text in double quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    /// Whether a value is part of it, so that the compiler cannot know it.
    pub is_computed: bool,
}

impl Command {
    /// Splits a command, given as parts of which each is written or else is a value.
    pub fn of(parts: &[Word]) -> Self {
        let mut command = Self::default();
        let mut word: Option<Word> = None;
        let mut is_quoted = false;
        for part in parts {
            command.text += &part.text;
            if part.is_computed {
                let word = word.get_or_insert_default();
                word.text += &part.text;
                word.is_computed = true;
                continue;
            }
            let mut letters = part.text.chars().peekable();
            while let Some(letter) = letters.next() {
                if letter.is_whitespace() && !is_quoted {
                    command.words.extend(word.take());
                    continue;
                }
                let text = &mut word.get_or_insert_default().text;
                match letter {
                    '"' => is_quoted = !is_quoted,
                    '\\' if is_quoted => {
                        text.push(
                            letters.next_if(|next| matches!(next, '"' | '\\')).unwrap_or('\\'),
                        );
                    }
                    _ => text.push(letter),
                }
            }
        }
        command.words.extend(word);
        command
    }

    pub fn name(&self) -> &str {
        self.words.first().map_or("", |word| &word.text)
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(1..).unwrap_or_default()
    }
}

impl Step<'_, '_> {
    pub fn line(&mut self, template: &Template) -> Result<Line, Trouble> {
        let mut line = Line::default();
        for piece in &template.pieces {
            self.spend(1)?;
            match piece {
                Piece::Plain(fragment) => self.append(fragment, &mut line.whole)?,
                Piece::Colon => {
                    line.colon = Some(line.whole.len());
                    line.whole.push(':');
                }
                Piece::Select { by, value, cases } => {
                    self.spend(CALL_FUEL + cases.len() as u32)?;
                    let wanted = case_for(*by, &self.evaluate(*value)?)?;
                    let case = |name: &str| cases.iter().find(|case| case.0 == name);
                    let (_, fragments) = case(&wanted)
                        .or_else(|| case("other"))
                        .ok_or_else(|| format!("a marker has no case for \"{wanted}\""))?;
                    for fragment in fragments {
                        self.append(fragment, &mut line.whole)?;
                    }
                }
            }
        }
        for tag in &template.tags {
            self.spend(1)?;
            self.spend_on_text(tag)?;
            line.tags.push(tag.clone());
        }
        Ok(line)
    }

    pub fn command(&mut self, fragments: &[Fragment]) -> Result<Command, Trouble> {
        let mut whole = String::new();
        let mut parts = Vec::new();
        for fragment in fragments {
            let start = whole.len();
            self.append(fragment, &mut whole)?;
            let is_computed = matches!(fragment, Fragment::Value(_));
            parts.push(Word { text: whole.get(start..).unwrap_or_default().into(), is_computed });
        }
        let command = Command::of(&parts);
        self.spend(CALL_FUEL + command.words.len() as u32)?;
        Ok(command)
    }

    fn append(&mut self, fragment: &Fragment, whole: &mut String) -> Result<(), Trouble> {
        match fragment {
            Fragment::Text(text) => {
                self.spend(1)?;
                self.spend_on_text(text)?;
                *whole += text;
            }
            Fragment::Value(expression) => {
                self.spend(CALL_FUEL)?;
                *whole += &self.evaluate(*expression)?.to_string();
            }
        }
        if whole.len() > MAX_LINE_BYTES {
            return Err(format!("a line is longer than {MAX_LINE_BYTES} bytes").into());
        }
        Ok(())
    }
}

/// The name of the case that a value calls for. Plurals and ordinals are those of English.
fn case_for(by: Selector, value: &Value) -> Result<String, Trouble> {
    let category = match by {
        Selector::Text => return Ok(value.to_string()),
        Selector::Plural if as_number(value)?.abs() == 1.0 => "one",
        Selector::Plural => "other",
        Selector::Ordinal => {
            let last_two_digits = as_number(value)?.abs() % 100.0;
            match last_two_digits % 10.0 {
                _ if (11.0..=13.0).contains(&last_two_digits) => "other",
                1.0 => "one",
                2.0 => "two",
                3.0 => "few",
                _ => "other",
            }
        }
    };
    Ok(category.into())
}
