//! What a level keeps while nobody is on it.

use torchpass::content::{Generator, Layout, Level, World};
use torchpass::rules::{Heading, Input, Kind, Request, Seat};
use torchpass::script::{Action, Hand};

use super::{EAST, WEST};
use crate::moves::{LEFT, explored, id_of, pick_up, try_to};
use crate::support::{Room, compile, open_world, user};
use crate::table::{self, Table, monster};

const CAVE: &str = "
    #########
    #..C.+.$#
    #0.@r####
    #..$.####
    #########";

fn cave_world() -> World {
    let mut world = open_world(&["#@1#", CAVE]);
    let rat = monster(&mut world, "rat");
    (rat.hp, rat.speed, rat.attacks) = (10, 0, Vec::new());
    world
}

/// Player 2 goes to the cave, opens all that there is, kills the rat, moves a gem, and goes home.
fn plundered(world: &World) -> Room {
    let mut room = Room::new(1, &compile(world)).with_players(2);
    room.travel(2, EAST, 1);
    try_to(&mut room, 2, Action::Attack { aim: None }).unwrap();
    pick_up(&mut room, 2, "gem", Hand::Left);
    room.walk_to(2, 4.4, 1.5);
    for kind in ["chest", "door"] {
        let entity = id_of(&room, 2, kind);
        try_to(&mut room, 2, Action::Open { entity }).unwrap();
    }
    try_to(&mut room, 2, Action::Drop { slot: LEFT }).unwrap();
    room.walk_to(2, 3.5, 2.5);
    room
}

fn shown(room: &Room) -> Vec<(String, i32, i32, Option<bool>)> {
    let entities = room.view(2).entities.unwrap().into_iter();
    let mut things: Vec<_> =
        entities.map(|it| (it.kind, (it.x * 16.0) as i32, (it.y * 16.0) as i32, it.open)).collect();
    things.sort();
    things
}

#[test]
fn a_level_keeps_its_doors_chests_dropped_items_and_dead_monsters() {
    let mut room = plundered(&cave_world());
    let before = shown(&room);
    assert!(
        before.iter().filter(|it| it.3 == Some(true)).count() == 2
            && room.seen(2, "rat").is_empty()
    );
    room.travel(2, WEST, 0);
    room.run(20_000);
    room.travel(2, EAST, 1);
    room.walk_to(2, 3.5, 2.5);
    assert_eq!(shown(&room), before);
}

#[test]
fn a_level_starts_afresh_only_once_it_has_been_empty_for_its_reset_time() {
    let mut world = cave_world();
    world.levels[1].reset_ms = Some(5000);
    let mut room = plundered(&world);
    room.run(6000);
    for (away_ms, rats) in [(3000, 0), (3000, 0), (5000, 1)] {
        room.travel(2, WEST, 0);
        room.run(away_ms);
        room.travel(2, EAST, 1);
        assert_eq!(room.seen(2, "rat").len(), rats, "after {away_ms} ms");
    }
    assert_eq!(room.seen(2, "chest")[0].open, Some(false));
}

#[test]
fn a_generated_level_stays_the_same_until_it_resets() {
    let mut world = open_world(&["#@1#"]);
    let settings = Generator { monsters: Vec::new(), ..Generator::default() };
    world
        .levels
        .push(Level { reset_ms: Some(10_000), ..Level::new("maze", Layout::Generated(settings)) });
    let mut table = Table::open(world, 1);
    let mut visit_after = |away_ms| {
        table.run(away_ms);
        table.walk_out(0, table::EAST);
        let maze = table.zone(1);
        let terrain = maze.terrain().clone();
        let exit = maze.entities().iter().find(|it| it.kind() == Some(Kind::Exit)).unwrap().pos;
        table.character(0).pos = exit;
        table.walk_out(0, Heading(64));
        terrain
    };
    let first = visit_after(0);
    assert_eq!(visit_after(8000), first);
    assert_ne!(visit_after(10_000), first);
}

#[test]
fn a_player_keeps_the_map_that_it_explored_on_each_level() {
    let mut room = plundered(&cave_world());
    room.walk_to(2, 4.5, 1.5);
    room.walk_to(2, 3.5, 2.5);
    let before = explored(&room, 2);
    assert!(before.contains_key(&(8, 1)), "the closet has been seen");
    room.travel(2, WEST, 0);
    assert_eq!(explored(&room, 2).len(), 4);
    room.travel(2, EAST, 1);
    assert_eq!(explored(&room, 2), before);
}

#[test]
fn the_map_of_a_level_that_has_reset_is_forgotten() {
    let mut world = cave_world();
    world.levels[1].reset_ms = Some(0);
    let mut room = plundered(&world);
    room.travel(2, WEST, 0);
    room.travel(2, EAST, 1);
    assert!(!explored(&room, 2).contains_key(&(8, 1)));
}

#[test]
fn a_wounded_monster_and_a_moved_golem_stay_where_they_were_left() {
    let mut world = open_world(&["#@1#", "#0.G@s#"]);
    monster(&mut world, "skeleton").speed = 0;
    let mut table = Table::open(world, 1);
    table.walk_out(0, table::EAST);
    table.shoot(0, table::EAST).unwrap();
    table.ask(0, Request::Possess(table.target(1))).unwrap();
    table.walk_out(0, Heading(128));
    table.walk_out(0, table::EAST);
    let monsters = table.monsters();
    assert_eq!((monsters[0].0.tile(), monsters[1].1.hp), ((1, 0), 40));
}

#[test]
fn the_items_of_a_character_that_ends_on_an_empty_level_are_found_there() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#0.@$#"]))).with_players(1);
    let mut nameless = user(2, "nameless");
    nameless.user_id = None;
    room.join_as(nameless);
    room.run_until_ready();
    room.travel(2, EAST, 1);
    pick_up(&mut room, 2, "gem", Hand::Left);
    room.leave(2);
    room.run(7000);
    room.travel(1, EAST, 1);
    assert_eq!(room.seen(1, "gem").len(), 1);
}

#[test]
fn a_reconnection_within_a_tick_does_not_empty_a_level() {
    let mut world = cave_world();
    world.levels[1].reset_ms = Some(0);
    let mut table = Table::open(world, 1);
    table.walk_out(0, table::EAST);
    let instance = table.zone(1).instance();
    table.game.advance(&[Input::Leave(Seat(0)), Input::Join(table::arrival(0))]);
    table.settle();
    assert_eq!(table.zone(1).instance(), instance);
}
