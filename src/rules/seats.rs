//! Joining, leaving and coming back. A character belongs to a `userId`, and never to a netId.

use super::{Absent, Arrival, Body, Character, Game, Player, Pos, Seat, Sheet, Side, State, ticks};
use crate::limits::{MAX_CHARACTERS, MAX_NAME_BYTES, MAX_PARTY, MAX_USER_ID_BYTES};

pub(super) const RETIRED_KEPT: usize = 256;
/// A character with no `userId` waits this long, since a late "left" may have meant the player
/// who had its netId before.
const NAMELESS_WAIT_TICKS: u32 = ticks(5000);
pub(super) const MAX_ABSENT: usize = MAX_CHARACTERS + 2 * MAX_PARTY;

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
}

impl State {
    pub fn admission(&self, arrival: &Arrival) -> Admission {
        let was_replaced = self.retired.iter().any(|entry| entry.0 == arrival.incarnation);
        if was_replaced && self.seated().any(|(_, player)| arrival.is_user_of(&player.character)) {
            Admission::Elsewhere
        } else if self.seated().filter(|(_, player)| !arrival.replaces(player)).count() >= MAX_PARTY
        {
            Admission::Full
        } else {
            Admission::Welcome
        }
    }
}

impl Game {
    pub(super) fn join(&mut self, arrival: &Arrival) {
        let fits = arrival.name.len() <= MAX_NAME_BYTES
            && arrival.user_id.as_ref().is_none_or(|id| id.len() <= MAX_USER_ID_BYTES);
        let is_new = self.state.seat_of(arrival.incarnation).is_none();
        if !fits || !is_new || self.state.admission(arrival) != Admission::Welcome {
            return;
        }
        for seat in 0..self.state.players.len() as Seat {
            if self.state.player(seat).is_some_and(|player| arrival.replaces(player)) {
                self.leave(seat);
            }
        }
        let character = self.claim_character(arrival);
        let state = &mut self.state;
        let retired = state.retired.iter().position(|entry| entry.0 == arrival.incarnation);
        let player = Player {
            net_id: arrival.net_id,
            incarnation: arrival.incarnation,
            name: arrival.name.clone(),
            applied: retired.map_or(0, |index| state.retired.remove(index).1),
            character,
            ..Player::default()
        };
        let seat = state.players.iter().position(Option::is_none).unwrap_or_else(|| {
            state.players.push(None);
            state.players.len() - 1
        });
        state.players[seat] = Some(player);
        self.arrive(seat as Seat);
    }

    fn claim_character(&mut self, arrival: &Arrival) -> Character {
        let state = &mut self.state;
        let own = |absent: &Absent| match absent.character.user_id {
            Some(_) => arrival.is_user_of(&absent.character),
            None => absent.incarnation == arrival.incarnation,
        };
        if let Some(index) = state.absent.iter().position(own) {
            return state.absent.remove(index).character;
        }
        let remembered = state.characters().filter(|character| character.user_id.is_some()).count();
        Character {
            user_id: arrival.user_id.clone().filter(|_| remembered < MAX_CHARACTERS),
            sheet: Sheet { level: 1, ..Sheet::default() },
            ..Character::default()
        }
    }

    /// Puts a player on this level: where it left off, or else whole and at the next spawn.
    pub(super) fn arrive(&mut self, seat: Seat) {
        let visit = self.state.visit;
        let Some(player) = self.state.player_mut(seat) else { return };
        (player.placed, player.walking, player.steering) = (false, false, None);
        let Character { pos, visit: last_visit, .. } = player.character;
        if last_visit != visit {
            player.character.visit = visit;
            self.respawn(seat);
        } else if self.level.terrain.blocks(pos.tile()) {
            self.move_to_spawn(seat);
        }
    }

    pub(super) fn respawn(&mut self, seat: Seat) {
        self.move_to_spawn(seat);
        let Some(player) = self.state.player_mut(seat) else { return };
        player.character.hp = self.world.rules.max_hp(player.character.sheet.level);
        (player.fought_at, player.resting) = (None, false);
    }

    fn move_to_spawn(&mut self, seat: Seat) {
        let turn = usize::from(self.state.next_spawn) % self.level.spawns.len();
        self.state.next_spawn = turn as u16 + 1;
        if let Some(player) = self.state.player_mut(seat) {
            player.character.pos = Pos::centre_of(self.level.spawns[turn]);
        }
    }

    pub(super) fn place(&mut self, seat: Seat) {
        if let Some(player) = self.state.player_mut(seat) {
            player.placed = true;
        }
    }

    /// Frees a seat, and everything that its next holder could inherit.
    pub(super) fn leave(&mut self, seat: Seat) {
        self.release_all(seat);
        let state = &mut self.state;
        let Some(player) = state.players.get_mut(usize::from(seat)).and_then(Option::take) else {
            return;
        };
        for entity in &mut state.entities {
            match &mut entity.body {
                Body::Monster(monster) => monster.hurt_by &= !(1 << seat),
                Body::Projectile(shot) if shot.side == Side::Party(Some(seat)) => {
                    shot.side = Side::Party(None);
                }
                _ => {}
            }
        }
        if state.retired.len() >= RETIRED_KEPT {
            state.retired.remove(0);
        }
        state.retired.push((player.incarnation, player.applied));
        let Player { character, incarnation, .. } = player;
        state.absent.push(Absent { character, incarnation, left_at: state.tick });
        if state.absent.len() > MAX_ABSENT {
            self.forget_nameless(0);
        }
    }

    pub(super) fn run_absences(&mut self) {
        if self.state.tick.is_multiple_of(ticks(1000)) {
            self.forget_nameless(NAMELESS_WAIT_TICKS);
        }
    }

    /// Ends the characters that nobody can come back to, and leaves their items on the ground.
    fn forget_nameless(&mut self, wait_ticks: u32) {
        let mut absent = std::mem::take(&mut self.state.absent);
        absent.retain(|Absent { character, left_at, .. }| {
            let waited = self.state.tick.saturating_sub(*left_at) >= wait_ticks;
            if character.user_id.is_some() || !waited {
                return true;
            }
            let here = character.visit == self.state.visit;
            let pos = if here { character.pos } else { Pos::centre_of(self.level.spawns[0]) };
            let items: Vec<_> = character.sheet.items.iter().map(|(_, kind)| kind).collect();
            self.state.items_in_play = self.state.items_in_play.wrapping_sub(items.len() as u32);
            self.spill(pos, &items);
            false
        });
        self.state.absent = absent;
    }
}
