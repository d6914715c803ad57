//! The party game against recordings of the original script.

use std::sync::mpsc;

use serde_json::Value;
use torchpass::script::{Action, NetId, Player, Recipients, StartOptions};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::support::{CLICK_ATTACK, JOIN, Peer, Row, state};

fn net_id(value: &Value) -> NetId {
    value.as_i64().unwrap().try_into().unwrap()
}

fn player(value: &Value) -> Player {
    Player::new(net_id(&value["netId"]), value["name"].as_str().unwrap())
}

fn bytes(value: &Value) -> Vec<u8> {
    let hex = value["hex"].as_str().unwrap();
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// The STATE that a party label stands for.
fn state_of(label: &str) -> Vec<u8> {
    let read = |line: &str| -> Row {
        let words = line.split(|letter: char| !letter.is_ascii_digit());
        let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
        let [net_id, level, hp, max_hp, xp] = numbers[..] else { panic!("not a row: {line}") };
        (net_id as NetId, hp, max_hp, level, xp)
    };
    state(&label.lines().map(read).collect::<Vec<_>>())
}

fn apply(peer: &mut Peer, event: &Value) {
    match event["type"].as_str().unwrap() {
        "start" => {}
        "attack" => peer.act(CLICK_ATTACK),
        "rest" => peer.act(Action::Rest),
        "message" => peer.hear(net_id(&event["from"]), &bytes(event)),
        "player_joined" => peer.joined(player(event)),
        "player_left" => peer.left(net_id(&event["netId"])),
        "owner_change" => peer.owner_is(Some(net_id(&event["netId"]))),
        other => panic!("unknown event {other}"),
    }
}

fn check_packets(peer: &mut Peer, step: &Value, has_changed: bool, at: &str) {
    let (states, requests): (Vec<_>, Vec<_>) = peer.sent().into_iter().partition(|it| it.1[0] == 2);
    let recorded = step["sent"].as_array().unwrap();
    let party = state_of(step["party"].as_str().unwrap());
    assert!(states.iter().all(|(_, bytes)| *bytes == party), "{at}: a STATE differs");

    let event = &step["event"];
    if recorded.iter().any(|packet| packet["to"] == "all") {
        assert!(recorded.iter().all(|packet| bytes(packet) == party), "{at}: its own STATE");
        let reaches = |to: Recipients| states.iter().any(|sent| sent.0 == to);
        assert!(!has_changed || reaches(Recipients::All), "{at}: a change was not broadcast");
        if event["hex"] == "01" {
            let asker = Recipients::One(net_id(&event["from"]));
            assert!(reaches(Recipients::All) || reaches(asker), "{at}: a join got no STATE");
        }
    } else {
        assert_eq!(states, [], "{at}: the original sent no STATE");
    }

    let expected: Vec<_> = (recorded.iter().filter(|packet| packet["to"] != "all"))
        .map(|packet| (Recipients::One(net_id(&packet["to"][0])), bytes(packet)))
        .collect();
    assert!(expected.iter().all(|request| requests.contains(request)), "{at}: a request is lost");
    // Only JOIN_REQUEST may be sent more often than the original sends it.
    let clicks = |all: Vec<(_, Vec<u8>)>| all.into_iter().filter(|it| it.1 != JOIN).count();
    assert_eq!(clicks(requests), clicks(expected), "{at}");
}

/// After each step and a second of ticks: the same party label, the same status wherever the
/// trace's changed, the same requests, and a STATE of the same bytes for each change.
fn check(json: &str) {
    let trace: Value = serde_json::from_str(json).unwrap();
    let players = trace["players"].as_array().unwrap().iter().map(player).collect();
    let (me, owner) = (net_id(&trace["me"]["netId"]), net_id(&trace["owner"]));
    let mut peer = Peer::start(StartOptions::new("party", me, Some(owner), players, b"seed"));
    let (rolls, drawn) = mpsc::channel();
    peer.party = peer.party.with_rolls(move || drawn.try_recv().expect("the original drew none"));

    let (mut party, mut status) = (None, "");
    for (index, step) in trace["steps"].as_array().unwrap().iter().enumerate() {
        let at = format!("step {index} ({})", step["event"]["type"]);
        if let Some(roll) = step["roll"].as_u64() {
            rolls.send(roll as u32).unwrap();
        }
        apply(&mut peer, &step["event"]);
        peer.wait(1000);

        let view = peer.view();
        assert_eq!(view.party_label, step["party"], "{at}");
        if step["status"] != status {
            status = step["status"].as_str().unwrap();
            assert_eq!(view.status_label, status, "{at}");
        }
        let has_changed = party.replace(&step["party"]).is_some_and(|was| *was != step["party"]);
        check_packets(&mut peer, step, has_changed, &at);
    }
}

macro_rules! traces {
    ($($name:ident: $file:literal,)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("../fixtures/party-traces/", $file, ".json")));
        }
    )*};
}

traces! {
    an_owner_alone_matches: "01-owner-alone",
    level_ups_match: "02-level-ups",
    a_guests_requests_match: "03-guest-requests",
    an_owner_serving_guests_matches: "04-owner-serves-guests",
    a_late_joiner_matches: "05-late-joiner",
    leaving_matches: "06-leave",
    sixty_four_members_match: "07-sixty-four-members",
    a_handoff_to_me_matches: "08-handoff-to-me",
    a_handoff_to_another_matches: "09-handoff-to-another",
    a_handoff_from_me_matches: "10-handoff-from-me",
    a_state_from_a_non_owner_is_ignored: "11-state-from-non-owner",
    a_count_out_of_range_is_ignored: "12-count-out-of-range",
    unknown_tags_and_empty_packets_are_ignored: "13-unknown-tag-and-empty",
    a_request_from_a_non_member_changes_nothing: "14-request-from-non-member",
    a_request_to_a_guest_is_ignored: "15-request-to-a-guest",
    names_in_any_script_are_unchanged: "16-non-ascii-names",
}
