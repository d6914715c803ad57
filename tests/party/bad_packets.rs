//! No packet half-applies, overflows or traps.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::script::{Action, Behaviour};

use crate::support::{CLICK_ATTACK, JOIN, Peer, row, state};

fn guest() -> Peer {
    let mut guest = Peer::new(2, Some(1), &[1, 2]);
    guest.hear(1, &state(&[row(1, 11), row(2, 22)]));
    guest
}

#[test]
fn a_state_cut_at_any_byte_changes_nothing() {
    let whole = state(&[row(1, 50), row(2, 60)]);
    let mut guest = guest();
    for length in 0..whole.len() {
        guest.hear(1, &whole[..length]);
        assert_eq!(guest.xp(), [(1, 11), (2, 22)], "{length} bytes");
    }
    guest.hear(1, &whole);
    assert_eq!(guest.xp(), [(1, 50), (2, 60)]);
}

#[test]
fn a_state_with_one_absurd_row_is_rejected_whole() {
    let absurd = [
        (2, 100, 100, 0, 0),
        (2, 100, 100, -1, 0),
        (2, 100, 100, i32::MAX, 0),
        (2, 100, 100, 1, -1),
        (2, 100, 100, 1, 100),
        (2, 100, 100, 1, i32::MAX),
        (2, -1, 100, 1, 0),
        (2, 101, 100, 1, 0),
        (2, 0, 0, 1, 0),
        (2, 100, i32::MAX, 1, 0),
        row(1, 0),
    ];
    let mut guest = guest();
    for bad in absurd {
        guest.hear(1, &state(&[row(1, 50), bad]));
        assert_eq!(guest.xp(), [(1, 11), (2, 22)], "{bad:?}");
    }
}

#[test]
fn the_largest_rows_are_inherited_and_played_without_overflow() {
    let mut heir = guest();
    heir.hear(1, &state(&[(2, 1, 10_000_090, 999_999, 49_999_999)]));
    heir.owner_is(Some(2));
    heir.act(CLICK_ATTACK);
    let row = &heir.view().party[0];
    assert_eq!((row.level, row.xp, row.hp), (1_000_000, 9, 10_000_090));

    let mut heir = guest();
    let highest = state(&[(2, 1, 100, 1_000_000, 50_000_049), crate::support::row(1, 0)]);
    heir.hear(1, &highest);
    heir.owner_is(Some(2));
    heir.act(CLICK_ATTACK);
    assert_eq!(heir.party.inspect(), highest);
}

#[test]
fn trailing_zeros_are_accepted_and_other_trailing_bytes_are_not() {
    let mut guest = guest();
    guest.hear(1, &[state(&[row(2, 33)]), vec![0, 0, 0]].concat());
    guest.hear(1, &[state(&[row(2, 44)]), vec![0, 7, 0]].concat());
    assert_eq!(guest.xp(), [(2, 33)]);

    let mut owner = Peer::new(1, Some(1), &[1, 2]);
    owner.hear(2, &[1, 0, 0, 0]);
    owner.hear(2, &[3, 0, 0, 0]);
    owner.hear(2, &[3, 9]);
    assert_eq!(owner.xp(), [(1, 0), (2, 10)]);
}

#[test]
fn whatever_a_peer_is_fed_another_peer_accepts_its_state() {
    let times = [f64::NAN, f64::INFINITY, -1e300, 1e300, 0.0, 50.0, 1e4];
    for seed in 0..40 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut peer = guest();
        for _ in 0..500 {
            let net_id = rng.random_range(0..5);
            let samples = [state(&[row(1, 5), row(2, 95)]), vec![0x40, 1, 0, b'a'], JOIN.to_vec()];
            let mut packet = samples[rng.random_range(0..3)].clone();
            let at = rng.random_range(0..packet.len());
            packet[at] ^= rng.random::<u8>() >> rng.random_range(0..8);
            match rng.random_range(0..10) {
                0 => peer.owner_is((net_id > 0).then_some(net_id)),
                1 => peer.left(net_id),
                2 => peer.joined(crate::support::player(net_id)),
                3 => peer.act(if rng.random() { CLICK_ATTACK } else { Action::Rest }),
                4 => peer.now_ms = times[rng.random_range(0..times.len())],
                5 => peer.wait(100),
                _ => peer.hear(net_id, &packet),
            }
            let mut witness = guest();
            witness.hear(1, &peer.party.inspect());
            assert_eq!(witness.view().party_label, peer.view().party_label, "seed {seed}");
        }
    }
}
