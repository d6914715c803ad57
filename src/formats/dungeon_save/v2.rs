//! Version 2 of the dungeon's save: all that a player would miss, and none of the game's scratch.
//!
//! Positions are in `content::TILE` units. Times are in ticks and count from the save, but for
//! [`Save::tick`]. To add a field, follow the rule at the top of `formats`, and copy it in
//! `rules/saving`.

use minicbor::{Decode, Encode};

use crate::formats::{Bounded, List, is_default, owned};

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Save {
    /// The key that a host stores it under: the campaign's id, or another for a fork of it. Kept in
    /// the envelope, as is `revision`.
    #[cbor(skip)]
    pub campaign: u64,
    #[cbor(skip)]
    pub revision: u64,
    /// The name of the world that it belongs to.
    #[cbor(n(0), with = "owned")]
    pub world: String,
    /// Keys all dice and generated levels.
    #[cbor(n(1), with = "minicbor::bytes")]
    pub secret: [u8; 16],
    /// How long the campaign has been played.
    #[n(2)]
    pub tick: u32,
    /// How many times a level has been entered afresh.
    #[n(3)]
    pub visits: u32,
    #[n(4)]
    pub score: u32,
    /// The names that each [`Kind`] stands for.
    #[cbor(n(5), with = "owned", default, skip_if = "is_default")]
    pub kinds: List<String>,
    #[n(6)]
    pub characters: List<Character>,
    /// The one that was played longest ago comes first, and the last is where a run is.
    #[n(7)]
    pub levels: List<Level>,
    /// Version 1 has none, and is given one as it is read.
    #[cbor(n(24), skip_if = "is_default")]
    pub lineage: Lineage,
    /// Set if it may lack some absent characters.
    #[n(28)]
    pub missing: Option<Missing>,
}

/// The characters that had not reached the game: those whose `userId` has a CRC-32 of `from_key` or
/// more. None of them has played since the tick `as_of`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Missing {
    #[n(0)]
    pub from_key: u32,
    #[n(1)]
    pub as_of: u32,
}

/// The play that a save descends from. `rules/lineage.rs` explains it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Lineage {
    /// The same in every fork.
    #[n(0)]
    pub campaign: u64,
    /// Oldest first.
    #[n(1)]
    pub spans: List<Span>,
    /// The tick of the latest reward, which is in the last span.
    #[n(2)]
    pub last_reward: u32,
    /// The rewards that had been confirmed when it was written.
    #[n(3)]
    pub confirmed: Option<Span>,
}

/// One owner's play, from its first reward on. Its ticks count from the start of the campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(array)]
pub struct Span {
    #[n(0)]
    pub branch: u32,
    #[n(1)]
    pub first_tick: u32,
    #[n(2)]
    pub last_tick: u32,
}

/// A kind of item or monster: an index into [`Save::kinds`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(transparent)]
pub struct Kind(#[n(0)] pub u16);

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Character {
    /// Nobody can return to a character without one, and its items fall to the ground.
    #[cbor(n(0), with = "owned")]
    pub user_id: Option<String>,
    /// What its player was last called.
    #[cbor(n(1), with = "owned", skip_if = "is_default")]
    pub name: String,
    #[n(2)]
    pub level: u32,
    #[n(3)]
    pub xp: u32,
    #[n(4)]
    pub score: u32,
    #[n(5)]
    pub items: List<Carried>,
    /// An index into [`Save::levels`].
    #[n(6)]
    pub on_level: Option<u16>,
    /// Without one, it arrives whole at a spawn.
    #[n(7)]
    pub place: Option<Place>,
    /// Its user may have another character among the missing ones, to be merged with this.
    #[cbor(n(28), skip_if = "is_default")]
    pub is_stand_in: bool,
}

/// An array, since a save has thousands: a new field takes the very next number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(array)]
pub struct Carried {
    #[n(0)]
    pub kind: Kind,
    /// 0 is the left hand, 1 the right, and the bag follows. An item has none while an edit has
    /// taken its kind out of the world.
    #[n(1)]
    pub slot: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Place {
    #[n(0)]
    pub x: i32,
    #[n(1)]
    pub y: i32,
    #[n(2)]
    pub hp: u16,
}

/// How a level stands. An `object` is an index into the objects of its map, or of what the
/// generator made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map, context_bound = "Bounded")]
pub struct Level {
    #[cbor(n(0), with = "owned")]
    pub name: String,
    /// The content that the rest belongs to. Without one, or on other content, it starts afresh.
    #[n(1)]
    pub fingerprint: Option<u32>,
    /// Which instance of the level it is. With the secret, this is a generated level's seed.
    #[n(2)]
    pub visit: u32,
    #[n(3)]
    pub phase: Phase,
    /// The wave that is awaited or fought, from 0.
    #[n(4)]
    pub wave: u8,
    #[n(5)]
    pub phase_ends_in: u32,
    /// Whose turn it is among the spawns.
    #[n(6)]
    pub next_spawn: u16,
    /// Bit `i % 8` of byte `i / 8` is set if object `i` is still as it was placed. Any other is among
    /// the things, or is gone.
    #[cbor(n(7), with = "owned")]
    pub untouched: Vec<u8>,
    /// Oldest first.
    #[n(8)]
    pub things: List<Thing>,
    #[n(9)]
    pub respawns: List<Respawn>,
    /// How long nobody has been on it, in an open world.
    #[cbor(n(12), skip_if = "is_default")]
    pub empty_for: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(index_only)]
pub enum Phase {
    #[default]
    #[n(0)]
    Exploring,
    #[n(1)]
    Waiting,
    #[n(2)]
    Fighting,
    #[n(3)]
    Leaving,
    #[n(4)]
    Victory,
    #[n(5)]
    Wipe,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Thing {
    #[n(0)]
    pub x: i32,
    #[n(1)]
    pub y: i32,
    #[n(2)]
    pub body: Body,
    #[n(3)]
    pub object: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
pub enum Body {
    #[n(0)]
    Monster(#[n(0)] Monster),
    #[n(1)]
    Item(#[n(0)] Item),
    #[n(2)]
    Door(#[n(0)] Lock),
    #[n(3)]
    Chest(#[n(0)] Lock),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Monster {
    #[n(0)]
    pub kind: Kind,
    /// Keys its dice.
    #[n(1)]
    pub origin: u32,
    /// In 256ths of a turn.
    #[n(2)]
    pub facing: u8,
    /// Its hp and its maximum, once it is hurt. An unhurt one follows edits of its kind.
    #[n(3)]
    pub hurt: Option<(u16, u16)>,
    #[cbor(n(4), skip_if = "is_default")]
    pub in_wave: bool,
    /// Until its next attack, so that opening a save gives it no free blow.
    #[cbor(n(5), skip_if = "is_default")]
    pub ready_in: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Item {
    #[n(0)]
    pub kind: Kind,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(map)]
pub struct Lock {
    #[n(0)]
    pub open: bool,
    #[n(1)]
    pub key: Option<Kind>,
}

/// An object that is gone, and comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cbor(array)]
pub struct Respawn {
    #[n(0)]
    pub object: u16,
    #[n(1)]
    pub due_in: u32,
}
