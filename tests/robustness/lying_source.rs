//! A guest that offers the heir a journal which it cannot deliver neither stops the takeover nor
//! costs the room its game.

use torchpass::handover::{CheckpointPart, Manifest, Message, Position, Simulation, Term};
use torchpass::script::NetId;

use crate::measures::busy_room;
use crate::support::Fate;

const HEIR: NetId = 2;
const LIAR: NetId = 4;
const OFFERED: Position = Position { term: Term { count: 1, tie_break: u32::MAX }, tick: 1000 };

/// How long the takeover lasts when the liar answers each fetch with a checkpoint of `total`
/// bytes, and sends `bytes` of it each tick.
fn takeover_ms(total: u32, bytes: &[u8]) -> u64 {
    let (mut room, _) = busy_room(LIAR);
    room.intercept(|datagram| {
        if let (LIAR, Some(Message::Status(mut status))) = (datagram.from, datagram.message()) {
            status.journal = Some(OFFERED);
            datagram.bytes = Message::Status(status).encode();
        }
        Fate::Pass
    });
    let fetches =
        room.tap(|it| it.to == LIAR && matches!(it.message(), Some(Message::Fetch { .. })));
    let (campaign, score) = (room.game().campaign.id, room.row(3).score);
    // The liar has been a standby, and so knows the secret.
    let identity = room.game().identity();
    let (crashed_ms, mut offset) = (room.now_ms, 0);
    room.crash(1);
    while room.try_game().is_none() {
        assert!(room.now_ms - crashed_ms < 120_000, "the takeover never ends");
        room.run(50);
        let fetch = fetches.borrow().last().cloned();
        let Some(Message::Fetch { term, .. }) = fetch.as_ref().and_then(|it| it.message()) else {
            continue;
        };
        let manifest = Manifest { term, identity, end: OFFERED, has_checkpoint: true };
        room.inject(LIAR, HEIR, &Message::Manifest(manifest).encode());
        let part = CheckpointPart { term, position: OFFERED, total, offset, bytes };
        room.inject(LIAR, HEIR, &Message::Checkpoint(part).encode());
        offset = (offset + bytes.len() as u32) % total;
    }
    let took_ms = room.now_ms - crashed_ms;
    room.run_until_ready();
    assert!(!fetches.borrow().is_empty(), "the offer was never taken up");
    assert_eq!(room.game().campaign.id, campaign);
    assert!(score > 0 && room.row(3).score >= score);
    took_ms
}

#[test]
fn a_journal_that_does_not_open_is_passed_over_for_one_that_does() {
    assert!(takeover_ms(100, &[0xff; 100]) < 2000);
}

#[test]
fn a_journal_that_drips_is_given_up() {
    assert!(takeover_ms(1 << 20, &[0]) < 8000);
}

#[test]
fn a_journal_that_never_ends_is_given_up() {
    assert!(takeover_ms(u32::MAX, &[0; 1000]) < 10_000);
    assert!(takeover_ms(4 << 20, &[0; 1000]) < 10_000);
}
