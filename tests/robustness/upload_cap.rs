//! The owner stays under its cap in every second, wherever that second starts.

use torchpass::authoring::compile_files;
use torchpass::handover::Message;
use torchpass::script::{Action, ChatScope, NetId};

use crate::measures::roam;
use crate::support::{Conditions, Datagram, Room};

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

/// The room gives one datagram for each recipient.
fn busiest_second_bytes<'a>(sent: impl Iterator<Item = &'a Datagram>) -> usize {
    let sent: Vec<_> = sent.collect();
    let (mut oldest, mut sum, mut most) = (0, 0, 0);
    for datagram in &sent {
        sum += datagram.bytes.len();
        while sent[oldest].sent_ms + 1000 <= datagram.sent_ms {
            sum -= sent[oldest].bytes.len();
            oldest += 1;
        }
        most = most.max(sum);
    }
    most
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
        let busiest = busiest_second_bytes(sent.iter());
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
    let busiest = busiest_second_bytes(sent.borrow().iter());
    assert!((1000..=SMALL_CAP as usize).contains(&busiest), "{busiest} bytes");
}

#[test]
fn a_cap_that_is_too_low_still_holds_and_each_owner_is_told_once() {
    for (players, cap) in [(64, CAP), (16, 2000), (4, 100), (4, 1)] {
        let (room, owners) = eventful_run(players, cap);
        for (owner, sent) in (1..).zip(owners) {
            let busiest = busiest_second_bytes(sent.iter());
            assert!(busiest <= cap as usize, "{busiest} bytes under a cap of {cap}");
            let warnings = room.events(owner, "warning");
            assert_eq!(warnings.len(), 1, "#{owner} of {players} under a cap of {cap}");
            assert_eq!(warnings[0]["code"], "capTooLow");
        }
    }
}
