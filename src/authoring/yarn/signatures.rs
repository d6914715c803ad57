//! What functions take and give.

use crate::content::story::{BuiltIn, Type};

/// The types of a function.
#[derive(Clone, Copy, Debug)]
pub struct Signature<'a> {
    /// `None` takes a value of any type.
    pub parameters: &'a [Option<Type>],
    pub result: Type,
}

const NUMBER: Option<Type> = Some(Type::Number);
const TEXT: Option<Type> = Some(Type::Text);
const ANY: Option<Type> = None;

const fn takes(parameters: &[Option<Type>], result: Type) -> Signature<'_> {
    Signature { parameters, result }
}

pub const BUILT_IN: [(BuiltIn, Signature); 22] = [
    (BuiltIn::Visited, takes(&[TEXT], Type::Bool)),
    (BuiltIn::VisitedCount, takes(&[TEXT], Type::Number)),
    (BuiltIn::HasAnyContent, takes(&[TEXT], Type::Bool)),
    (BuiltIn::Random, takes(&[], Type::Number)),
    (BuiltIn::RandomRange, takes(&[NUMBER, NUMBER], Type::Number)),
    (BuiltIn::RandomRangeFloat, takes(&[NUMBER, NUMBER], Type::Number)),
    (BuiltIn::Dice, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Min, takes(&[NUMBER, NUMBER], Type::Number)),
    (BuiltIn::Max, takes(&[NUMBER, NUMBER], Type::Number)),
    (BuiltIn::Round, takes(&[NUMBER], Type::Number)),
    (BuiltIn::RoundPlaces, takes(&[NUMBER, NUMBER], Type::Number)),
    (BuiltIn::Floor, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Ceil, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Inc, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Dec, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Decimal, takes(&[NUMBER], Type::Number)),
    (BuiltIn::Int, takes(&[NUMBER], Type::Number)),
    (BuiltIn::String, takes(&[ANY], Type::Text)),
    (BuiltIn::Number, takes(&[ANY], Type::Number)),
    (BuiltIn::Bool, takes(&[ANY], Type::Bool)),
    (BuiltIn::FormatInvariant, takes(&[NUMBER], Type::Text)),
    (BuiltIn::Format, takes(&[TEXT, ANY], Type::Text)),
];
