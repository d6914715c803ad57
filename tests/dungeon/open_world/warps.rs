//! Going from level to level.

use serde_json::json;
use torchpass::content::LevelId;
use torchpass::rules::{Heading, Input, Pos, Refusal, Request, Seat};
use torchpass::script::{Action, Hand, Movement};

use super::{EAST, WEST};
use crate::moves::{id_of, pick_up, try_to, walk};
use crate::support::{Conditions, Room, compile, open_world};
use crate::table::{self, Table};

const BACK: Heading = Heading(128);

#[test]
fn a_warp_takes_one_player_with_its_items_to_the_named_spawn_and_leaves_the_others() {
    let world = open_world(&["#@$.1.@#", "#v.@..#"]);
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    pick_up(&mut room, 2, "gem", Hand::Left);
    assert_eq!(room.seen(2, "warp")[0].to.as_deref(), Some("level 1"));
    room.travel(2, EAST, 1);
    assert_eq!((room.level(1), room.items(2)), (0, vec!["gem".into()]));
    assert!(room.seen(1, "player").is_empty() && room.seen(2, "player").is_empty());
    assert_eq!(room.events(2, "level").last(), Some(&json!({ "level": 1, "name": "level 1" })));

    room.travel(2, WEST, 0);
    assert_eq!(room.seated(2).pos().tile(), (6, 0));
    assert_eq!((room.seen(1, "player").len(), room.events(1, "level").len()), (1, 1));
}

#[test]
fn an_exit_leads_to_the_next_level_from_the_last_to_the_first_or_where_it_is_told_to() {
    let mut world = open_world(&["#@>#", "#@>#", "#@>#"]);
    let tour = |world| {
        let mut table = Table::open(world, 1);
        [(); 3].map(|()| {
            table.walk_out(0, table::EAST);
            table.level(0)
        })
    };
    assert_eq!(tour(world.clone()), [1, 2, 0]);
    world.levels[0].exit_to = Some(LevelId(2));
    assert_eq!(tour(world), [2, 0, 2]);
}

#[test]
fn a_player_who_arrives_on_a_warp_stays_until_it_steps_off_and_on_again() {
    let mut world = open_world(&["#@1#", "#0..#"]);
    let torchpass::content::Layout::Map(map) = &mut world.levels[1].layout else { unreachable!() };
    let object = torchpass::content::Object::Spawn;
    map.objects.push(torchpass::content::Placement::new(1, 0, object));
    let mut table = Table::open(world, 1);
    table.walk_out(0, table::EAST);
    table.run(5000);
    assert_eq!(table.level(0), 1);
    table.game.advance(&[Input::Walk(Seat(0), table::EAST)]);
    table.run(400);
    table.walk_out(0, BACK);
    assert_eq!(table.level(0), 0);
}

#[test]
fn holding_the_key_through_a_warp_does_not_take_the_way_back_that_lies_ahead() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#@.0#"]))).with_players(2);
    walk(&mut room, 2, EAST, 4000);
    assert_eq!((room.level(2), room.events(2, "level").len()), (1, 2));
    walk(&mut room, 2, WEST, 500);
    room.travel(2, EAST, 0);
}

#[test]
fn holding_the_key_goes_on_through_warps_that_lead_further() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#@2#", "#@.#"]))).with_players(2);
    walk(&mut room, 2, EAST, 3000);
    assert_eq!(room.level(2), 2);
}

#[test]
fn a_warp_shows_the_new_level_within_a_round_trip_and_two_ticks() {
    for (delay_ms, offset_ms) in [(10, 0), (50, 10), (50, 30), (150, 20)] {
        let conditions =
            Conditions { delay_ms, jitter_ms: 0, loss: 0.0, duplication: 0.0, reordering: 0.0 };
        let world = compile(&open_world(&["#@...1#", "#@..$#"]));
        let mut room = Room::new(offset_ms, &world).with_conditions(conditions).with_players(2);
        room.run(offset_ms);
        room.act(2, Action::Move { dir: EAST });
        room.run_until(5000, |room| room.me(2).x >= 5.0);
        let took_ms = room.run_until(2000, |room| {
            room.level(2) == 1 && room.view(2).ready && !room.seen(2, "gem").is_empty()
        });
        assert!(took_ms <= 2 * delay_ms + 100, "{took_ms} ms with a delay of {delay_ms}");
    }
}

#[test]
fn what_a_player_possesses_stays_behind_and_is_free() {
    let mut room = Room::new(1, &compile(&open_world(&["#@G..1#", "#0.@#"]))).with_players(2);
    let entity = id_of(&room, 2, "golem");
    try_to(&mut room, 2, Action::Possess { entity }).unwrap();
    room.travel(2, EAST, 1);
    assert!(room.me(2).possessions.is_empty() && room.seen(2, "golem").is_empty());
    let golem = &room.seen(1, "golem")[0];
    assert!(golem.possessable && golem.x > 4.9);
}

#[test]
fn a_request_made_on_one_level_does_nothing_on_the_next() {
    let mut table = Table::open(open_world(&["#@1#", "#@$#"]), 1);
    let visit = table.player(0).visit as u8;
    table.walk_out(0, table::EAST);
    let request = Request::PickUp(table.target(0), None);
    table.game.advance(&[Input::Request { seat: Seat(0), number: 1, visit, request }]);
    assert_eq!(table.player(0).refusals, [(1, Refusal::LeftLevel)]);
    assert_eq!(table.loot(), ["gem"]);
}

#[test]
fn a_player_returns_where_it_left_also_to_a_level_that_has_been_empty() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#0@....#"]))).with_players(2);
    room.travel(2, EAST, 1);
    room.walk_to(2, 5.5, 0.5);
    let place = room.seated(2).pos();
    room.leave(2);
    room.run(2000);
    assert_eq!(room.game().zones.iter().count(), 1);
    room.join(2);
    room.run_until_ready();
    assert_eq!((room.level(2), room.seated(2).pos()), (1, place));
}

#[test]
fn a_platform_that_moves_the_avatar_itself_is_told_where_the_warp_has_put_it() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#0......@.#"])))
        .with_options(|options| options.movement = Movement::Reported)
        .with_players(2);
    room.run(1000);
    room.act(2, Action::Position { x: 2.4, y: 0.5 });
    room.run(1000);
    assert_eq!((room.level(2), room.seated(2).pos()), (1, Pos::from_tiles(8.5, 0.5)));
    assert_eq!(room.events(2, "moved").last(), Some(&json!({ "x": 8.5, "y": 0.5 })));
}

#[test]
fn a_spectator_of_an_open_world_is_shown_the_party() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#0.@#"]))).with_players(1);
    room.travel(1, EAST, 1);
    let mut watcher = crate::support::user(2, "watcher");
    watcher.spectator = true;
    room.join_as(watcher);
    room.run_until_ready();
    assert_eq!(room.view(2).party[0].level_name.as_deref(), Some("level 1"));
}
