//! The party list, which everyone may know, and each guest's copy of it.

use super::outbox::Outbox;
use super::rewards::Rewards;
use crate::limits::MAX_PARTY;
use crate::net::{Figures, Member, Notice, PartyChanges, PartyPace, PartyTable};
use crate::packed;
use crate::rules::{Game, Incarnation, Seat, Seats};

#[derive(Debug, Default)]
pub(super) struct PartyList {
    table: PartyTable,
    incarnations: Vec<Option<Incarnation>>,
    /// Counts changes of membership, and holds the count at which each seat last changed.
    edition: u32,
    seat_editions: Vec<u32>,
    tick: u32,
    confirmed_tick: u32,
    /// The notice that was made last, packed. Empty if it had no news.
    notice: Vec<u8>,
    /// That notice is for all who had the whole list as of this tick. In a crowd, many did.
    notice_since: Option<u32>,
}

/// What one guest has been told of it.
#[derive(Debug)]
pub(super) struct ToldParty {
    edition: u32,
    figures: Box<[Figures; MAX_PARTY]>,
    /// The tick of its latest turn.
    pub tick: u32,
    /// The seat whose numbers had their turn last.
    last_seat: usize,
    /// Whether `figures` are all as they were on that tick.
    is_whole: bool,
}

impl Default for ToldParty {
    fn default() -> Self {
        let figures = Box::new([Figures::default(); MAX_PARTY]);
        Self { edition: 0, figures, tick: 0, last_seat: 0, is_whole: false }
    }
}

impl PartyList {
    pub fn update(&mut self, game: &Game, rewards: &Rewards) {
        let party = &game.party;
        self.incarnations.resize(party.players.len(), None);
        self.seat_editions.resize(party.players.len(), 0);
        self.edition = self.edition.max(1);
        for (seat, player) in party.players.iter().enumerate() {
            let incarnation = player.as_ref().map(|player| player.incarnation);
            if self.incarnations[seat] != incarnation {
                self.edition += 1;
                (self.incarnations[seat], self.seat_editions[seat]) = (incarnation, self.edition);
                self.table.members[seat] =
                    player.as_ref().map(|it| Member { net_id: it.net_id, name: it.name.clone() });
            }
            let Some(player) = player else { continue };
            let sheet = rewards.confirmed(Seat::at(seat)).map(|entry| &entry.sheet);
            let (level, xp, score) = sheet.map_or((0, 0, 0), |it| (it.level, it.xp, it.score));
            let class = player.class();
            let (hp, on_level) = (player.character.hp.into(), player.character.level);
            self.table.figures[seat] =
                Figures { hp, level, xp, score, on_level, is_bot: false, class };
        }
        self.tick = game.tick();
        self.confirmed_tick = rewards.confirmed_tick().unwrap_or(0);
        self.notice_since = None;
    }

    pub fn mark_bot(&mut self, seat: Seat, is_bot: bool) {
        self.table.figures[seat.index()].is_bot = is_bot;
    }

    /// Tells a guest of new members at once, and of the others' numbers when its turn has come.
    #[inline(always)]
    pub fn tell(&mut self, told: &mut ToldParty, pace: PartyPace, outbox: &mut Outbox) {
        let is_due = self.tick >= told.tick + pace.interval_ticks && !outbox.is_backed_up();
        if is_due || told.edition != self.edition {
            self.tell_now(told, if is_due { pace.members } else { 0 }, outbox);
        }
    }

    /// `turns` is how many seats' numbers go out. A new member's do regardless.
    fn tell_now(&mut self, told: &mut ToldParty, turns: usize, outbox: &mut Outbox) {
        let is_whole = turns == self.seat_editions.len();
        let had_it_all = is_whole && told.is_whole && told.edition == self.edition;
        if had_it_all && self.notice_since == Some(told.tick) {
            *told.figures = self.table.figures;
        } else {
            self.notice_since = had_it_all.then_some(told.tick);
            self.make_notice(told, turns);
        }
        outbox.tell_packed(&self.notice);
        if turns > 0 || told.edition == 0 {
            told.tick = self.tick;
        }
        told.edition = self.edition;
        told.is_whole = is_whole;
    }

    fn make_notice(&mut self, told: &mut ToldParty, turns: usize) {
        let mut seats = Seats::default();
        for _ in 0..turns {
            let next = told.last_seat + 1;
            told.last_seat = if next < self.seat_editions.len() { next } else { 0 };
            seats.insert(Seat::at(told.last_seat));
        }
        let mut members = Vec::new();
        for (index, &edition) in self.seat_editions.iter().enumerate() {
            if edition > told.edition {
                members.push((Seat::at(index), self.table.members[index].clone()));
                seats.insert(Seat::at(index));
            }
        }
        let changes = PartyChanges::of_figures(seats, &mut told.figures, &self.table.figures);
        let changes = PartyChanges { members, ..changes };
        self.notice.clear();
        if !changes.is_empty() || told.edition == 0 {
            packed::append(&Notice::Party { tick: self.confirmed_tick, changes }, &mut self.notice);
        }
    }
}
