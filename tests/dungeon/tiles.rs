//! A guest has the tiles that it has seen: all of them before it is placed, and never any others.

use std::collections::BTreeSet;

use torchpass::content::World;
use torchpass::net::Packet;
use torchpass::rules::{Fov, Ground, Tile};
use torchpass::script::{Action, BotStyle, NetId};

use crate::moves::{assert_sees_the_truth, explored, id_of, rough, try_to, walk};
use crate::support::{Fate, Room, compile, map_world};
use crate::table::still_world;

fn in_sight(room: &Room, net_id: NetId) -> Vec<Tile> {
    Fov::new(room.game().zones.only().terrain(), room.seated(net_id).pos().tile(), 12)
        .tiles()
        .collect()
}

#[track_caller]
fn assert_has_its_surroundings(room: &Room, net_id: NetId) {
    let known = explored(room, net_id);
    for tile in in_sight(room, net_id) {
        let wall = match room.game().zones.only().terrain().get(tile) {
            Ground::Wall => 1,
            Ground::ClosedDoor => 2,
            Ground::OpenDoor => 3,
            _ => 0,
        };
        assert_eq!(known.get(&tile), Some(&wall), "{tile:?}");
    }
}

#[test]
fn a_joiner_is_not_placed_until_the_tiles_around_it_have_come() {
    let mut room = Room::built_in(1).with_players(1);
    room.intercept(|datagram| match datagram.packet() {
        Some(Packet::Notices { number: 0, .. }) => Fate::DelayMs(2000),
        _ => Fate::Pass,
    });
    room.join(2);
    room.act(2, Action::Move { dir: [1.0, 0.0] });
    room.run(1900);
    assert!(!room.seated(2).placed && room.view(2).me.is_none() && !room.view(2).ready);
    assert!(room.seen(1, "player").is_empty());
    room.run_until(2000, |room| room.seated(2).placed);
    assert_has_its_surroundings(&room, 2);
}

#[test]
fn four_explorers_on_a_bad_network_are_sent_only_tiles_that_they_had_in_sight() {
    let mut room = Room::built_in(2).with_options(|it| it.standbys = 0).with_conditions(rough(0.1));
    let traffic = room.tap(|datagram| datagram.from == 1);
    let mut room = room.with_players(4);
    let mut could_see: [BTreeSet<Tile>; 4] = Default::default();
    (1..=4).for_each(|it| room.act(it, Action::Autopilot { on: true, style: BotStyle::Teammate }));
    for _ in 0..800 {
        (1..).zip(&mut could_see).for_each(|(it, tiles)| tiles.extend(in_sight(&room, it)));
        room.run(50);
    }
    assert_eq!(room.game().zones.only().level().0, 0);
    for (net_id, could_see) in (1..).zip(&could_see) {
        let known = explored(&room, net_id);
        assert!(known.len() > 200, "#{net_id} explored {} tiles", known.len());
        assert!(known.keys().all(|tile| could_see.contains(tile)), "#{net_id}");
    }
    let secret = &room.game().campaign.secret[..8];
    assert!(traffic.borrow().iter().all(|it| it.bytes.windows(8).all(|bytes| bytes != secret)));
}

#[test]
fn a_late_joiner_sees_the_walls_and_the_doors_as_they_stand() {
    let mut world = still_world(&[]);
    world.levels = World::built_in().levels;
    let mut room = Room::new(3, &compile(&world)).with_conditions(rough(0.1)).with_players(4);
    room.act(2, Action::Autopilot { on: true, style: BotStyle::Teammate });
    room.run_until(60_000, |room| room.seen(1, "door").iter().any(|it| it.open == Some(true)));
    room.act(2, Action::Autopilot { on: false, style: BotStyle::Teammate });
    room.join(5);
    room.run_until_ready();
    room.run(1000);
    assert_has_its_surroundings(&room, 5);
    assert_sees_the_truth(&room, 5);
    assert!(explored(&room, 5).values().any(|&wall| wall == 3));
}

#[test]
fn tiles_that_have_left_sight_are_remembered_but_their_contents_are_not() {
    let world = map_world(
        "#######
         #@+..$#
         #######",
    );
    let mut room = Room::new(1, &world).with_players(2);
    walk(&mut room, 2, [-1.0, 0.0], 100);
    assert!(!explored(&room, 2).contains_key(&(5, 1)));
    let entity = id_of(&room, 2, "door");
    try_to(&mut room, 2, Action::Open { entity }).unwrap();
    assert_eq!(room.seen(2, "gem").len(), 1);
    try_to(&mut room, 2, Action::Close { entity }).unwrap();

    assert!(explored(&room, 2).contains_key(&(5, 1)) && room.seen(2, "gem").is_empty());
    let sight = room.view(2).sight.unwrap();
    let is_lit = |x: i32| sight.rows[(1 - sight.y) as usize] >> (x - sight.x) & 1 == 1;
    assert!(is_lit(2) && !is_lit(5));
}
