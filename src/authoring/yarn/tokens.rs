//! The tokens of an expression.

use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::{none_of, one_of, take_while};

use crate::authoring::problem::quote;
use crate::limits::MAX_NAME_BYTES;

/// Each comes before any that it begins with.
const SYMBOLS: [&str; 28] = [
    ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "//", "<", ">", "=",
    "!", "^", "+", "-", "*", "/", "%", "(", ")", ",", ".", "}",
];

/// The words that stand for symbols.
const SPELT_OUT: [(&str, &str); 12] = [
    ("to", "="),
    ("is", "=="),
    ("eq", "=="),
    ("neq", "!="),
    ("lt", "<"),
    ("lte", "<="),
    ("gt", ">"),
    ("gte", ">="),
    ("and", "&&"),
    ("or", "||"),
    ("xor", "^"),
    ("not", "!"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Number(&'a str),
    Text(String),
    /// With its `$`.
    Variable(&'a str),
    Name(&'a str),
    Symbol(&'static str),
    /// The end of the line, or a comment.
    End,
}

/// Takes the next token off `rest`.
pub fn next<'a>(rest: &mut &'a str) -> Result<Token<'a>, String> {
    *rest = rest.trim_start();
    let start = *rest;
    if start.is_empty() {
        return Ok(Token::End);
    }
    match token(rest) {
        Ok(Token::Symbol("//")) => {
            *rest = "";
            Ok(Token::End)
        }
        Ok(Token::Name(name) | Token::Variable(name)) if name.len() > MAX_NAME_BYTES => {
            Err(too_long(name))
        }
        Ok(token) => Ok(token),
        Err(EmptyError) => Err(match start.chars().next().unwrap_or_default() {
            '"' => r#"a string needs its closing quote, and may escape only \" and \\"#.into(),
            '\'' | '‘' | '’' | '“' | '”' => {
                "a string goes in straight double quotes".into()
            }
            '{' => "an expression needs no braces here".into(),
            other => format!("{} has no meaning in an expression", quote(&other.to_string())),
        }),
    }
}

fn token<'a>(rest: &mut &'a str) -> Result<Token<'a>, EmptyError> {
    let number = (digit1, opt(('.', digit1))).take();
    let letter = alt((none_of(['"', '\\']), preceded('\\', one_of(['"', '\\']))));
    let word = name.map(|word| {
        let symbol = SPELT_OUT.iter().find(|(spelt, _)| *spelt == word);
        symbol.map_or(Token::Name(word), |(_, symbol)| Token::Symbol(symbol))
    });
    alt((
        number.map(Token::Number),
        delimited('"', repeat(0.., letter), '"').map(Token::Text),
        ('$', name).take().map(Token::Variable),
        word,
        alt(SYMBOLS.map(|symbol| symbol.value(Token::Symbol(symbol)))),
    ))
    .parse_next(rest)
}

/// A name of a node, variable, function, enum, header or marker.
pub fn name<'a>(rest: &mut &'a str) -> Result<&'a str, EmptyError> {
    let first = one_of(|letter: char| is_in_names(letter) && !letter.is_ascii_digit());
    (first, take_while(0.., is_in_names)).take().parse_next(rest)
}

/// Letters and emoji of any script, but not the quotes and dashes that word processors put in.
pub fn is_in_names(letter: char) -> bool {
    match letter {
        ..'\u{c0}' => letter.is_alphanumeric() || letter == '_',
        '×' | '÷' | '\u{2010}'..='\u{2027}' => false,
        _ => !letter.is_whitespace(),
    }
}

/// Checks that all of `text` is one name.
pub fn whole_name<'a>(what: &str, text: &'a str) -> Result<&'a str, String> {
    match name.parse(text) {
        Ok(name) if name.len() > MAX_NAME_BYTES => Err(too_long(name)),
        Ok(name) => Ok(name),
        Err(_) => Err(format!(
            "{what} must be letters, digits and _, and not begin with a digit; this is {}",
            quote(text)
        )),
    }
}

fn too_long(name: &str) -> String {
    format!("the name {} is longer than {MAX_NAME_BYTES} bytes", quote(name))
}
