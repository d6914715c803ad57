//! Where a platform moves the avatar, the owner takes its word only for what could be walked.

use std::cell::Cell;
use std::rc::Rc;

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

#[test]
fn mixing_steps_with_reports_is_no_faster_than_the_tenth_that_reports_are_allowed() {
    let mut room = track();
    room.conditions = Conditions::round_trip(2, 0.0);
    let report = Rc::new(Cell::new(Pos::default()));
    let (claimed, mut sent, mut intents) = (Rc::clone(&report), 0, 0);
    forge_intents(&mut room, 2, move |intent| {
        intents += 1;
        (intent.first_step, intent.steps) =
            (sent, if intents % 10 == 0 { &[0; 10][..] } else { &[] });
        intent.report = Some(claimed.get());
        sent += intent.steps.len() as u32;
    });
    for _ in 0..2000 {
        let player = room.seated(2);
        report.set(player.pos() + Pos { x: player.slack, y: 0 });
        room.run(10);
    }
    assert!(x_of(&room) <= 1.5 + 4.0 + 20.0 * 4.4, "{}", x_of(&room));
}

#[test]
fn under_intent_movement_a_position_is_refused_and_a_forged_one_is_ignored() {
    let mut room = Room::new(1, &map_world("#@...#")).with_players(2);
    assert_refused(&mut room, 2, Action::Position { x: 2.0, y: 0.5 }, "notReported");
    forge_intents(&mut room, 2, |intent| intent.report = Some(Pos::from_tiles(2.0, 0.5)));
    room.run(2000);
    assert_eq!(x_of(&room), 1.5);
}
