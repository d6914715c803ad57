//! Checks the conditions that maps hold: `when` and `open_when`.

use std::collections::{BTreeMap, BTreeSet};

use crate::authoring::problem::quote;
use crate::authoring::yarn::Compilation;
use crate::content::story::{Expression, ExpressionId, Operator, Source, Story, Value};
use crate::limits::{MAX_LINE_BYTES, STORY_FUEL};
use crate::story::TEXT_BYTES_PER_FUEL;

pub fn check(compilation: &mut Compilation) {
    check_what_they_read(compilation);
    // Only a story without errors is sure to have no smart variable that is made of itself.
    if compilation.findings.errors.is_empty() {
        check_fuel(compilation);
    }
}

/// The expressions that one is worked out from, the formula of a smart variable included.
fn parts(id: ExpressionId, story: &Story) -> Vec<ExpressionId> {
    match story[id] {
        Expression::Variable(variable) => match story[variable].source {
            Source::Smart(formula) => vec![formula],
            Source::Stored(_) => Vec::new(),
        },
        ref other => other.operands(),
    }
}

/// A map is the same for everyone, so it may depend only on what belongs to the campaign.
fn check_what_they_read(compilation: &mut Compilation) {
    let Compilation { story, findings, expression_spots, .. } = compilation;
    let mut checked = BTreeSet::new();
    for &(_, condition) in &story.conditions {
        let mut open = vec![condition];
        while let Some(id) = open.pop() {
            if !checked.insert(id) {
                continue;
            }
            open.extend(parts(id, story));
            let personal = match &story[id] {
                Expression::Variable(variable) => match &story[*variable] {
                    it if it.is_shared() || matches!(it.source, Source::Smart(_)) => continue,
                    it => &*it.name,
                },
                Expression::BuiltIn(function, _) if !function.is_pure() => function.name(),
                Expression::Call(function, _) => function,
                _ => continue,
            };
            let message = format!(
                "when and open_when may read only $world_ variables, and not {}",
                quote(personal)
            );
            findings.error(expression_spots[condition.index()], message);
        }
    }
}

/// The game works them all out at once, with the fuel of one step.
fn check_fuel(compilation: &mut Compilation) {
    let Compilation { story, findings, expression_spots, .. } = compilation;
    let mut known = BTreeMap::new();
    let mut total: u32 = 0;
    for &(_, condition) in &story.conditions {
        total = total.saturating_add(cost(condition, story, &mut known).fuel);
        if total > STORY_FUEL {
            let message = format!(
                "the maps' conditions come to more than {STORY_FUEL} operations; use fewer or simpler ones"
            );
            return findings.error(expression_spots[condition.index()], message);
        }
    }
}

/// The most that working an expression out can take.
#[derive(Clone, Copy)]
struct Cost {
    fuel: u32,
    may_be_text: bool,
}

fn cost(id: ExpressionId, story: &Story, known: &mut BTreeMap<ExpressionId, Cost>) -> Cost {
    if let Some(&cost) = known.get(&id) {
        return cost;
    }
    let costs: Vec<Cost> = parts(id, story).into_iter().map(|it| cost(it, story, known)).collect();
    let has_text = costs.iter().any(|cost| cost.may_be_text);
    let text_bytes = match &story[id] {
        Expression::Constant(Value::Text(text)) => Some(text.len()),
        Expression::Variable(variable) => {
            let is_text = matches!(story[*variable].source, Source::Stored(Value::Text(_)));
            (is_text || has_text).then_some(MAX_LINE_BYTES)
        }
        Expression::Binary(Operator::Add, ..) if has_text => Some(MAX_LINE_BYTES),
        Expression::BuiltIn(..) => Some(MAX_LINE_BYTES),
        _ => None,
    };
    let own = 1 + (text_bytes.unwrap_or(0) / TEXT_BYTES_PER_FUEL) as u32;
    let fuel = costs.iter().fold(own, |sum, cost| sum.saturating_add(cost.fuel));
    *known.entry(id).or_insert(Cost { fuel, may_be_text: text_bytes.is_some() })
}
