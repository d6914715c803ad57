//! A host's clock that jumps, runs backwards or is not a number does no harm.

use torchpass::script::NetId;

use crate::measures::{assert_is_rewarded, busy_room};

const PLAYERS: NetId = 4;
const DAY_MS: f64 = 86_400_000.0;

/// Makes a clock's origin, from its last one and the count of ticks so far.
type Fault = fn(f64, u32) -> f64;

/// Three seconds of a fault on the owner, on a standby and on a plain guest in turn.
fn assert_harmless(fault: Fault) {
    for victim in [1, 2, PLAYERS] {
        let (mut room, _) = busy_room(PLAYERS);
        let (origin_ms, first_tick) = (room.peer(victim).clock_origin_ms, room.game().tick());
        let scores: Vec<_> = (1..=PLAYERS).map(|net_id| room.row(net_id).score).collect();
        for tick in 0..60 {
            let peer = room.peer_mut(victim);
            peer.clock_origin_ms = fault(peer.clock_origin_ms, tick);
            room.run(50);
            let me = room.me(victim);
            assert!((0.0..14.0).contains(&me.x) && (0.0..5.0).contains(&me.y), "{me:?}");
        }
        assert!(room.game().tick() - first_tick <= 4 * 60, "the game raced");
        if !room.peer(victim).clock_origin_ms.is_finite() {
            room.peer_mut(victim).clock_origin_ms = origin_ms;
        }
        room.run_until_ready();
        for (net_id, score) in (1..).zip(scores) {
            assert!(room.row(net_id).score >= score);
            assert_is_rewarded(&mut room, net_id);
            assert!(room.events(net_id, "restarted").is_empty());
        }
        let tick = room.game().tick();
        room.run(2000);
        assert_eq!(room.game().tick() - tick, 40);
    }
}

#[test]
fn a_clock_that_jumps_a_day_either_way_does_no_harm() {
    assert_harmless(|origin_ms, tick| origin_ms + if tick == 0 { DAY_MS } else { 0.0 });
    assert_harmless(|origin_ms, tick| origin_ms - if tick == 0 { DAY_MS } else { 0.0 });
}

#[test]
fn a_clock_that_stands_still_or_runs_backwards_does_no_harm() {
    assert_harmless(|origin_ms, _| origin_ms - 50.0);
    assert_harmless(|origin_ms, _| origin_ms - 100.0);
}

#[test]
fn a_clock_that_swings_on_every_tick_does_no_harm() {
    assert_harmless(|origin_ms, tick| origin_ms + if tick % 2 == 0 { DAY_MS } else { -DAY_MS });
}

#[test]
fn a_clock_that_is_not_a_finite_number_does_no_harm() {
    assert_harmless(|_, _| f64::NAN);
    assert_harmless(|_, tick| {
        [f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY][tick as usize % 4]
    });
}
