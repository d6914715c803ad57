//! What happens on another level changes no byte that an observer is sent.

use torchpass::content::{Generator, Layout, Level};
use torchpass::script::{Action, ChatScope, Hand};

use super::EAST;
use crate::moves::{LEFT, id_of, pick_up, try_to, walk};
use crate::support::{Datagram, Room, compile, open_world};
use crate::table::{monster, wave_of_rats};

/// Both levels have the same walls, so whatever leaked would be in the observer's sight.
const VILLAGE: &str = "
    #########
    #@1.b..2#
    #.......#
    #########";
const CAVE: &str = "
    #########
    #@)Cb+.G#
    #.......#
    #########";

/// Player 3 goes to the cave and does `activity` there. The observer, 2, then goes on to a maze.
fn overheard(activity: fn(&mut Room)) -> Vec<Datagram> {
    let mut world = open_world(&[VILLAGE, CAVE]);
    let maze = Generator { width: 24, height: 24, ..Generator::default() };
    world.levels.push(Level::new("maze", Layout::Generated(maze)));
    world.levels[1].waves = vec![wave_of_rats(3, 0)];
    // A reward or a wound would be public.
    for kind in ["rat", "bomber"] {
        (monster(&mut world, kind).hp, monster(&mut world, kind).attacks) = (60_000, Vec::new());
    }
    let mut room = Room::new(7, &compile(&world)).with_options(|options| options.standbys = 0);
    let sent = room.tap(|datagram| datagram.to == 2);
    room.conditions.jitter_ms = 0;
    for net_id in 1..=3 {
        room.join(net_id);
        room.run(1000);
    }
    room.travel(3, EAST, 1);
    let until_ms = room.now_ms + 12_000;
    activity(&mut room);
    room.run(until_ms - room.now_ms);
    room.walk_to(2, 1.5, 2.5);
    room.walk_to(2, 7.5, 2.5);
    room.travel(2, [0.0, -1.0], 2);
    walk(&mut room, 2, EAST, 1000);
    sent.take()
}

#[test]
fn a_fight_items_chests_possession_and_nearby_chat_on_another_level_are_secret() {
    let quiet = overheard(|_| {});
    let busy = overheard(|room| {
        pick_up(room, 3, "sword", Hand::Left);
        try_to(room, 3, Action::Open { entity: id_of(room, 3, "chest") }).unwrap();
        try_to(room, 3, Action::Chat { text: "psst".into(), scope: ChatScope::Nearby }).unwrap();
        for _ in 0..4 {
            try_to(room, 3, Action::Attack { aim: None }).unwrap();
        }
        try_to(room, 3, Action::Drop { slot: LEFT }).unwrap();
        room.walk_to(3, 6.5, 2.5);
        try_to(room, 3, Action::Possess { entity: id_of(room, 3, "golem") }).unwrap();
        try_to(room, 3, Action::Attack { aim: None }).unwrap();
        assert!(!room.events(3, "hit").is_empty() && room.events(3, "chat").len() == 1);
    });
    let first_difference = quiet.iter().zip(&busy).find(|(quiet, busy)| quiet != busy);
    assert_eq!((first_difference, quiet.len()), (None, busy.len()));
    assert!(quiet.len() > 200);
}

#[test]
fn party_chat_reaches_every_level() {
    let line = overheard(|room| {
        try_to(room, 3, Action::Chat { text: "hello".into(), scope: ChatScope::Party }).unwrap();
        assert_eq!(room.events(2, "chat").len(), 1);
    });
    assert!(line != overheard(|_| {}));
}

#[test]
fn a_guest_that_never_says_it_has_arrived_is_soon_sent_no_frames() {
    let mut room = Room::new(1, &compile(&open_world(&["#@1#", "#0.@.r#"]))).with_players(2);
    crate::moves::forge_intents(&mut room, 2, |intent| intent.visit = 1);
    walk(&mut room, 2, EAST, 500);
    room.run(3000);
    let tick = room.view(2).stats.unwrap().tick;
    room.run(1000);
    assert_eq!((room.level(2), room.view(2).stats.unwrap().tick), (1, tick));
}
