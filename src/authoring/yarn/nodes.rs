//! Gathers nodes into groups, checks the names that refer to them, and finds whose visits count.

use std::collections::{BTreeMap, BTreeSet};

use super::checker::Checker;
use super::emit::Emitter;
use super::findings::Findings;
use super::syntax::{self, Spot};
use crate::content::story::{BuiltIn, Expression, ExpressionId, Instruction, Node, Value};
use crate::limits::MAX_NODES;

/// A compiled node whose visits are not counted yet.
pub struct Placed {
    node: Node,
    at: Spot,
    is_tracked: Option<bool>,
}

/// Compiles every node in the order written, and then the groups. Gives them in order of name.
pub fn emit_all<'a>(written: &'a [syntax::Node], emitter: &mut Emitter<'a, '_>) -> Vec<Placed> {
    let mut placed = Vec::new();
    let mut place = |name: &str, start, is_group, first: &syntax::Node| {
        let node = Node { name: name.into(), start, is_group, visits: None };
        placed.push(Placed { node, at: first.at, is_tracked: first.is_tracked });
    };
    let mut titled: BTreeMap<&str, Vec<(String, &syntax::Node)>> = BTreeMap::new();
    for node in written.iter().take(MAX_NODES + 1) {
        let namesakes = titled.entry(&node.title).or_default();
        let name = name_among(namesakes, node, &mut emitter.checker.findings);
        place(&name, emitter.node(&name, node), false, node);
        namesakes.push((name, node));
    }
    for (title, members) in titled {
        let first = members[0].1;
        if !first.conditions.is_empty() {
            place(title, emitter.group(&members, first.at), true, first);
        }
    }
    if let Some(extra) = placed.get(MAX_NODES) {
        let message = format!("a story may have at most {MAX_NODES} nodes and groups");
        emitter.checker.findings.error(extra.at, message);
    }
    placed.sort_by(|a, b| a.node.name.cmp(&b.node.name));
    placed
}

/// A member of a group is named by its subtitle, or else by its place in the group.
fn name_among(
    namesakes: &[(String, &syntax::Node)],
    node: &syntax::Node,
    findings: &mut Findings,
) -> String {
    let title = &node.title;
    let name = match &node.subtitle {
        _ if node.conditions.is_empty() => title.clone(),
        Some(subtitle) => format!("{title}.{subtitle}"),
        None => format!("{title}.{}", namesakes.len() + 1),
    };
    if let Some((_, first)) = namesakes.first()
        && (first.conditions.is_empty() || node.conditions.is_empty())
    {
        let first = findings.describe(first.at);
        let message = format!(
            "the node at {first} is titled {title} too; to make a group, give each a when: header"
        );
        findings.error(node.at, message);
    } else if let Some((_, twin)) = namesakes.iter().find(|(other, _)| *other == name) {
        findings.error(
            node.at,
            format!("the node at {} has this subtitle too", findings.describe(twin.at)),
        );
    }
    name
}

/// The message for a name that is no node's.
pub fn unknown(name: &str, nodes: &[Node], findings: &mut Findings) -> String {
    findings.unknown("node", name, nodes.iter().map(|node| node.name.as_str()))
}

/// Checks the titles that are written out, and gives a counter to each node whose visits are read.
pub fn link(placed: Vec<Placed>, code: &[Instruction], checker: &mut Checker) -> Vec<Node> {
    let mut nodes: Vec<Node> = placed.iter().map(|it| it.node.clone()).collect();
    let written = |id: &ExpressionId| match &checker.expressions[id.index()] {
        Expression::Constant(Value::Text(name)) => Some((name.clone(), checker.spots[id.index()])),
        _ => None,
    };
    let is_missing = |name: &String| nodes.binary_search_by(|node| node.name.cmp(name)).is_err();
    for instruction in code {
        if let Instruction::Jump(name) | Instruction::Detour(name) = instruction
            && let Some((name, at)) = written(name).filter(|(name, _)| is_missing(name))
        {
            let message = unknown(&name, &nodes, &mut checker.findings);
            checker.findings.error(at, message);
        }
    }
    let mut counted = BTreeSet::new();
    let mut counts_all = false;
    for expression in &checker.expressions {
        let Expression::BuiltIn(function, arguments) = expression else { continue };
        let reads_visits = matches!(function, BuiltIn::Visited | BuiltIn::VisitedCount);
        if !reads_visits && *function != BuiltIn::HasAnyContent {
            continue;
        }
        match arguments.first().and_then(written) {
            Some((name, at)) if is_missing(&name) => {
                let message = unknown(&name, &nodes, &mut checker.findings);
                checker.findings.warn(at, message);
            }
            Some((name, _)) if reads_visits => drop(counted.insert(name)),
            Some(_) => {}
            None => counts_all |= reads_visits,
        }
    }
    for (node, Placed { at, is_tracked, .. }) in nodes.iter_mut().zip(placed) {
        if is_tracked.unwrap_or(counts_all || counted.contains(&node.name)) {
            node.visits = Some(checker.variable(&format!("visits {}", node.name), at));
        }
    }
    nodes
}
