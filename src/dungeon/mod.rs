//! The real-time game. Every peer is a guest and may be a standby; the one that the platform
//! names also takes the game over and leads it. This file only passes each event to those parts.

mod absent;
mod access;
mod applicants;
mod guest;
#[doc(hidden)]
pub mod inspection;
mod leading;
mod owner;
mod pause;
mod progress;
mod reconnection;
mod routing;
mod saves;
mod setup;
mod simulation;

use std::rc::Rc;

use crate::bot::Bot;
use crate::content::Mode;
use crate::handover::{Handover, Peer};
use crate::limits::{MAX_PACKET_BYTES, MAX_ROSTER};
use crate::packed;
use crate::rules::Game;
use crate::script::{
    Action, Behaviour, BotStyle, Effects, Error, NetId, Player, StartOptions, TileChanges, View,
};
use absent::AbsentCharacters;
use access::AccessControl;
use applicants::Applicants;
use guest::Guest;
use inspection::{Moment, Watcher};
use owner::Owner;
use pause::Pause;
use progress::TakeoverProgress;
use reconnection::{Regrouping, Suspended, person};
use saves::Saves;
use setup::Setup;

/// The `dungeon` behaviour: one player's part in a game that outlives its owner.
#[derive(Debug)]
pub struct Dungeon {
    setup: Setup,
    peer: Peer,
    handover: Handover<Game>,
    guest: Guest,
    /// Set exactly while the handover leads.
    owner: Option<Owner>,
    access: AccessControl,
    applicants: Applicants,
    absent: AbsentCharacters,
    saves: Saves,
    progress: TakeoverProgress,
    regrouping: Regrouping,
    /// Whether the platform has ever named anyone else.
    had_other_owner: bool,
    autopilot: Option<Bot>,
    has_put_off_own_player: bool,
    pause: Pause,
    watcher: Watcher,
}

impl Dungeon {
    fn save_now(&mut self, out: &mut Effects) {
        if let Some(game) = self.handover.game() {
            self.saves.save_now(game, &self.setup, &mut self.peer, out);
        }
    }

    fn save_if_due(&mut self, out: &mut Effects) {
        if let Some(game) = self.handover.game() {
            let awaits_characters = self.absent.fetcher.is_receiving(&self.peer.clock);
            self.saves.tick(game, awaits_characters, &self.setup, &mut self.peer, out);
        }
    }

    fn forget(&mut self, net_id: NetId, out: &mut Effects) {
        self.applicants.remove(net_id);
        self.saves.on_left(net_id);
        self.absent.on_left(net_id);
        if let (Some(owner), Some(game)) = (&mut self.owner, self.handover.game()) {
            owner.on_left(net_id, game);
        }
        self.guest.on_left(net_id, &self.setup, &mut self.peer, out);
    }

    /// As the owner, takes those whom the game keeps out from the roster and from their seats.
    fn check_roster(&mut self, out: &mut Effects) {
        for net_id in self.access.check_roster(&mut self.handover, &mut self.peer, out) {
            self.forget(net_id, out);
        }
    }

    fn set_autopilot(&mut self, on: bool, style: BotStyle, out: &mut Effects) {
        let peer = &mut self.peer;
        let bot = on.then(|| Bot::new(style, peer.me(), peer.random(), peer.clock.now_ms));
        if std::mem::replace(&mut self.autopilot, bot).is_some() {
            self.guest.act(Action::Move { dir: [0.0; 2] }, &self.setup, peer, out);
        }
    }

    fn run_autopilot(&mut self, out: &mut Effects) {
        let Self { setup, peer, guest, autopilot, .. } = self;
        let now_ms = peer.clock.now_ms;
        if let Some(bot) = autopilot.as_mut().filter(|bot| bot.is_due(now_ms)) {
            let view = if bot.is_looking(now_ms) {
                guest.view(setup, peer, now_ms as f64)
            } else {
                View::default()
            };
            for action in bot.think(&view, &setup.world, &|since| guest.tiles(since), now_ms) {
                guest.act(action, setup, peer, out);
            }
        }
    }

    /// Runs the ticks that are due, if this peer leads. True if there were any.
    fn simulate(&mut self, out: &mut Effects) -> bool {
        let Self { setup, peer, handover, applicants, absent, watcher, .. } = self;
        let Some(owner) = &mut self.owner else { return false };
        let due = owner.take_due_ticks(&peer.clock);
        if due > 0 {
            self.access.gather(&mut owner.own_inputs);
        }
        for remaining in (0..due).rev() {
            owner.run_tick(handover, applicants, &mut absent.fetcher, setup, peer, out);
            watcher.show(Moment::Ticked, handover);
            if handover.game().is_some_and(Game::built_a_level) {
                owner.postpone(remaining);
                break;
            }
        }
        due > 0
    }

    /// The owner of a crowd has no fuel in its tick for its own player. That waits for the next
    /// packet, of which there are dozens in each tick.
    fn serves_a_crowd(&self) -> bool {
        self.owner.is_some() && self.peer.is_crowded()
    }

    fn run_own_player(&mut self, out: &mut Effects) {
        self.has_put_off_own_player = false;
        self.deliver_own_packets(out);
        self.run_autopilot(out);
    }

    fn tick(&mut self, out: &mut Effects) {
        if self.has_put_off_own_player {
            self.run_own_player(out);
        } else if !self.serves_a_crowd() {
            self.run_autopilot(out);
        }
        self.guest.tell_of_autopilot(self.autopilot.is_some(), &mut self.peer, out);
        self.guest.tick(&self.setup, &mut self.peer, out);
        self.saves.offer(&mut self.peer, out);
        self.deliver_own_packets(out);
        if self.regrouping.is_named && !self.regrouping.is_waiting(&self.peer) {
            self.name_owner(Some(self.peer.me()), out);
        }

        self.check_roster(out);
        // Opening a save is work enough for one callback.
        let has_simulated = !self.adopt_better_save(out) && self.simulate(out);
        self.check_roster(out);
        self.handover.on_tick(&mut self.peer, out);
        self.follow_handover(out);
        self.check_roster(out);
        self.access.announce(&self.handover, &mut self.peer, out);
        self.progress.report(&self.handover, &mut self.peer, out);
        self.absent.tick(&mut self.handover, &self.saves, &self.setup, &mut self.peer, out);

        let Self { peer, handover, .. } = self;
        let confirmed_tick = handover.confirmed_tick();
        let is_following = !peer.roster.i_am_owner();
        if let Some(game) = handover.game() {
            if let Some(owner) = self.owner.as_mut().filter(|_| has_simulated) {
                owner.publish(game, confirmed_tick, peer, out);
            }
            if has_simulated || is_following {
                self.save_if_due(out);
            }
        }
        self.has_put_off_own_player = self.serves_a_crowd();
        if !self.has_put_off_own_player {
            self.deliver_own_packets(out);
        }
    }
}

impl Behaviour for Dungeon {
    fn start(mut options: StartOptions, now_ms: f64, out: &mut Effects) -> Result<Self, Error> {
        let mut peer = Peer::new(&options, now_ms)?;
        let setup = Setup::new(&options)?;
        let suspended = options.suspended.take();
        let (kept, journal) = Suspended::decode(suspended.as_deref())?;
        let mut regrouping = Regrouping::new(kept.players);
        regrouping.is_named = peer.roster.i_am_owner() && regrouping.is_waiting(&peer);
        if regrouping.is_named {
            peer.roster.owner = None;
        }
        let mut dungeon = Self {
            saves: Saves::open(&mut options, kept.campaigns, &setup)?,
            regrouping,
            handover: Handover::new(Rc::clone(&setup.world), setup.rules_id()),
            guest: Guest::new(&mut peer, kept.seen, kept.mutes),
            access: AccessControl::new(options.opener),
            owner: None,
            progress: TakeoverProgress::default(),
            applicants: Applicants::default(),
            absent: AbsentCharacters::default(),
            had_other_owner: peer.owner().is_some_and(|owner| owner != peer.me()),
            autopilot: None,
            has_put_off_own_player: false,
            pause: Pause::default(),
            watcher: Watcher::default(),
            setup,
            peer,
        };
        if !journal.is_empty() && kept.rules == dungeon.setup.rules_id() {
            let imported = dungeon.handover.import_journal(journal);
            imported.map_err(|fault| Error(format!("the suspended state is damaged: {fault}")))?;
        }
        if let Some(game) = dungeon.handover.game() {
            dungeon.saves.on_imported(game);
        }
        if let Some(style) = kept.autopilot {
            dungeon.set_autopilot(true, style, out);
        }
        dungeon.tick(out);
        Ok(dungeon)
    }

    fn on_player_joined(&mut self, player: Player, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        let net_id = player.net_id;
        let is_let_in = net_id != self.peer.me() && self.access.on_joined(&player, &self.peer);
        if is_let_in && self.handover.on_player_joined(player, &mut self.peer, out) {
            self.access.on_left(net_id);
            self.forget(net_id, out);
        }
        self.check_roster(out);
    }

    fn on_player_left(&mut self, net_id: NetId, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        if net_id != self.peer.me() {
            self.handover.on_player_left(net_id, &mut self.peer, out);
            self.forget(net_id, out);
            self.access.on_left(net_id);
            self.check_roster(out);
        }
    }

    fn on_owner_change(&mut self, owner: Option<NetId>, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        self.name_owner(owner, out);
    }

    fn on_message(&mut self, from: NetId, bytes: &[u8], now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        if from == self.peer.me() || bytes.len() > MAX_PACKET_BYTES {
            return;
        }
        if !self.access.lets_through(from, bytes, self.handover.game(), &mut self.peer, out) {
            return;
        }
        if self.handover.on_message(from, bytes, &mut self.peer, out) {
            self.follow_handover(out);
        } else {
            self.receive(from, bytes, out);
            if self.saves.has_put_off_save() {
                self.save_if_due(out);
            } else if self.has_put_off_own_player {
                self.run_own_player(out);
            }
        }
    }

    fn on_action(&mut self, action: Action, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        match (action, &mut self.owner) {
            (Action::Autopilot { on, style }, _) => self.set_autopilot(on, style, out),
            (Action::NewMatch, Some(owner)) if self.setup.world.mode == Mode::Run => {
                owner.start_new_match();
            }
            (action @ Action::AdoptSave { net_id }, _) => {
                if let Err(refusal) = self.saves.choose(net_id) {
                    self.guest.refuse(action.name(), refusal, out);
                }
            }
            (
                action @ (Action::Kick { .. }
                | Action::Ban { .. }
                | Action::Unban { .. }
                | Action::Lock { .. }),
                _,
            ) => {
                let name = action.name();
                if let Err(refusal) = self.access.act(action, self.handover.game(), &self.peer) {
                    self.guest.refuse(name, refusal, out);
                }
            }
            (Action::Pause { on: false }, _) => self.pause.end(now_ms),
            (action @ Action::Pause { .. }, owner) => {
                match self.pause.start(now_ms, owner.is_some(), &self.peer) {
                    // No save falls due while the time stands still.
                    Ok(()) => self.save_now(out),
                    Err(refusal) => self.guest.refuse(action.name(), refusal, out),
                }
            }
            (action, _) => self.guest.act(action, &self.setup, &mut self.peer, out),
        }
        // Those of the last tick may hold a refusal, which a host would take for this action's.
        if !self.has_put_off_own_player {
            self.deliver_own_packets(out);
        }
    }

    fn on_tick(&mut self, now_ms: f64, out: &mut Effects) {
        if self.peer.guest_count() > 0 || self.owner.is_none() {
            self.pause.end(now_ms);
        }
        self.peer.tick(self.pause.time(now_ms));
        self.tick(out);
    }

    fn on_destroy(&mut self, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(self.pause.time(now_ms));
        self.save_now(out);
        self.handover.on_destroy(&mut self.peer, out);
    }

    fn suspend(&self) -> Vec<u8> {
        let present = self.peer.players().iter().map(person);
        let players = present.chain(self.regrouping.missing().iter().copied()).take(MAX_ROSTER);
        let suspended = Suspended {
            rules: self.setup.rules_id(),
            seen: self.guest.seen(),
            campaigns: self.saves.campaigns().clone(),
            players: players.collect(),
            autopilot: self.autopilot.as_ref().map(Bot::style),
            mutes: self.guest.mutes().clone(),
        };
        suspended.encode(self.handover.export_journal())
    }

    fn view(&self, now_ms: f64) -> View {
        let mut view =
            self.guest.view(&self.setup, &self.peer, self.peer.clock.peek(self.pause.time(now_ms)));
        view.standby = self.handover.is_standby(&self.peer);
        self.progress.show(&mut view, &self.peer.clock);
        self.access.show(&mut view, self.handover.game());
        view.paused = self.pause.is_on();
        view.autopilot = self.autopilot.is_some();
        view
    }

    fn tiles(&self, since_revision: u32) -> TileChanges {
        self.guest.tiles(since_revision)
    }

    fn inspect(&self) -> Vec<u8> {
        self.inspection().map(|it| packed::to_vec(&it)).unwrap_or_default()
    }
}
