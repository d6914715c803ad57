//! Possessing things: one possessor each, several at once, and a clean release.

use torchpass::net::Packet;
use torchpass::rules::{Refusal, Request, Seat};
use torchpass::script::{Action, NetId};

use crate::moves::{ATTACK_EAST, assert_refused, id_of, refusals, rough, try_to, walk};
use crate::support::{Fate, Room, compile, map_world, world_of};
use crate::table::{Table, attack, monster, still_world};

#[track_caller]
fn possess(room: &mut Room, net_id: NetId, kind: &str) -> Result<(), String> {
    let entity = id_of(room, net_id, kind);
    try_to(room, net_id, Action::Possess { entity })
}

fn possessions(room: &Room, net_id: NetId) -> Vec<String> {
    let held = room.me(net_id).possessions.into_iter();
    held.map(|it| format!("{}{}", it.kind, if it.steering { " steered" } else { "" })).collect()
}

#[test]
fn a_possessor_moves_and_attacks_as_the_thing_until_it_lets_go() {
    let mut room = Room::new(1, &compile(&still_world(&["#@G....s#"]))).with_players(2);
    possess(&mut room, 2, "golem").unwrap();
    walk(&mut room, 2, [1.0, 0.0], 1250);
    try_to(&mut room, 2, ATTACK_EAST).unwrap();
    let golem = room.seen(1, "golem").remove(0);
    assert!((golem.x - 6.25).abs() < 0.2 && golem.possessor == Some(2), "{golem:?}");
    assert!(room.seen(1, "player").is_empty() && room.seen(2, "golem")[0].steered);
    assert_eq!(room.events(2, "hit")[0]["damage"], 40);

    try_to(&mut room, 2, Action::Release { entity: None }).unwrap();
    walk(&mut room, 2, [-1.0, 0.0], 500);
    let left_behind = room.seen(1, "golem").remove(0);
    assert_eq!((left_behind.x, left_behind.possessor), (golem.x, None));
    assert_eq!((room.me(2).attack.kind, room.seen(1, "player").len()), ("fists".into(), 1));
}

#[test]
fn several_things_are_possessed_at_once_and_one_is_steered() {
    let mut room = Room::new(1, &map_world("#@GT..#")).with_players(2);
    possess(&mut room, 2, "golem").unwrap();
    possess(&mut room, 2, "turret").unwrap();
    assert_eq!(possessions(&room, 2), ["turret steered", "golem"]);
    possess(&mut room, 2, "golem").unwrap();
    assert_eq!(possessions(&room, 2), ["golem steered", "turret"]);
    let entity = Some(id_of(&room, 2, "turret"));
    try_to(&mut room, 2, Action::Release { entity }).unwrap();
    assert_eq!(possessions(&room, 2), ["golem steered"]);
}

#[test]
fn a_possessed_thing_that_nobody_steers_fights_for_its_possessor() {
    let mut table = Table::new(still_world(&["#@GT.....s#"]), 1);
    table.ask(0, Request::Possess(table.target(1))).unwrap();
    table.ask(0, Request::Possess(table.target(0))).unwrap();
    table.run_until(5000, |table| table.player(0).character.sheet.xp == 25);
}

#[test]
fn of_players_who_race_for_one_thing_one_gets_it() {
    let mut room = Room::new(1, &map_world("#@G#")).with_conditions(rough(0.2)).with_players(5);
    room.run(1000);
    (1..=5).for_each(|it| room.act(it, Action::Possess { entity: id_of(&room, it, "golem") }));
    room.run(3000);
    assert_eq!(Vec::from_iter((1..=5).flat_map(|it| possessions(&room, it))), ["golem steered"]);
    assert_eq!(Vec::from_iter((1..=5).flat_map(|it| refusals(&room, it))), ["taken"; 4]);
}

#[test]
fn each_refusal_gives_its_reason_and_a_monster_must_be_weakened_first() {
    let mut room = Room::new(1, &compile(&still_world(&["#$r@s....G#"]))).with_players(2);
    for (kind, reason) in [
        ("gem", "notPossessable"),
        ("rat", "notPossessable"),
        ("player", "wrongTarget"),
        ("skeleton", "tooStrong"),
        ("golem", "tooFar"),
    ] {
        assert_eq!(possess(&mut room, 2, kind), Err(reason.into()), "{kind}");
    }
    (0..3).for_each(|_| try_to(&mut room, 2, ATTACK_EAST).unwrap());
    assert!(room.seen(2, "skeleton")[0].possessable);
    possess(&mut room, 2, "skeleton").unwrap();
    let entity = Some(id_of(&room, 1, "skeleton"));
    assert_refused(&mut room, 1, Action::Release { entity }, "notYours");
    assert_refused(&mut room, 2, ATTACK_EAST, "unarmed");
}

#[test]
fn a_fifth_possession_is_refused() {
    let mut table = Table::new(world_of(&["#@TTTTT#"]), 1);
    (0..4).for_each(|index| table.ask(0, Request::Possess(table.target(index))).unwrap());
    assert_eq!(table.ask(0, Request::Possess(table.target(4))), Err(Refusal::TooManyPossessed));
}

#[test]
fn a_late_joiner_is_told_of_each_possession_that_it_can_see_and_of_no_other() {
    let mut room = Room::new(1, &map_world("#@GT.#@G#")).with_players(2);
    ["golem", "turret"].into_iter().for_each(|kind| possess(&mut room, 1, kind).unwrap());
    possess(&mut room, 2, "golem").unwrap();
    room.join(3);
    room.run_until_ready();
    let entities = room.view(3).entities.unwrap();
    assert_eq!(Vec::from_iter(entities.iter().map(|it| it.possessor)), [Some(1); 2]);
}

#[test]
fn a_possessor_that_is_not_yet_known_is_named_when_it_arrives() {
    let mut room = Room::new(1, &map_world("#@G#")).with_players(2);
    room.intercept(|datagram| match (datagram.to, datagram.packet()) {
        (2, Some(Packet::Notices { .. })) => Fate::DelayMs(2000),
        _ => Fate::Pass,
    });
    room.join(3);
    room.run_until(1000, |room| room.view(3).ready);
    possess(&mut room, 3, "golem").unwrap();
    let golem = room.seen(2, "golem").remove(0);
    assert_eq!((golem.possessable, golem.possessor), (false, None));
    room.run_until(2000, |room| room.seen(2, "golem")[0].possessor == Some(3));
}

#[test]
fn leaving_and_a_level_change_release_everything() {
    let mut room = Room::new(1, &compile(&world_of(&["#@G.>#", "#@.#"]))).with_players(3);
    possess(&mut room, 3, "golem").unwrap();
    room.crash(3);
    room.run(200);
    possess(&mut room, 2, "golem").unwrap();
    walk(&mut room, 2, [1.0, 0.0], 5000);
    assert_eq!((room.game().zones.only().level().0, room.seated(2).steering), (1, None));
    assert!(possessions(&room, 2).is_empty() && room.seen(1, "player").len() == 1);
}

#[test]
fn a_thing_that_dies_leaves_its_rider_unhurt_and_a_possessor_that_dies_frees_the_rest() {
    let mut world = world_of(&["#.T.@T.....r#"]);
    attack(&mut world, "bite").damage = 300;
    monster(&mut world, "rat").hp = 60_000;
    let mut table = Table::new(world, 1);
    (0..2).for_each(|index| table.ask(0, Request::Possess(table.target(index))).unwrap());
    table.run_until(5000, |table| table.monsters().len() == 2);
    assert_eq!((table.hp(0), table.player(0).steering), (100, None));
    assert_eq!(table.monsters()[0].1.possessor, Some(Seat(0)));
    table.run_until(5000, |table| table.hp(0) == 0);
    assert_eq!(table.monsters()[0].1.possessor, None);
}
