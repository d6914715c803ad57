//! The players, and the characters of those who are away. It knows nothing of what is in a level.

mod character;
mod keys;
mod membership;
mod partial;

use serde::{Deserialize, Serialize};

use super::{Heading, Incarnation, Refusal, Seat, Seats, at_most};
use crate::content::{LevelId, Rules, World};
use crate::limits::{MAX_CHARACTERS, MAX_NAME_BYTES, MAX_PARTY};
pub use character::{Character, Player, Sheet};
use keys::HeldKeys;
pub(super) use membership::MAX_ABSENT;
pub use membership::{Absent, Admission, Retired};
use membership::{RETIRED_KEPT, read_absent};
pub use partial::{Missing, Page};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    /// By seat.
    #[serde(deserialize_with = "at_most::<MAX_PARTY, _, _>")]
    pub players: Vec<Option<Player>>,
    #[serde(deserialize_with = "read_absent")]
    pub absent: Vec<Absent>,
    /// Set while this copy of the game may lack some absent characters.
    pub missing: Option<Missing>,
    /// Oldest first.
    #[serde(deserialize_with = "at_most::<RETIRED_KEPT, _, _>")]
    pub retired: Vec<Retired>,
    pub held_keys: HeldKeys,
    /// The score of the whole party, in this match.
    pub score: u32,
}

impl Party {
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())?.as_ref()
    }

    pub fn player_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.players.get_mut(seat.index())?.as_mut()
    }

    /// The player whose request is being answered.
    pub(super) fn asker(&mut self, seat: Seat) -> Result<&mut Player, Refusal> {
        self.player_mut(seat).ok_or(Refusal::NotPlaced)
    }

    /// Each member of the party, with its seat.
    pub fn seated(&self) -> impl Iterator<Item = (Seat, &Player)> {
        let seats = self.players.iter().enumerate();
        seats.filter_map(|(index, player)| Some((Seat::at(index), player.as_ref()?)))
    }

    /// The seats that are taken.
    pub fn seats(&self) -> Seats {
        self.seated().map(|(seat, _)| seat).collect()
    }

    /// The seats of those who are on a level, and not on their way to another.
    pub(super) fn arrived_on(&self, level: LevelId) -> Seats {
        let is_there =
            |player: &Player| player.travel.journey.is_none() && player.character.level == level;
        self.seated().filter(|(_, player)| is_there(player)).map(|(seat, _)| seat).collect()
    }

    pub(super) fn stop_steering(&mut self, seats: Seats) {
        for seat in seats.iter() {
            if let Some(player) = self.player_mut(seat) {
                player.steering = None;
            }
        }
    }

    /// The members in some of the seats.
    pub fn among(&self, seats: Seats) -> impl Iterator<Item = (Seat, &Player)> {
        seats.iter().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    pub fn seat_of(&self, incarnation: Incarnation) -> Option<Seat> {
        self.seated().find(|(_, player)| player.incarnation == incarnation).map(|(seat, _)| seat)
    }

    /// Every character, present or absent.
    pub fn characters(&self) -> impl Iterator<Item = &Character> {
        let present = self.seated().map(|(_, player)| &player.character);
        present.chain(self.absent.iter().map(|absent| &absent.character))
    }

    /// Makes a player walk one step each tick from now on, or stand.
    pub(super) fn set_course(&mut self, seat: Seat, heading: Option<Heading>) {
        if let Some(player) = self.player_mut(seat) {
            player.walking = heading.is_some();
            player.facing = heading.map_or(player.facing, Heading::for_walking);
        }
    }

    pub(super) fn place(&mut self, seat: Seat) {
        if let Some(player) = self.player_mut(seat) {
            player.placed = player.travel.journey.is_none();
        }
    }

    /// Shares xp and score evenly among `sharers`. What is left over goes to the killer, or to the
    /// first of them if the killer has left.
    pub(super) fn share_reward(
        &mut self,
        sharers: Seats,
        killer: Option<Seat>,
        xp: u32,
        score: u32,
        rules: &Rules,
    ) {
        self.score = self.score.saturating_add(score);
        let gets_remainder = killer.or(sharers.iter().next());
        for seat in sharers.iter() {
            let share = |whole: u32| {
                let remainder =
                    if Some(seat) == gets_remainder { whole % sharers.len() } else { 0 };
                whole / sharers.len() + remainder
            };
            if let Some(player) = self.player_mut(seat) {
                player.earn(share(xp), share(score), rules);
            }
        }
    }

    pub(super) fn reset_scores(&mut self) {
        self.score = 0;
        for player in self.players.iter_mut().flatten() {
            player.character.sheet.score = 0;
        }
        for absent in &mut self.absent {
            absent.character.sheet.score = 0;
        }
    }

    /// Whether its numbers and ids are safe to use with this world.
    pub fn is_valid(&self, world: &World) -> bool {
        self.remembered_characters() <= MAX_CHARACTERS
            && self.held_keys.is_valid(&world.rules)
            && self.retired.iter().all(|retired| retired.inbox.is_valid())
            && self.absent.iter().all(|absent| absent.name.len() <= MAX_NAME_BYTES)
            && self.seated().all(|(_, player)| player.is_valid(world))
            && self.characters().all(|character| character.is_valid(world))
    }
}
