//! Telling each guest how things stand: the public facts, its own rewards, its tiles and its frame.

use super::frames::{Scratch, Subject};
use super::link::Link;
use super::links::Links;
use super::party_list::{PartyList, ToldParty};
use super::rewards::{Entry, Rewards};
use super::story::ToldStory;
use super::zone_views::{ZoneView, ZoneViews};
use crate::content::{Layout, LevelId, Mode};
use crate::handover::Peer;
use crate::net::{MatchInfo, Notice, PartyPace, Quota, Shares, Warning};
use crate::rules::{Fov, Game, Instance, Sheet, Zone, ticks};
use crate::script::Effects;

/// For this long after a warp, a guest is sent frames before it has said that it is ready for them.
/// That saves a round trip. Without a limit, a cheat could watch for ever, unseen and unhurt.
const EARLY_FRAME_TICKS: u32 = ticks(2000);
/// A run's new level is announced to this many seats each tick, so that no call is long.
const SEATS_EACH_TICK: u8 = 6;

/// What one guest has been told.
#[derive(Debug, Default)]
pub(super) struct Told {
    party: ToldParty,
    /// The tick of the latest rewards, and their sheet.
    rewards_tick: Option<u32>,
    sheet: Box<Option<Sheet>>,
    story: ToldStory,
    info: Option<MatchInfo>,
    score: u32,
    visit: u32,
    early_frames_until: u32,
    fov: Fov,
    cap_too_low: bool,
}

/// What the owner works out once a tick, for all of its guests.
#[derive(Debug, Default)]
pub(super) struct Publisher {
    zones: ZoneViews,
    party: PartyList,
    scratch: Scratch,
    /// The level of a run, and the tick on which the party entered it if that was in this tenure.
    instance: Option<Instance>,
    entered_at: u32,
    /// False if no link is owed a frame.
    pub owes_frames: bool,
}

impl Publisher {
    pub fn publish(
        &mut self,
        game: &Game,
        rewards: &Rewards,
        links: &mut Links,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let instance = game.campaign.latest_instance;
        if self.instance.replace(instance).is_some_and(|earlier| earlier != instance) {
            self.entered_at = game.tick();
        }
        let Self { zones, party, scratch, entered_at, owes_frames, .. } = self;
        *owes_frames = false;
        let shares = Shares::new(peer);
        let items_of = |seat| rewards.confirmed(seat).map(|entry| &entry.sheet.items);
        let seats = game.party.players.len();
        let (own_pace, guest_pace) =
            (PartyPace::within(None, seats), PartyPace::within(shares.guest, seats));
        zones.update(game, &items_of);
        party.update(game, rewards);
        for link in links.iter_mut() {
            if let Some(seat) = link.seat {
                party.mark_bot(seat, link.is_bot);
            }
        }
        for link in links.iter_mut() {
            if !link.is_listening(&peer.clock) {
                link.interest.clear();
                link.cues.clear();
                link.outbox.frames.forget();
                link.is_owed_a_frame = false;
                continue;
            }
            let is_own = link.net_id == peer.me();
            let share = shares.guest.filter(|_| !is_own);
            link.outbox.pace.advance(game.tick(), link.seat, shares.pace.filter(|_| !is_own));
            let entry = link.seat.and_then(|seat| rewards.confirmed(seat));
            let knew = std::mem::replace(&mut link.told.cap_too_low, shares.too_low);
            if is_own && shares.too_low && !knew {
                link.outbox.tell(&Notice::Warning(Warning::CapTooLow));
            }
            let pace = if is_own { own_pace } else { guest_pace };
            party.tell(&mut link.told.party, pace, &mut link.outbox);
            if let Some(entry) = entry {
                let has_story = !game.world.story.is_empty();
                if let Some(first) = link.rewards_at_welcome.take_if(|it| it.tick <= entry.tick) {
                    link.tell_rewards(&first, has_story);
                }
                link.tell_rewards(entry, has_story);
            }
            let turn = u32::from(link.seat.unwrap_or_default().0 / SEATS_EACH_TICK);
            let zone = zones.of_guest(link.seat, game);
            match zone {
                Some((zone, view)) if game.tick() >= *entered_at + turn => {
                    link.tell_level(zone, game);
                    link.tell_match(view.info, game);
                }
                None if link.seat.is_none() => link.welcome_to_open_world(),
                _ => {}
            }
            if link.outbox.has_notices() {
                link.outbox.flush_notices(share, peer, out);
            }
            let is_overdue = std::mem::take(&mut link.is_owed_a_frame);
            if is_overdue {
                link.interest.look_again();
            }
            let can_wait = !is_own && !is_overdue;
            let quota =
                Quota { things: shares.things, may_wait: can_wait && link.outbox.pace.may_wait() };
            match link.subject(game, zone, entry, quota) {
                Some(_) if can_wait && !quota.may_wait && link.interest.is_over(quota) => {
                    link.is_owed_a_frame = true;
                    *owes_frames = true;
                }
                Some(subject) => link.send_frame(&subject, game, scratch, share, peer, out),
                None => {
                    link.interest.clear();
                    link.cues.clear();
                }
            }
        }
    }

    /// Sends a frame of the latest tick that was too dear to draw in that tick's callback.
    pub fn send_owed_frame(
        &mut self,
        link: &mut Link,
        game: &Game,
        rewards: &Rewards,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let shares = Shares::new(peer);
        let quota = Quota { things: shares.things, may_wait: false };
        let entry = link.seat.and_then(|seat| rewards.confirmed(seat));
        if let Some(subject) =
            link.subject(game, self.zones.of_guest(link.seat, game), entry, quota)
        {
            link.is_owed_a_frame = false;
            link.send_frame(&subject, game, &mut self.scratch, shares.guest, peer, out);
        }
    }
}

impl Link {
    /// Follows the level that it is about, at the pace of the party list unless the phase changed.
    #[inline(always)]
    fn tell_match(&mut self, info: MatchInfo, game: &Game) {
        let told = &mut self.told;
        let is_due = told.party.tick == game.tick();
        let has_new_phase = told.info.is_none_or(|told| told.phase != info.phase);
        if (is_due || has_new_phase) && told.score != game.party.score {
            told.score = game.party.score;
            self.outbox.tell(&Notice::Score(told.score));
        }
        if (is_due || has_new_phase) && told.info != Some(info) {
            told.info = Some(info);
            self.outbox.tell(&Notice::Match(info));
        }
    }

    #[inline(always)]
    fn tell_rewards(&mut self, entry: &Entry, has_story: bool) {
        // Comparing every guest's bag on every tick shows in the profile.
        if self.told.rewards_tick.replace(entry.tick) != Some(entry.tick) {
            self.tell_sheet(entry.tick, &entry.sheet);
        }
        if has_story {
            self.told.story.update(&entry.story, entry.tick, &mut self.outbox);
        }
    }

    fn tell_sheet(&mut self, tick: u32, sheet: &Sheet) {
        let Sheet { level, xp, score, items, .. } = *sheet;
        let before = self.told.sheet.replace(*sheet);
        if before.is_none_or(|it| it.items != items) {
            self.outbox.tell(&Notice::Items { tick, items });
        }
        if before.is_none_or(|it| (it.level, it.xp, it.score) != (level, xp, score)) {
            self.outbox.tell(&Notice::Progress { tick, level, xp, score });
        }
    }

    /// A spectator is on no level of an open world. It is told of the first, to have one to show.
    fn welcome_to_open_world(&mut self) {
        const VISIT: u32 = 1;
        if std::mem::replace(&mut self.told.visit, VISIT) != VISIT {
            let (level, instance) = (LevelId::FIRST, Instance::NONE);
            self.outbox.tell(&Notice::Level { visit: VISIT, level, instance, tiles: Vec::new() });
        }
    }

    /// Every player has the authored maps already, so only generated levels' tiles are sent.
    #[inline(always)]
    fn tell_level(&mut self, zone: &Zone, game: &Game) {
        let player = self.seat.and_then(|seat| game.party.player(seat));
        let visit = player.map_or(zone.instance().0, |player| player.visit);
        let level = zone.level();
        let is_new = self.told.visit != visit;
        if is_new {
            if game.world.mode == Mode::Open && self.told.visit != 0 {
                self.told.early_frames_until = game.tick() + EARLY_FRAME_TICKS;
            }
            self.told.visit = visit;
            self.told.info = None;
            self.interest.clear();
            self.sent_tiles = Default::default();
            self.outbox.frames.forget();
            self.cues.clear();
        }
        let is_generated = matches!(game.world.level(level).layout, Layout::Generated(_));
        if !is_new && (!is_generated || self.told.fov == self.fov) {
            return;
        }
        let mut tiles = Vec::new();
        if is_generated {
            self.told.fov = self.fov;
            tiles = self.sent_tiles.news(zone.terrain(), &self.fov);
        }
        if is_new {
            self.outbox.tell(&Notice::Level { visit, level, instance: zone.instance(), tiles });
        } else if !tiles.is_empty() {
            self.outbox.tell(&Notice::Tiles(tiles));
        }
    }

    /// None unless this guest is to be sent frames.
    #[inline(always)]
    fn subject<'a>(
        &self,
        game: &'a Game,
        zone: Option<(&'a Zone, &'a ZoneView)>,
        entry: Option<&'a Entry>,
        quota: Quota,
    ) -> Option<Subject<'a>> {
        let (seat, (zone, view)) = (self.seat?, zone?);
        let player = game.party.player(seat)?;
        let is_ready = (player.placed && self.ready_for_visit == player.visit)
            || game.tick() < self.told.early_frames_until;
        is_ready.then_some(Subject { seat, player, entry, zone, scene: &view.scene, quota })
    }
}
