//! Whether one save holds every reward of another. Nothing else may let a save replace one.

use serde::Serialize;

use super::diary::{has_diary, has_variables};
use crate::content::World;
use crate::formats::dungeon_save::{self as saved, Body, Character, Level, Save};
use crate::rules::{BranchId, Inventory, Lineage, Span};
use crate::script::envelope::checksum;
use crate::sorting::{NameIndex, sort};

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
        let keeps_all = |lineage: &Lineage, save, earlier: &Lineage, earlier_save| {
            !lacks_characters_of(save, earlier_save)
                && (!lineage.holds(earlier.rewards())
                    || lineage.has_exchange_since(earlier)
                    || Standings::of(earlier_save).are_kept_in(&Standings::of(save)))
        };
        Self::of(
            matches!(by_play, Self::Same | Self::Ahead) && keeps_all(&ours, save, &theirs, other),
            matches!(by_play, Self::Same | Self::Behind) && keeps_all(&theirs, other, &ours, save),
        )
    }
}

/// The level and xp of each user in a save.
///
/// Play never lowers them, so a save that claims to descend from another and has less was forged.
#[derive(Debug)]
pub struct Standings {
    /// A checksum of each user that has earned xp, with its level and xp, in order.
    users: Vec<(u32, u32, u32)>,
    /// The save knows that some characters had not reached its game.
    may_lack_users: bool,
}

impl Standings {
    pub fn of(save: &Save) -> Self {
        let mut users = Vec::new();
        for Character { user_id, level, xp, is_stand_in, .. } in save.characters.iter() {
            if let Some(user_id) =
                user_id.as_ref().filter(|_| (*level, *xp) > (1, 0) && !is_stand_in)
            {
                users.push((checksum(user_id.as_bytes()), *level, *xp));
            }
        }
        sort(&mut users);
        Self { users, may_lack_users: save.missing.is_some() }
    }

    /// A user whom a save knows that it may lack is judged by [`lacks_characters_of`].
    pub fn are_kept_in(&self, later: &Self) -> bool {
        let now = &later.users;
        self.users.iter().all(|then| {
            let has = |index: usize| now.get(index).is_some_and(|it| it.0 == then.0);
            let at_least = now.partition_point(|it| it < then);
            has(at_least) || (later.may_lack_users && !has(at_least.wrapping_sub(1)))
        })
    }
}

/// Whether `other` has characters that never reached the game that `save` is of.
fn lacks_characters_of(save: &Save, other: &Save) -> bool {
    fn real_users(save: &Save) -> impl Iterator<Item = Option<&str>> {
        save.characters.iter().map(|it| it.user_id.as_deref().filter(|_| !it.is_stand_in))
    }
    save.missing.is_some() && {
        let known = NameIndex::new(real_users(save));
        real_users(other).flatten().any(|user_id| known.find(user_id).is_none())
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
        access,
        variables,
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
    let by_user = NameIndex::new(save.characters.iter().map(|it| it.user_id.as_deref()));
    let by_name = NameIndex::new(save.levels.iter().map(|it| Some(it.name.as_str())));
    let newcomer = Character { level: 1, ..Character::default() };
    let has_character = |wanted: &Character| {
        let Some(user_id) = &wanted.user_id else { return true };
        let character = by_user.find(user_id).map_or(&newcomer, |index| &save.characters[index]);
        is_as_rich(character, save, wanted, other)
    };
    let has_level = |wanted: &Level| {
        by_name.find(&wanted.name).is_some_and(|index| is_as_far(&save.levels[index], wanted))
    };
    has_variables(&save.variables, variables)
        && characters.iter().all(has_character)
        && levels.iter().all(has_level)
        && is_as_closed(&save.access, access)
}

fn is_as_closed(access: &saved::Access, wanted: &saved::Access) -> bool {
    let has_ban = |ban: &saved::Ban| access.bans.iter().any(|it| it.user_id == ban.user_id);
    (access.is_locked || !wanted.is_locked) && wanted.bans.iter().all(has_ban)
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
        variables: _,
        kills: _,
        quests: _,
        // What it found is among its items, or has been spent.
        finds: _,
        // So is what a class gave it, and the class can be chosen again.
        class: _,
        outfitted: _,
    } = wanted;
    // The search below is quadratic in the items, and only a forged character has more than this.
    let needed = wanted.items.iter().take(2 * Inventory::PLACES);
    let mut needed = needed.map(|item| other.name_of(item.kind));
    (character.level, character.xp) >= (*level, *xp)
        && has_diary(character, wanted)
        && needed.all(|name| count_of(name, character, save) >= count_of(name, wanted, other))
}

fn count_of(name: Option<&str>, character: &Character, save: &Save) -> u32 {
    let mut count = 0;
    for &saved::Carried { kind, more, slot: _ } in
        character.items.iter().take(2 * Inventory::PLACES)
    {
        if save.name_of(kind) == name {
            count += u32::from(more) + 1;
        }
    }
    count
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
