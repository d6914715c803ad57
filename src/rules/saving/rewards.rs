//! Whether one save holds every reward of another. Nothing else may let a save replace one.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::content::World;
use crate::formats::dungeon_save::{self as saved, Body, Character, Level, Save};
use crate::rules::{BranchId, Lineage, Span};
use crate::sorting::{sort, tree_of};

/// How one save stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    /// Each holds every reward of the other.
    Same,
    Ahead,
    Behind,
    /// Each has a reward that the other lacks.
    Forked,
    /// They are not of one campaign.
    Unrelated,
}

impl Relation {
    pub fn of(holds_other: bool, is_held: bool) -> Self {
        match (holds_other, is_held) {
            (true, true) => Self::Same,
            (true, false) => Self::Ahead,
            (false, true) => Self::Behind,
            (false, false) => Self::Forked,
        }
    }

    /// Descent decides where it can, since a descendant may have spent what its ancestor carries.
    pub fn between(save: &Save, other: &Save) -> Self {
        let identity = |it: &Save| (it.lineage.campaign, it.secret);
        let is_one_world = World::was_called(&save.world, &other.world)
            || World::was_called(&other.world, &save.world);
        if identity(save) != identity(other) || !is_one_world {
            return Self::Unrelated;
        }
        let (ours, theirs) = (Lineage::from(&save.lineage), Lineage::from(&other.lineage));
        let (our_confirmed, their_confirmed) = (confirmed_in(save), confirmed_in(other));
        let by_play = match Self::of(ours.holds(theirs.rewards()), theirs.holds(ours.rewards())) {
            Self::Same => Self::of(
                our_confirmed == ours.rewards() || their_confirmed != theirs.rewards(),
                their_confirmed == theirs.rewards() || our_confirmed != ours.rewards(),
            ),
            Self::Forked => Self::of(
                ours.holds(their_confirmed) || has_rewards_of(save, other),
                theirs.holds(our_confirmed) || has_rewards_of(other, save),
            ),
            by_descent => by_descent,
        };
        Self::of(
            matches!(by_play, Self::Same | Self::Ahead) && !lacks_characters_of(save, other),
            matches!(by_play, Self::Same | Self::Behind) && !lacks_characters_of(other, save),
        )
    }
}

/// Whether `other` has characters that never reached the game that `save` is of.
fn lacks_characters_of(save: &Save, other: &Save) -> bool {
    fn real_users(save: &Save) -> impl Iterator<Item = &String> {
        save.characters.iter().filter(|it| !it.is_stand_in).filter_map(|it| it.user_id.as_ref())
    }
    save.missing.is_some() && {
        let known: BTreeSet<_> = tree_of(real_users(save));
        real_users(other).any(|user_id| !known.contains(user_id))
    }
}

/// The rewards of a save that a player may have seen. The rest need not be kept.
pub fn confirmed_in(save: &Save) -> Option<Span> {
    save.lineage.confirmed.map(Span::from)
}

/// Compares contents. Every field is named, so that a new one has to be judged here.
fn has_rewards_of(save: &Save, other: &Save) -> bool {
    let Save {
        characters,
        levels,
        campaign: _,
        revision: _,
        lineage: _,
        world: _,
        secret: _,
        tick: _,
        visits: _,
        score: _,
        kinds: _,
        missing: _,
    } = other;
    let by_user: BTreeMap<_, _> = tree_of(save.characters.iter().map(|it| (&it.user_id, it)));
    let by_name: BTreeMap<_, _> = tree_of(save.levels.iter().map(|it| (&it.name, it)));
    let newcomer = Character { level: 1, ..Character::default() };
    let mut lasting = characters.iter().filter(|character| character.user_id.is_some());
    lasting.all(|wanted| {
        let character = by_user.get(&wanted.user_id).copied().unwrap_or(&newcomer);
        is_as_rich(character, save, wanted, other)
    }) && levels
        .iter()
        .all(|wanted| by_name.get(&wanted.name).is_some_and(|it| is_as_far(it, wanted)))
}

fn is_as_rich(character: &Character, save: &Save, wanted: &Character, other: &Save) -> bool {
    let Character {
        level,
        xp,
        items: _,
        user_id: _,
        name: _,
        score: _,
        on_level: _,
        place: _,
        is_stand_in: _,
    } = wanted;
    let carried = item_counts(character, save);
    (character.level, character.xp) >= (*level, *xp)
        && item_counts(wanted, other).iter().all(|(name, count)| carried.get(name) >= Some(count))
}

fn item_counts<'a>(character: &Character, save: &'a Save) -> BTreeMap<Option<&'a str>, u64> {
    let mut counts = BTreeMap::new();
    for saved::Carried { kind, slot: _ } in character.items.iter() {
        *counts.entry(save.name_of(*kind)).or_default() += 1;
    }
    counts
}

fn is_as_far(level: &Level, wanted: &Level) -> bool {
    let (opened, wanted_open) = (opened_chests(level), opened_chests(wanted));
    wanted_open.is_empty()
        || level.visit == wanted.visit
            && wanted_open.iter().all(|it| opened.binary_search(it).is_ok())
}

fn opened_chests(level: &Level) -> Vec<Option<u16>> {
    let open = level.things.iter().filter(|it| matches!(&it.body, Body::Chest(lock) if lock.open));
    let mut objects: Vec<_> = open.map(|thing| thing.object).collect();
    sort(&mut objects);
    objects
}

impl From<&saved::Lineage> for Lineage {
    fn from(saved: &saved::Lineage) -> Self {
        let kept = &saved.spans[saved.spans.len().saturating_sub(crate::rules::MAX_BRANCHES)..];
        Self::of(kept.iter().copied().map(Span::from).collect(), saved.last_reward)
    }
}

impl Lineage {
    /// With all its rewards as confirmed.
    pub(super) fn to_saved(&self, campaign: u64) -> saved::Lineage {
        saved::Lineage {
            campaign,
            spans: self.spans.iter().copied().map(saved::Span::from).collect(),
            last_reward: self.last_reward,
            confirmed: self.rewards().map(saved::Span::from),
        }
    }
}

impl From<saved::Span> for Span {
    fn from(saved::Span { branch, first_tick, last_tick }: saved::Span) -> Self {
        Self { branch: BranchId(branch), first_tick, last_tick }
    }
}

impl From<Span> for saved::Span {
    fn from(Span { branch, first_tick, last_tick }: Span) -> Self {
        Self { branch: branch.0, first_tick, last_tick }
    }
}
