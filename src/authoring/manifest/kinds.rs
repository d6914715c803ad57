//! The tables that name attacks, items, monsters and loot: `[items.ruby]` adds a kind, or changes
//! the built-in one of that name.

use super::definable::Definable;
use super::looks::Looks;
use super::plan::{NearMiss, Plan};
use super::rules;
use super::table::{Table, Value, checked_name};
use crate::authoring::files::fold;
use crate::authoring::names::{Kinds, NO_LOOT, Names};
use crate::authoring::problem::quote;
use crate::limits::MAX_KINDS;

/// The definitions of one section, with their ids.
pub struct Section<'a> {
    built_in: usize,
    pub entries: Vec<(usize, Value<'a>)>,
}

pub fn read(root: &mut Table, plan: &mut Plan) {
    let Plan { rules, names, .. } = plan;
    // All names come first, so that a definition can refer to one further down the file.
    let attacks = declare(root, &mut names.attacks, &mut rules.attacks);
    let items = declare(root, &mut names.items, &mut rules.items);
    let monsters = declare(root, &mut names.monsters, &mut rules.monsters);
    let loot = declare(root, &mut names.loot, &mut rules.loot);
    plan.add_coin_if_lacking();
    let Plan { rules, names, near_misses, looks, .. } = plan;
    for (_, value) in loot.entries.iter().filter(|(_, value)| fold(value.key) == NO_LOOT) {
        value.fail(format!("a loot table cannot be named \"{NO_LOOT}\", which means no loot"));
    }
    near_misses.extend(define(&attacks, &mut rules.attacks, names, Some(looks)));
    near_misses.extend(define(&items, &mut rules.items, names, Some(looks)));
    near_misses.extend(define(&monsters, &mut rules.monsters, names, Some(looks)));
    near_misses.extend(define(&loot, &mut rules.loot, names, None));
    rules.attacks.iter_mut().for_each(rules::complete_attack);
}

pub fn declare<'a, T: Definable>(
    root: &mut Table<'a>,
    kinds: &mut Kinds<T::Id>,
    all: &mut Vec<T>,
) -> Section<'a> {
    let mut section = Section { built_in: all.len(), entries: Vec::new() };
    for value in root.get(T::SECTION).map(|value| value.entries(T::MOST)).unwrap_or_default() {
        let Some(name) = value.check(checked_name(value.key)) else { continue };
        match kinds.find(&name).map(Into::into) {
            Some(id) if section.entries.iter().any(|(other, _)| *other == id) => {
                value.fail(format!("the {} {} is defined twice", kinds.what, quote(&name)));
            }
            Some(id) => section.entries.push((id, value)),
            None if kinds.count() == MAX_KINDS => value.fail(format!(
                "{} has too many entries; the limit is {MAX_KINDS}, built-in ones included",
                T::SECTION
            )),
            None => {
                all.push(T::blank(&name));
                section.entries.push((kinds.add(&name).into(), value));
            }
        }
    }
    section
}

/// `looks` takes the sprites and sounds, if this sort of thing has any.
pub fn define<T: Definable>(
    section: &Section,
    all: &mut [T],
    names: &Names,
    mut looks: Option<&mut Looks>,
) -> Vec<NearMiss> {
    let kinds = T::kinds(names);
    let mut near_misses = Vec::new();
    for &(id, value) in &section.entries {
        let Some(mut table) = value.table() else { continue };
        if let Some(like) = table.get("like") {
            copy_model(like, id, section, all, kinds);
        }
        all[id].read(&mut table, names);
        if let Some(looks) = &mut looks {
            looks.read(T::SECTION, value.key, &mut table);
        }
        let is_new = id >= section.built_in;
        if table.finish() && is_new && !table.has("like") {
            for key in T::required(&table).iter().filter(|key| !table.has(key)) {
                let (what, name) = (kinds.what, quote(value.key));
                value.fail(format!(
                    "the new {what} {name} needs {key}, or like = the {what} to copy"
                ));
            }
        }
        near_misses.extend(near_miss::<T>(value, kinds, section.built_in).filter(|_| is_new));
    }
    near_misses
}

fn copy_model<T: Definable>(
    like: Value,
    id: usize,
    section: &Section,
    all: &mut [T],
    kinds: &Kinds<T::Id>,
) {
    let Some(model) = like.kind(kinds).map(Into::<usize>::into) else { return };
    // New kinds get their ids in the order of the file, so a lower id is already complete.
    let is_new = model >= section.built_in && section.entries.iter().any(|entry| entry.0 == model);
    if is_new && model >= id {
        return like.fail(format!(
            "like must name a built-in {}, or for a new one, one defined above",
            kinds.what
        ));
    }
    let name = all[id].name().clone();
    all[id] = all[model].clone();
    *all[id].name() = name;
}

fn near_miss<T: Definable>(
    value: Value,
    kinds: &Kinds<T::Id>,
    built_in: usize,
) -> Option<NearMiss> {
    let name = fold(value.key);
    let near = kinds.all().take(built_in).find(|other| strsim::osa_distance(&name, other) == 1)?;
    let message = format!(
        "nothing uses the new {} {}; did you mean {}?",
        kinds.what,
        quote(value.key),
        quote(near)
    );
    let is_used = |names: &Names, name: &str| T::kinds(names).is_used(name);
    Some(NearMiss { name, is_used, warning: value.problem(message) })
}
