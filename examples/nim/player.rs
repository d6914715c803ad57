//! One player's script. It passes the host's callbacks to the handover, asks the owner for its
//! turns, and as the owner runs them and shows everyone the board once it is confirmed.

use serde::{Deserialize, Serialize};
use torchpass::handover::{Event, Handover, Identity, Peer};
use torchpass::script::{Effects, Error, NetId, Player, StartOptions};

use crate::game::{Board, Nim, Turn};

const RULES_VERSION: u32 = 1;
const THINKING_MS: f64 = 300.0;

/// The game's own packets. postcard starts them with 0 or 1, and never with the handover's byte.
#[derive(Serialize, Deserialize)]
enum Packet {
    /// It names the turn that it follows, so that a repeat does nothing.
    Take {
        after_turns: u32,
        stones: u8,
    },
    Show(Board),
}

pub struct NimPlayer {
    peer: Peer,
    handover: Handover<Nim>,
    /// The latest board that the owner has confirmed.
    pub shown: Board,
    asks_at_ms: f64,
}

impl NimPlayer {
    fn send(&mut self, to: NetId, packet: Packet, out: &mut Effects) {
        if to == self.peer.me() {
            self.receive(to, packet);
        } else {
            let bytes = postcard::to_allocvec(&packet).expect("a vector takes any packet");
            self.peer.send(to, true, bytes, out);
        }
    }

    fn receive(&mut self, from: NetId, packet: Packet) {
        match packet {
            // Only the owner has a confirmed tick, and it takes one turn at a time.
            Packet::Take { after_turns, stones } => {
                let latest = self.handover.game().map(|nim| nim.board.turns);
                if latest == Some(after_turns) && self.handover.confirmed_tick() == latest {
                    let turn = postcard::to_allocvec(&Turn { player: from, stones });
                    // A turn that breaks the rules is refused, and changes nothing.
                    let _ = self.handover.advance(&turn.expect("a vector takes it"), &self.peer);
                }
            }
            Packet::Show(board) if self.peer.owner() == Some(from) => self.shown = board,
            Packet::Show(_) => {}
        }
    }

    fn follow_handover(&mut self, out: &mut Effects) {
        for event in self.handover.take_events() {
            match event {
                Event::NoJournal => {
                    let (campaign, secret) = (self.peer.random(), self.peer.random());
                    let game = Nim::new(Identity { campaign, secret });
                    self.handover.lead_from(game, &mut self.peer, out);
                }
                Event::Confirmed(turns) => self.show_everyone(turns, out),
                _ => {}
            }
        }
    }

    fn show_everyone(&mut self, confirmed_turns: u32, out: &mut Effects) {
        let board = self.handover.game().map(|nim| nim.board.clone());
        let Some(board) = board.filter(|board| board.turns == confirmed_turns) else { return };
        let everyone: Vec<NetId> = self.peer.players().iter().map(|it| it.net_id).collect();
        for to in everyone {
            self.send(to, Packet::Show(board.clone()), out);
        }
    }
}

/// The host's callbacks.
impl NimPlayer {
    pub fn start(options: &StartOptions, now_ms: f64) -> Result<Self, Error> {
        Ok(Self {
            peer: Peer::new(options, now_ms)?,
            handover: Handover::new((), RULES_VERSION),
            shown: Board::default(),
            asks_at_ms: now_ms,
        })
    }

    pub fn on_player_joined(&mut self, player: Player, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(now_ms);
        self.handover.on_player_joined(player, &mut self.peer, out);
    }

    pub fn on_player_left(&mut self, net_id: NetId, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(now_ms);
        self.handover.on_player_left(net_id, &mut self.peer, out);
    }

    pub fn on_owner_change(&mut self, owner: Option<NetId>, now_ms: f64, out: &mut Effects) {
        self.peer.set_time(now_ms);
        self.handover.on_owner_change(owner, &mut self.peer, out);
        self.follow_handover(out);
    }

    pub fn on_message(&mut self, from: NetId, bytes: &[u8], now_ms: f64, out: &mut Effects) {
        self.peer.set_time(now_ms);
        if self.handover.on_message(from, bytes, &mut self.peer, out) {
            self.follow_handover(out);
        } else if let Ok(packet) = postcard::from_bytes(bytes) {
            self.receive(from, packet);
        }
    }

    pub fn on_tick(&mut self, now_ms: f64, out: &mut Effects) {
        self.peer.tick(now_ms);
        if let Some(owner) = self.peer.owner().filter(|_| now_ms >= self.asks_at_ms) {
            self.asks_at_ms = now_ms + THINKING_MS + (self.peer.random() % 300) as f64;
            let stones = 1 + (self.peer.random() % 3) as u8;
            self.send(owner, Packet::Take { after_turns: self.shown.turns, stones }, out);
        }
        self.handover.on_tick(&mut self.peer, out);
        self.follow_handover(out);
    }
}
