//! The owner moves a guest, so nothing that the guest sends makes it faster.

use torchpass::script::Action;

use crate::moves::forge_intents;
use crate::support::{Room, map_world};

fn track() -> Room {
    Room::new(1, &map_world(&format!("#@{}#", ".".repeat(200)))).with_players(2)
}

#[track_caller]
fn assert_moves_at_walking_speed(room: &mut Room) {
    let start = room.seated(2).pos().to_tiles()[0];
    room.run(20_000);
    let tiles = room.seated(2).pos().to_tiles()[0] - start;
    assert!((79.0..=80.1).contains(&tiles), "{tiles} tiles in 20 s");
}

#[test]
fn a_guest_with_a_fast_clock_moves_no_faster() {
    for clock_rate in [1.0, 1.1, 3.0] {
        let mut room = track();
        room.peer_mut(2).clock_rate = clock_rate;
        room.run(1000);
        room.act(2, Action::Move { dir: [1.0, 0.0] });
        assert_moves_at_walking_speed(&mut room);
    }
}

#[test]
fn a_guest_that_floods_steps_moves_no_faster() {
    let mut room = track();
    let mut sent = 0;
    forge_intents(&mut room, 2, move |intent| {
        (intent.first_step, intent.steps) = (sent, &[0; 300]);
        sent += 300;
    });
    assert_moves_at_walking_speed(&mut room);
}

#[test]
fn a_guest_that_sends_its_steps_in_bursts_moves_no_faster() {
    let mut room = track();
    let (mut sent, mut intents) = (0, 0);
    forge_intents(&mut room, 2, move |intent| {
        intents += 1;
        (intent.first_step, intent.steps) =
            (sent, if intents % 12 == 1 { &[0; 300][..] } else { &[] });
        sent += intent.steps.len() as u32;
    });
    room.run(20_000);
    let tiles = room.seated(2).pos().to_tiles()[0] - 1.5;
    assert!((40.0..=80.1).contains(&tiles), "{tiles} tiles in 20 s");
}
