//! A turn-based game on `torchpass::handover` alone: `cargo run --example nim`.
//!
//! `game.rs` is the rules and `player.rs` is what each player runs. This file is a platform in
//! miniature, whose owner crashes every few seconds.

mod game;
mod player;

use std::collections::{BTreeMap, VecDeque};

use torchpass::script::{Effect, Effects, NetId, Player, Recipients, StartOptions};

use game::Board;
use player::NimPlayer;

const TICK_MS: u32 = 50;
const DELAY_MS: u32 = 100;

struct InFlight {
    arrives_ms: u32,
    from: NetId,
    to: NetId,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct Platform {
    now_ms: u32,
    owner: Option<NetId>,
    players: BTreeMap<NetId, NimPlayer>,
    packets: VecDeque<InFlight>,
}

impl Platform {
    fn call(&mut self, me: NetId, callback: impl FnOnce(&mut NimPlayer, f64, &mut Effects)) {
        let Some(player) = self.players.get_mut(&me) else { return };
        let mut out = Effects::default();
        callback(player, f64::from(self.now_ms), &mut out);
        for effect in out.drain() {
            match effect {
                Effect::Send { to: Recipients::One(to), bytes, .. } => {
                    let arrives_ms = self.now_ms + DELAY_MS;
                    self.packets.push_back(InFlight { arrives_ms, from: me, to, bytes });
                }
                Effect::Log(line) => println!("{:>6} ms  player {me}  {line}", self.now_ms),
                _ => {}
            }
        }
    }

    fn call_all(&mut self, callback: impl Fn(&mut NimPlayer, f64, &mut Effects)) {
        for net_id in self.players.keys().copied().collect::<Vec<_>>() {
            self.call(net_id, &callback);
        }
    }

    fn join(&mut self, me: NetId) {
        let player = |net_id| Player::new(net_id, "player");
        self.call_all(|it, now_ms, out| it.on_player_joined(player(me), now_ms, out));
        let roster = self.players.keys().copied().chain([me]).map(player).collect();
        let owner = Some(*self.owner.get_or_insert(me));
        let options = StartOptions::new("nim", me, owner, roster, &me.to_le_bytes());
        let started = NimPlayer::start(&options, f64::from(self.now_ms));
        self.players.insert(me, started.expect("the options are sound"));
    }

    /// The owner goes with no goodbye, and with it all that it had sent. The newest player, who
    /// holds nothing, is named.
    fn crash_owner(&mut self) {
        let Some(gone) = self.owner else { return };
        self.players.remove(&gone);
        self.packets.retain(|packet| packet.from != gone);
        let heir = self.players.keys().copied().max();
        self.owner = heir;
        self.call_all(|it, now_ms, out| it.on_player_left(gone, now_ms, out));
        self.call_all(|it, now_ms, out| it.on_owner_change(heir, now_ms, out));
    }

    /// Plays for a while, and checks that no player is ever shown a turn or a point taken back.
    fn play(&mut self, duration_ms: u32) {
        for _ in 0..duration_ms / TICK_MS {
            let before: Vec<Board> = self.players.values().map(|it| it.shown.clone()).collect();
            self.now_ms += TICK_MS;
            while self.packets.front().is_some_and(|packet| packet.arrives_ms <= self.now_ms) {
                let Some(InFlight { from, to, bytes, .. }) = self.packets.pop_front() else {
                    break;
                };
                self.call(to, |it, now_ms, out| it.on_message(from, &bytes, now_ms, out));
            }
            self.call_all(NimPlayer::on_tick);
            for (old, new) in before.iter().zip(self.players.values().map(|it| &it.shown)) {
                assert!(new.turns > old.turns || new == old, "{old:?} became {new:?}");
                assert!(old.points.iter().all(|(who, had)| new.points.get(who) >= Some(had)));
            }
        }
    }

    fn turns_shown(&self) -> u32 {
        self.players.values().map(|player| player.shown.turns).max().unwrap_or(0)
    }
}

fn main() {
    let mut platform = Platform::default();
    (1..=4).for_each(|net_id| platform.join(net_id));
    platform.play(4000);
    for newcomer in 5..15 {
        let turns_before = platform.turns_shown();
        platform.join(newcomer);
        platform.crash_owner();
        platform.play(3000 + 50 * newcomer as u32);
        assert!(platform.turns_shown() > turns_before, "play goes on after each crash");
    }
    let board = &platform.players[&14].shown;
    println!("{} turns through ten crashes. Points: {:?}", board.turns, board.points);
}

#[test]
fn no_turn_or_point_is_lost_in_ten_owner_crashes() {
    main();
}
