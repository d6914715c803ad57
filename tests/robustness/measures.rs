//! A busy room, and the figures by which harm to it shows.

use rand::{SeedableRng, rngs::ChaCha8Rng};
use torchpass::content::{MonsterId, Object};
use torchpass::dungeon::Dungeon;
use torchpass::net::{Hello, Packet};
use torchpass::rules::TICK_MS;
use torchpass::script::{Action, Behaviour, BotStyle, Effects, NetId, StartOptions};

use crate::harness::heap;
use crate::support::{Conditions, Room, ascii_level, compile, user, world_of};

const PIT: &str = "
    ##############
    #@.r..r..r..@#
    #@..r..r..r.@#
    #@.r..r..r..@#
    ##############";

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn roam(room: &mut Room, net_id: NetId) {
    room.act(net_id, Action::Autopilot { on: true, style: BotStyle::Roam });
}

/// Bots in a pit of rats that come back, so that rewards never stop. Players 2 and 3 are the
/// standbys. Also gives each guest's latest hello, which holds what a cheat knows of its link.
pub fn busy_room(players: NetId) -> (Room, impl Fn(NetId) -> Hello) {
    let mut world = world_of(&[]);
    let rat = Object::Monster { kind: MonsterId(0), respawn_ms: 1000 };
    world.levels.push(ascii_level("pit", PIT, &[('r', rat)]));
    world.rules.player.hp = 60_000;
    let mut room = Room::new(1, &compile(&world)).with_conditions(Conditions::round_trip(60, 0.0));
    let hellos = room.tap(|it| matches!(it.packet(), Some(Packet::Hello(_))));
    for net_id in 1..=players {
        room.join(net_id);
        room.run_until_ready();
        roam(&mut room, net_id);
    }
    room.run(6000);
    let hello_of = move |net_id| {
        let hellos = hellos.borrow();
        match hellos.iter().rfind(|it| it.from == net_id).and_then(|it| it.packet()) {
            Some(Packet::Hello(hello)) => hello,
            _ => panic!("#{net_id} has not said hello"),
        }
    };
    (room, hello_of)
}

/// What a stretch of play cost the owner, player 1, and the others.
#[derive(Debug, Default)]
pub struct Toll {
    pub upload_bytes: usize,
    /// How far confirmation, which every reward waits for, fell behind the game.
    pub longest_wait_ms: u64,
    pub mean_wait_ms: u64,
}

/// Plays for a while, with a turn for `meddle` before each tick.
pub fn toll(room: &mut Room, duration_ms: u64, mut meddle: impl FnMut(&mut Room)) -> Toll {
    let uploads = room.tap(|it| it.from == 1);
    let (mut toll, ticks) = (Toll::default(), duration_ms / u64::from(TICK_MS));
    for _ in 0..ticks {
        meddle(room);
        room.run(TICK_MS.into());
        let behind = room.game().tick() - room.probe(1).confirmed_tick.unwrap();
        let wait_ms = u64::from(behind * TICK_MS);
        toll.longest_wait_ms = toll.longest_wait_ms.max(wait_ms);
        toll.mean_wait_ms += wait_ms;
        toll.upload_bytes += uploads.borrow_mut().drain(..).map(|it| it.bytes.len()).sum::<usize>();
    }
    toll.mean_wait_ms /= ticks;
    toll
}

/// The bytes that a peer holds, found by freeing them. The room is of no use afterwards.
pub fn held_bytes(mut room: Room, net_id: NetId) -> usize {
    let options = StartOptions::new("dungeon", 1, None, vec![user(1, "spare")], &[1]);
    let spare = Dungeon::start(options, 0.0, &mut Effects::default()).unwrap();
    let before = heap::live_bytes();
    room.peer_mut(net_id).dungeon = spare;
    (before - heap::live_bytes()).cast_unsigned()
}

/// Fails unless a player is shown more score within a few seconds.
#[track_caller]
pub fn assert_is_rewarded(room: &mut Room, net_id: NetId) {
    let score = room.row(net_id).score;
    room.run_until(15_000, |room| room.row(net_id).score > score);
}
