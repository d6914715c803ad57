//! A small room with gems in reach and rats that come back, and the things done in it.

use torchpass::content::{MonsterId, Object};
use torchpass::script::{Action, Hand, NetId};

use crate::support::{Conditions, Room, ascii_level, compile, world_of};

pub fn empty_den(seed: u64) -> Room {
    let map = "#######
               #$.$..#
               #.@.R.#
               #$.$.R#
               #######";
    let mut world = world_of(&[]);
    world.levels = vec![ascii_level(
        "den",
        map,
        &[('R', Object::Monster { kind: MonsterId(0), respawn_ms: 500 })],
    )];
    world.rules.player.hp = 5000;
    Room::new(seed, &compile(&world)).with_conditions(Conditions::round_trip(100, 0.0))
}

/// Runs for long enough that standbys hold the journal and no rival is expected any more.
pub fn settled(room: Room, players: NetId) -> Room {
    let mut room = room.with_players(players);
    room.run(6000);
    room
}

pub fn den(seed: u64, players: NetId) -> Room {
    settled(empty_den(seed), players)
}

pub fn reach_for_a_gem(room: &mut Room, net_id: NetId) {
    // A guest that has just joined a crowd is placed before it is sent all that it sees.
    room.run_until(3000, |room| !room.seen(net_id, "gem").is_empty());
    room.act(net_id, Action::PickUp { entity: room.seen(net_id, "gem")[0].id, hand: Hand::Left });
}

/// Returns how long the gem took to be confirmed.
#[track_caller]
pub fn take_a_gem(room: &mut Room, net_id: NetId) -> u64 {
    reach_for_a_gem(room, net_id);
    room.run_until(10_000, |room| room.items(net_id) == ["gem"])
}

pub fn fight(room: &mut Room, duration_ms: u64) {
    for _ in 0..duration_ms / 100 {
        room.running().into_iter().for_each(|it| room.act(it, Action::Attack { aim: None }));
        room.run(100);
    }
}

pub fn was_told_of_a_loss(room: &Room, net_id: NetId) -> bool {
    !room.events(net_id, "restarted").is_empty() || !room.events(net_id, "rolledBack").is_empty()
}
