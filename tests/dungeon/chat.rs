//! Chat is relayed by the owner, who stamps the sender and limits length, rate and repeats.

use serde_json::json;
use torchpass::net::Packet;
use torchpass::script::{Action, ChatScope, NetId};

use crate::moves::{assert_refused, refusals, try_to};
use crate::support::{Fate, Room, map_world};

/// Players 1 and 2 are together, and 3 is behind a wall.
fn tavern() -> Room {
    Room::new(1, &map_world("#@@#@#")).with_players(3)
}

fn say(text: &str) -> Action {
    Action::Chat { text: text.into(), scope: ChatScope::Party }
}

fn heard(room: &Room, net_id: NetId) -> Vec<String> {
    room.events(net_id, "chat").iter().map(|it| it["text"].as_str().unwrap().into()).collect()
}

#[test]
fn party_chat_reaches_everyone_and_nearby_chat_those_who_can_see_the_speaker() {
    let mut room = tavern();
    try_to(&mut room, 2, say("all")).unwrap();
    try_to(&mut room, 2, Action::Chat { text: "near".into(), scope: ChatScope::Nearby }).unwrap();
    let line = |text, scope| json!({ "from": 2, "name": "user2", "text": text, "scope": scope });
    for net_id in [1, 2] {
        assert_eq!(room.events(net_id, "chat"), [line("all", "party"), line("near", "nearby")]);
    }
    assert_eq!(room.events(3, "chat"), [line("all", "party")]);
}

#[test]
fn any_script_works_and_text_stays_text() {
    let mut room = tavern();
    let lines = ["こんにちは 👩‍👩‍👧", "مرحبا नमस्ते", r#"<img src=x onerror="a('\')">"#];
    lines.into_iter().for_each(|line| try_to(&mut room, 2, say(line)).unwrap());
    assert_eq!(heard(&room, 3), lines);
    try_to(&mut room, 2, say("hi\nuser1: \u{202e}bye")).unwrap();
    assert_eq!(heard(&room, 3)[3], "hi user1:  bye");
}

#[test]
fn no_line_can_reorder_the_text_around_it_and_right_to_left_scripts_keep_their_joiners() {
    let mut room = tavern();
    let marks = "\u{61c}\u{200e}\u{200f}\u{2066}\u{2067}\u{2068}\u{2069}";
    try_to(&mut room, 2, say(&format!("שלו{marks}ם می\u{200c}روم"))).unwrap();
    assert_eq!(heard(&room, 3), ["שלום می\u{200c}روم"]);
    assert_eq!(try_to(&mut room, 2, say(marks)), Err("empty".into()));
}

#[test]
fn a_mute_lasts_when_its_player_reloads_and_does_not_pass_to_the_next_user_of_the_net_id() {
    let mut room = tavern();
    room.act(3, Action::Mute { net_id: 2, on: true });
    room.leave(2);
    room.join_as(crate::support::user(7, "user2"));
    room.join_as(crate::support::user(2, "another"));
    room.run_until_ready();
    try_to(&mut room, 7, say("again")).unwrap();
    try_to(&mut room, 2, say("hello")).unwrap();
    assert_eq!(heard(&room, 3), ["hello"]);
}

#[test]
fn a_guest_can_speak_neither_as_another_guest_nor_as_the_owner() {
    let mut room = tavern();
    let sent = room.tap(|it| it.reliable && (it.from == 2 || it.to == 3));
    room.intercept(|it| if it.reliable && it.to == 3 { Fate::Drop } else { Fate::Pass });
    try_to(&mut room, 2, say("mine")).unwrap();
    for datagram in sent.take() {
        room.inject(if datagram.to == 3 { 2 } else { 3 }, datagram.to, &datagram.bytes);
    }
    room.run(500);
    assert_eq!((heard(&room, 1).len(), heard(&room, 3).len()), (1, 0));
}

#[test]
fn a_line_that_is_empty_too_long_or_repeated_is_refused() {
    let mut room = tavern();
    assert_refused(&mut room, 2, say(" \n"), "empty");
    assert_refused(&mut room, 2, say(&"a".repeat(201)), "tooLong");
    try_to(&mut room, 2, say("again")).unwrap();
    assert_refused(&mut room, 2, say("again"), "repeated");
    room.intercept(|datagram| {
        if let Some(Packet::Chat { link, scope, .. }) = datagram.packet() {
            datagram.bytes = Packet::Chat { link, scope, text: &"a".repeat(201) }.encode(0);
        }
        Fate::Pass
    });
    assert_refused(&mut room, 2, say("made longer on its way"), "tooLong");
    assert_eq!(heard(&room, 3), ["again"]);
}

#[test]
fn a_flood_is_cut_to_a_burst_of_four_and_then_a_line_a_second() {
    let mut room = tavern();
    for line in 0..100 {
        room.act(2, say(&line.to_string()));
        room.run(100);
    }
    assert_eq!(heard(&room, 3).len(), 4 + 9);
    assert_eq!(refusals(&room, 2)[0], "tooFast");
    try_to(&mut room, 3, say("others are not held up")).unwrap();
}

#[test]
fn a_muted_player_is_unheard_by_the_one_who_muted_it_until_that_is_undone() {
    let mut room = tavern();
    for (on, text) in [(true, "one"), (false, "two")] {
        room.act(3, Action::Mute { net_id: 2, on });
        assert_eq!(room.view(3).party[1].muted, on);
        try_to(&mut room, 2, say(text)).unwrap();
    }
    assert_eq!(heard(&room, 1), ["one", "two"]);
    assert_eq!(heard(&room, 3), ["two"]);
}
