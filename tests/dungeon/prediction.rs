//! A guest's own movement shows at once and is never taken back, and others move smoothly.

use torchpass::script::{Action, NetId};

use crate::moves::{id_of, walk};
use crate::support::{Conditions, Room, map_world};

const FRAME_MS: u64 = 16;
const STEP_EACH_FRAME: f64 = 4.0 * FRAME_MS as f64 / 1000.0;

fn lagging(seed: u64, map: &str) -> Room {
    let conditions = Conditions { jitter_ms: 20, ..Conditions::round_trip(150, 0.05) };
    Room::new(seed, &map_world(map)).with_conditions(conditions).with_players(2)
}

/// How far east something moves in each of so many frames.
fn steps(room: &mut Room, frames: usize, x_of: impl Fn(&Room) -> f64) -> Vec<f64> {
    let frame = |_| {
        let before = x_of(room);
        room.run(FRAME_MS);
        x_of(room) - before
    };
    (0..frames).map(frame).collect()
}

fn corrections(room: &Room, net_id: NetId) -> u32 {
    room.view(net_id).stats.unwrap().corrections
}

#[test]
fn own_movement_shows_on_the_next_frame_at_150_ms_and_5_percent_loss() {
    let mut room = lagging(1, "#.........@.........#");
    for round in 0..40 {
        let east = if round % 2 == 0 { 1.0 } else { -1.0 };
        room.run(100 + round * 7);
        room.act(2, Action::Move { dir: [east, 0.0] });
        assert!(steps(&mut room, 1, |room| room.me(2).x)[0] * east > STEP_EACH_FRAME * 0.9);
        walk(&mut room, 2, [east, 0.0], 400);
    }
    room.run(1000);
    assert_eq!([room.me(2).x, room.me(2).y], room.seated(2).pos().to_tiles());
    assert_eq!(corrections(&room, 2), 0);
}

#[test]
fn walking_into_a_wall_or_a_closed_door_never_snaps_back() {
    for (seed, map) in (0..20).zip(["#@....#..#", "#@....+..#"].into_iter().cycle()) {
        let mut room = lagging(seed, map);
        room.act(2, Action::Move { dir: [1.0, 0.0] });
        assert!(steps(&mut room, 300, |room| room.me(2).x).iter().all(|&step| step >= 0.0));
        assert_eq!((room.me(2).x, room.me(2).true_x, corrections(&room, 2)), (5.75, 5.75, 0));
    }
}

#[test]
fn a_generated_level_whose_tiles_are_still_coming_needs_no_corrections() {
    let conditions = Conditions::round_trip(150, 0.05);
    let mut room = Room::built_in(1).with_conditions(conditions).with_players(2);
    for dir in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.3], [0.2, -1.0], [1.0, 1.0]] {
        walk(&mut room, 2, dir, 2500);
    }
    assert_eq!(corrections(&room, 2), 0);
}

#[test]
fn a_door_shut_in_a_guests_face_is_corrected_smoothly() {
    let mut room = lagging(1, "#@@./.....#");
    room.walk_to(1, 5.8, 0.5);
    room.walk_to(2, 2.9, 0.5);
    room.act(2, Action::Move { dir: [1.0, 0.0] });
    room.run(170);
    room.act(1, Action::Close { entity: id_of(&room, 1, "door") });
    let steps = steps(&mut room, 100, |room| room.me(2).x);
    assert!(corrections(&room, 2) > 0);
    assert!(steps.iter().all(|step| step.abs() < 2.0 * STEP_EACH_FRAME), "{steps:?}");
    assert_eq!(room.me(2).x, 3.75);
}

#[test]
fn others_move_a_little_in_every_frame_between_snapshots() {
    let mut room = lagging(1, "#@.....@............#");
    room.act(1, Action::Move { dir: [1.0, 0.0] });
    room.run(500);
    let steps = steps(&mut room, 180, |room| room.seen(2, "player")[0].x);
    let is_even = |step: &f64| (0.5..1.5).contains(&(step / STEP_EACH_FRAME));
    assert!(steps.iter().all(is_even), "{steps:?}");
}
