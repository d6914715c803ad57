//! Version 2 of the dungeon's save: all that a player would miss, and none of the game's scratch.
//!
//! Positions are in `content::TILE` units. Times are in ticks and count from the save, but for
//! [`Save::tick`]. To add a field, follow the rule at the top of `formats`, and copy it in
//! `rules/saving`.

use crate::content::story::Value;
use crate::formats::tagged::{stored_enum, stored_id, stored_struct};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    /// The key that a host stores it under: the campaign's id, or another for a fork of it. Kept in
    /// the envelope, as is `revision`.
    pub campaign: u64,
    pub revision: u64,
    /// The name of the world that it belongs to.
    pub world: String,
    /// Keys all dice and generated levels.
    pub secret: [u8; 16],
    /// How long the campaign has been played.
    pub tick: u32,
    /// How many times a level has been entered afresh.
    pub visits: u32,
    pub score: u32,
    /// The names that each [`Kind`] stands for.
    pub kinds: Vec<String>,
    pub characters: Vec<Character>,
    /// The one that was played longest ago comes first, and the last is where a run is.
    pub levels: Vec<Level>,
    /// Version 1 has none, and is given one as it is read.
    pub lineage: Lineage,
    /// The story's `$world_` variables, in order of name.
    pub variables: Vec<(String, Value)>,
    /// Set if it may lack some absent characters.
    pub missing: Option<Missing>,
    pub access: Access,
}
stored_struct!(Save {
    0: world,
    1: secret,
    2: tick,
    3: visits,
    4: score,
    5: kinds,
    6: characters,
    7: levels,
    16: variables,
    24: lineage,
    28: missing,
    29: access,
} without: campaign, revision);

/// Who is kept out of the campaign.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Access {
    /// Oldest first.
    pub bans: Vec<Ban>,
    pub is_locked: bool,
    /// The tick of the latest change, counted from the start of the campaign.
    pub changed_at: u32,
}
stored_struct!(Access { 0: bans, 1: is_locked, 2: changed_at });

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ban {
    pub user_id: String,
    pub name: String,
}
stored_struct!(Ban { 0: user_id, 1: name });

/// The characters that had not reached the game: those whose `userId` has a CRC-32 of `from_key` or
/// more. None of them has played since the tick `as_of`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Missing {
    pub from_key: u32,
    pub as_of: u32,
}
stored_struct!(Missing { 0: from_key, 1: as_of });

/// The play that a save descends from. `rules/lineage.rs` explains it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    /// The same in every fork.
    pub campaign: u64,
    /// Oldest first.
    pub spans: Vec<Span>,
    /// The tick of the latest reward, which is in the last span.
    pub last_reward: u32,
    /// The rewards that had been confirmed when it was written.
    pub confirmed: Option<Span>,
}
stored_struct!(Lineage { 0: campaign, 1: spans, 2: last_reward, 3: confirmed });

/// One owner's play, from its first reward on. Its ticks count from the start of the campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub branch: u32,
    pub first_tick: u32,
    pub last_tick: u32,
}
stored_struct!(Span { 0: branch, 1: first_tick, 2: last_tick });

/// A kind of item or monster, or a class: an index into [`Save::kinds`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind(pub u16);
stored_id!(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Character {
    /// Nobody can return to a character without one, and its items fall to the ground.
    pub user_id: Option<String>,
    /// What its player was last called.
    pub name: String,
    pub level: u32,
    pub xp: u32,
    pub score: u32,
    pub items: Vec<Carried>,
    /// An index into [`Save::levels`].
    pub on_level: Option<u16>,
    /// Without one, it arrives whole at a spawn.
    pub place: Option<Place>,
    /// Its user may have another character among the missing ones, to be merged with this.
    pub is_stand_in: bool,
    /// Its own variables in the story, and its kills of each kind of monster, in order of name.
    pub variables: Vec<(String, Value)>,
    pub kills: Vec<(String, Value)>,
    pub quests: Vec<Quest>,
    /// Checksums of the places at which it has picked up a quest item.
    pub finds: Vec<u32>,
    pub class: Option<Kind>,
    /// The classes whose starting gear it has been given.
    pub outfitted: Vec<Kind>,
}
stored_struct!(Character {
    0: user_id,
    1: name,
    2: level,
    3: xp,
    4: score,
    5: items,
    6: on_level,
    7: place,
    16: variables,
    17: kills,
    18: quests,
    19: finds,
    20: class,
    21: outfitted,
    28: is_stand_in,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carried {
    pub kind: Kind,
    /// 0 is the left hand, 1 the right, and the bag follows. An item has none while an edit has
    /// taken its kind out of the world.
    pub slot: Option<u8>,
    /// How many more than one there are.
    pub more: u16,
}
stored_struct!(Carried { 0: kind, 1: slot, 2: more });

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quest {
    pub id: String,
    pub text: String,
    pub done: bool,
}
stored_struct!(Quest { 0: id, 1: text, 2: done });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
    pub hp: u16,
}
stored_struct!(Place { 0: x, 1: y, 2: hp });

/// How a level stands. An `object` is an index into the objects of its map, or of what the
/// generator made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub name: String,
    /// The content that the rest belongs to. Without one, or on other content, it starts afresh.
    pub fingerprint: Option<u32>,
    /// Which instance of the level it is. With the secret, this is a generated level's seed.
    pub visit: u32,
    pub phase: Phase,
    /// The wave that is awaited or fought, from 0.
    pub wave: u8,
    pub phase_ends_in: u32,
    /// Whose turn it is among the spawns.
    pub next_spawn: u16,
    /// Bit `i % 8` of byte `i / 8` is set if object `i` is still as it was placed. Any other is among
    /// the things, or is gone.
    pub untouched: Vec<u8>,
    /// Oldest first.
    pub things: Vec<Thing>,
    pub respawns: Vec<Respawn>,
    /// How long nobody has been on it, in an open world.
    pub empty_for: u32,
}
stored_struct!(Level {
    0: name,
    1: fingerprint,
    2: visit,
    3: phase,
    4: wave,
    5: phase_ends_in,
    6: next_spawn,
    7: untouched,
    8: things,
    9: respawns,
    12: empty_for,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Exploring,
    Waiting,
    Fighting,
    Leaving,
    Victory,
    Wipe,
}
stored_enum!(Phase { 0: Exploring, 1: Waiting, 2: Fighting, 3: Leaving, 4: Victory, 5: Wipe });

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    pub x: i32,
    pub y: i32,
    pub body: Body,
    pub object: Option<u16>,
}
stored_struct!(Thing { 0: x, 1: y, 2: body, 3: object });

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    Monster(Monster),
    Item(Item),
    Door(Lock),
    Chest(Lock),
}
stored_enum!(Body {
    0: Monster(0: monster),
    1: Item(0: item),
    2: Door(0: lock),
    3: Chest(0: lock),
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monster {
    pub kind: Kind,
    /// Keys its dice.
    pub origin: u32,
    /// In 256ths of a turn.
    pub facing: u8,
    /// Its hp and its maximum, once it is hurt. An unhurt one follows edits of its kind.
    pub hurt: Option<(u16, u16)>,
    pub in_wave: bool,
    /// Until its next attack, so that opening a save gives it no free blow.
    pub ready_in: u16,
}
stored_struct!(Monster { 0: kind, 1: origin, 2: facing, 3: hurt, 4: in_wave, 5: ready_in });

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub kind: Kind,
    /// How many more than one there are.
    pub more: u16,
    /// It is never forgotten as litter.
    pub is_quest: bool,
}
stored_struct!(Item { 0: kind, 1: more, 2: is_quest });

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    pub open: bool,
    pub key: Option<Kind>,
}
stored_struct!(Lock { 0: open, 1: key });

/// An object that is gone, and comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Respawn {
    pub object: u16,
    pub due_in: u32,
}
stored_struct!(Respawn { 0: object, 1: due_in });
