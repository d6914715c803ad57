//! Where a platform moves the avatar, the owner takes its word only for what could be walked.

use torchpass::net::{Intent, Packet};
use torchpass::rules::Pos;
use torchpass::script::{Action, Movement};

use crate::moves::{assert_refused, forge_intents};
use crate::support::{Conditions, Room, map_world};

fn platform(map: &str) -> Room {
    let room = Room::new(1, &map_world(map)).with_options(|it| it.movement = Movement::Reported);
    let mut room = room.with_conditions(Conditions::round_trip(150, 0.05)).with_players(2);
    room.run(1000);
    room.peer_mut(2).events.clear();
    room
}

fn track() -> Room {
    platform(&format!("#@{}#", ".".repeat(200)))
}

fn x_of(room: &Room) -> f64 {
    room.seated(2).pos().to_tiles()[0]
}

/// Reports a run to the east in every frame, heedless of corrections.
fn run_east(room: &mut Room, tiles_per_second: f64, frames: u32) {
    let start = x_of(room);
    for frame in 1..=frames {
        let x = start + tiles_per_second * f64::from(frame) / 50.0;
        room.act(2, Action::Position { x, y: 0.5 });
        room.run(20);
    }
    room.run(500);
}

#[test]
fn an_avatar_that_walks_at_full_speed_is_followed_and_never_put_back() {
    let mut room = track();
    run_east(&mut room, 4.0, 1000);
    assert_eq!((x_of(&room), room.events(2, "moved")), (81.5, vec![]));
}

#[test]
fn an_avatar_that_runs_too_fast_or_teleports_is_told_where_it_really_is() {
    for (tiles_per_second, frames, furthest) in [(12.0, 250, 1.5 + 4.0 + 22.0), (2500.0, 1, 1.5)] {
        let mut room = track();
        run_east(&mut room, tiles_per_second, frames);
        assert!(x_of(&room) <= furthest, "{}", x_of(&room));
        let told = room.events(2, "moved").last().unwrap()["x"].as_f64().unwrap();
        assert!((told - x_of(&room)).abs() < 0.001);
    }
}

#[test]
fn an_avatar_cannot_report_its_way_through_a_wall_or_a_closed_door() {
    for map in ["#@.#......#", "#@.+......#"] {
        let mut room = platform(map);
        run_east(&mut room, 2.0, 150);
        assert!(x_of(&room) <= 2.75 && !room.events(2, "moved").is_empty(), "{map}");
    }
}

/// How far a cheat gets in 20 s that sends its steps in bursts, and reports as far ahead as it may
/// between them.
fn cheat(burst: u32) -> f64 {
    let mut room = track();
    room.conditions = Conditions::round_trip(2, 0.0);
    let (mut serial, mut first_step) = (1_000_000, 0);
    let sent = room.tap(|datagram| datagram.from == 2);
    room.run(300);
    let link = sent.take().iter().find_map(|datagram| match datagram.packet()? {
        Packet::Intent(intent) => Some(intent.link),
        _ => None,
    });
    for tick in 0..400 {
        let player = room.seated(2);
        let report = Some(player.pos() + Pos { x: player.report_range, y: 0 });
        // A short first burst looks like a stall, which earns the right to catch up.
        let count = if tick % burst == 0 { burst.min(tick + 1) } else { 0 };
        let steps = &[0; 10][..count as usize];
        let intent =
            Intent { link: link.unwrap(), serial, first_step, steps, report, ..Intent::default() };
        room.inject(2, 1, &Packet::Intent(intent).encode(0));
        (serial, first_step) = (serial + 1, first_step + steps.len() as u32);
        room.run(50);
    }
    x_of(&room) - 1.5
}

#[test]
fn mixing_steps_with_reports_is_no_faster_than_the_tenth_that_reports_are_allowed() {
    for burst in 1..=10 {
        let tiles = cheat(burst);
        assert!((60.0..=4.0 + 20.0 * 4.4).contains(&tiles), "{tiles} tiles in bursts of {burst}");
    }
}

#[test]
fn under_intent_movement_a_position_is_refused_and_a_forged_one_is_ignored() {
    let mut room = Room::new(1, &map_world("#@...#")).with_players(2);
    assert_refused(&mut room, 2, Action::Position { x: 2.0, y: 0.5 }, "notReported");
    forge_intents(&mut room, 2, |intent| intent.report = Some(Pos::from_tiles(2.0, 0.5)));
    room.run(2000);
    assert_eq!(x_of(&room), 1.5);
}
