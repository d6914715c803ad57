//! Knowing where friends are, joining them, and bots that follow.

use torchpass::content::{Generator, Layout, Level};
use torchpass::script::{Action, BotStyle};

use super::{EAST, WEST};
use crate::moves::{assert_refused, try_to};
use crate::support::{Room, compile, map_world, open_world};

const TEAMMATE: Action = Action::Autopilot { on: true, style: BotStyle::Teammate };

fn room_with_a_player_in_the_cave() -> Room {
    let world = open_world(&["#@1#", "#0.@......#"]);
    let mut room = Room::new(1, &compile(&world)).with_players(1);
    room.travel(1, EAST, 1);
    room.walk_to(1, 8.5, 0.5);
    room.join(2);
    room.run_until_ready();
    room
}

#[test]
fn the_party_list_says_where_each_member_is() {
    let room = room_with_a_player_in_the_cave();
    for net_id in [1, 2] {
        let places = room.view(net_id).party.into_iter().map(|row| row.level_name.unwrap());
        assert_eq!(places.collect::<Vec<_>>(), ["level 1", "level 0"]);
    }
}

#[test]
fn a_newcomer_can_join_a_friend_once() {
    let mut room = room_with_a_player_in_the_cave();
    assert!(room.me(2).can_join_friend);
    assert_refused(&mut room, 2, Action::JoinFriend { net_id: 9 }, "noSuchFriend");
    assert_refused(&mut room, 2, Action::JoinFriend { net_id: 2 }, "noSuchFriend");
    try_to(&mut room, 2, Action::JoinFriend { net_id: 1 }).unwrap();
    assert_eq!((room.level(2), room.seated(2).pos()), (1, room.seated(1).pos()));
    assert!(!room.me(2).can_join_friend);
    assert_refused(&mut room, 2, Action::JoinFriend { net_id: 1 }, "notNew");
}

#[test]
fn a_character_that_returns_or_has_been_here_a_minute_cannot_join_a_friend() {
    let mut room = room_with_a_player_in_the_cave();
    room.join(3);
    room.run_until_ready();
    room.leave(3);
    room.run(1000);
    room.join(3);
    room.run_until_ready();
    assert_refused(&mut room, 3, Action::JoinFriend { net_id: 1 }, "notNew");
    room.run(60_000);
    assert_refused(&mut room, 2, Action::JoinFriend { net_id: 1 }, "notNew");
}

#[test]
fn a_newcomer_can_join_a_friend_in_a_run_too() {
    let mut room = Room::new(1, &map_world("#@..........#")).with_players(1);
    room.walk_to(1, 10.5, 0.5);
    room.join(2);
    room.run_until_ready();
    try_to(&mut room, 2, Action::JoinFriend { net_id: 1 }).unwrap();
    assert!(room.me(2).x > 10.0);
}

const VILLAGE: &str = "
    ###########
    #3...@...1#
    #.........#
    #.......@.#
    ###########";

#[test]
fn bots_follow_their_person_through_warps_and_back_and_leave_by_no_other() {
    let world = open_world(&[VILLAGE, "#v..@.+..2#", "#1..@.#", "#@0#"]);
    let mut room = Room::new(1, &compile(&world)).with_players(3);
    for bot in [2, 3] {
        room.act(bot, TEAMMATE);
    }
    room.run(50_000);
    assert_eq!([2, 3].map(|bot| room.level(bot)), [0, 0]);
    let all_on = |level| move |room: &Room| [2, 3].iter().all(|&bot| room.level(bot) == level);
    room.travel(1, EAST, 1);
    room.run_until(15_000, all_on(1));
    room.act(1, Action::Interact);
    room.walk_to(1, 5.4, 0.5);
    room.act(1, Action::Interact);
    room.travel(1, EAST, 2);
    room.run_until(15_000, all_on(2));
    // It is two levels ahead by the time that they look.
    room.travel(1, WEST, 0);
    room.run_until(20_000, all_on(0));
}

#[test]
fn a_bot_that_joins_late_goes_to_its_person() {
    let mut room = room_with_a_player_in_the_cave();
    room.act(2, TEAMMATE);
    room.run_until(1500, |room| room.level(2) == 1);
}

#[test]
fn a_bot_with_nobody_to_follow_tours_the_world_through_a_generated_level() {
    let mut world = open_world(&[VILLAGE, "#0.@.2#", "#@#", "#0.@#"]);
    let settings =
        Generator { width: 24, height: 24, monsters: Vec::new(), ..Generator::default() };
    world.levels[2] = Level::new("maze", Layout::Generated(settings));
    let mut room = Room::new(1, &compile(&world)).with_players(1);
    room.act(1, TEAMMATE);
    room.run_until(60_000, |room| room.level(1) == 2);
    room.run_until(120_000, |room| room.level(1) == 3);
}
