//! Passing on the absent characters that a checkpoint left out, in the room that play leaves free.
//!
//! A standby asks the owner. An owner asks everyone, since a replica or a save may have them.

mod fetcher;
mod source;

use serde::{Deserialize, Serialize};

use super::saves::Saves;
use super::setup::Setup;
use crate::handover::{Handover, Peer, Position};
use crate::net::{AbsentMessage, AbsentRequest};
use crate::rules::{Game, Page};
use crate::script::{Effects, NetId};
pub(super) use fetcher::Fetcher;
use source::Source;

/// A page as it is sent.
#[derive(Debug, Serialize, Deserialize)]
struct Delivery {
    /// Where its sender's journal ended, if the sender leads. A replica takes the page only once
    /// it has got there, or it would have characters from ticks that a crash may yet lose.
    led_to: Option<Position>,
    page: Page,
}

/// What a game asks for, if it lacks anyone.
fn request_of(game: &Game) -> Option<AbsentRequest> {
    let wanted = game.party.missing?;
    let rewards = game.campaign.lineage.rewards_at(wanted.as_of);
    Some(AbsentRequest { campaign: game.campaign.id, wanted, rewards })
}

/// A page of about `wanted_bytes`, if this copy of the game can give it.
fn page_of(game: &Game, request: &AbsentRequest, wanted_bytes: usize) -> Option<Page> {
    if game.campaign.id != request.campaign || !game.campaign.lineage.holds(request.rewards) {
        return None;
    }
    game.party.page(request.wanted, wanted_bytes, game.tick())
}

/// This peer's own save of a campaign, opened when it is first needed.
#[derive(Debug, Default)]
struct OwnSave {
    campaign: Option<u64>,
    game: Option<Game>,
}

impl OwnSave {
    fn of(&mut self, campaign: u64, saves: &Saves, setup: &Setup) -> Option<&Game> {
        // Opening a save is costly, so only one campaign is looked for under each owner.
        if self.campaign.is_none() {
            self.campaign = Some(campaign);
            self.game = saves.open_held(campaign, setup);
        }
        self.game.as_ref().filter(|game| game.campaign.id == campaign)
    }
}

#[derive(Debug, Default)]
pub(super) struct AbsentCharacters {
    pub fetcher: Fetcher,
    source: Source,
    own_save: OwnSave,
}

impl AbsentCharacters {
    pub fn on_left(&mut self, net_id: NetId) {
        self.fetcher.on_left(net_id);
        self.source.on_left(net_id);
    }

    pub fn receive(
        &mut self,
        from: NetId,
        message: AbsentMessage,
        handover: &Handover<Game>,
        saves: &Saves,
        setup: &Setup,
        peer: &Peer,
    ) {
        match message {
            // Characters are as secret as the journal. They go only from the owner to its
            // standbys, or to the owner that this peer's host names. None go while a stand-in is
            // yet to be merged, or a standby would take the stand-in for the whole character.
            AbsentMessage::Ask(request)
                if self.source.is_idle() && self.fetcher.displaced.is_empty() =>
            {
                let held = handover.game();
                if handover.standbys().iter().any(|standby| standby.net_id == from) {
                    self.source.start(from, &request, held, handover.position());
                } else if peer.owner() == Some(from)
                    && !self.source.start(from, &request, held, None)
                {
                    let saved = self.own_save.of(request.campaign, saves, setup);
                    self.source.start(from, &request, saved, None);
                }
            }
            AbsentMessage::Ask(_) => {}
            AbsentMessage::Part(part) => self.fetcher.on_part(from, &part, handover, peer),
        }
    }

    pub fn tick(
        &mut self,
        handover: &mut Handover<Game>,
        saves: &Saves,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        self.source.tick(peer, out);
        let is_needed = handover.is_leading() || handover.is_standby(peer);
        let partial = handover.game().filter(|game| is_needed && game.party.missing.is_some());
        if let Some(campaign) = partial.map(|game| game.campaign.id) {
            self.fetcher.tick(handover, self.own_save.of(campaign, saves, setup), peer, out);
        }
    }
}
