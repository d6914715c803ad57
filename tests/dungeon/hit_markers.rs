//! The marker waits for the owner and goes to the shooter alone. Onlookers see the trace.

use serde_json::json;
use torchpass::script::{Action, Hand};

use crate::moves::{ATTACK_EAST, pick_up, try_to};
use crate::support::{Conditions, Room, compile};
use crate::table::still_world;

#[test]
fn only_the_shooter_gets_a_marker_and_only_those_in_sight_get_the_trace() {
    let world = compile(&still_world(&["#@w@...r#@#"]));
    let mut room = Room::new(1, &world).with_players(3);
    pick_up(&mut room, 2, "wand", Hand::Right);
    room.conditions = Conditions::round_trip(300, 0.0);
    room.act(2, ATTACK_EAST);
    assert_eq!(room.events(2, "strike").len(), 1);
    assert!(room.run_until(1000, |room| !room.events(2, "hit").is_empty()) >= 300);
    room.run(500);
    try_to(&mut room, 2, Action::Attack { aim: Some([-1.0, 0.0]) }).unwrap();
    try_to(&mut room, 2, ATTACK_EAST).unwrap();

    let marker = |killed| json!({ "damage": 12, "targets": 1, "killed": killed });
    assert_eq!(room.events(2, "hit"), [marker(0), marker(1)]);
    let counts = |name| [1, 2, 3].map(|net_id| room.events(net_id, name).len());
    assert_eq!(["hit", "strike", "death"].map(counts), [[0, 2, 0], [3, 3, 0], [1, 1, 0]]);
    let trace = &room.events(1, "strike")[0];
    assert_eq!([&trace["from"], &trace["to"]].map(|end| end[0].as_f64()), [Some(3.5), Some(7.5)]);
}
