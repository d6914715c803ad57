//! A story's enums, with the raw value of each case.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::syntax::{self, Expression, Spot};
use super::types::Known;
use crate::authoring::limits::{MAX_ENUM_CASES, MAX_ENUMS};
use crate::content::story::{Type, Value};

const PLAIN_TYPES: [(&str, Type); 3] =
    [("number", Type::Number), ("string", Type::Text), ("bool", Type::Bool)];

pub struct Enum {
    pub name: String,
    pub cases: Vec<(String, Value)>,
}

#[derive(Default)]
pub struct Enums {
    pub all: Vec<Enum>,
    /// For each name of a case, the enums that have one.
    owners: BTreeMap<String, Vec<usize>>,
}

impl Enum {
    pub fn case(&self, name: &str) -> Option<&Value> {
        self.cases.iter().find(|case| case.0 == name).map(|case| &case.1)
    }

    /// The value of a variable that was never declared or set.
    pub fn first(&self) -> Value {
        self.cases.first().map_or(Value::Number(0.0), |case| case.1.clone())
    }
}

impl Enums {
    pub fn read(written: Vec<syntax::Enum>, findings: &mut Findings) -> Self {
        let mut enums = Self::default();
        for syntax::Enum { at, name, cases } in written {
            if enums.all.len() == MAX_ENUMS {
                findings.error(at, format!("a story may have at most {MAX_ENUMS} enums"));
                break;
            } else if enums.type_named(&name).is_some() {
                findings.error(at, format!("there is a type named {name} already"));
            } else {
                if !(1..=MAX_ENUM_CASES).contains(&cases.len()) {
                    findings.error(at, format!("an enum must have 1 to {MAX_ENUM_CASES} cases"));
                }
                let cases = read_cases(cases, findings);
                for (case, _) in &cases {
                    enums.owners.entry(case.clone()).or_default().push(enums.all.len());
                }
                enums.all.push(Enum { name, cases });
            }
        }
        enums
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|known| known.name == name)
    }

    pub fn with_case(&self, name: &str) -> &[usize] {
        self.owners.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn case_names(&self) -> impl Iterator<Item = &str> {
        self.owners.keys().map(String::as_str)
    }

    /// The type that `as` names.
    pub fn type_named(&self, name: &str) -> Option<Known> {
        let plain = PLAIN_TYPES.iter().find(|(plain, _)| plain.eq_ignore_ascii_case(name));
        plain.map(|(_, plain)| Known::Plain(*plain)).or_else(|| self.named(name).map(Known::Enum))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|known| known.name.as_str())
    }

    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        PLAIN_TYPES.iter().map(|(name, _)| *name).chain(self.names())
    }

    /// The type of an enum's raw values.
    pub fn raw_type(&self, index: usize) -> Type {
        self.all[index].first().r#type()
    }

    /// A type, as a message names it.
    pub fn describe(&self, known: Known) -> String {
        match known {
            Known::Plain(plain) => plain.to_string(),
            Known::Enum(index) => format!("a case of {}", self.all[index].name),
            Known::Faulty => "something faulty".into(),
        }
    }
}

fn read_cases(written: Vec<(Spot, syntax::Case)>, findings: &mut Findings) -> Vec<(String, Value)> {
    let has_raw_values = written.iter().any(|(_, case)| case.raw.is_some());
    let mut cases: Vec<(String, Value)> = Vec::new();
    for (at, syntax::Case { name, raw }) in written.into_iter().take(MAX_ENUM_CASES) {
        let position = Value::Number(cases.len() as f32);
        let raw = match raw {
            None if has_raw_values => Err(format!("{name} needs a value, as other cases have one")),
            None => Ok(position.clone()),
            Some(Expression::Constant(raw @ (Value::Number(_) | Value::Text(_)))) => Ok(raw),
            Some(_) => Err("a case's value must be a plain number or string".into()),
        };
        let raw = raw.and_then(|raw| {
            if cases.iter().any(|case| case.0 == name) {
                Err(format!("this enum has a case named {name} already"))
            } else if let Some((twin, _)) = cases.iter().find(|case| case.1 == raw) {
                Err(format!("{name} has the same value as {twin}"))
            } else if cases.first().is_some_and(|first| first.1.r#type() != raw.r#type()) {
                Err("an enum's values must be all numbers or all strings".into())
            } else {
                Ok(raw)
            }
        });
        cases.push((name, findings.keep(at, raw).unwrap_or(position)));
    }
    cases
}
