//! The real-time game. Every peer is a guest and may be a standby; the one that the platform
//! names also takes the game over and leads it. This file only passes each event to those parts.

mod clock;
mod contacts;
mod guest;
#[doc(hidden)]
pub mod inspection;
mod journal;
mod owner;
mod room;
mod save;
mod standby;
mod succession;
mod takeover;

use crate::bot::Bot;
use crate::net::Packet;
use crate::script::{
    Action, Behaviour, BotStyle, Effects, Error, NetId, Player, StartOptions, TileChanges, View,
};
use guest::Guest;
use room::Room;
use succession::Succession;

/// The `dungeon` behaviour: one player's part in a game that outlives its owner.
#[derive(Debug)]
pub struct Dungeon {
    room: Room,
    guest: Guest,
    succession: Succession,
    autopilot: Option<Bot>,
}

impl Dungeon {
    fn receive(&mut self, from: NetId, bytes: &[u8], out: &mut Effects) {
        let Self { room, guest, succession, .. } = self;
        match Packet::decode(bytes, guest.link_id()) {
            Some(
                packet @ (Packet::TurnedAway { .. }
                | Packet::Welcome(_)
                | Packet::Relink(_)
                | Packet::Snapshot(_)
                | Packet::Notices { .. }),
            ) => {
                if room.roster.owner == Some(from) {
                    guest.receive(packet, room, out);
                }
            }
            Some(packet) => succession.receive(from, packet, room, out),
            None => {}
        }
    }

    /// The owner's own player is a guest like any other, whose packets never leave the module.
    fn deliver_own_packets(&mut self, out: &mut Effects) {
        const LONGEST_EXCHANGE: usize = 4;
        for _ in 0..LONGEST_EXCHANGE {
            for bytes in self.room.take_own_packets() {
                self.receive(self.room.roster.me, &bytes, out);
            }
        }
    }

    fn set_autopilot(&mut self, on: bool, style: BotStyle, out: &mut Effects) {
        let room = &mut self.room;
        let bot = on.then(|| Bot::new(style, room.roster.me, room.random(), room.clock.now_ms));
        if std::mem::replace(&mut self.autopilot, bot).is_some() {
            self.guest.act(Action::Move { dir: [0.0; 2] }, room, out);
        }
    }

    fn run_autopilot(&mut self, out: &mut Effects) {
        let Self { room, guest, autopilot, .. } = self;
        let now_ms = room.clock.now_ms;
        if let Some(bot) = autopilot.as_mut().filter(|bot| bot.is_due(now_ms)) {
            let view = guest.view(room, now_ms as f64);
            for action in bot.think(&view, &|since| guest.tiles(since), now_ms) {
                guest.act(action, room, out);
            }
        }
    }

    fn tick(&mut self, out: &mut Effects) {
        self.run_autopilot(out);
        self.guest.tick(&mut self.room, out);
        self.deliver_own_packets(out);
        if let Some((campaign, tick)) = self.guest.campaign().zip(self.guest.tick_seen()) {
            self.succession.keep_longer_save(campaign, tick, &mut self.room, out);
        }
        self.succession.tick(self.guest.campaign(), &mut self.room, out);
        self.deliver_own_packets(out);
    }
}

impl Behaviour for Dungeon {
    fn start(options: StartOptions, now_ms: f64, out: &mut Effects) -> Result<Self, Error> {
        let mut room = Room::new(&options, now_ms)?;
        let saved = options.save.as_deref().map(|bytes| save::open(bytes, &room)).transpose()?;
        let guest = Guest::new(&mut room);
        let mut dungeon =
            Self { succession: Succession::new(saved, &room), room, guest, autopilot: None };
        dungeon.tick(out);
        Ok(dungeon)
    }

    fn on_player_joined(&mut self, player: Player, now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        let net_id = player.net_id;
        let known = self.room.roster.get(net_id).map(|it| (it.user_id.clone(), it.spectator));
        if net_id == self.room.roster.me {
            return;
        }
        if known.is_some_and(|known| known != (player.user_id.clone(), player.spectator)) {
            self.on_player_left(net_id, now_ms, out);
        }
        if !self.room.roster.add(player) {
            out.log(format!("player {net_id} is ignored: the roster is full"));
        }
    }

    fn on_player_left(&mut self, net_id: NetId, now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        if net_id != self.room.roster.me {
            self.room.roster.remove(net_id);
            self.succession.on_left(net_id, &self.room);
            self.guest.on_left(net_id, &mut self.room, out);
        }
    }

    fn on_owner_change(&mut self, owner: Option<NetId>, now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        // The same other netId again may be a new player, so only this peer's own is a repeat.
        if owner == self.room.roster.owner && self.room.roster.i_am_owner() {
            return;
        }
        self.room.roster.owner = owner;
        self.succession.on_owner_change(&mut self.room, out);
        self.guest.start_over(&mut self.room, out);
        self.deliver_own_packets(out);
    }

    fn on_message(&mut self, from: NetId, bytes: &[u8], now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        if from != self.room.roster.me && bytes.len() <= crate::limits::MAX_PACKET_BYTES {
            self.receive(from, bytes, out);
        }
    }

    fn on_action(&mut self, action: Action, now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        match action {
            Action::Autopilot { on, style } => self.set_autopilot(on, style, out),
            _ => self.guest.act(action, &mut self.room, out),
        }
        self.deliver_own_packets(out);
    }

    fn on_tick(&mut self, now_ms: f64, out: &mut Effects) {
        self.room.clock.tick(now_ms);
        self.tick(out);
    }

    fn on_destroy(&mut self, now_ms: f64, out: &mut Effects) {
        self.room.clock.advance(now_ms);
        self.succession.on_destroy(&mut self.room, out);
    }

    fn view(&self, now_ms: f64) -> View {
        let mut view = self.guest.view(&self.room, self.room.clock.peek(now_ms));
        view.standby = self.succession.is_standby(&self.room);
        view.autopilot = self.autopilot.is_some();
        view
    }

    fn tiles(&self, since_revision: u32) -> TileChanges {
        self.guest.tiles(since_revision)
    }

    fn inspect(&self) -> Vec<u8> {
        self.inspection().and_then(|it| postcard::to_allocvec(&it).ok()).unwrap_or_default()
    }
}
