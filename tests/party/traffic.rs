//! What the party game costs, and what a flood can make it cost.

use torchpass::script::Recipients;

use crate::support::{ATTACK, CLICK_ATTACK, JOIN, Peer, REST, Room};

const ORIGINAL_BYTES: usize = 46_650_870;

#[test]
fn sixty_four_attacking_once_a_second_receive_under_a_seventh_of_the_originals_bytes() {
    let mut room = Room::of(64);
    room.received_bytes = 0;
    // Clicks spread evenly, with a tick every millisecond, are the worst case for merging.
    for elapsed_ms in 0..10_000 {
        for (&net_id, peer) in &mut room.peers {
            peer.tick(1.0);
            if elapsed_ms % 1000 == (i32::from(net_id) - 1) * 1000 / 64 {
                peer.act(CLICK_ATTACK);
            }
        }
        room.deliver();
    }
    room.wait(1000);
    println!("{} bytes received", room.received_bytes);
    assert!(room.received_bytes * 7 < ORIGINAL_BYTES, "{} bytes", room.received_bytes);
    // Ten attacks of 10 xp are exactly one level.
    for peer in room.peers.values() {
        let party = peer.view().party;
        assert_eq!(party.iter().filter(|row| (row.level, row.xp) == (2, 0)).count(), 64);
    }
}

#[test]
fn the_first_change_goes_at_once_and_no_second_holds_more_than_eight_broadcasts() {
    let mut owner = Peer::new(1, Some(1), &[1]);
    let mut sent_ms = Vec::new();
    for elapsed_ms in 0..5000 {
        owner.act(CLICK_ATTACK);
        sent_ms.extend(owner.sent().iter().map(|_| elapsed_ms));
        owner.tick(1.0);
    }
    assert_eq!((sent_ms[0], sent_ms.len()), (0, 40));
    assert!(sent_ms.windows(9).all(|nine| nine[8] - nine[0] > 1000));
}

#[test]
fn a_flood_of_attacks_is_limited_and_costs_nobody_else_a_click() {
    let mut owner = Peer::new(1, Some(1), &[1, 2, 3]);
    owner.hear(2, JOIN);
    owner.hear(3, JOIN);
    (0..10_000).for_each(|_| owner.hear(2, ATTACK));
    owner.hear(3, ATTACK);
    let party = owner.view().party;
    assert_eq!((party[1].level, party[1].xp), (2, 100), "twenty attacks");
    assert_eq!(party[2].xp, 10);
}

#[test]
fn a_flood_that_changes_nothing_is_answered_twice_a_second_and_only_to_its_sender() {
    let mut room = Room::of(64);
    let owner = room.peer(1);
    for _ in 0..200 {
        for _ in 0..25 {
            owner.hear(2, JOIN);
            owner.hear(2, REST);
        }
        owner.wait(50);
    }
    let sent = owner.sent();
    assert!(sent.iter().all(|(to, _)| *to == Recipients::One(2)));
    assert_eq!(sent.len(), 4 + 2 * 10);
}

#[test]
fn an_honest_guests_fast_clicks_are_paced_and_not_lost() {
    let mut room = Room::of(2);
    (0..43).for_each(|_| room.act(2, CLICK_ATTACK));
    room.wait(4000);
    let guest = room.peer(2);
    assert_eq!(guest.events("refused", "reason"), ["tooFast"]);
    let row = &guest.view().party[1];
    assert_eq!((row.level, row.xp), (3, 42 * 10 - 100 - 150));
}
