//! The party list as it is shown. It keeps the last confirmed numbers through a handover, until
//! the new owner has some of its own.

use crate::limits::MAX_NAME_BYTES;
use crate::net::{Figures, PartyTable};
use crate::rules::Seat;
use crate::script::{Effects, Event, NetId, chat::clean};

#[derive(Debug)]
pub(super) struct Member {
    pub seat: Seat,
    pub net_id: NetId,
    pub name: String,
    pub figures: Figures,
}

#[derive(Debug, Default)]
pub(super) struct Party {
    members: Vec<Member>,
    /// The local player's own numbers, which do not wait for the list's next update.
    mine: Option<Figures>,
}

/// `figures`, with the numbers that wait for confirmation taken from `rewards`.
fn with_rewards(figures: Figures, rewards: Figures) -> Figures {
    Figures { level: rewards.level, xp: rewards.xp, score: rewards.score, ..figures }
}

fn show_level_up(net_id: NetId, before: Figures, after: Figures, out: &mut Effects) {
    if before.level > 0 && after.level > before.level {
        out.event(Event::LevelUp { net_id, level: after.level });
    }
}

impl Party {
    pub fn knows_me(&self) -> bool {
        self.mine.is_some() && !self.members.is_empty()
    }

    pub fn follow(&mut self, table: &PartyTable, me: NetId, out: &mut Effects) {
        let mut earlier = std::mem::take(&mut self.members);
        for (seat, member) in table.members.iter().enumerate() {
            let Some(member) = member else { continue };
            let found =
                earlier.iter().position(|it| it.net_id == member.net_id && it.name == member.name);
            let mut shown =
                found.map(|index| earlier.swap_remove(index)).unwrap_or_else(|| Member {
                    seat: Seat::default(),
                    net_id: member.net_id,
                    name: clean(&member.name, MAX_NAME_BYTES),
                    figures: Figures::default(),
                });
            let told = table.figures[seat];
            if member.net_id != me {
                show_level_up(member.net_id, shown.figures, told, out);
            }
            shown.figures = if told.level == 0 { with_rewards(told, shown.figures) } else { told };
            self.members.push(Member { seat: Seat::at(seat), ..shown });
        }
    }

    /// The local player's confirmed level.
    pub fn my_level(&self) -> u32 {
        self.mine.map_or(1, |mine| mine.level)
    }

    pub fn am_i_past(&self, level: u32, xp: u32) -> bool {
        self.mine.is_some_and(|mine| (mine.level, mine.xp) > (level, xp))
    }

    pub fn set_mine(&mut self, figures: Figures, me: NetId, out: &mut Effects) {
        show_level_up(me, self.mine.unwrap_or_default(), figures, out);
        self.mine = Some(figures);
    }

    /// Each member whose numbers are known, with those numbers.
    pub fn rows(&self, me: NetId) -> impl Iterator<Item = (&Member, Figures)> {
        let rows = self.members.iter().map(move |shown| {
            let mine = self.mine.filter(|_| shown.net_id == me);
            (shown, mine.map_or(shown.figures, |mine| with_rewards(shown.figures, mine)))
        });
        rows.filter(|(_, figures)| figures.level > 0)
    }

    pub fn in_seat(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|shown| shown.seat == seat)
    }

    pub fn name_of(&self, net_id: NetId) -> Option<&str> {
        self.members.iter().find(|shown| shown.net_id == net_id).map(|shown| &*shown.name)
    }
}
