//! Every player's own side of the game: it asks, predicts, and shows what it has been told.
//!
//! Each part owns its state, and this file passes actions, packets and time to them.

mod abilities;
mod actions;
mod atlas;
mod attack;
mod chat;
mod connection;
mod cues;
mod entities;
mod explored;
mod heroes;
mod link;
mod party;
mod prediction;
mod progress;
mod requests;
mod scene;
mod seen;
mod status;
mod story;
mod timeline;
mod units;
mod view;
mod windup;

use super::setup::Setup;
use crate::content::{EffectKind, Rules, World};
use crate::handover::Peer;
use crate::net::{Figures, LinkId, Notice, Packet, TurnedAway, Welcome, read_tiles};
use crate::rules::{Heading, Point, Refusal, Request};
use crate::script::mutes::Mutes;
use crate::script::{Action, ChatScope, Effects, Event, Link, NetId, TileChanges, View};
use actions::Wish;
use attack::HeldAttack;
use chat::Chat;
use connection::Unread;
use entities::Onlooker;
use link::{Continuity, OwnerLink};
use progress::Progress;
use requests::Requests;
use scene::Scene;
use seen::Seen;
use status::Status;
use view::Viewer;

#[derive(Debug, Default)]
pub(super) struct Guest {
    link: OwnerLink,
    scene: Scene,
    progress: Progress,
    seen: Seen,
    requests: Requests,
    held_attack: Option<HeldAttack>,
    chat: Chat,
    status: Status,
}

impl Guest {
    /// `seen` is the latest reward that the player was shown on an earlier connection.
    pub fn new(peer: &mut Peer, seen: Option<Point>, mutes: Mutes) -> Self {
        let mut guest =
            Self { link: OwnerLink::new(peer), seen: Seen::new(seen), ..Self::default() };
        guest.chat.mutes = mutes;
        guest
    }

    pub fn mutes(&self) -> &Mutes {
        &self.chat.mutes
    }

    pub fn link_id(&self) -> LinkId {
        self.link.id
    }

    /// The start of its latest link.
    pub fn welcome(&self) -> Option<Welcome> {
        self.link.welcome
    }

    pub fn seen(&self) -> Option<Point> {
        self.seen.latest
    }

    /// The latest tick that an owner has said is confirmed.
    pub fn confirmed_tick(&self) -> u32 {
        self.progress.confirmed_tick
    }

    pub fn tiles(&self, since_revision: u32) -> TileChanges {
        self.scene.explored.changes(since_revision)
    }

    pub fn view(&self, setup: &Setup, peer: &Peer, now_ms: f64) -> View {
        let viewer = Viewer {
            onlooker: self.onlooker(&setup.world),
            link: &self.link,
            progress: &self.progress,
            chat: &self.chat,
            requests: &self.requests,
            world: &setup.world,
            roster: &peer.roster,
        };
        viewer.view(self.link_state(peer), &self.status.text, now_ms)
    }

    pub fn on_left(&mut self, net_id: NetId, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.chat.mutes.on_left(net_id);
        if peer.roster.owner == Some(net_id) {
            self.start_over(setup, peer, out);
        }
    }

    /// Drops the link and asks the owner for a new one. Unconfirmed requests go again on that.
    pub fn start_over(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        self.link.start_over();
        self.scene.prediction.forget_steps();
        self.tick(setup, peer, out);
    }

    pub fn tick(&mut self, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let rules = &setup.world.rules;
        self.scene.walk(self.speed(rules), peer.clock.now_ms, out);
        self.fire_held_attack(rules, peer, out);
        self.scene.prediction.expire_projectiles(peer.clock.now_ms);
        match self.link.connection {
            Some(_) => self.send_intent(false, peer, out),
            None => self.link.say_hello(self.seen.latest, setup, peer, out),
        }
        self.link.announce(self.link_state(peer), out);
    }

    pub fn act(&mut self, action: Action, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let rules = &setup.world.rules;
        self.scene.walk(self.speed(rules), peer.clock.now_ms, out);
        let takes_reports = self.link.welcome.is_none_or(|welcome| welcome.reported_movement);
        match actions::interpret(action, &self.onlooker(&setup.world), takes_reports) {
            Wish::Walk(heading) => self.walk(heading, rules, peer, out),
            Wish::Report(pos) => self.scene.prediction.on_report(pos),
            Wish::Attack(aim) => {
                self.held_attack = Some(HeldAttack::new(aim, peer.clock.now_ms));
                self.fire_held_attack(rules, peer, out);
            }
            Wish::Ability(index, aim) => self.use_ability(index, aim, rules, peer, out),
            Wish::Say(scope, text) => self.say(scope, text, peer, out),
            Wish::Mute { net_id, on } => self.chat.mutes.set(net_id, on, &peer.roster),
            Wish::Ask { action, request } => drop(self.submit(action, request, peer, out)),
            Wish::Refuse { action, reason } => self.status.refuse(action, reason, out),
            Wish::Nothing => {}
        }
    }

    /// Other bots need to know who is a person.
    pub fn tell_of_autopilot(&mut self, on: bool, peer: &mut Peer, out: &mut Effects) {
        let packet = Packet::Autopilot { link: self.link.id, on };
        if let (Some(connection), Some(owner)) = (&mut self.link.connection, peer.owner())
            && connection.is_bot != on
            && packet.send(owner, true, &mut peer.uplink, out)
        {
            connection.is_bot = on;
        }
    }

    pub fn refuse(&mut self, action: &str, reason: (&str, &str), out: &mut Effects) {
        self.status.refuse(action, reason, out);
    }

    /// Takes a packet from the player that the host names as owner.
    pub fn receive(&mut self, packet: Packet, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let id = self.link.id;
        let reports_movement = self.link.welcome.is_some_and(|welcome| welcome.reported_movement);
        match (packet, &mut self.link.connection) {
            (Packet::TurnedAway { reason: TurnedAway::Removed, .. }, _) => self.link.on_removed(),
            (Packet::Relink(_), None) if self.link.turned_away == Some(TurnedAway::Removed) => {
                self.start_over(setup, peer, out);
            }
            (Packet::TurnedAway { link, reason, .. }, None)
                if link == id
                    || matches!(reason, TurnedAway::WrongVersion | TurnedAway::Locked) =>
            {
                self.link.turned_away = Some(reason);
            }
            (Packet::Welcome(welcome), None) if welcome.link == id => {
                self.on_welcome(welcome, peer, out)
            }
            // A second welcome means that the owner has lost the link that the first one opened.
            (Packet::Welcome(Welcome { link, .. }) | Packet::Relink(link), Some(_))
                if link == id =>
            {
                self.start_over(setup, peer, out);
            }
            (Packet::Snapshot(bits), Some(connection)) => {
                let rules = &setup.world.rules;
                if let Some(me) = self.scene.on_snapshot(
                    bits,
                    connection,
                    reports_movement,
                    rules,
                    &peer.clock,
                    out,
                ) {
                    self.requests.on_applied(me.applied);
                    self.requests.confirm(me.confirmed);
                }
            }
            (Packet::Notices { number, bytes }, Some(connection)) => {
                match connection.read(number, bytes, &setup.world) {
                    Ok(notices) => {
                        for notice in notices {
                            self.on_notice(notice, setup, peer, out);
                        }
                    }
                    Err(Unread::Ignored) => {}
                    Err(Unread::Gap) => self.start_over(setup, peer, out),
                }
            }
            _ => {}
        }
        self.link.announce(self.link_state(peer), out);
    }

    fn on_welcome(&mut self, welcome: Welcome, peer: &mut Peer, out: &mut Effects) {
        let is_new_tenure =
            self.link.welcome.is_none_or(|last| last.tenure.term != welcome.tenure.term);
        self.seen.on_welcome(welcome.history);
        match self.link.accept(welcome, self.progress.confirmed_tick, peer) {
            Continuity::Unbroken => {}
            Continuity::RolledBack => {
                self.status.rolled_back(out);
                let story = self.progress.story.rolled_back_to(welcome.tenure.first_tick);
                self.progress.forget();
                self.progress.story = story;
            }
            Continuity::OtherSave { is_other_campaign } => {
                // No save can give a character back to a player with no `userId`.
                let is_anonymous =
                    peer.roster.get(peer.me()).is_some_and(|me| me.user_id.is_none());
                let carries =
                    self.progress.items.is_some_and(|items| items.iter().next().is_some());
                if welcome.history.lacks_seen || (is_anonymous && carries) {
                    self.status.changed_save(out);
                    self.progress.forget();
                }
                // Otherwise its xp stays, to be compared with what the new game says.
                self.progress.confirmed_tick = 0;
                self.progress.story.on_other_game();
                self.requests.forget();
                if is_other_campaign {
                    self.scene.explored.forget();
                }
            }
            Continuity::Restarted => {
                self.status.restarted(out);
                self.progress.forget();
                self.requests.forget();
                self.scene.explored.forget();
            }
        }
        if is_new_tenure {
            self.requests.on_new_tenure(welcome.tenure.first_tick);
        }
        for (scope, text) in self.chat.take_held() {
            self.say(scope, text, peer, out);
        }
    }

    fn on_notice(&mut self, notice: Notice, setup: &Setup, peer: &mut Peer, out: &mut Effects) {
        let Self { link, scene, progress, seen, requests, chat, status, .. } = self;
        let campaign = link.campaign().unwrap_or(0);
        let Some(connection) = &mut link.connection else { return };
        let world = &setup.world;
        progress.note_confirmed_tick(&notice);
        match notice {
            Notice::Level { visit, level, instance, tiles } => {
                connection.enter(visit);
                scene.enter(visit, level, instance, world, out);
                let content = setup.level_fingerprints[level.index()];
                scene.explored.key =
                    Some(format!("{campaign:016x}-{content:08x}-{}-{}", level.0, instance.0));
                scene.explored.learn(read_tiles(&tiles).unwrap_or_default());
                self.send_intent(true, peer, out);
            }
            Notice::Tiles(tiles) => scene.explored.learn(read_tiles(&tiles).unwrap_or_default()),
            Notice::Party { tick, changes } => {
                changes.apply(&mut connection.party);
                seen.on_party(tick, &connection.party);
                progress.party.follow(&connection.party, peer.roster.me, out);
            }
            Notice::Match(info) => {
                progress.on_match(info, &world.levels[usize::from(scene.explored.level)], out);
            }
            Notice::Score(score) => progress.score = score,
            Notice::Progress { tick, level, xp, score } => {
                seen.on_progress(tick, level, xp);
                // A game that split from this guest's long ago may have run more ticks and still
                // lack its xp, which the ticks in the welcome could not show.
                if progress.party.am_i_past(level, xp) {
                    status.rolled_back(out);
                }
                progress.party.set_mine(
                    Figures { level, xp, score, ..Figures::default() },
                    peer.roster.me,
                    out,
                );
            }
            Notice::Items { tick, items } => {
                seen.on_items(tick, items);
                progress.items = Some(items);
            }
            Notice::Shown(shown) => progress.story.on_shown(&shown),
            Notice::Quests { tick, quests } => {
                seen.on_quests(tick);
                progress.story.on_quests(&quests);
            }
            Notice::Message(message) => progress.story.on_message(&message, progress.score, out),
            Notice::Refused { number, refusal } => {
                if let Some(action) = requests.take_refusal(number) {
                    scene.prediction.drop_projectile(number);
                    status.refuse(action, refusal.describe(), out);
                }
            }
            Notice::PickedUp(kind) => status.picked_up(&world.rules.item(kind).name, out),
            Notice::Hit { damage, targets, killed } => {
                out.event(Event::Hit { damage, targets: targets.into(), killed: killed.into() });
            }
            Notice::Chat { from, scope, text } => {
                let name = peer.roster.get(from).map(|player| &*player.name);
                let name = name.or(progress.party.name_of(from)).unwrap_or_default();
                chat.hear(from, name, &text, scope, &peer.roster, out);
            }
            // The connection has joined these to their lines.
            Notice::ChatPiece(_) => {}
            Notice::ChatRefused(refusal) => status.refuse("chat", refusal.describe(), out),
            Notice::Moved(pos) => scene.move_avatar(pos, out),
            Notice::Warning(warning) => status.warn(warning, out),
        }
    }

    fn walk(
        &mut self,
        heading: Option<Heading>,
        rules: &Rules,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let was_standing = self.scene.prediction.unanswered_steps().1.is_empty();
        self.scene.prediction.held = heading;
        self.scene.walk(self.speed(rules), peer.clock.now_ms, out);
        if was_standing && !self.scene.prediction.unanswered_steps().1.is_empty() {
            self.send_intent(true, peer, out);
        }
    }

    fn fire_held_attack(&mut self, rules: &Rules, peer: &mut Peer, out: &mut Effects) {
        let now_ms = peer.clock.now_ms;
        self.held_attack.take_if(|held| held.has_expired(now_ms));
        let Some(held) = self.held_attack else { return };
        let newest = self.scene.timeline.newest();
        let is_stunned = newest.is_some_and(|frame| frame.me.hero.status.has(EffectKind::Stun));
        if is_stunned || self.speed(rules).is_none() || self.link_state(peer) != Link::Playing {
            return;
        }
        let id = attack::expected(&self.scene, self.progress.items.as_ref(), rules);
        let Some(shot) = held.fire(id, &mut self.requests.cooldown, &self.scene, rules, now_ms)
        else {
            return;
        };
        self.held_attack = None;
        if let Some(number) = self.submit("attack", Request::Shoot(shot), peer, out) {
            attack::predict(shot, id, number, &mut self.scene, rules, now_ms, out);
        }
    }

    fn use_ability(
        &mut self,
        index: u8,
        aim: Option<Heading>,
        rules: &Rules,
        peer: &mut Peer,
        out: &mut Effects,
    ) {
        let (level, now_ms) = (self.progress.party.my_level(), peer.clock.now_ms);
        let ability = match abilities::usable(index, level, &self.scene, &self.requests, rules) {
            Ok(ability) => ability,
            Err(refusal) => return self.status.refuse("ability", refusal.describe(), out),
        };
        let shot = abilities::aim(ability, aim, &self.scene, rules, now_ms);
        if let Some(number) = self.submit("ability", Request::Ability(index, shot), peer, out) {
            abilities::predict(ability, shot, number, &mut self.scene, rules, now_ms, out);
            self.scene.walk(self.speed(rules), now_ms, out);
        }
    }

    fn say(&mut self, scope: ChatScope, text: String, peer: &mut Peer, out: &mut Effects) {
        if let Err(reason) = self.chat.say(scope, text, &self.link, peer, out) {
            self.status.refuse("chat", reason, out);
        }
    }

    /// Queues a request, also while the world is changing hands, and returns its number.
    fn submit(
        &mut self,
        action: &'static str,
        request: Request,
        peer: &mut Peer,
        out: &mut Effects,
    ) -> Option<u32> {
        let number = match self.scene.timeline.newest() {
            Some(frame) => self.requests.push(action, frame.visit, request).ok_or(Refusal::Busy),
            None => Err(Refusal::NotPlaced),
        };
        match number {
            Ok(_) => self.send_intent(true, peer, out),
            Err(refusal) => self.status.refuse(action, refusal.describe(), out),
        }
        number.ok()
    }

    fn send_intent(&mut self, urgent: bool, peer: &mut Peer, out: &mut Effects) {
        self.link.send_intent(urgent, &self.scene.prediction, &self.requests, peer, out);
    }

    fn link_state(&self, peer: &Peer) -> Link {
        self.link.state(self.progress.knows_me(), &peer.clock)
    }

    /// The character's speed, or none while it cannot move.
    fn speed(&self, rules: &Rules) -> Option<i32> {
        let me = &self.link.connection.as_ref()?.newest()?.me;
        (me.hp > 0 && !self.progress.info.phase.is_over()).then(|| me.speed(rules))
    }

    fn onlooker<'a>(&'a self, world: &'a World) -> Onlooker<'a> {
        let Self { scene, progress, link, .. } = self;
        let rules = &world.rules;
        Onlooker {
            scene,
            party: &progress.party,
            story: &progress.story,
            world,
            rules,
            seat: link.seat(),
            speed: self.speed(rules),
        }
    }
}
