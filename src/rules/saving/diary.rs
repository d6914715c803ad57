//! Whether one save has all that another has of the story.

use crate::content::story::Value;
use crate::formats::dungeon_save::{Character, Quest};
use crate::limits::MAX_QUESTS;

type Variables = [(String, Value)];

fn find<'a>(variables: &'a Variables, name: &str) -> Option<&'a Value> {
    let index = variables.binary_search_by(|(other, _)| other.as_str().cmp(name)).ok()?;
    Some(&variables[index].1)
}

/// Nothing says that one value is better than another, so saves that differ in one are both kept.
pub(super) fn has_variables(held: &Variables, wanted: &Variables) -> bool {
    wanted.iter().all(|(name, value)| find(held, name) == Some(value))
}

pub(super) fn has_diary(held: &Character, wanted: &Character) -> bool {
    let has_kills = |(monster, count): &(String, Value)| match (find(&held.kills, monster), count) {
        (Some(Value::Number(held)), Value::Number(wanted)) => held >= wanted,
        _ => false,
    };
    let has_quest = |quest: &Quest| {
        let mut quests = held.quests.iter().take(MAX_QUESTS);
        quests.any(|it| it == quest || (it.id == quest.id && it.done))
    };
    has_variables(&held.variables, &wanted.variables)
        && wanted.kills.iter().all(has_kills)
        && wanted.quests.iter().all(has_quest)
}
