//! Telling each guest how things stand: the public facts, its own rewards, its tiles and its frame.

use super::link::Link;
use super::links::Links;
use super::rewards::{Entry, Rewards};
use super::story::ToldStory;
use super::zone_views::ZoneViews;
use crate::content::{Layout, LevelId, Mode, MonsterId, Rules};
use crate::handover::Peer;
use crate::limits::{MAX_PARTY, MAX_POSSESSIONS};
use crate::net::{
    Cue, Figures, Frame, MatchInfo, Me, Member, MyHero, Notice, PartyChanges, PartyPace,
    PartyTable, Row, Scene, Shares, Warning,
};
use crate::rules::{
    Fov, Game, Incarnation, Instance, Kind, Player, Seat, Sheet, Who, Zone, find_mark, ticks,
};
use crate::script::Effects;

/// For this long after a warp, a guest is sent frames before it has said that it is ready for them.
/// That saves a round trip. Without a limit, a cheat could watch for ever, unseen and unhurt.
const EARLY_FRAME_TICKS: u32 = ticks(2000);
/// A run's new level is announced to this many seats each tick, so that no call is long.
const SEATS_EACH_TICK: u8 = 6;

/// What everyone may know.
#[derive(Debug, Default)]
struct Public {
    party: PartyTable,
    incarnations: Vec<Option<Incarnation>>,
    /// Counts changes of membership, and holds the count at which each seat last changed.
    edition: u32,
    seat_editions: Vec<u32>,
    confirmed_tick: u32,
    /// The level of a run, and the tick on which the party entered it if that was in this tenure.
    instance: Instance,
    entered_at: u32,
    /// Scratch space for one guest's frame and cues at a time.
    frame: Frame,
    cues: Vec<Cue>,
}

/// What one guest has been told.
#[derive(Debug)]
pub(super) struct Told {
    edition: u32,
    figures: [Figures; MAX_PARTY],
    party_tick: u32,
    /// The seat whose numbers had their turn last.
    last_seat: usize,
    /// The tick of the latest rewards, and their sheet.
    rewards_tick: Option<u32>,
    sheet: Option<Sheet>,
    story: ToldStory,
    info: Option<MatchInfo>,
    score: u32,
    visit: u32,
    early_frames_until: u32,
    fov: Fov,
    cap_too_low: bool,
}

impl Default for Told {
    fn default() -> Self {
        let (figures, fov) = ([Figures::default(); MAX_PARTY], Fov::default());
        Self {
            edition: 0,
            figures,
            party_tick: 0,
            last_seat: 0,
            rewards_tick: None,
            sheet: None,
            story: ToldStory::default(),
            info: None,
            score: 0,
            visit: 0,
            early_frames_until: 0,
            fov,
            cap_too_low: false,
        }
    }
}

impl Public {
    fn update(&mut self, game: &Game, rewards: &Rewards) {
        let party = &game.party;
        self.incarnations.resize(party.players.len(), None);
        self.seat_editions.resize(party.players.len(), 0);
        if self.instance != game.campaign.latest_instance {
            self.instance = game.campaign.latest_instance;
            self.entered_at = if self.edition == 0 { 0 } else { game.tick() };
        }
        self.edition = self.edition.max(1);
        for (seat, player) in party.players.iter().enumerate() {
            let incarnation = player.as_ref().map(|player| player.incarnation);
            if self.incarnations[seat] != incarnation {
                self.edition += 1;
                (self.incarnations[seat], self.seat_editions[seat]) = (incarnation, self.edition);
                self.party.members[seat] =
                    player.as_ref().map(|it| Member { net_id: it.net_id, name: it.name.clone() });
            }
            let Some(player) = player else { continue };
            let sheet = rewards.confirmed(Seat::at(seat)).map(|entry| &entry.sheet);
            let (level, xp, score) = sheet.map_or((0, 0, 0), |it| (it.level, it.xp, it.score));
            let class = player.class();
            let (hp, on_level) = (player.character.hp.into(), player.character.level);
            self.party.figures[seat] =
                Figures { hp, level, xp, score, on_level, is_bot: false, class };
        }
        self.confirmed_tick = rewards.confirmed_tick().unwrap_or(0);
    }
}

/// What the owner works out once a tick, for all of its guests.
#[derive(Debug, Default)]
pub(super) struct Publisher {
    zones: ZoneViews,
    public: Public,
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
        let Self { zones, public } = self;
        let shares = Shares::new(peer);
        let items_of =
            |seat| rewards.confirmed(seat).map(|entry| entry.sheet.items).unwrap_or_default();
        zones.update(game, &items_of);
        public.update(game, rewards);
        for link in links.iter_mut() {
            if let Some(seat) = link.seat {
                public.party.figures[seat.index()].is_bot = link.is_bot;
            }
        }
        for link in links.iter_mut() {
            if !link.is_listening(&peer.clock) {
                link.interest.clear();
                link.cues.clear();
                link.outbox.forget_frames();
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
            link.tell_party(public, game, PartyPace::within(share, game.party.players.len()));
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
                Some((zone, view)) if game.tick() >= public.entered_at + turn => {
                    link.tell_level(zone, game);
                    link.tell_match(view.info, game);
                }
                None if link.seat.is_none() => link.welcome_to_open_world(),
                _ => {}
            }
            link.outbox.flush_notices(share, peer, out);
            if link.draw_frame(game, zone.map(|(_, view)| &view.scene), entry, public)
                && link.outbox.send_frame(
                    &public.frame,
                    &public.cues,
                    &game.world.rules,
                    share,
                    peer,
                    out,
                )
            {
                link.cues.clear();
            }
        }
    }
}

impl Link {
    fn tell_party(&mut self, public: &Public, game: &Game, pace: PartyPace) {
        let (told, tick) = (&mut self.told, game.tick());
        let is_due = tick >= told.party_tick + pace.interval_ticks && !self.outbox.is_backed_up();
        if !is_due && told.edition == public.edition {
            return;
        }
        // Between updates only a new member's row goes out, so that joins do not speed up the rest.
        let mut figures = told.figures;
        let seats = game.party.players.len();
        for _ in 0..if is_due { pace.members } else { 0 } {
            told.last_seat = (told.last_seat + 1) % seats;
            figures[told.last_seat] = public.party.figures[told.last_seat];
        }
        let mut members = Vec::new();
        for seat in
            (0..public.seat_editions.len()).filter(|&it| public.seat_editions[it] > told.edition)
        {
            members.push((Seat::at(seat), public.party.members[seat].clone()));
            figures[seat] = public.party.figures[seat];
        }
        let changes =
            PartyChanges { members, ..PartyChanges::of_figures(&mut told.figures, &figures) };
        if !changes.is_empty() || told.edition == 0 {
            self.outbox.tell(&Notice::Party { tick: public.confirmed_tick, changes });
        }
        if is_due || told.edition == 0 {
            told.party_tick = tick;
        }
        told.edition = public.edition;
    }

    /// Follows the level that it is about, at the pace of the party list unless the phase changed.
    fn tell_match(&mut self, info: MatchInfo, game: &Game) {
        let told = &mut self.told;
        let is_due = told.party_tick == game.tick();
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

    fn tell_rewards(&mut self, entry: &Entry, has_story: bool) {
        // Comparing every guest's bag on every tick shows in the profile.
        if self.told.rewards_tick.replace(entry.tick) != Some(entry.tick) {
            self.tell_sheet(entry.tick, entry.sheet);
        }
        if has_story {
            self.told.story.update(&entry.story, entry.tick, &mut self.outbox);
        }
    }

    fn tell_sheet(&mut self, tick: u32, sheet: Sheet) {
        let Sheet { level, xp, score, items, .. } = sheet;
        let before = self.told.sheet.replace(sheet);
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
            self.outbox.forget_frames();
            self.cues.clear();
        }
        let is_generated = matches!(game.world.level(level).layout, Layout::Generated(_));
        let mut tiles = Vec::new();
        if is_generated && (is_new || self.told.fov != self.fov) {
            self.told.fov = self.fov;
            tiles = self.sent_tiles.news(zone.terrain(), &self.fov);
        }
        if is_new {
            self.outbox.tell(&Notice::Level { visit, level, instance: zone.instance(), tiles });
        } else if !tiles.is_empty() {
            self.outbox.tell(&Notice::Tiles(tiles));
        }
    }

    /// Puts this guest's frame and cues in the scratch space, if it is to have any.
    fn draw_frame(
        &mut self,
        game: &Game,
        scene: Option<&Scene>,
        entry: Option<&Entry>,
        public: &mut Public,
    ) -> bool {
        let Public { frame, cues, .. } = public;
        let player = self.seat.and_then(|seat| Some((seat, game.party.player(seat)?)));
        let is_ready = |player: &Player| {
            (player.placed && self.ready_for_visit == player.visit)
                || game.tick() < self.told.early_frames_until
        };
        let Some(((seat, player), scene)) = player.filter(|it| is_ready(it.1)).zip(scene) else {
            self.interest.clear();
            self.cues.clear();
            return false;
        };
        frame.tick = game.tick();
        frame.visit = player.visit;
        frame.me = Me {
            pos: player.pos(),
            heading: player.facing.for_walking(),
            steps: self.queue.steps_done(),
            applied: player.applied,
            confirmed: entry.map_or(0, |entry| entry.applied),
            hp: player.character.hp,
            resting: player.resting,
            may_join_friend: player.travel.may_join_friend(game.tick()),
            steering: player.steering.is_some(),
            possessions: possessions(scene, seat, player),
            hero: MyHero::of(seat, player, game),
        };
        self.interest.update(scene, &self.fov, Who::Player(seat), game.tick(), &mut frame.rows);
        if !player.character.diary.finds.is_empty() {
            frame.rows.retain(|row| !has_found(player, row, &game.world.rules));
        }
        cues.clear();
        // A guest shows its own strikes and abilities as it makes them.
        let own = player.steering.map_or(Who::Player(seat), Who::Entity);
        cues.extend(self.cues.iter().filter_map(|&(cue, by)| match (cue, by) {
            (Cue::Strike { attack, aim, length, .. }, Some(by)) => {
                let by = self.interest.id_of(scene, by).filter(|_| by != own)?;
                Some(Cue::Strike { by, attack, aim, length })
            }
            (Cue::Ability { ability, .. }, Some(by)) => Some(Cue::Ability {
                by: self.interest.id_of(scene, by).filter(|_| by != own)?,
                ability,
            }),
            _ => Some(cue),
        }));
        true
    }
}

/// Whether a row is a quest item that this player has had its own of.
fn has_found(player: &Player, row: &Row, rules: &Rules) -> bool {
    let Kind::Item(kind) = row.kind else { return false };
    let (item, character) = (rules.item(kind), &player.character);
    item.is_quest
        && character.diary.finds.contains(&find_mark(&item.name, character.instance, row.pos))
}

/// The kinds that a player possesses, the steered one first.
fn possessions(scene: &Scene, seat: Seat, player: &Player) -> [Option<MonsterId>; MAX_POSSESSIONS] {
    let mut kinds = [None; MAX_POSSESSIONS];
    let held = scene.possessed.iter().filter(|thing| thing.by == seat).take(MAX_POSSESSIONS);
    for (index, thing) in held.enumerate() {
        kinds[index] = Some(thing.kind);
        if player.steering == Some(thing.id) {
            kinds.swap(0, index);
        }
    }
    kinds
}
