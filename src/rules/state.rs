//! Everything that a game is, as one value.

use serde::{Deserialize, Serialize};

use super::game::REFUSALS_KEPT;
use super::seats::{MAX_ABSENT, RETIRED_KEPT};
use super::{Heading, Inventory, Pos, Refusal, Trigger, at_most};
use crate::content::{AttackId, ItemId, MonsterId};
pub use crate::handover::Incarnation;
use crate::limits::{MAX_ENTITIES, MAX_OBJECTS, MAX_PARTY};
use crate::script::NetId;

/// A place in the party: an index into [`State::players`].
pub type Seat = u8;
/// Names an entity within one level, on the owner alone. Guests get ids of their own.
pub type EntityId = u32;

/// How many ticks a shot may look back.
pub const REWIND_TICKS: usize = 5;

/// A game at the end of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub campaign: u64,
    /// Keys all dice and generated levels. Only holders of the journal have it.
    pub secret: [u8; 16],
    pub tick: u32,
    /// Counts the levels entered, so that two stays on one level differ.
    pub visit: u32,
    pub level: u8,
    pub phase: Phase,
    /// The wave that is awaited or fought, from 0.
    pub wave: u8,
    /// The tick on which a timed phase ends.
    pub phase_ends: u32,
    pub score: u32,
    #[serde(deserialize_with = "at_most::<MAX_PARTY, _, _>")]
    pub players: Vec<Option<Player>>,
    #[serde(deserialize_with = "at_most::<MAX_ABSENT, _, _>")]
    pub absent: Vec<Absent>,
    /// The last request applied for each recent leaver, in case it turns out not to have left.
    #[serde(deserialize_with = "at_most::<RETIRED_KEPT, _, _>")]
    pub retired: Vec<(Incarnation, u32)>,
    pub next_spawn: u16,
    /// In order of id.
    #[serde(deserialize_with = "at_most::<MAX_ENTITIES, _, _>")]
    pub entities: Vec<Entity>,
    pub next_id: EntityId,
    /// The tick on which each of the level's placements comes back.
    #[serde(deserialize_with = "at_most::<MAX_OBJECTS, _, _>")]
    pub respawns: Vec<(u32, u16)>,
    /// Items made, less those used up or left on a level: always the number that exist.
    pub items_in_play: u32,
}

/// Where the match stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Exploring,
    Waiting,
    Fighting,
    Leaving,
    Victory,
    Wipe,
}

impl Phase {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Victory | Self::Wipe)
    }
}

/// The rewards that a character has earned. Players are shown only confirmed ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub level: u32,
    pub xp: u32,
    pub score: u32,
    pub items: Inventory,
}

/// What a player gets back on returning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Character {
    pub user_id: Option<String>,
    pub sheet: Sheet,
    /// Names of carried items that an edit took out of the world. They return with their kind.
    #[serde(deserialize_with = "at_most::<{ Character::MAX_DORMANT }, _, _>")]
    pub dormant: Vec<String>,
    pub hp: u16,
    pub pos: Pos,
    /// The visit that `hp` and `pos` belong to.
    pub visit: u32,
}

/// A character whose player is away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absent {
    pub character: Character,
    pub incarnation: Incarnation,
    pub left_at: u32,
}

/// A member of the party.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub net_id: NetId,
    pub incarnation: Incarnation,
    pub name: String,
    pub character: Character,
    /// False until the guest has the tiles around it. Nothing sees or hurts it before then.
    pub placed: bool,
    pub facing: Heading,
    pub walking: bool,
    /// The number of its last request that was applied.
    pub applied: u32,
    /// Its latest refusals, which a new owner repeats in case the old one's were lost.
    #[serde(deserialize_with = "at_most::<REFUSALS_KEPT, _, _>")]
    pub refusals: Vec<(u32, Refusal)>,
    pub trigger: Trigger,
    /// The tick of the last blow that it gave or took.
    pub fought_at: Option<u32>,
    pub resting: bool,
    /// The possessed thing that it rides in.
    pub steering: Option<EntityId>,
    /// How far a reported position may be from its own.
    pub slack: i32,
}

impl Player {
    pub fn pos(&self) -> Pos {
        self.character.pos
    }

    /// Placed and not fallen.
    pub fn is_up(&self) -> bool {
        self.placed && self.character.hp > 0
    }
}

/// Anything in a level but a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    pub id: EntityId,
    pub pos: Pos,
    /// Which of the level's objects it came from.
    pub placement: Option<u16>,
    pub body: Body,
}

/// What an entity is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Body {
    Monster(Monster),
    Item(ItemId),
    Door(Lock),
    Chest(Lock),
    Exit,
    Light {
        radius_tiles: u8,
    },
    Projectile(Projectile),
    /// Removed at the end of this tick.
    Gone,
}

/// The state of a door or a chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    pub key: Option<ItemId>,
    pub open: bool,
}

/// A monster, or a thing to possess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monster {
    pub kind: MonsterId,
    /// Keys its dice: where it came from, and not how many came before it.
    pub origin: u32,
    pub hp: u16,
    pub max_hp: u16,
    pub facing: Heading,
    pub walking: bool,
    /// Its last step ran into a wall.
    pub snagged: bool,
    pub thinks_at: u32,
    pub ready_at: u32,
    /// While it is idle, the tick on which it next picks a way. A hunter gives up its path then.
    pub restless_at: u32,
    pub next_attack: u8,
    /// The attack that lands when it next thinks, and its aim.
    pub windup: Option<(AttackId, Heading)>,
    pub last_saw: Option<Pos>,
    /// It came in a wave, and needs no sight to find the party.
    pub hunts: bool,
    /// A bit for each seat that has hurt it.
    pub hurt_by: u64,
    pub possessor: Option<Seat>,
    /// Its latest steps, newest first.
    pub trail: [[i16; 2]; REWIND_TICKS - 1],
}

/// An attack in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Projectile {
    pub attack: AttackId,
    pub heading: Heading,
    pub range_left: i32,
    pub side: Side,
}

/// Whose attack it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Monsters,
    /// The party's, to the credit of this seat while its player stays.
    Party(Option<Seat>),
}

/// What sort of thing something is, as far as a guest can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Player,
    Monster(MonsterId),
    Item(ItemId),
    Door,
    Chest,
    Exit,
    Light,
    Projectile(AttackId),
}

/// A player or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    Player(Seat),
    Entity(EntityId),
}

impl Entity {
    pub fn kind(&self) -> Option<Kind> {
        Some(match &self.body {
            Body::Monster(monster) => Kind::Monster(monster.kind),
            Body::Item(kind) => Kind::Item(*kind),
            Body::Door(_) => Kind::Door,
            Body::Chest(_) => Kind::Chest,
            Body::Exit => Kind::Exit,
            Body::Light { .. } => Kind::Light,
            Body::Projectile(projectile) => Kind::Projectile(projectile.attack),
            Body::Gone => return None,
        })
    }

    pub fn monster(&self) -> Option<&Monster> {
        if let Body::Monster(monster) = &self.body { Some(monster) } else { None }
    }

    pub fn monster_mut(&mut self) -> Option<&mut Monster> {
        if let Body::Monster(monster) = &mut self.body { Some(monster) } else { None }
    }
}

impl State {
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(usize::from(seat))?.as_ref()
    }

    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.players.get_mut(usize::from(seat))?.as_mut()
    }

    /// Each member of the party, with its seat.
    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Player)> {
        let seats = self.players.iter().enumerate();
        seats.filter_map(|(seat, player)| Some((seat as Seat, player.as_ref()?)))
    }

    pub fn seat_of(&self, incarnation: Incarnation) -> Option<Seat> {
        self.seated().find(|(_, player)| player.incarnation == incarnation).map(|(seat, _)| seat)
    }

    /// Every character, present or absent.
    pub fn characters(&self) -> impl Iterator<Item = &Character> {
        let present = self.seated().map(|(_, player)| &player.character);
        present.chain(self.absent.iter().map(|absent| &absent.character))
    }

    pub fn index_of(&self, id: EntityId) -> Option<usize> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok()
    }

    /// The possessed thing that a player rides in.
    pub fn steered(&self, player: &Player) -> Option<&Monster> {
        self.entities[self.index_of(player.steering?)?].monster()
    }

    /// The monsters of a wave that are still against the party.
    pub fn hunters(&self) -> usize {
        let monsters = self.entities.iter().filter_map(Entity::monster);
        monsters.filter(|monster| monster.hunts && monster.possessor.is_none()).count()
    }
}
