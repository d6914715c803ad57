//! All of the owner's links, one for each guest.

use super::link::Link;
use crate::handover::Clock;
use crate::net::Audience;
use crate::rules::{Game, Input, Party, Seats};
use crate::script::NetId;

#[derive(Debug, Default)]
pub(super) struct Links {
    /// In order of netId.
    links: Vec<Link>,
    /// Theirs. A link is large, so a search through the links themselves misses the cache at each step.
    net_ids: Vec<NetId>,
}

impl Links {
    pub fn get(&self, net_id: NetId) -> Option<&Link> {
        self.links.get(self.net_ids.binary_search(&net_id).ok()?)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, net_id: NetId) -> Option<&mut Link> {
        self.links.get_mut(self.net_ids.binary_search(&net_id).ok()?)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        self.links.iter_mut()
    }

    /// Calls `tell` with each link of an audience.
    pub fn tell(&mut self, audience: Audience, tell: &dyn Fn(&mut Link)) {
        for link in &mut self.links {
            if link.is_in(audience) {
                tell(link);
            }
        }
    }

    /// Adds a link. One that replaces another keeps its limits, so that relinking gains nothing.
    pub fn insert(&mut self, mut link: Link) {
        match self.net_ids.binary_search(&link.net_id) {
            Ok(index) => {
                let earlier = &mut self.links[index];
                link.chat = earlier.chat;
                link.nearby_chat = earlier.nearby_chat;
                link.outbox.allowance = earlier.outbox.allowance;
                *earlier = link;
            }
            Err(index) => {
                self.net_ids.insert(index, link.net_id);
                self.links.insert(index, link);
            }
        }
    }

    pub fn remove(&mut self, net_id: NetId) {
        if let Ok(index) = self.net_ids.binary_search(&net_id) {
            self.net_ids.remove(index);
            self.links.remove(index);
        }
    }

    pub fn drop_unsound(&mut self, party: &Party) {
        while let Some(link) = self.links.iter().find(|link| !link.is_sound(party)) {
            self.remove(link.net_id);
        }
    }

    /// Adds each guest's inputs for the next tick, and stops the walkers that have no link.
    pub fn gather(&mut self, game: &Game, clock: &Clock, inputs: &mut Vec<Input>) {
        let mut linked = Seats::default();
        for link in &mut self.links {
            link.gather(game, clock, inputs);
            if let Some(seat) = link.seat {
                linked.insert(seat);
            }
        }
        for (seat, player) in game.party.among(Seats(!linked.0)) {
            if player.walking {
                inputs.push(Input::Stop(seat));
            }
        }
    }
}
