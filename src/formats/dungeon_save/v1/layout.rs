//! The types that release 0.1 wrote in postcard, which has no tags. Nothing here may ever change.
//!
//! They were that release's live state, so most fields are read only to get past them.
#![allow(dead_code, reason = "every field takes up bytes, whether or not it is still wanted")]

use serde::Deserialize;

use crate::packed::at_most;

#[derive(Deserialize)]
pub(super) struct Save<'a> {
    pub world_name: &'a str,
    pub fingerprint: u32,
    pub level_name: &'a str,
    #[serde(borrow, deserialize_with = "at_most::<250, _, _>")]
    pub item_names: Vec<&'a str>,
    /// A [`Checkpoint`].
    pub checkpoint: &'a [u8],
}

#[derive(Deserialize)]
pub(super) struct Checkpoint<'a> {
    pub campaign: u64,
    pub secret: [u8; 16],
    pub tick: u32,
    pub visit: u32,
    pub level: u8,
    pub phase: Phase,
    pub wave: u8,
    pub phase_ends: u32,
    pub score: u32,
    #[serde(borrow, deserialize_with = "at_most::<64, _, _>")]
    pub players: Vec<Option<Player<'a>>>,
    #[serde(borrow, deserialize_with = "at_most::<1152, _, _>")]
    pub absent: Vec<Absent<'a>>,
    #[serde(deserialize_with = "at_most::<256, _, _>")]
    pub retired: Vec<(u64, u32)>,
    pub next_spawn: u16,
    #[serde(deserialize_with = "at_most::<10240, _, _>")]
    pub entities: Vec<Entity>,
    pub next_id: u32,
    /// The tick on which an object comes back, and its index.
    #[serde(deserialize_with = "at_most::<8192, _, _>")]
    pub respawns: Vec<(u32, u16)>,
    pub items_in_play: u32,
    /// A bit for each of the level's objects that is as it was placed, and so not in `entities`.
    #[serde(deserialize_with = "at_most::<1024, _, _>")]
    pub untouched: Vec<u8>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Phase {
    Exploring,
    Waiting,
    Fighting,
    Leaving,
    Victory,
    Wipe,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Pos {
    pub x: i32,
    pub y: i32,
}

#[derive(Deserialize)]
pub(super) struct Character<'a> {
    pub user_id: Option<&'a str>,
    pub level: u32,
    pub xp: u32,
    pub score: u32,
    /// The left hand, the right hand and the bag, as indices into the item names.
    pub items: [Option<u8>; 26],
    #[serde(borrow, deserialize_with = "at_most::<26, _, _>")]
    pub dormant: Vec<&'a str>,
    pub hp: u16,
    pub pos: Pos,
    /// The visit that `hp` and `pos` belong to.
    pub visit: u32,
}

#[derive(Deserialize)]
pub(super) struct Absent<'a> {
    #[serde(borrow)]
    pub character: Character<'a>,
    pub incarnation: u64,
    pub left_at: u32,
}

#[derive(Deserialize)]
pub(super) struct Player<'a> {
    pub net_id: i16,
    pub incarnation: u64,
    pub name: &'a str,
    pub character: Character<'a>,
    pub placed: bool,
    pub facing: u8,
    pub walking: bool,
    pub applied: u32,
    /// A request's number, and the index of a refusal's variant.
    #[serde(deserialize_with = "at_most::<8, _, _>")]
    pub refusals: Vec<(u32, u32)>,
    pub trigger: (u64, u32),
    pub fought_at: Option<u32>,
    pub resting: bool,
    pub steering: Option<u32>,
    pub slack: i32,
}

#[derive(Deserialize)]
pub(super) struct Entity {
    pub id: u32,
    pub pos: Pos,
    pub placement: Option<u16>,
    pub body: Body,
}

#[derive(Deserialize)]
pub(super) enum Body {
    Monster(Monster),
    Item(u8),
    Door(Lock),
    Chest(Lock),
    Exit,
    Light { radius_tiles: u8 },
    Projectile { attack: u8, heading: u8, range_left: i32, side: Side },
}

#[derive(Deserialize)]
pub(super) struct Lock {
    pub key: Option<u8>,
    pub open: bool,
}

#[derive(Deserialize)]
pub(super) struct Monster {
    pub kind: u8,
    pub origin: u32,
    pub hp: u16,
    pub max_hp: u16,
    pub facing: u8,
    pub walking: bool,
    pub snagged: bool,
    pub thinks_at: u32,
    pub ready_at: u32,
    pub restless_at: u32,
    pub next_attack: u8,
    pub windup: Option<(u8, u8)>,
    pub last_saw: Option<Pos>,
    pub hunts: bool,
    pub hurt_by: u64,
    pub possessor: Option<u8>,
    pub trail: [[i16; 2]; 4],
}

#[derive(Deserialize)]
pub(super) enum Side {
    Monsters,
    Party(Option<u8>),
}
