//! The one place that decides what happens to saves: when to write one, what a room with no
//! journal starts from, and when a room goes on from a guest's. `docs/saves.md` has the rules.

mod candidate;
mod held;
mod offering;
mod offers;
mod play_as;
mod schedule;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::access::{NOT_OWNER, carry_over};
use super::setup::Setup;
use super::simulation::WORK_EACH_CALL;
use crate::formats::dungeon_save::{self, Save};
use crate::handover::Peer;
use crate::net::{SaveMessage, Welcome};
use crate::rules::{Game, at_most};
use crate::script::{Effects, Error, Event, NetId, StartOptions};
use held::{Held, Source};
use offering::Offering;
use offers::Offers;
use schedule::Schedule;

const MAX_PLAYED: usize = 4;

fn save_of(game: &Game, setup: &Setup) -> Save {
    game.to_save(&setup.level_fingerprints)
}

fn open_game(save: &Save, setup: &Setup) -> Result<Game, Error> {
    Game::from_save(Rc::clone(&setup.world), &setup.level_fingerprints, save)
        .ok_or_else(dungeon_save::malformed)
}

/// What a peer knows of its room's campaigns. It outlasts a connection.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RoomCampaigns {
    /// The one that the room was opened for.
    own: Option<u64>,
    /// Those that this peer has played in it, the latest first.
    #[serde(deserialize_with = "at_most::<MAX_PLAYED, _, _>")]
    played: Vec<u64>,
}

/// What a leader knows and a follower does not.
#[derive(Debug, Default)]
struct Leading {
    /// Of this tenure's own ticks.
    confirmed_tick: Option<u32>,
    offers: Offers,
    /// A save is due, but the tick left no fuel for it.
    has_put_off_save: bool,
}

#[derive(Debug, Default)]
pub(super) struct Saves {
    held: Held,
    /// The host's save as a game, so that starting a room does not open it twice.
    opened: Option<Game>,
    campaigns: RoomCampaigns,
    /// Whether the host might have a save of the room's campaign, and has not been asked.
    may_ask_host: bool,
    schedule: Schedule,
    offering: Offering,
    leading: Option<Leading>,
}

impl Saves {
    pub fn open(
        options: &mut StartOptions,
        mut campaigns: RoomCampaigns,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let named = options.room_campaign.as_deref().map(campaign_id).transpose()?;
        campaigns.own = campaigns.own.or(named);
        let mut saves = Self { campaigns, ..Self::default() };
        if let Some(bytes) = options.save.take() {
            let save = dungeon_save::read(&bytes, Some(&setup.world))?;
            let game = match &options.play_as {
                Some(user_id) => play_as::open(&save, user_id, options, setup)?,
                None => open_game(&save, setup)?,
            };
            let game_id = game.campaign.id;
            saves.opened = Some(game).filter(|_| options.owner == Some(options.me));
            if named == Some(game_id) && saves.campaigns.played.is_empty() {
                saves.campaigns.played.push(game_id);
            }
            saves.held = Held::opened(&save, bytes);
            saves.may_ask_host = true;
        } else if options.play_as.is_some() {
            return Err(Error("playAs needs a save".into()));
        }
        Ok(saves)
    }

    pub fn campaigns(&self) -> &RoomCampaigns {
        &self.campaigns
    }

    /// The campaign that the room was opened for, if `game` only stands in for it.
    pub fn awaited_campaign(&self, game: &Game) -> Option<u64> {
        self.campaigns.own.filter(|&own| own != game.campaign.id)
    }

    /// Saves the game that this peer leads or is a standby of, if it is time to.
    ///
    /// A game is not saved in the callback that opened it or first ran it, unless that confirmed a
    /// reward: those callbacks are long enough. So is a dear tick of an owner with guests, whose
    /// save waits for their next packet, or at the latest for the next tick.
    pub fn tick(
        &mut self,
        game: &Game,
        awaits_characters: bool,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        // With very many monsters, the first ticks leave no fuel for a save in the same callback.
        let is_large = game.last_tick_work() > WORK_EACH_CALL;
        if is_large {
            self.schedule.put_off_first_save(&peer.clock);
        }
        let is_interval_over = self.schedule.is_interval_over(&peer.clock);
        self.schedule.note(game);
        let confirmed_tick = self.leading.as_ref().and_then(|leading| leading.confirmed_tick);
        if self.has_put_off_save() {
            self.write(game, awaits_characters, setup, peer, out);
        } else if is_interval_over || self.schedule.take_reward_turn(confirmed_tick, &peer.clock) {
            let is_dear = is_large || game.built_a_level() || peer.is_crowded();
            let should_wait = is_dear && peer.guest_count() > 0;
            match &mut self.leading {
                Some(leading) if should_wait => leading.has_put_off_save = true,
                _ => self.write(game, awaits_characters, setup, peer, out),
            }
        }
    }

    /// Whether [`Self::tick`] should be called again, in the next callback that has fuel to spare.
    pub fn has_put_off_save(&self) -> bool {
        self.leading.as_ref().is_some_and(|leading| leading.has_put_off_save)
    }

    /// Saves whatever has been played since the last save.
    pub fn save_now(&mut self, game: &Game, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.schedule.note(game);
        if self.schedule.has_unsaved_play() {
            self.write(game, false, setup, peer, out);
        }
    }

    /// Saves a replica's latest rewards, since the next owner may bring another history.
    pub fn save_replica(&mut self, game: &Game, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.schedule.note(game);
        if self.leading.is_none() && self.schedule.has_unsaved_reward() {
            self.write(game, false, setup, peer, out);
        }
    }

    fn write(
        &mut self,
        game: &Game,
        awaits_characters: bool,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        if let Some(leading) = &mut self.leading {
            leading.has_put_off_save = false;
        }
        let awaited = self.awaited_campaign(game);
        let brings_awaited =
            self.held.iter().any(|held| Some(held.campaign) == awaited && held.confirmed.is_some());
        // The room is about to go back to this peer's campaign, and the owner keeps the other.
        if brings_awaited && self.leading.is_none() {
            return self.schedule.on_saved(0, None, &peer.clock);
        }
        let lineage = &game.campaign.lineage;
        let (source, confirmed) = match &self.leading {
            Some(it) => (Source::Leading, lineage.rewards_until(it.confirmed_tick.unwrap_or(0))),
            None => (Source::Replica, lineage.rewards()),
        };
        let mut save = save_of(game, setup);
        save.lineage.confirmed = confirmed.map(Into::into);
        // A game that lacks some absent characters cannot replace a save that has them. It is kept
        // beside that one only by an owner who has nobody to get them from.
        let may_fork = save.missing.is_none() || (self.leading.is_some() && !awaits_characters);
        let bytes = self.held.write(save, source, may_fork, setup, peer, out);
        let unconfirmed = lineage.rewards().filter(|&all| Some(all) != confirmed);
        self.schedule.on_saved(bytes, unconfirmed.map(|all| all.last_tick), &peer.clock);
    }

    /// The game for a room in which no journal survives: the room's own campaign if this peer has
    /// it, or else its latest save, or else a new one.
    pub fn game_to_start(&mut self, setup: &Setup, peer: &mut Peer) -> Game {
        let fresh_campaign = peer.random();
        let own = self.held.iter().find(|held| Some(held.campaign) == self.campaigns.own);
        let saved = self.opened.take().or_else(|| {
            let bytes = &own.or(self.held.iter().next())?.bytes;
            open_game(&dungeon_save::read(bytes, Some(&setup.world)).ok()?, setup).ok()
        });
        let Some(mut game) = saved else {
            let secret = u128::from(peer.random()) << 64 | u128::from(peer.random());
            return Game::new(Rc::clone(&setup.world), fresh_campaign, secret.to_le_bytes());
        };
        // A room that was playing something else must not go on under this campaign's name.
        let played = &self.campaigns.played;
        if own.is_none() && !played.is_empty() && !played.contains(&game.campaign.id) {
            game.campaign.id = fresh_campaign;
        }
        game
    }

    /// This peer's latest save of a campaign, as a game.
    pub fn open_held(&self, campaign: u64, setup: &Setup) -> Option<Game> {
        let held = self.held.iter().find(|held| held.campaign == campaign)?;
        open_game(&dungeon_save::read(&held.bytes, Some(&setup.world)).ok()?, setup).ok()
    }

    /// A journal from the last connection holds nothing that its last save does not.
    pub fn on_imported(&mut self, game: &Game) {
        self.schedule.restart(game);
    }

    pub fn on_leading(&mut self, game: &Game) {
        self.opened = None;
        self.campaigns.own.get_or_insert(game.campaign.id);
        self.schedule.restart(game);
        self.leading.get_or_insert_default().confirmed_tick = None;
    }

    pub fn on_confirmed(&mut self, tick: u32) {
        if let Some(leading) = &mut self.leading {
            leading.confirmed_tick = Some(tick);
        }
    }

    pub fn on_deposed(&mut self) {
        self.leading = None;
    }

    pub fn on_left(&mut self, net_id: NetId) {
        if let Some(leading) = &mut self.leading {
            leading.offers.on_left(net_id);
        }
    }

    /// This peer's own guest has been given a link.
    pub fn on_welcome(&mut self, welcome: &Welcome, peer: &Peer, out: &mut Effects) {
        let awaited = welcome.history.awaited_campaign;
        let own = awaited.unwrap_or(welcome.campaign);
        let RoomCampaigns { own: known, played } = &mut self.campaigns;
        *known = Some(own);
        let is_held = self.held.iter().any(|held| held.campaign == own);
        if !is_held && std::mem::take(&mut self.may_ask_host) {
            out.event(Event::RoomCampaign { campaign: &format!("{own:016x}") });
        }
        if awaited.is_some() && !is_held && played.first() != Some(&welcome.campaign) {
            let text = "Nobody here has this room's campaign. You play another until someone who \
                        has it comes back.";
            out.event(Event::Warning { code: "campaignAway", text });
        }
        played.retain(|&campaign| campaign != welcome.campaign);
        played.insert(0, welcome.campaign);
        played.truncate(MAX_PLAYED);
        self.opened = None;
        self.offering = Offering::new(welcome, &self.held, played, peer);
    }

    pub fn receive(&mut self, from: NetId, message: SaveMessage, peer: &Peer, out: &mut Effects) {
        if peer.owner() == Some(from) {
            self.offering.receive(from, message, &mut self.held, out);
        }
        // A dedicated server's campaign is not for its players to replace.
        if let Some(leading) = &mut self.leading
            && !peer.is_dedicated()
            && peer.roster.get(from).is_some()
        {
            leading.offers.receive(from, message);
        }
    }

    /// Tells the owner of this peer's saves, and sends one that it has asked for.
    pub fn offer(&mut self, peer: &mut Peer, out: &mut Effects) {
        self.offering.tick(peer, out);
    }

    /// The `adoptSave` action. The error is a refusal's reason and sentence.
    pub fn choose(&mut self, net_id: NetId) -> Result<(), (&'static str, &'static str)> {
        let leading = self.leading.as_mut().ok_or(NOT_OWNER)?;
        let is_offered = leading.offers.choose(net_id);
        is_offered.then_some(()).ok_or(("noOffer", "That player has no save on offer."))
    }

    /// A game that the room should play in place of `game`, which has then been saved.
    pub fn better_game(
        &mut self,
        game: &Game,
        setup: &Setup,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Option<Game> {
        let awaited = self.awaited_campaign(game);
        let mut better = self.leading.as_mut()?.offers.tick(game, awaited, setup, peer, out)?;
        carry_over(game, &mut better);
        self.save_now(game, setup, peer, out);
        if better.campaign.id != game.campaign.id {
            self.campaigns.own = Some(better.campaign.id);
        }
        let offers = Offers::after_displacing(game.campaign.lineage.clone());
        self.leading = Some(Leading { offers, ..Leading::default() });
        Some(better)
    }
}

fn campaign_id(text: &str) -> Result<u64, Error> {
    let id = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
    id.ok_or_else(|| Error("roomCampaign must be 16 hex digits".into()))
}
