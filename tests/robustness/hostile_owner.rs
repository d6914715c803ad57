//! Whatever an owner sends, a guest's memory, work and upload stay bounded.

use torchpass::content::LevelId;
use torchpass::handover::{CheckpointPart, LogPart, Message, Position, Term};
use torchpass::limits::{MAX_PACKET_BYTES, MAX_SAVE_BYTES};
use torchpass::net::{Notice, Packet};
use torchpass::rules::{Heading, Input, Seat, State};
use torchpass::script::NetId;

use crate::harness::heap;
use crate::measures::{busy_room, held_bytes};
use crate::support::{Fate, Room};

const GUEST: NetId = 2;
const PIECE_BYTES: usize = 3000;
const TERM: Term = Term { count: 9, tie_break: 0 };

fn send_journal(room: &mut Room, checkpoint: &[u8], log: &[u8]) {
    let position = Position { term: TERM, tick: room.game().tick() };
    for (index, bytes) in checkpoint.chunks(PIECE_BYTES).enumerate() {
        let (total, offset) = (checkpoint.len() as u32, (index * PIECE_BYTES) as u32);
        let part = CheckpointPart { term: TERM, position, total, offset, bytes };
        room.inject(1, GUEST, &Message::Checkpoint(part).encode());
    }
    for (index, bytes) in log.chunks(PIECE_BYTES).enumerate() {
        let part =
            LogPart { term: TERM, after: position, offset: (index * PIECE_BYTES) as u32, bytes };
        room.inject(1, GUEST, &Message::Log(part).encode());
    }
}

/// A room whose guest hears only what the test sends it.
fn room_with_a_mute_owner() -> Room {
    let (mut room, _) = busy_room(GUEST);
    room.intercept(|_| Fate::Drop);
    room.run(100);
    room
}

/// Sends notices under the number that the guest expects, which is that of the last one plus 1.
fn notice_sender() -> (Room, impl FnMut(&mut Room, &[u8])) {
    let (mut room, hello_of) = busy_room(GUEST);
    let real = room.tap(|it| matches!(it.packet(), Some(Packet::Notices { .. })));
    room.run(2000);
    room.intercept(|_| Fate::Drop);
    let last = real.borrow().last().cloned().unwrap();
    let Some(Packet::Notices { mut number, .. }) = last.packet() else { unreachable!() };
    room.run(100);
    let link = hello_of(GUEST).link;
    let send = move |room: &mut Room, bytes: &[u8]| {
        number = number.wrapping_add(1);
        room.inject(1, GUEST, &Packet::Notices { number, bytes }.encode(link));
    };
    (room, send)
}

#[test]
fn a_checkpoint_of_millions_of_empty_seats_takes_no_more_memory_than_its_bytes() {
    const EMPTY_LISTS_AND_COUNTERS: usize = 8;
    let mut room = room_with_a_mute_owner();
    let mut checkpoint = postcard::to_allocvec(&State::default()).unwrap();
    checkpoint.truncate(checkpoint.len() - EMPTY_LISTS_AND_COUNTERS);
    checkpoint.extend(postcard::to_allocvec(&vec![0u8; 2 << 20]).unwrap());
    let ((), peak_bytes) = heap::peak_during(|| send_journal(&mut room, &checkpoint, &[]));
    assert!(peak_bytes < 2 * checkpoint.len(), "{peak_bytes} bytes");
}

#[test]
fn a_padded_checkpoint_never_becomes_a_save_that_is_too_large_to_open() {
    let mut room = room_with_a_mute_owner();
    room.run(10_000);
    let mut checkpoint = room.game().checkpoint();
    checkpoint.resize(MAX_SAVE_BYTES, 0);
    send_journal(&mut room, &checkpoint, &[]);
    assert!(room.last_save(GUEST).bytes.len() <= MAX_SAVE_BYTES);
}

#[test]
fn an_endless_log_or_checkpoint_stops_being_stored() {
    let mut room = room_with_a_mute_owner();
    let checkpoint = room.game().checkpoint();
    send_journal(&mut room, &checkpoint, &[]);
    // Each packet has a thousand ticks with no inputs, far more than a callback can run.
    let bytes = &[0, 1, 0].repeat(PIECE_BYTES / 3);
    for _ in 0..4000 {
        let after = room.probe(GUEST).journal.unwrap();
        room.inject(
            1,
            GUEST,
            &Message::Log(LogPart { term: TERM, after, offset: 0, bytes }).encode(),
        );
    }
    assert_eq!(room.probe(GUEST).journal.unwrap().term, TERM);
    send_journal(&mut room, &[], &vec![0xff; 12 << 20]);
    send_journal(&mut room, &vec![0; MAX_SAVE_BYTES], &[]);
    send_journal(&mut room, &vec![0; 12 << 20], &[]);
    let held = held_bytes(room, GUEST);
    assert!(held < 8 << 20, "{held} bytes");
}

#[test]
fn a_tick_with_more_inputs_than_a_party_can_give_is_not_replayed() {
    let mut room = room_with_a_mute_owner();
    let steps_sent = |count| {
        let entry =
            postcard::to_allocvec(&vec![Input::CatchUp(Seat(1), Heading(0)); count]).unwrap();
        postcard::to_allocvec(&(0u8, entry)).unwrap()
    };
    let checkpoint = room.game().checkpoint();
    let x = room.seated(GUEST).pos().x;
    send_journal(&mut room, &checkpoint, &steps_sent(20_000));
    let warning = room.events(GUEST, "warning").pop().unwrap();
    assert!(warning["text"].as_str().unwrap().contains("not a list of at most 1024 inputs"));
    room.crash(1);
    room.run_until(5000, |room| room.try_game().is_some());
    assert!((room.seated(GUEST).pos().x - x).abs() < 512);
}

#[test]
fn a_packet_that_names_a_thousand_levels_enters_one() {
    let (mut room, mut send) = notice_sender();
    let level = |visit| {
        postcard::to_allocvec(&Notice::Level {
            visit,
            level: LevelId(0),
            instance: Default::default(),
            tiles: vec![],
        })
    };
    let notices = (0..MAX_PACKET_BYTES as u32 / 5 - 2).flat_map(|it| level(2 + it % 2).unwrap());
    room.stop_intercepting();
    let (sent, entered) = (room.tap(|it| it.from == GUEST), room.events(GUEST, "level").len());
    send(&mut room, &notices.collect::<Vec<_>>());
    assert_eq!((room.events(GUEST, "level").len() - entered, sent.borrow().len()), (1, 1));
}

#[test]
fn a_notice_that_never_ends_is_not_kept() {
    let (mut room, mut send) = notice_sender();
    let notice = postcard::to_allocvec(&Notice::Tiles(vec![1; 4 << 20])).unwrap();
    notice.chunks(PIECE_BYTES).for_each(|piece| send(&mut room, piece));
    let (held, calm_held) = (held_bytes(room, GUEST), held_bytes(notice_sender().0, GUEST));
    assert!(held < calm_held + (16 << 10), "it holds {held} bytes against {calm_held}");
}
