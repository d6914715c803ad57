//! Parses what stands between `<<` and `>>`.

use super::expression::{Parser, expected};
use super::syntax::{Case, Condition, Declaration, Expression, Fragment, Simple};
use super::tokens::{self, Token};
use crate::content::story::Operator;

pub enum Command {
    Simple(Simple),
    If(Expression),
    ElseIf(Expression),
    Else,
    EndIf,
    Once(Condition),
    EndOnce,
    Declare(Declaration),
    Enum(String),
    Case(Case),
    EndEnum,
}

/// Takes a command off `rest`, which begins after its `<<`.
pub fn parse(rest: &mut &str) -> Result<Command, String> {
    let (keyword, after) = split_keyword(rest);
    let mut parser = Parser::new(after);
    let command = match keyword {
        "if" => Command::If(parser.expression()?),
        "elseif" => Command::ElseIf(parser.expression()?),
        "else" if parser.accept(&Token::Name("if"))? => {
            return Err("write elseif as one word".into());
        }
        "else" => Command::Else,
        "endif" => Command::EndIf,
        "once" => Command::Once(once(&mut parser)?),
        "endonce" => Command::EndOnce,
        "declare" => Command::Declare(declaration(&mut parser)?),
        "enum" => Command::Enum(parser.name("the enum's name")?),
        "case" => Command::Case(case(&mut parser)?),
        "endenum" => Command::EndEnum,
        "set" => Command::Simple(assignment(&mut parser)?),
        "call" => match parser.expression()? {
            call @ Expression::Call(..) => Command::Simple(Simple::Call(call)),
            _ => return Err("<<call>> takes a function, as in <<call name()>>".into()),
        },
        "jump" => Command::Simple(Simple::Jump(destination(&mut parser)?)),
        "detour" => Command::Simple(Simple::Detour(destination(&mut parser)?)),
        "return" => Command::Simple(Simple::Return),
        "stop" => Command::Simple(Simple::Stop),
        "local" => return Err("<<local>> is reserved for a later version of Yarn".into()),
        _ => return for_the_game(rest).map(|it| Command::Simple(Simple::Command(it))),
    };
    parser.require(">>")?;
    *rest = parser.rest;
    Ok(command)
}

/// What to put in place of a command that did not parse, so that its block still opens or closes
/// and its variable is still known.
pub fn stand_in(text: &str) -> Option<Command> {
    let (keyword, after) = split_keyword(text);
    Some(match keyword {
        "if" => Command::If(Expression::Faulty),
        "elseif" => Command::ElseIf(Expression::Faulty),
        "else" if after.trim_start().starts_with("if") => Command::ElseIf(Expression::Faulty),
        "else" => Command::Else,
        "endif" => Command::EndIf,
        "once" => Command::Once(Condition { once: true, test: None }),
        "endonce" => Command::EndOnce,
        "endenum" => Command::EndEnum,
        "set" => {
            Command::Simple(Simple::Set(Parser::new(after).variable().ok()?, Expression::Faulty))
        }
        "declare" => Command::Declare(Declaration {
            name: Parser::new(after).variable().ok()?,
            value: Expression::Faulty,
            stated_type: None,
        }),
        _ => return None,
    })
}

/// The first word, if it could be a keyword, and what follows it.
fn split_keyword(text: &str) -> (&str, &str) {
    let mut after = text.trim_start();
    let word = tokens::name(&mut after).unwrap_or_default();
    let ends_here = after.chars().next().is_none_or(|next| {
        next.is_whitespace() || next == '>' || (word.ends_with("if") && matches!(next, '(' | '$'))
    });
    (if ends_here { word } else { "" }, after)
}

/// What follows `once`.
pub fn once(parser: &mut Parser) -> Result<Condition, String> {
    let has_test = parser.accept(&Token::Name("if"))?;
    Ok(Condition { once: true, test: has_test.then(|| parser.expression()).transpose()? })
}

fn declaration(parser: &mut Parser) -> Result<Declaration, String> {
    let name = parser.variable()?;
    if !parser.accept(&Token::Symbol("="))? {
        return Err(format!("a declaration needs a value, as in <<declare {name} = 0>>"));
    }
    let value = parser.expression()?;
    let has_type = parser.accept(&Token::Name("as"))?;
    let stated_type = has_type.then(|| parser.name("a type")).transpose()?;
    Ok(Declaration { name, value, stated_type })
}

fn case(parser: &mut Parser) -> Result<Case, String> {
    let name = parser.name("the case's name")?;
    let has_raw = parser.accept(&Token::Symbol("="))?;
    Ok(Case { name, raw: has_raw.then(|| parser.expression()).transpose()? })
}

fn assignment(parser: &mut Parser) -> Result<Simple, String> {
    let name = parser.variable()?;
    let operator = match parser.take()? {
        Token::Symbol("=") => return Ok(Simple::Set(name, parser.expression()?)),
        Token::Symbol("+=") => Operator::Add,
        Token::Symbol("-=") => Operator::Subtract,
        Token::Symbol("*=") => Operator::Multiply,
        Token::Symbol("/=") => Operator::Divide,
        Token::Symbol("%=") => Operator::Remainder,
        other => return Err(expected("\"to\" or \"=\"", &other)),
    };
    let before = Box::new(Expression::Variable(name.clone()));
    Ok(Simple::Set(name, Expression::Binary(operator, before, Box::new(parser.expression()?))))
}

fn destination(parser: &mut Parser) -> Result<Expression, String> {
    parser.rest = parser.rest.trim_start();
    if let Some(inside) = parser.rest.strip_prefix('{') {
        parser.rest = inside;
        return parser.braced();
    }
    let name = tokens::name(&mut parser.rest);
    name.map(Expression::text).map_err(|_| "expected a node's title, or {an expression}".into())
}

/// Any other command is text with values in it.
fn for_the_game(rest: &mut &str) -> Result<Vec<Fragment>, String> {
    let mut fragments = Vec::new();
    *rest = rest.trim_start();
    loop {
        let end = rest.find(">>").ok_or("this command needs its closing >> on the same line")?;
        let Some(brace) = rest[..end].find('{') else {
            let text = rest[..end].trim_end();
            if fragments.is_empty() && text.is_empty() {
                return Err("this command is empty".into());
            }
            fragments.push(Fragment::Text(text.into()));
            *rest = &rest[end + 2..];
            return Ok(fragments);
        };
        fragments.push(Fragment::Text(rest[..brace].into()));
        let mut parser = Parser::new(&rest[brace + 1..]);
        fragments.push(Fragment::Value(parser.braced()?));
        *rest = parser.rest;
    }
}
