//! Bot teammates keep out of each other's way, wait for their answers, and muster for a wave.

use std::collections::BTreeSet;

use torchpass::content::{Object, Wave};
use torchpass::script::{Action, BotStyle};

use crate::support::{Conditions, Room, ascii_level, compile, map_world, world_of};
use crate::table::hall;

const AUTOPILOT: Action = Action::Autopilot { on: true, style: BotStyle::Teammate };

#[test]
fn each_follower_takes_a_tile_of_its_own_near_the_leader() {
    let map = hall(17, |x, y| if (x, y) == (8, 8) { '@' } else { '.' });
    let mut room = Room::new(1, &map_world(&map)).with_players(4);
    (2..=4).for_each(|net_id| room.act(net_id, AUTOPILOT));
    room.run(4000);
    let tiles = BTreeSet::from_iter(room.game().party.seated().map(|(_, it)| it.pos().tile()));
    assert_eq!(tiles.len(), 4, "{tiles:?}");
    assert!(tiles.iter().all(|(x, y)| (x - 8).abs() + (y - 8).abs() <= 2), "{tiles:?}");
}

#[test]
fn a_bot_on_a_slow_line_asks_for_each_thing_once() {
    let mut world = world_of(&[]);
    let potion = Object::Item { kind: world.rules.item_named("potion").unwrap(), respawn_ms: 0 };
    world.levels.push(ascii_level("larder", "#@.p.p#", &[('p', potion)]));
    let room = Room::new(1, &compile(&world));
    let mut room = room.with_conditions(Conditions::round_trip(900, 0.0)).with_players(2);
    room.act(2, AUTOPILOT);
    room.run(20_000);
    assert_eq!(room.events(2, "pickedUp").len(), 2);
    assert!(room.events(2, "refused").is_empty(), "{:?}", room.events(2, "refused"));
}

#[test]
fn a_bot_explores_while_a_wave_is_far_off_and_then_stands_its_ground() {
    let mut world = world_of(&[&format!("#@{}#", ".".repeat(200))]);
    world.levels[0].waves.push(Wave { delay_ms: 30_000, groups: Vec::new() });
    let mut room = Room::new(1, &compile(&world)).with_players(1);
    room.act(1, AUTOPILOT);
    room.run(12_000);
    let reached = room.view(1).me.unwrap().x;
    assert!(reached > 30.0, "{reached}");
    room.run(15_000);
    assert_eq!(room.view(1).me.unwrap().x, reached);
}

#[test]
fn bots_leave_a_person_the_first_weapon_and_time_to_take_a_potion() {
    let mut world = world_of(&[]);
    let potion = Object::Item { kind: world.rules.item_named("potion").unwrap(), respawn_ms: 0 };
    world.levels.push(ascii_level("armoury", "#)@.p.....p#", &[('p', potion)]));
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.act(2, AUTOPILOT);
    room.run(7000);
    assert!(room.items(2).is_empty());
    room.run(30_000);
    assert_eq!(room.items(2), ["potion"]);
}

#[test]
fn bots_stay_with_a_person_whoever_came_first_and_go_on_once_nobody_is_one() {
    let corridor = format!("#@{}>#", ".".repeat(30));
    let mut room = Room::new(1, &compile(&world_of(&[&corridor, "#@#"]))).with_players(3);
    (1..=2).for_each(|net_id| room.act(net_id, AUTOPILOT));
    room.run(25_000);
    assert!(room.me(1).x < 6.0 && room.me(2).x < 6.0);
    room.run(90_000);
    assert_eq!(room.level(3), 0);
    let bots: Vec<_> = room.view(3).party.iter().map(|row| row.autopilot).collect();
    assert_eq!(bots, [true, true, false]);

    room.act(3, AUTOPILOT);
    room.run_until(60_000, |room| room.level(3) == 1);
}
