//! With no standbys, what happens behind a wall changes no byte that an observer is sent.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::content::{LootId, Object, World};
use torchpass::script::{Action, ChatScope, Hand, NetId};

use crate::moves::{LEFT, RIGHT, id_of, pick_up, try_to, walk};
use crate::support::{Datagram, Fate, Room, ascii_level, compile, world_of};
use crate::table::{hall, monster, still_world};

const OBSERVER: NetId = 2;
const WINDOW: char = '%';
/// The owner and player 3 start on the left, and the observer on the right.
const MAP: &str = "
    ####################
    #...)..%......b....#
    #.C@}G.%...........#
    #...W..%..@.c......#
    #..@!..%....b......#
    ###+####...........#
    ###.################
    ###.################
    ###as...############
    ####################";

type Activity = fn(&mut Room, NetId);

/// Bombers only wander, the archer only shoots, and nothing can be killed, since a reward would be public.
fn world(is_walled: bool) -> World {
    let map = MAP.replace(WINDOW, if is_walled { "#" } else { "." });
    let mut world = still_world(&[]);
    let chest = Object::Chest { key: None, loot: Some(LootId(1)), items: Vec::new() };
    world.levels.push(ascii_level("rooms", &map, &[('c', chest.clone()), ('C', chest)]));
    let fighters = World::built_in().rules.monsters;
    monster(&mut world, "archer").attacks = fighters[2].attacks.clone();
    world.rules.monsters.iter_mut().for_each(|kind| kind.hp = 60_000);
    monster(&mut world, "bomber").speed = fighters[3].speed;
    world
}

/// Loses and delays packets by dice that each pair of peers has to itself. With the room's own,
/// the actor's packets would change which of the observer's are lost.
fn roughen(room: &mut Room) {
    let mut dice = BTreeMap::new();
    room.intercept(move |datagram| {
        let pair = (datagram.from * 10 + datagram.to) as u64;
        let rng = dice.entry(pair).or_insert_with(|| ChaCha8Rng::seed_from_u64(pair));
        let is_lost = rng.random_bool(0.05) && !datagram.reliable;
        if is_lost { Fate::Drop } else { Fate::DelayMs(rng.random_range(30..90)) }
    });
}

/// Everything that the observer is sent during 15 s of the activity, and while it then plays.
fn overheard(is_walled: bool, cap: Option<u32>, actor: NetId, activity: Activity) -> Vec<Datagram> {
    let mut room = Room::new(7, &compile(&world(is_walled))).with_options(move |options| {
        (options.standbys, options.upload_bytes_per_second) = (0, cap);
    });
    let sent = room.tap(|datagram| datagram.to == OBSERVER);
    roughen(&mut room);
    for net_id in 1..=3 {
        room.join(net_id);
        room.run(3000);
    }
    let until_ms = room.now_ms + 15_000;
    activity(&mut room, actor);
    room.run(until_ms - room.now_ms);
    let entity = room.seen(OBSERVER, "chest").iter().find(|it| it.x > 10.0).unwrap().id;
    room.act(OBSERVER, Action::Open { entity });
    walk(&mut room, OBSERVER, [1.0, 0.2], 3000);
    assert!(room.game().party.seated().all(|(_, player)| player.character.hp == 100));
    sent.take()
}

fn idle(_: &mut Room, _: NetId) {}

#[track_caller]
fn assert_secret(activity: Activity) {
    for cap in [None, Some(1500), Some(500)] {
        let quiet = overheard(true, cap, 1, idle);
        assert!(quiet.len() > 50);
        for actor in [1, 3] {
            let busy = overheard(true, cap, actor, activity);
            let first_difference = quiet.iter().zip(&busy).find(|(quiet, busy)| quiet != busy);
            assert_eq!((first_difference, quiet.len()), (None, busy.len()), "#{actor}, {cap:?}");
        }
    }
    assert!(
        overheard(false, None, 1, idle) != overheard(false, None, 1, activity),
        "in plain view"
    );
}

#[test]
fn walking_is_secret() {
    assert_secret(|room, actor| {
        for dir in [[1.0, 0.0], [0.0, -1.0], [-1.0, 1.0]].repeat(5) {
            walk(room, actor, dir, 500);
        }
    });
}

#[test]
fn picking_up_and_dropping_are_secret() {
    assert_secret(|room, actor| {
        let kind = if actor == 1 { "bow" } else { "potion" };
        for _ in 0..4 {
            pick_up(room, actor, kind, Hand::Left);
            try_to(room, actor, Action::Drop { slot: LEFT }).unwrap();
            room.run(500);
        }
        assert!(try_to(room, actor, Action::Drop { slot: RIGHT }).is_err());
    });
}

#[test]
fn a_chest_and_its_loot_are_secret() {
    assert_secret(|room, actor| {
        room.walk_to(actor, 2.5, 3.5);
        let things = room.game().zones.only().entities().len();
        try_to(room, actor, Action::Open { entity: id_of(room, actor, "chest") }).unwrap();
        assert!(room.game().zones.only().entities().len() > things);
    });
}

#[test]
fn shooting_is_secret() {
    assert_secret(|room, actor| {
        room.walk_to(actor, 3.5, 3.5);
        pick_up(room, actor, "bow", Hand::Right);
        for aim in [[1.0, 0.0], [1.0, -1.0]].repeat(5) {
            try_to(room, actor, Action::Attack { aim: Some(aim) }).unwrap();
        }
        assert!(!room.events(actor, "hit").is_empty());
    });
}

#[test]
fn doors_possession_and_monsters_fighting_are_secret() {
    assert_secret(|room, actor| {
        let friend = 4 - actor;
        room.walk_to(actor, 3.5, 3.0);
        try_to(room, actor, Action::Possess { entity: id_of(room, actor, "golem") }).unwrap();
        walk(room, friend, [1.0, -1.0], 1200);
        room.walk_to(actor, 3.5, 4.4);
        let entity = id_of(room, actor, "door");
        try_to(room, actor, Action::Open { entity }).unwrap();
        room.walk_to(actor, 3.5, 7.0);
        try_to(room, actor, Action::Close { entity }).unwrap();
        for _ in 0..4 {
            try_to(room, actor, Action::Attack { aim: None }).unwrap();
        }
        let golem = room.game().zones.only().steered_by(room.seated(actor)).unwrap();
        assert!(golem.hp < golem.max_hp && !room.events(actor, "hit").is_empty());
    });
}

#[test]
fn nearby_chat_is_secret() {
    assert_secret(|room, actor| {
        let line = Action::Chat { text: "psst".into(), scope: ChatScope::Nearby };
        try_to(room, actor, line).unwrap();
    });
}

/// Everything that the observer is sent in a full room, with more rats in its sight than its owner
/// serves on every tick. Every other player is in a closed cell, with an archer.
fn overheard_in_a_crowd(activity: Activity) -> Vec<Datagram> {
    let map = hall(25, |x, y| match (x, y) {
        (3, 1) | (12, 14) => '@',
        (1, 1) => 'a',
        (_, 4) => '#',
        (4..=20, 7..=12 | 16..=21) => 'r',
        _ => '.',
    });
    let mut world = world_of(&[&map]);
    world.rules.attacks.iter_mut().for_each(|attack| attack.damage = 0);
    let mut room = Room::new(7, &compile(&world)).with_options(|options| options.standbys = 0);
    let sent = room.tap(|datagram| datagram.to == OBSERVER);
    roughen(&mut room);
    for net_id in 1..=64 {
        room.join(net_id);
        room.run(if net_id <= 3 { 1000 } else { 0 });
    }
    room.run(4000);
    let until_ms = room.now_ms + 4000;
    activity(&mut room, 3);
    room.run(until_ms - room.now_ms);
    assert!(room.seen(OBSERVER, "rat").len() > 190 && room.seen(3, "rat").is_empty());
    sent.take()
}

#[test]
fn walking_and_fighting_are_secret_in_a_crowd_whose_frames_take_turns() {
    let busy = overheard_in_a_crowd(|room, actor| {
        for dir in [[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]] {
            walk(room, actor, dir, 500);
            room.act(actor, Action::Attack { aim: Some(dir) });
        }
    });
    assert!(busy == overheard_in_a_crowd(idle));
}
