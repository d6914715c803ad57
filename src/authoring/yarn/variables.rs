//! The variables of a story while it is compiled.

use std::collections::BTreeMap;

use super::enums::Enums;
use super::findings::Findings;
use super::syntax::Spot;
use super::types::{Known, Slot, Types};
use crate::authoring::limits::MAX_SCRIPT_HINTS;
use crate::authoring::problem::{SLIP_LIKENESS, nearest};
use crate::content::story::{Expression, ExpressionId, Source, Type, Value, Variable, VariableId};
use crate::limits::MAX_VARIABLES;

pub struct Entry {
    pub name: String,
    pub slot: Slot,
    /// Its declaration, or else its first use.
    pub at: Spot,
    pub origin: Origin,
    pub is_set: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It is only used, so it starts as its type's zero.
    Implicit,
    /// It is declared with this constant.
    Initial(ExpressionId),
    Smart(ExpressionId),
    /// The compiler's own.
    Counter,
}

#[derive(Default)]
pub struct Variables {
    pub entries: Vec<Entry>,
    by_name: BTreeMap<String, VariableId>,
}

impl Variables {
    /// The variable of this name, which is added if it is new.
    pub fn named(&mut self, name: &str, at: Spot, types: &mut Types) -> VariableId {
        if let Some(&id) = self.by_name.get(name) {
            return id;
        }
        let id = VariableId(self.entries.len() as u32);
        let (slot, origin) = if name.starts_with('$') {
            (types.unknown(), Origin::Implicit)
        } else {
            (types.plain(Type::Number), Origin::Counter)
        };
        self.entries.push(Entry { name: name.into(), slot, at, origin, is_set: false });
        self.by_name.insert(name.into(), id);
        id
    }

    /// Gives each its first value, now that the types are known.
    pub fn finish(
        &self,
        expressions: &[Expression],
        types: &mut Types,
        enums: &Enums,
        findings: &mut Findings,
    ) -> Vec<Variable> {
        if let Some(extra) = self.entries.get(MAX_VARIABLES) {
            findings.error(extra.at, format!("a story may have at most {MAX_VARIABLES} variables"));
        }
        self.report_unset(types, findings);
        let variable = |entry: &Entry| {
            let source = match entry.origin {
                Origin::Smart(expression) => Source::Smart(expression),
                Origin::Initial(value) => match &expressions[value.index()] {
                    Expression::Constant(value) => Source::Stored(value.clone()),
                    _ => Source::Smart(value),
                },
                Origin::Implicit | Origin::Counter => Source::Stored(match types.get(entry.slot) {
                    Some(Known::Plain(Type::Text)) => Value::Text(String::new()),
                    Some(Known::Plain(Type::Bool)) => Value::Bool(false),
                    Some(Known::Enum(index)) => enums.all[index].first(),
                    Some(Known::Plain(Type::Number) | Known::Faulty) | None => Value::Number(0.0),
                }),
            };
            Variable { name: entry.name.clone(), source }
        };
        self.entries.iter().map(variable).collect()
    }

    /// A variable whose type cannot be told is an error. One that is only ever read is legal Yarn,
    /// and nearly always a slip.
    fn report_unset(&self, types: &mut Types, findings: &mut Findings) {
        let is_given = |entry: &Entry| entry.is_set || entry.origin != Origin::Implicit;
        let mut hints = 0;
        for entry in &self.entries {
            let Entry { name, at, .. } = entry;
            let is_typed = types.get(entry.slot).is_some();
            if is_typed && is_given(entry) {
                continue;
            }
            hints += 1;
            let others = self.entries.iter().filter(|other| is_given(other) && other.name != *name);
            let others = others.map(|other| other.name.as_str());
            let near = (hints <= MAX_SCRIPT_HINTS).then(|| nearest(name, others)).flatten();
            let advice = match near {
                Some((near, likeness)) if likeness > SLIP_LIKENESS => {
                    format!("did you mean {near}?")
                }
                _ => format!("declare it, as in <<declare {name} = 0>>"),
            };
            if is_typed {
                findings.warn(*at, format!("{name} is never declared or set; {advice}"));
            } else {
                findings.error(*at, format!("nothing says what type {name} has; {advice}"));
            }
        }
    }
}
