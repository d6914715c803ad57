//! The values of a story, and the operators and functions that the language has for them.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_LINE_BYTES;

/// An enum's case is its raw value, a number or text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// 32 bits, as in Yarn Spinner. It is always finite, since the bits of a NaN differ from one
    /// target to another.
    Number(f32),
    Text(String),
    Bool(bool),
}

/// A valid number is never NaN.
impl Eq for Value {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Text,
    Bool,
}

impl Value {
    pub fn r#type(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
            Self::Bool(_) => Type::Bool,
        }
    }

    pub fn is_valid(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Text(text) => text.len() <= MAX_LINE_BYTES,
            Self::Bool(_) => true,
        }
    }
}

/// As a line shows it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&super::number::write(*number)),
            Self::Text(text) => f.write_str(text),
            Self::Bool(true) => f.write_str("True"),
            Self::Bool(false) => f.write_str("False"),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Bool => "a bool",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

/// Yarn's own functions. Each variant's name, in snake case, is the function's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BuiltIn {
    Visited,
    VisitedCount,
    HasAnyContent,
    Random,
    RandomRange,
    RandomRangeFloat,
    Dice,
    Min,
    Max,
    Round,
    RoundPlaces,
    Floor,
    Ceil,
    Inc,
    Dec,
    Decimal,
    Int,
    String,
    Number,
    Bool,
    FormatInvariant,
    Format,
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<serde::de::value::Error>::new(name)).ok()
    }

    /// Whether its arguments alone decide its result.
    pub fn is_pure(self) -> bool {
        use BuiltIn::*;
        !matches!(
            self,
            Visited | VisitedCount | HasAnyContent | Random | RandomRange | RandomRangeFloat | Dice
        )
    }

    /// The name that scripts call it by.
    pub fn name(self) -> &'static str {
        crate::script::json::variant_name(&self)
    }
}
