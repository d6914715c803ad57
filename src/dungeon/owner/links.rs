//! All of the owner's links, one for each guest.

use super::link::Link;
use crate::handover::Clock;
use crate::net::Audience;
use crate::rules::{Game, Input, Party};
use crate::script::NetId;

/// In order of netId.
#[derive(Debug, Default)]
pub(super) struct Links(Vec<Link>);

impl Links {
    fn index_of(&self, net_id: NetId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&net_id, |link| link.net_id)
    }

    pub fn get(&self, net_id: NetId) -> Option<&Link> {
        self.0.get(self.index_of(net_id).ok()?)
    }

    pub fn get_mut(&mut self, net_id: NetId) -> Option<&mut Link> {
        let index = self.index_of(net_id).ok()?;
        self.0.get_mut(index)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        self.0.iter_mut()
    }

    pub fn audience(&mut self, audience: Audience) -> impl Iterator<Item = &mut Link> {
        self.iter_mut().filter(move |link| link.is_in(audience))
    }

    /// Adds a link. One that replaces another keeps its limits, so that relinking gains nothing.
    pub fn insert(&mut self, mut link: Link) {
        match self.index_of(link.net_id) {
            Ok(index) => {
                link.chat = self.0[index].chat;
                link.nearby_chat = self.0[index].nearby_chat;
                link.outbox.allowance = self.0[index].outbox.allowance;
                self.0[index] = link;
            }
            Err(index) => self.0.insert(index, link),
        }
    }

    pub fn remove(&mut self, net_id: NetId) {
        self.0.retain(|link| link.net_id != net_id);
    }

    pub fn drop_unsound(&mut self, party: &Party) {
        self.0.retain(|link| link.is_sound(party));
    }

    /// Adds each guest's inputs for the next tick, and stops the walkers that have no link.
    pub fn gather(&mut self, game: &Game, clock: &Clock, inputs: &mut Vec<Input>) {
        for link in &mut self.0 {
            link.gather(game, clock, inputs);
        }
        let mut is_linked = [false; crate::limits::MAX_PARTY];
        for seat in self.0.iter().filter_map(|link| link.seat) {
            is_linked[usize::from(seat)] = true;
        }
        for (seat, player) in game.party.seated() {
            if player.walking && !is_linked[usize::from(seat)] {
                inputs.push(Input::Stop(seat));
            }
        }
    }
}
