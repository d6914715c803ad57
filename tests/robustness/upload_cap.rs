//! The owner stays under its cap in every second, wherever that second starts.

use torchpass::authoring::compile_files;
use torchpass::handover::Message;
use torchpass::net::Packet;
use torchpass::script::{Action, ChatScope, NetId};

use crate::measures::roam;
use crate::support::{Conditions, Datagram, Room, busiest_second_bytes};

/// VRChat's.
const CAP: u32 = 11_000;

fn arena(cap: u32) -> Room {
    let map = &include_bytes!("../../worlds/arena/arena.tmj")[..];
    let image = &include_bytes!("../../worlds/arena/plain.png")[..];
    let world = compile_files([("arena.tmj", map), ("plain.png", image)]).unwrap();
    Room::new(1, &world.bytes)
        .with_conditions(Conditions::round_trip(100, 0.01))
        .with_options(move |options| options.upload_bytes_per_second = Some(cap))
}

fn enter(room: &mut Room, net_ids: impl Iterator<Item = NetId>) {
    for net_id in net_ids {
        room.join(net_id);
        roam(room, net_id);
    }
}

fn chat_for(room: &mut Room, seconds: u32) {
    for second in 0..seconds {
        for net_id in room.running() {
            let text = format!("{second} {}", "é".repeat(190));
            room.act(net_id, Action::Chat { text, scope: ChatScope::Party });
        }
        room.run(1000);
    }
}

/// Half of the players join at once, then the rest; all chat; the owner crashes; all chat again.
/// Returns the room and everything that either owner sent while it was named.
fn eventful_run(players: NetId, cap: u32) -> (Room, [Vec<Datagram>; 2]) {
    let mut room = arena(cap);
    let first = room.tap(|it| it.from == 1);
    enter(&mut room, 1..=players / 2);
    room.run(3000);
    enter(&mut room, players / 2 + 1..=players);
    room.run(3000);
    chat_for(&mut room, 3);
    room.run(36_000);
    let second = room.tap(|it| it.from == 2 && it.to != 1);
    room.crash(1);
    room.run(5000);
    chat_for(&mut room, 3);
    (room, [first.take(), second.take()])
}

#[test]
fn the_cap_holds_through_joins_chat_checkpoints_and_a_takeover() {
    let (mut room, owners) = eventful_run(16, CAP);
    for sent in &owners {
        let busiest = busiest_second_bytes(sent);
        assert!((CAP as usize / 2..=CAP as usize).contains(&busiest), "{busiest} bytes");
    }
    let has_checkpoint = |it: &Datagram| matches!(it.message(), Some(Message::Checkpoint(_)));
    assert!(owners.iter().all(|sent| sent.iter().any(has_checkpoint)));
    room.run_until_ready();
    for net_id in room.running() {
        assert!(room.events(net_id, "restarted").is_empty());
        assert!(room.events(net_id, "warning").is_empty());
        assert!(!room.events(net_id, "chat").is_empty());
    }
}

#[test]
fn what_an_heir_sent_as_a_guest_counts_against_its_first_second() {
    const SMALL_CAP: u32 = 1500;
    let mut room = arena(SMALL_CAP);
    let sent = room.tap(|it| it.from == 2);
    enter(&mut room, 1..=4);
    room.run(10_000);
    sent.borrow_mut().clear();
    room.run(1000);
    for letter in ["é", "ü"] {
        room.act(2, Action::Chat { text: letter.repeat(200), scope: ChatScope::Party });
    }
    room.crash(1);
    room.run_until_ready();
    let busiest = busiest_second_bytes(&sent.borrow());
    assert!((1000..=SMALL_CAP as usize).contains(&busiest), "{busiest} bytes");
}

#[test]
fn a_cap_that_is_too_low_still_holds_and_each_owner_is_told_once() {
    for (players, cap) in [(64, CAP), (16, 2000), (4, 100), (4, 1)] {
        let (room, owners) = eventful_run(players, cap);
        for (owner, sent) in (1..).zip(owners) {
            let busiest = busiest_second_bytes(&sent);
            assert!(busiest <= cap as usize, "{busiest} bytes under a cap of {cap}");
            let mut warnings = room.events(owner, "warning");
            // Where the cap feeds no standby, the crash also costs the room its campaign.
            warnings.retain(|it| it["code"] != "campaignAway");
            assert_eq!(warnings.len(), 1, "#{owner} of {players} under a cap of {cap}");
            assert_eq!(warnings[0]["code"], "capTooLow");
        }
    }
}

/// The longest that any guest goes without a snapshot, while one player says `line` each second.
fn longest_silence_ms(players: NetId, line: &str) -> (Room, u64) {
    let mut room = arena(CAP);
    enter(&mut room, 1..=players);
    room.run(15_000);
    let snapshots = room.tap(|it| matches!(it.packet(), Some(Packet::Snapshot(_))));
    for second in 0..30 {
        room.act(2, Action::Chat { text: format!("{second:02}{line}"), scope: ChatScope::Party });
        room.run(1000);
        assert!(room.is_ready(), "a guest dropped out of play after {second} s");
    }
    let longest_for = |net_id| {
        let snapshots = snapshots.borrow();
        let times: Vec<_> =
            snapshots.iter().filter(|it| it.to == net_id).map(|it| it.sent_ms).collect();
        times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
    };
    let longest_ms = (2..=players).map(longest_for).max().unwrap();
    (room, longest_ms)
}

#[test]
fn chat_yields_to_play_and_each_line_reaches_everyone_or_is_refused() {
    for (players, line) in [(16, "語".repeat(158)), (32, "a".repeat(198))] {
        let (_, quiet_ms) = longest_silence_ms(players, "");
        let (mut room, longest_ms) = longest_silence_ms(players, &line);
        assert!(longest_ms <= quiet_ms + 250, "{longest_ms} ms against {quiet_ms} ms");

        room.run(25_000);
        let refusals = room.events(2, "refused");
        let refused = refusals.iter().filter(|it| it["action"] == "chat").count();
        for net_id in room.running() {
            let heard = room.events(net_id, "chat");
            assert!(heard.len() >= 5 && heard.len() + refused == 30, "#{net_id}: {}", heard.len());
            assert!(heard.iter().all(|it| it["text"].as_str().unwrap()[2..] == line));
        }
    }
}

#[test]
fn a_standby_that_serves_a_fetch_keeps_the_cap() {
    let mut room = arena(CAP);
    enter(&mut room, 1..=16);
    room.run(20_000);
    let taps: Vec<_> =
        room.standbys().into_iter().map(|id| room.tap(move |it| it.from == id)).collect();
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(16);
    room.run_until_ready();
    let busiest = taps.iter().map(|sent| busiest_second_bytes(&sent.borrow())).max().unwrap();
    assert!((4000..=CAP as usize).contains(&busiest), "{busiest} bytes");
    assert!(room.events(16, "restarted").is_empty());
}
