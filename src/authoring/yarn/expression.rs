//! Parses expressions, by precedence climbing.

use super::syntax::Expression;
use super::tokens::{self, Token};
use crate::authoring::limits::{MAX_EXPRESSION_TOKENS, MAX_SCRIPT_DEPTH};
use crate::authoring::problem::quote;
use crate::content::story::number;
use crate::content::story::{Operator, Value};
use crate::limits::MAX_LINE_BYTES;

/// Reads tokens from the rest of a line.
pub struct Parser<'a> {
    pub rest: &'a str,
    taken: usize,
    depth: usize,
}

/// An operator and how tightly it binds. As in Yarn Spinner, `and` binds no tighter than `or`.
fn infix(token: &Token) -> Option<(Operator, u8)> {
    let Token::Symbol(symbol) = token else { return None };
    Some(match *symbol {
        "&&" => (Operator::And, 1),
        "||" => (Operator::Or, 1),
        "^" => (Operator::Xor, 1),
        "==" => (Operator::Equal, 2),
        "!=" => (Operator::NotEqual, 2),
        "<" => (Operator::Less, 3),
        "<=" => (Operator::LessOrEqual, 3),
        ">" => (Operator::Greater, 3),
        ">=" => (Operator::GreaterOrEqual, 3),
        "+" => (Operator::Add, 4),
        "-" => (Operator::Subtract, 4),
        "*" => (Operator::Multiply, 5),
        "/" => (Operator::Divide, 5),
        "%" => (Operator::Remainder, 5),
        _ => return None,
    })
}

/// The message for a token that is not what should come next.
pub fn expected(what: &str, found: &Token) -> String {
    let found = match found {
        Token::Number(text) | Token::Variable(text) | Token::Name(text) => quote(text),
        Token::Symbol("=") => return format!("expected {what}, not \"=\"; to compare, write =="),
        Token::Symbol(symbol) => quote(symbol),
        Token::Text(_) => "a string".into(),
        Token::End => "the end of the line".into(),
    };
    format!("expected {what}, not {found}")
}

impl<'a> Parser<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, taken: 0, depth: 0 }
    }

    pub fn take(&mut self) -> Result<Token<'a>, String> {
        self.taken += 1;
        if self.taken > MAX_EXPRESSION_TOKENS {
            return Err(format!("an expression may have at most {MAX_EXPRESSION_TOKENS} parts"));
        }
        tokens::next(&mut self.rest)
    }

    fn peek(&self) -> Result<Token<'a>, String> {
        let mut ahead = self.rest;
        tokens::next(&mut ahead)
    }

    /// Takes the next token if it is `wanted`.
    pub fn accept(&mut self, wanted: &Token) -> Result<bool, String> {
        let is_next = self.peek()? == *wanted;
        if is_next {
            self.take()?;
        }
        Ok(is_next)
    }

    pub fn require(&mut self, symbol: &'static str) -> Result<(), String> {
        match self.take()? {
            Token::Symbol(found) if found == symbol => Ok(()),
            other => Err(expected(&quote(symbol), &other)),
        }
    }

    pub fn require_end(&mut self) -> Result<(), String> {
        match self.take()? {
            Token::End => Ok(()),
            other => Err(expected("an operator or the end of the line", &other)),
        }
    }

    pub fn name(&mut self, what: &str) -> Result<String, String> {
        match self.take()? {
            Token::Name(name) => Ok(name.into()),
            other => Err(expected(what, &other)),
        }
    }

    pub fn variable(&mut self) -> Result<String, String> {
        match self.take()? {
            Token::Variable(name) => Ok(name.into()),
            other => Err(expected("a variable, which begins with $", &other)),
        }
    }

    /// The rest of `{EXPRESSION}`, after its opening brace.
    pub fn braced(&mut self) -> Result<Expression, String> {
        let expression = self.expression()?;
        self.require("}")?;
        Ok(expression)
    }

    pub fn expression(&mut self) -> Result<Expression, String> {
        self.binding_above(0)
    }

    fn binding_above(&mut self, floor: u8) -> Result<Expression, String> {
        let mut left = self.operand()?;
        while let Some((operator, binding)) = infix(&self.peek()?).filter(|it| it.1 > floor) {
            self.take()?;
            let right = self.binding_above(binding)?;
            left = Expression::Binary(operator, Box::new(left), Box::new(right));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, String> {
        self.depth += 1;
        if self.depth > MAX_SCRIPT_DEPTH {
            return Err(format!("an expression may nest at most {MAX_SCRIPT_DEPTH} deep"));
        }
        let operand = match self.take()? {
            Token::Number(digits) => {
                let number = number::read(digits).ok_or("this number is too large")?;
                Expression::Constant(Value::Number(number))
            }
            Token::Text(text) if text.len() > MAX_LINE_BYTES => {
                return Err(format!("a string may be at most {MAX_LINE_BYTES} bytes"));
            }
            Token::Text(text) => Expression::text(text),
            Token::Variable(name) => Expression::Variable(name.into()),
            Token::Name(name) => self.after_name(name)?,
            Token::Symbol(".") => Expression::Case { of: None, name: self.name("a case's name")? },
            Token::Symbol("!") => Expression::Not(Box::new(self.operand()?)),
            Token::Symbol("-") => match self.operand()? {
                Expression::Constant(Value::Number(number)) => {
                    Expression::Constant(Value::Number(-number))
                }
                operand => Expression::Negate(Box::new(operand)),
            },
            Token::Symbol("(") => {
                let inner = self.expression()?;
                self.require(")")?;
                inner
            }
            other => return Err(expected("a value", &other)),
        };
        self.depth -= 1;
        Ok(operand)
    }

    fn after_name(&mut self, name: &str) -> Result<Expression, String> {
        match name {
            "true" | "false" => Ok(Expression::Constant(Value::Bool(name == "true"))),
            "null" => Err("Yarn Spinner 3 has no null".into()),
            _ if self.accept(&Token::Symbol("("))? => {
                Ok(Expression::Call(name.into(), self.arguments()?))
            }
            _ if self.accept(&Token::Symbol("."))? => {
                Ok(Expression::Case { of: Some(name.into()), name: self.name("a case's name")? })
            }
            _ => Err(format!(
                "{name} is not a value; write ${name} for a variable, or \"{name}\" for a string"
            )),
        }
    }

    fn arguments(&mut self) -> Result<Vec<Expression>, String> {
        let mut arguments = Vec::new();
        while !self.accept(&Token::Symbol(")"))? {
            if !arguments.is_empty() && !self.accept(&Token::Symbol(","))? {
                return Err(expected("\",\" or \")\"", &self.take()?));
            }
            arguments.push(self.expression()?);
        }
        Ok(arguments)
    }
}
