//! A guest that sends 2,000 packets a second gains nothing, and costs the others nothing.

use rand::{RngExt, rngs::ChaCha8Rng};
use torchpass::handover::{CheckpointPart, Incarnation, Message, Position, Term};
use torchpass::net::{Hello, Intent, Packet};
use torchpass::rules::Request;
use torchpass::script::{ChatScope, NetId};

use crate::measures::{assert_is_rewarded, busy_room, held_bytes, rng, toll};

const FLOODER: NetId = 8;
const PACKETS_EACH_TICK: usize = 100;

/// Makes the flood's next packet from the flooder's real hello and a count of those so far.
type Flood = fn(Hello, u32, &mut ChaCha8Rng) -> Vec<u8>;

/// Measures 20 s of a flood against the same 20 s without it.
fn assert_harmless(flood: Flood) {
    let (mut calm_room, _) = busy_room(FLOODER);
    let calm = toll(&mut calm_room, 20_000, |_| {});

    let (mut room, hello_of) = busy_room(FLOODER);
    let (hello, mut count, mut rng) = (hello_of(FLOODER), 0, rng(1));
    let flooded = toll(&mut room, 20_000, |room| {
        for _ in 0..PACKETS_EACH_TICK {
            count += 1;
            room.inject(FLOODER, 1, &flood(hello, count, &mut rng));
        }
    });
    assert!(flooded.upload_bytes < calm.upload_bytes * 3 / 2, "{flooded:?} against {calm:?}");
    assert!(flooded.longest_wait_ms <= calm.longest_wait_ms + 50, "{flooded:?} against {calm:?}");
    assert_is_rewarded(&mut room, 4);
    let (held, calm_held) = (held_bytes(room, 1), held_bytes(calm_room, 1));
    assert!(held < calm_held + (32 << 10), "it holds {held} bytes against {calm_held}");
}

#[test]
fn a_flood_of_steps_and_refused_requests_is_harmless() {
    assert_harmless(|hello, count, rng| {
        let intent = Intent {
            link: hello.link,
            serial: count,
            first_step: count * 200,
            steps: &rng.random::<[u8; 200]>(),
            first_request: count * 200,
            requests: vec![(1, Request::NewMatch); 200],
            ..Intent::default()
        };
        Packet::Intent(intent).encode(0)
    });
}

#[test]
fn a_flood_of_hellos_from_new_incarnations_is_harmless() {
    assert_harmless(|hello, count, rng| {
        Packet::Hello(Hello { link: count, incarnation: Incarnation(rng.random()), ..hello })
            .encode(0)
    });
}

#[test]
fn a_flood_of_packets_that_each_ask_for_an_answer_is_harmless() {
    assert_harmless(|hello, count, _| {
        let packet = match count % 4 {
            0 => Packet::Handover(Message::Ask(Term::default())),
            1 => Packet::Handover(Message::Fetch {
                term: Term { count: 1, tie_break: count },
                held: None,
            }),
            2 => Packet::Hello(Hello { world: !hello.world, ..hello }),
            _ => Packet::Intent(Intent { link: !hello.link, ..Intent::default() }),
        };
        packet.encode(0)
    });
}

#[test]
fn a_flood_of_chat_is_harmless() {
    assert_harmless(|hello, count, _| {
        let text = format!("line {count}");
        Packet::Chat { link: hello.link, scope: ChatScope::Party, text: &text }.encode(0)
    });
}

#[test]
fn a_flood_of_journal_that_nobody_asked_for_is_harmless() {
    assert_harmless(|_, count, _| {
        let (term, bytes) = (Term { count: 1, tie_break: 0 }, &[0; 100]);
        let (position, offset) = (Position { term, tick: 1 }, (count - 1) * 100);
        let part = CheckpointPart { term, position, total: u32::MAX, offset, bytes };
        Message::Checkpoint(part).encode()
    });
}

#[test]
fn a_flood_of_noise_is_harmless() {
    assert_harmless(|_, _, rng| (0..rng.random_range(0..40)).map(|_| rng.random()).collect());
}

#[test]
fn a_flood_from_every_net_id_does_not_grow_the_owner() {
    let (mut room, hello_of) = busy_room(3);
    let hello = Packet::Hello(hello_of(2)).encode(0);
    (4..=NetId::MAX).for_each(|stranger| room.inject(stranger, 1, &hello));
    room.run(100);
    let (held, calm_held) = (held_bytes(room, 1), held_bytes(busy_room(3).0, 1));
    assert!(held < calm_held + (128 << 10), "it holds {held} bytes against {calm_held}");
}
