//! A guest that lies in its acknowledgements and statuses delays rewards for a moment at most.

use rand::{RngExt, rngs::ChaCha8Rng};
use torchpass::handover::{Incarnation, Message, Position, Status, Term};
use torchpass::net::{Intent, Packet};
use torchpass::script::NetId;

use crate::measures::{Toll, assert_is_rewarded, busy_room, held_bytes, rng, toll};
use crate::support::{Fate, Room};

/// It is a standby, which gives its lies the most weight.
const LIAR: NetId = 2;
const PLAYERS: NetId = 5;
const DURATION_MS: u64 = 40_000;
/// The owner's patience with a standby, and time to bring in another.
const ONE_LAPSE_MS: u64 = 3000;

fn rewrite(room: &mut Room, mut lie: impl FnMut(&mut Packet, &mut ChaCha8Rng) + 'static) {
    let mut rng = rng(1);
    room.intercept(move |datagram| {
        if let Some(mut packet) = datagram.packet().filter(|_| datagram.from == LIAR) {
            lie(&mut packet, &mut rng);
            datagram.bytes = packet.encode(0);
        }
        Fate::Pass
    });
}

/// Checks upload and memory against an honest room, and leaves the waits to the caller.
fn toll_of(lie: impl FnMut(&mut Packet, &mut ChaCha8Rng) + 'static) -> Toll {
    let (mut calm_room, _) = busy_room(PLAYERS);
    let calm = toll(&mut calm_room, DURATION_MS, |_| {});
    let (mut room, _) = busy_room(PLAYERS);
    assert!(room.standbys().contains(&LIAR));
    rewrite(&mut room, lie);
    let lied = toll(&mut room, DURATION_MS, |_| {});
    assert!(lied.upload_bytes < calm.upload_bytes * 3 / 2, "{lied:?} against {calm:?}");
    assert_is_rewarded(&mut room, PLAYERS);
    let (held, calm_held) = (held_bytes(room, 1), held_bytes(calm_room, 1));
    assert!(held < calm_held + (48 << 10), "it holds {held} bytes against {calm_held}");
    lied
}

fn toll_of_statuses(lie: fn(&mut Status, &mut ChaCha8Rng)) -> Toll {
    toll_of(move |packet, rng| {
        if let Packet::Handover(Message::Status(status)) = packet {
            lie(status, rng);
        }
    })
}

#[test]
fn false_acknowledgements_of_frames_harm_only_the_liar() {
    let lies: [fn(u32, &mut ChaCha8Rng) -> u32; 4] =
        [|_, _| 0, |_, rng| rng.random(), |tick, _| tick + 2, |tick, _| tick.saturating_sub(8)];
    for lie in lies {
        let toll = toll_of(move |packet, rng| {
            if let Packet::Intent(Intent { acknowledged, .. }) = packet {
                *acknowledged = lie(*acknowledged, rng);
            }
        });
        assert!(toll.longest_wait_ms <= 200, "{toll:?}");
    }
}

#[test]
fn a_standby_that_denies_its_journal_or_claims_the_future_is_replaced() {
    let lies: [fn(&mut Status, &mut ChaCha8Rng); 2] = [
        |status, _| status.journal = None,
        |status, _| status.journal = Some(Position { term: status.seen, tick: u32::MAX }),
    ];
    for toll in lies.map(toll_of_statuses) {
        assert!(toll.longest_wait_ms <= ONE_LAPSE_MS && toll.mean_wait_ms < 300, "{toll:?}");
    }
}

#[test]
fn a_standby_that_is_a_new_incarnation_in_every_status_is_replaced() {
    let toll = toll_of_statuses(|status, rng| {
        (status.incarnation, status.journal) =
            (Incarnation(rng.random()), Some(Position { term: status.seen, tick: 0 }));
    });
    assert!(toll.longest_wait_ms <= ONE_LAPSE_MS && toll.mean_wait_ms < 300, "{toll:?}");
}

#[test]
fn a_standby_that_invents_ever_higher_terms_is_soon_ignored() {
    let toll = toll_of_statuses(|status, _| status.seen.count += 1);
    assert!(toll.longest_wait_ms <= 12_000 && toll.mean_wait_ms < 2000, "{toll:?}");
}

#[test]
fn no_invented_term_cuts_the_owner_off_from_its_standbys_or_from_an_heir() {
    for (victim, width) in [1, 3].into_iter().flat_map(|it| [8, 20, 24, 63].map(|to| (it, to))) {
        let (mut room, _) = busy_room(4);
        for leaps in 1..=8u64 {
            let count = leaps.saturating_mul((1 << width) - 1);
            room.inject(4, victim, &Message::Ask(Term { count, tie_break: 0 }).encode());
        }
        room.run(6000);
        let after = toll(&mut room, 6000, |_| {});
        assert!(after.longest_wait_ms <= 200, "2^{width} to #{victim}: {after:?}");
        let holders = room.probe(1).standbys.iter().filter(|it| it.held_tick.is_some()).count();
        assert_eq!(holders, 2, "2^{width} to #{victim}");

        let score = room.row(3).score;
        room.join(9);
        room.crash_unnoticed(1);
        room.report_left(1);
        room.name_owner(9);
        room.run_until_ready();
        assert!(score > 0 && room.row(3).score >= score, "2^{width} to #{victim}");
    }
}
