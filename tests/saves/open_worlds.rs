//! The saves of open worlds, which hold every level that has been entered.

use torchpass::content::{Destination, Layout, LevelId, Mode, Object, World};
use torchpass::script::{Action, Hand};

use crate::support::{Room, compile, open_world};
use crate::{played_save, reopen, two_levels};

const EAST: [f64; 2] = [1.0, 0.0];
const WEST: [f64; 2] = [-1.0, 0.0];

/// The last two levels are alike in all but name.
fn world() -> World {
    open_world(&["#@1#", "#0.@C.2#", "#1.@C.1#", "#1.@C.1#"])
}

fn is_chest_open(room: &Room) -> bool {
    room.seen(5, "chest")[0].open == Some(true)
}

/// `user1` opens the chests of levels 1 and 2, takes the second's gem, and leaves from there.
fn played(world: &World) -> Vec<u8> {
    let mut room = Room::new(1, &compile(world)).with_players(1);
    for level in [1, 2] {
        room.travel(1, EAST, level);
        room.act(1, Action::Open { entity: room.seen(1, "chest")[0].id });
        room.run(3000);
    }
    room.act(1, Action::PickUp { entity: room.seen(1, "gem")[0].id, hand: Hand::Left });
    room.walk_to(1, 5.5, 0.5);
    room.leave(1);
    room.last_save(1).bytes
}

fn saved_again(world: &World, save: &[u8]) -> Vec<u8> {
    let mut room = Room::new(3, &compile(world));
    room.join_with(crate::support::user(9, "visitor"), |it| it.save = Some(save.into())).unwrap();
    room.run_until_ready();
    room.leave(9);
    room.last_save(9).bytes
}

fn move_the_chest(world: &mut World, level: usize) {
    let Layout::Map(map) = &mut world.levels[level].layout else { unreachable!() };
    map.objects.iter_mut().find(|it| matches!(it.object, Object::Chest { .. })).unwrap().x = 2;
}

#[test]
fn a_save_keeps_each_characters_place_and_every_level_as_it_was_left() {
    let mut room = reopen(&world(), &saved_again(&world(), &played(&world()))).unwrap();
    assert_eq!((room.level(5), room.me(5).x as u8, room.items(5)), (2, 5, vec!["gem".into()]));
    assert!(is_chest_open(&room) && room.seen(5, "gem").is_empty());
    room.travel(5, WEST, 1);
    assert!(is_chest_open(&room) && room.seen(5, "gem").len() == 1);
}

#[test]
fn editing_one_level_leaves_the_others_as_they_were_and_its_players_on_it() {
    let mut edited = world();
    move_the_chest(&mut edited, 2);
    let mut room = reopen(&edited, &saved_again(&edited, &played(&world()))).unwrap();
    assert_eq!((room.level(5), room.me(5).x, room.items(5).len()), (2, 3.5, 1));
    assert!(!is_chest_open(&room));
    room.travel(5, WEST, 1);
    assert!(is_chest_open(&room));
}

#[test]
fn adding_a_level_or_changing_where_a_warp_leads_restarts_no_level() {
    let mut edited = world();
    edited.levels.insert(1, open_world(&["#@0#"]).levels.remove(0));
    edited.levels[1].name = "porch".into();
    for level in &mut edited.levels {
        let Layout::Map(map) = &mut level.layout else { unreachable!() };
        for placed in map.objects.iter_mut().filter(|it| matches!(it.object, Object::Warp(_))) {
            placed.object = Object::Warp(Destination { level: LevelId(2), spawn: 0 });
        }
    }
    let mut room = reopen(&edited, &played(&world())).unwrap();
    assert!(room.level(5) == 3 && is_chest_open(&room));
    room.travel(5, WEST, 2);
    assert!(is_chest_open(&room));
}

#[test]
fn the_time_that_a_level_has_been_empty_counts_on_after_a_save() {
    let mut world = world();
    world.levels[1].reset_ms = Some(8000);
    let save = played(&world);
    for (wait_ms, is_open) in [(0, true), (5000, false)] {
        let mut room = reopen(&world, &save).unwrap();
        room.run(wait_ms);
        room.travel(5, WEST, 1);
        assert_eq!(is_chest_open(&room), is_open);
    }
}

#[test]
fn a_world_that_is_switched_from_run_to_open_keeps_its_characters_where_they_were() {
    let room = reopen(&World { mode: Mode::Open, ..two_levels() }, &played_save().bytes).unwrap();
    assert_eq!((room.level(5), room.row(5).xp, room.items(5).len()), (1, 10, 2));
    assert!(room.seen(5, "rat").is_empty());
}

#[test]
fn a_world_that_is_switched_back_to_a_run_keeps_its_characters() {
    let open = World { mode: Mode::Open, ..two_levels() };
    let room = reopen(&two_levels(), &saved_again(&open, &played_save().bytes)).unwrap();
    assert_eq!((room.row(5).xp, room.items(5).len()), (10, 2));
}
