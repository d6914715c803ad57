//! Joining, leaving and coming back. A character belongs to a `userId`, and never to a netId.

use std::fmt;

use serde::de::{Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::{Character, Party, Player, Sheet};
use crate::content::Rules;
use crate::limits::{
    MAX_CAMPAIGN_STORY_BYTES, MAX_CHARACTERS, MAX_NAME_BYTES, MAX_PARTY, MAX_USER_ID_BYTES,
};
use crate::packed;
use crate::rules::{Arrival, Hero, Inbox, Incarnation, Seat, Seats};

pub(super) const RETIRED_KEPT: usize = 256;
/// Every character with a `userId`, and room for those without one that are waiting to end.
pub(in crate::rules) const MAX_ABSENT: usize = MAX_CHARACTERS + 2 * MAX_PARTY;

/// A character whose player is away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absent {
    pub character: Character,
    /// What its player was last called.
    pub name: String,
    pub incarnation: Incarnation,
    pub left_at: u32,
}

/// Reads characters that may be hostile. Each diary has a bound, but all of them at theirs would not
/// fit in memory, so their sum has one too.
pub(super) fn read_absent<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Absent>, D::Error> {
    /// Histories that are joined may each have come to the campaign's bound.
    const MAX_DIARY_BYTES: usize = 3 * MAX_CAMPAIGN_STORY_BYTES;

    struct AbsentList;

    impl<'de> Visitor<'de> for AbsentList {
        type Value = Vec<Absent>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list of characters")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let (mut list, mut diary_bytes) = (Vec::new(), 0);
            while list.len() < MAX_ABSENT
                && diary_bytes <= MAX_DIARY_BYTES
                && let Some(absent) = items.next_element::<Absent>()?
            {
                diary_bytes += absent.character.diary.bytes();
                list.push(absent);
            }
            packed::refuse(items).map(|()| list)
        }
    }

    reader.deserialize_seq(AbsentList)
}

/// A connection that has lost its seat. If it turns out not to have left, it is seated again, and
/// the requests that it repeats must not be applied twice, nor its host's commands be lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retired {
    pub incarnation: Incarnation,
    /// The number of its last request that was applied.
    pub applied: u32,
    pub inbox: Inbox,
}

/// Whether someone can be seated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Welcome,
    Full,
    /// A newer connection of the same user has the character.
    Elsewhere,
}

impl Arrival {
    fn is_user_of(&self, character: &Character) -> bool {
        self.user_id.is_some() && self.user_id == character.user_id
    }

    fn replaces(&self, player: &Player) -> bool {
        self.net_id == player.net_id || self.is_user_of(&player.character)
    }

    fn is_valid(&self) -> bool {
        self.name.len() <= MAX_NAME_BYTES
            && self.user_id.as_ref().is_none_or(|id| id.len() <= MAX_USER_ID_BYTES)
    }
}

impl Party {
    pub fn admission(&self, arrival: &Arrival) -> Admission {
        let was_replaced = self.retired.iter().any(|it| it.incarnation == arrival.incarnation);
        let is_played = self.seated().any(|(_, player)| arrival.is_user_of(&player.character));
        let staying = self.seated().filter(|(_, player)| !arrival.replaces(player)).count();
        if was_replaced && is_played {
            Admission::Elsewhere
        } else if staying >= MAX_PARTY {
            Admission::Full
        } else {
            Admission::Welcome
        }
    }

    /// Whether an arrival is well formed, is not seated yet, and may be.
    pub(in crate::rules) fn admits(&self, arrival: &Arrival) -> bool {
        arrival.is_valid()
            && self.seat_of(arrival.incarnation).is_none()
            && self.admission(arrival) == Admission::Welcome
    }

    /// The players that have the arrival's netId or its character.
    pub(in crate::rules) fn replaced_by(&self, arrival: &Arrival) -> Seats {
        self.seated().filter(|(_, player)| arrival.replaces(player)).map(|(seat, _)| seat).collect()
    }

    /// Gives an arrival its character and the first free seat. Those that it replaces have left.
    pub(in crate::rules) fn seat(&mut self, arrival: &Arrival) -> Seat {
        let mut character = self.claim_character(arrival);
        let retired = self.retired.iter().position(|it| it.incarnation == arrival.incarnation);
        let mut player = Player {
            net_id: arrival.net_id,
            incarnation: arrival.incarnation,
            name: arrival.name.clone(),
            hero: Hero::ready_from(std::mem::take(&mut character.abilities_ready_at)),
            character,
            ..Player::default()
        };
        if let Some(index) = retired {
            Retired { applied: player.applied, inbox: player.talk.inbox, .. } =
                self.retired.remove(index);
        }
        let index = self.players.iter().position(Option::is_none).unwrap_or(self.players.len());
        debug_assert!(index < MAX_PARTY, "an arrival is admitted before it is seated");
        if index == self.players.len() {
            self.players.push(None);
        }
        self.players[index] = Some(player);
        Seat::at(index)
    }

    fn claim_character(&mut self, arrival: &Arrival) -> Character {
        let is_own = |absent: &Absent| match absent.character.user_id {
            Some(_) => arrival.is_user_of(&absent.character),
            None => absent.incarnation == arrival.incarnation,
        };
        if let Some(index) = self.absent.iter().position(is_own) {
            let mut character = self.absent.remove(index).character;
            self.held_keys.give_back(&mut character);
            return character;
        }
        if arrival.user_id.is_some() && self.remembered_characters() >= MAX_CHARACTERS {
            self.forget_a_visitor();
        }
        let has_room = self.remembered_characters() < MAX_CHARACTERS;
        Character {
            user_id: arrival.user_id.clone().filter(|_| has_room),
            sheet: Sheet { level: 1, ..Sheet::default() },
            ..Character::default()
        }
    }

    /// Frees the place of the character that has been away longest among those that earned nothing.
    fn forget_a_visitor(&mut self) {
        if let Some(index) = self.absent.iter().position(|absent| self.is_visitor(absent)) {
            self.absent.remove(index);
        }
    }

    fn is_visitor(&self, Absent { character, .. }: &Absent) -> bool {
        character.user_id.is_some()
            && character.is_blank()
            && !self.held_keys.holds_any_of(character)
    }

    /// How many more users can have a character that lasts.
    pub fn free_places(&self) -> usize {
        let visitors = self.absent.iter().filter(|absent| self.is_visitor(absent)).count();
        (MAX_CHARACTERS + visitors).saturating_sub(self.remembered_characters())
    }

    pub(super) fn remembered_characters(&self) -> usize {
        self.characters().filter(|character| character.user_id.is_some()).count()
    }

    /// Frees a seat, and keeps its character as an absent one.
    pub(in crate::rules) fn unseat(&mut self, seat: Seat, rules: &Rules, tick: u32) {
        let Some(player) = self.players.get_mut(seat.index()).and_then(Option::take) else {
            return;
        };
        let Player { mut character, name, incarnation, applied, talk, hero, .. } = player;
        character.abilities_ready_at = hero.all_ready_at();
        self.held_keys.hold(&mut character, rules, tick);
        if self.retired.len() >= RETIRED_KEPT {
            self.retired.remove(0);
        }
        self.retired.push(Retired { incarnation, applied, inbox: talk.inbox });
        self.absent.push(Absent { character, name, incarnation, left_at: tick });
    }

    pub(in crate::rules) fn has_too_many_absent(&self) -> bool {
        let anonymous = self.absent.iter().filter(|absent| absent.character.user_id.is_none());
        anonymous.count() > MAX_ABSENT - MAX_CHARACTERS
    }

    /// Removes and returns the characters with no `userId` that have been absent for `wait_ticks`.
    pub(in crate::rules) fn take_anonymous(
        &mut self,
        wait_ticks: u32,
        tick: u32,
    ) -> Vec<Character> {
        let has_expired = |absent: &mut Absent| {
            absent.character.user_id.is_none() && tick.saturating_sub(absent.left_at) >= wait_ticks
        };
        self.absent.extract_if(.., has_expired).map(|absent| absent.character).collect()
    }
}
