//! A damaged packet changes nothing.

use std::collections::BTreeSet;

use rand::RngExt;
use torchpass::handover::Message;
use torchpass::script::{Action, Behaviour, ChatScope};

use crate::measures::{busy_room, rng};
use crate::support::{Datagram, Room};

/// Every packet and event of a run with chat, a join and a takeover, and how it ends. `before` is
/// given each packet while that is still on its way.
fn run(mut before: impl FnMut(&mut Room, &Datagram)) -> (Vec<Datagram>, String) {
    let (mut room, _) = busy_room(3);
    let (sent, mut shown) = (room.tap(|_| true), 0);
    for step in 0..400 {
        match step {
            50 => room.join(4),
            100 => room.act(2, Action::Chat { text: "hi".into(), scope: ChatScope::Party }),
            200 => room.name_owner(4),
            _ => {}
        }
        room.run(10);
        let news = sent.borrow()[shown..].to_vec();
        shown += news.len();
        news.iter().for_each(|datagram| before(&mut room, datagram));
    }
    let ends = room.peers.iter().map(|peer| {
        format!("{:?} {:?} {:?}", peer.view(room.now_ms), peer.events, peer.dungeon.inspect())
    });
    (sent.take(), ends.collect())
}

#[test]
fn a_copy_with_any_byte_changed_or_any_end_cut_off_or_added_changes_nothing() {
    let (mut rng, mut tags) = (rng(1), BTreeSet::new());
    let damaged = run(|room, Datagram { from, to, bytes, .. }| {
        // The handover's packets share their first byte.
        tags.insert((bytes[0], (bytes[0] == Message::FIRST_BYTE).then_some(bytes[1])));
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= rng.random_range(1..=255);
            room.inject(*from, *to, &changed);
            room.inject(*from, *to, &bytes[..at]);
        }
        room.inject(*from, *to, &[&bytes[..], &[rng.random()]].concat());
    });
    assert!(tags.len() >= 12, "only the packets {tags:?} were tried");
    assert!(damaged == run(|_, _| {}));
}
