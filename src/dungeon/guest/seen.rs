//! The latest reward that this player has been shown, as a point in the campaign's lineage. The
//! next owner says whether its game has that point, and so whether anything went back.

use crate::net::{History, PartyTable};
use crate::rules::{Inventory, Point, Span};
use crate::script::NetId;

#[derive(Debug, Default)]
pub(super) struct Seen {
    pub latest: Option<Point>,
    history: History,
    /// The welcome's rewards, until a notice shows that the last is confirmed.
    inherited: Option<Span>,
    // What this link has shown. Any gain over these was earned on the link's own branch.
    progress: Option<(u32, u32)>,
    items: Option<Inventory>,
    has_quests: bool,
    party: Vec<(NetId, (u32, u32))>,
}

impl Seen {
    pub fn new(latest: Option<Point>) -> Self {
        Self { latest, ..Self::default() }
    }

    pub fn on_welcome(&mut self, history: History) {
        let latest = self.latest.filter(|_| !history.lacks_seen);
        *self = Self { latest, history, inherited: history.rewards, ..Self::default() };
    }

    pub fn on_progress(&mut self, tick: u32, level: u32, xp: u32) {
        let has_gained = self.progress.replace((level, xp)).is_some_and(|it| it < (level, xp));
        self.note(tick, has_gained);
    }

    pub fn on_items(&mut self, tick: u32, items: Inventory) {
        let has_gained = self.items.is_some_and(|before| {
            items.iter().any(|(_, kind)| items.count(kind) > before.count(kind))
        });
        self.items = Some(items);
        self.note(tick, has_gained);
    }

    /// The owner sends the log once, and then whenever it changes.
    pub fn on_quests(&mut self, tick: u32) {
        let has_changed = std::mem::replace(&mut self.has_quests, true);
        self.note(tick, has_changed);
    }

    pub fn on_party(&mut self, tick: u32, table: &PartyTable) {
        self.party.resize(table.members.len(), Default::default());
        let mut has_gained = false;
        for ((before, member), figures) in
            self.party.iter_mut().zip(&table.members).zip(&table.figures)
        {
            let now = member.as_ref().map(|it| (it.net_id, (figures.level, figures.xp)));
            let now = now.unwrap_or_default();
            // Level 0 stands for numbers that are not confirmed yet.
            has_gained |= before.0 == now.0 && before.1.0 > 0 && before.1 < now.1;
            *before = now;
        }
        self.note(tick, has_gained);
    }

    fn note(&mut self, confirmed_tick: u32, has_gained: bool) {
        if let Some(point) = self.history.confirmed_reward.take_if(|it| it.tick <= confirmed_tick)
            && self.latest.is_none_or(|latest| latest.tick < point.tick)
        {
            self.latest = Some(point);
        }
        // A gain shows all that earlier branches earned, but of this one only what is confirmed.
        let is_shown = |span: &mut Span| {
            span.last_tick <= confirmed_tick || (has_gained && span.branch != self.history.branch)
        };
        if let Some(span) = self.inherited.take_if(is_shown) {
            self.latest = Some(span.end());
        } else if let Some(span) = self.inherited.filter(|it| it.first_tick <= confirmed_tick) {
            // The last reward is unconfirmed, and this notice shows those before it. Until its
            // first is confirmed, a branch may vanish with nothing lost.
            let earlier = self.latest.filter(|it| it.branch == span.branch);
            let tick = earlier.map_or(0, |it| it.tick).max(confirmed_tick);
            self.latest = Some(Point { branch: span.branch, tick });
        }
        if has_gained {
            let earlier = self.latest.filter(|it| it.branch == self.history.branch);
            let tick = earlier.map_or(0, |it| it.tick).max(confirmed_tick);
            self.latest = Some(Point { branch: self.history.branch, tick });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::BranchId;

    #[test]
    fn what_is_confirmed_counts_as_seen_while_a_later_reward_is_not() {
        let confirmed = Point { branch: BranchId(1), tick: 40 };
        let unconfirmed = Span { branch: BranchId(2), first_tick: 90, last_tick: 90 };
        let mut seen = Seen::new(None);
        seen.on_welcome(History {
            branch: unconfirmed.branch,
            rewards: Some(unconfirmed),
            confirmed_reward: Some(confirmed),
            ..History::default()
        });
        seen.on_items(0, Inventory::default());
        assert_eq!(seen.latest, None);
        seen.on_items(85, Inventory::default());
        assert_eq!(seen.latest, Some(confirmed));
        seen.on_items(90, Inventory::default());
        assert_eq!(seen.latest, Some(unconfirmed.end()));
    }
}
