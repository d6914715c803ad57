//! Party-wide chat, relayed by the owner.

use torchpass::script::{Action, ChatScope, Recipients};

use crate::support::{JOIN, Peer, Room};

fn say(text: &str) -> Action {
    Action::Chat { text: text.into(), scope: ChatScope::Party }
}

#[test]
fn everyone_hears_a_line_once_as_it_was_written() {
    let mut room = Room::of(3);
    room.act(2, say("<i>こんにちは</i> مرحبا 🐉"));
    room.act(1, say("one\nline"));
    for peer in room.peers.values() {
        assert_eq!(peer.events("chat", "text"), ["<i>こんにちは</i> مرحبا 🐉", "one line"]);
        assert_eq!(peer.events("chat", "from"), [2, 1]);
        assert_eq!(peer.events("chat", "name"), ["P2", "P1"]);
    }
}

#[test]
fn the_owner_stamps_the_sender_under_a_tag_that_the_original_ignores() {
    let mut room = Room::of(2);
    room.peer(2).act(say("hi"));
    assert_eq!(room.peer(2).sent(), [(Recipients::One(1), b"\x40\x02\x00hi".to_vec())]);
    room.peer(1).hear(2, b"\x40\x02\x00hi\0\0");
    assert_eq!(room.peer(1).sent(), [(Recipients::All, b"\x41\x02\x00\x02\x00hi".to_vec())]);
}

#[test]
fn a_guest_cannot_speak_as_another() {
    let mut room = Room::of(3);
    for listener in [1, 2] {
        room.peer(listener).hear(3, b"\x41\x01\x00\x02\x00hi");
        assert!(room.peer(listener).events("chat", "text").is_empty());
    }
}

#[test]
fn each_limit_refuses_with_its_reason_for_the_owner_and_a_guest_alike() {
    for speaker in [1, 2] {
        let mut room = Room::of(3);
        for text in [" ", &"x".repeat(201), "a", "a", "b", "c", "d", "e"] {
            room.act(speaker, say(text));
        }
        let reasons = room.peer(speaker).events("refused", "reason");
        assert_eq!(reasons, ["empty", "tooLong", "repeated", "tooFast"]);
        assert_eq!(room.peer(3).events("chat", "text"), ["a", "b", "c", "d"]);
    }
}

#[test]
fn the_owner_checks_a_line_itself_and_relays_only_members() {
    let mut owner = Peer::new(1, Some(1), &[1, 2, 3]);
    owner.hear(2, JOIN);
    owner.sent();
    owner.hear(3, b"\x40\x02\x00hi");
    owner.hear(2, b"\x40\x02\x00\xff\xfe");
    owner.hear(2, &[&[0x40, 201, 0][..], &[b'x'; 201]].concat());
    assert_eq!(owner.sent(), [(Recipients::One(2), vec![0x42, 1])]);
}

#[test]
fn a_mute_hides_one_player_from_one_listener_also_after_that_player_reloads() {
    let mut room = Room::of(3);
    room.act(3, Action::Mute { net_id: 2, on: true });
    room.act(2, say("first"));
    assert!(room.peer(3).view().party[1].muted);
    room.leave(2);
    room.join(2);
    room.act(2, say("second"));
    assert_eq!(room.peer(1).events("chat", "text"), ["first", "second"]);
    assert_eq!(room.peer(3).events("chat", "text"), [""; 0]);
}

#[test]
fn a_line_with_no_owner_is_refused() {
    let mut guest = Peer::new(2, None, &[2]);
    guest.act(say("anyone?"));
    assert_eq!(guest.events("refused", "reason"), ["noOwner"]);
}
