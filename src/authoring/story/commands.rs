//! Checks the commands and functions of a story against its world.

use std::collections::BTreeSet;

use crate::authoring::yarn::{Compilation, Findings, Signature, built_in_names};
use crate::content::story::{Expression, Fragment, Instruction, Type, Value};
use crate::content::{Destination, LevelId, World};
use crate::rules::orders::{COMMANDS, Mistake, Order, Reader, Sort};
use crate::story::{Command, Word};

const TEXT: &[Option<Type>] = &[Some(Type::Text)];
/// The game's functions, which `rules/story/draft.rs` answers.
pub const FUNCTIONS: [(&str, Signature); 7] = [
    ("has", Signature { parameters: TEXT, result: Type::Bool }),
    ("count", Signature { parameters: TEXT, result: Type::Number }),
    ("kills", Signature { parameters: TEXT, result: Type::Number }),
    ("level", Signature { parameters: &[], result: Type::Number }),
    ("name", Signature { parameters: &[], result: Type::Text }),
    ("class", Signature { parameters: &[], result: Type::Text }),
    ("party_size", Signature { parameters: &[], result: Type::Number }),
];

/// Where a story's `warp` commands lead.
#[derive(Default)]
pub struct Warps {
    pub written: Vec<Destination>,
    /// One of them works out where it leads, which may be anywhere.
    pub has_computed: bool,
}

fn names(sort: Sort, world: &World) -> impl Iterator<Item = &str> {
    let own = COMMANDS.iter().map(|it| it.0).filter(move |_| sort == Sort::Command);
    own.chain((0..).map_while(move |index| sort.name_at(index, world))).filter(|it| !it.is_empty())
}

fn describe(mistake: Mistake, world: &World, findings: &mut Findings) -> String {
    match mistake {
        Mistake::Unknown(sort, name) => findings.unknown(sort.noun(), name, names(sort, world)),
        Mistake::Other(message) => message,
    }
}

/// A command as it is written, with an empty word for each value.
fn as_written(fragments: &[Fragment]) -> Command {
    let parts = fragments.iter().map(|fragment| match fragment {
        Fragment::Text(text) => Word { text: text.clone(), is_computed: false },
        Fragment::Value(_) => Word { text: String::new(), is_computed: true },
    });
    Command::of(&parts.collect::<Vec<_>>())
}

pub fn check(compilation: &mut Compilation, world: &World, has_every_level: bool) -> Warps {
    let Compilation { story, findings, instruction_spots, .. } = compilation;
    let spawns = (0..world.levels.len()).flat_map(|it| names(Sort::Spawn(LevelId::at(it)), world));
    let spawns: BTreeSet<&str> = spawns.collect();
    let folded_spawns: BTreeSet<_> = spawns.iter().map(|it| it.to_ascii_lowercase()).collect();
    let mut warps = Warps::default();
    let mut given_quests = BTreeSet::new();
    let mut completed_quests = Vec::new();
    let mut knows_every_quest = true;
    for (instruction, &at) in story.code.iter().zip(instruction_spots.iter()) {
        let Instruction::Command(fragments) = instruction else { continue };
        let command = as_written(fragments);
        let is_written = |index: usize| command.words.get(index).is_none_or(|it| !it.is_computed);
        if !is_written(0) {
            findings.error(at, "a command's name must be written out");
            continue;
        }
        match (Reader { world, knows_values: false }).order(&command) {
            Ok(Order::Quest { id, .. }) => {
                knows_every_quest &= is_written(1);
                given_quests.insert(id.to_string());
            }
            Ok(Order::Complete(id)) if is_written(1) => completed_quests.push((id.to_string(), at)),
            Ok(Order::Warp(to)) if is_written(1) && is_written(2) => warps.written.push(to),
            Ok(Order::Warp(_)) => warps.has_computed = true,
            // Which level a node is run on is not known here, so any level's spawn will do.
            Ok(Order::Spawn { at: name, .. }) if is_written(3) && has_every_level => {
                if !folded_spawns.contains(&name.to_ascii_lowercase()) {
                    let message = findings.unknown("spawn", name, spawns.iter().copied());
                    findings.error(at, message);
                }
            }
            Ok(_) => {}
            Err(Mistake::Unknown(Sort::Level, _)) if !has_every_level => {}
            Err(mistake) => {
                let message = describe(mistake, world, findings);
                findings.error(at, message);
            }
        }
    }
    for (id, at) in completed_quests {
        if knows_every_quest && !given_quests.contains(&id) {
            let message = findings.unknown("quest", &id, given_quests.iter().map(String::as_str));
            findings.error(at, message);
        }
    }
    warps
}

/// Also marks the monsters whose deaths are to be counted.
pub fn check_functions(compilation: &mut Compilation, world: &mut World) {
    let Compilation { story, findings, expression_spots, .. } = compilation;
    for (expression, &at) in story.expressions.iter().zip(expression_spots.iter()) {
        let Expression::Call(function, arguments) = expression else { continue };
        if FUNCTIONS.iter().all(|(known, _)| known != function) {
            let known = FUNCTIONS.iter().map(|it| it.0).chain(built_in_names());
            let message = findings.unknown("function", function, known);
            findings.error(at, message);
            continue;
        }
        let sort = if function == "kills" { Sort::Monster } else { Sort::Item };
        let named = match arguments.first().map(|&argument| &story[argument]) {
            Some(Expression::Constant(Value::Text(name))) => match sort.find(name, world) {
                Ok(index) => Some(index),
                Err(mistake) => {
                    let message = describe(mistake, world, findings);
                    findings.error(at, message);
                    continue;
                }
            },
            _ => None,
        };
        for (index, monster) in world.rules.monsters.iter_mut().enumerate() {
            monster.is_counted |= sort == Sort::Monster && named.is_none_or(|it| it == index);
        }
    }
}
