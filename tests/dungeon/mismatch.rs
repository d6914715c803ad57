//! A player with another version or another world is told so, and the room plays on.

use torchpass::net::{Hello, PROTOCOL, Packet};
use torchpass::script::Link;

use crate::support::{Fate, Room, map_world, user};

#[track_caller]
fn assert_turned_away(room: &mut Room, link: Link, word: &str) {
    room.run(5000);
    let view = room.view(3);
    assert_eq!((view.link, view.ready, view.me), (link, false, None));
    assert!(view.status_label.contains(word), "{}", view.status_label);
    assert_eq!(room.events(3, "link").last().unwrap()["state"], link.as_str());
    assert!(room.view(2).ready && room.view(2).party.len() == 2);
}

#[test]
fn a_player_with_another_world_is_told_so() {
    for other in [Some(map_world("#@..#")), None] {
        let mut room = Room::new(1, &map_world("#@.#")).with_players(2);
        room.join_with(user(3, "other"), |options| options.world = other).unwrap();
        assert_turned_away(&mut room, Link::WrongWorld, "world");
        assert!(!room.standbys().contains(&3));
    }
}

#[test]
fn a_player_with_another_protocol_is_told_so() {
    let mut room = Room::new(1, &map_world("#@.#")).with_players(2);
    room.intercept(|datagram| {
        if let (3, Some(Packet::Hello(hello))) = (datagram.from, datagram.packet()) {
            datagram.bytes = Packet::Hello(Hello { protocol: PROTOCOL + 1, ..hello }).encode(0);
        }
        Fate::Pass
    });
    room.join(3);
    assert_turned_away(&mut room, Link::WrongVersion, "version");
}
