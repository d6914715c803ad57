//! More players than places.

use torchpass::script::Link;

use crate::support::{CLICK_ATTACK, JOIN, Peer, Room};

#[test]
fn the_sixty_fifth_is_told_and_the_others_play_on() {
    let mut room = Room::of(65);
    room.act(65, CLICK_ATTACK);
    room.act(64, CLICK_ATTACK);
    room.wait(1000);
    let expected: Vec<_> = (1..=64).map(|id| (id, if id == 64 { 10 } else { 0 })).collect();
    room.assert_xp(&expected);

    let last = room.peer(65);
    assert_eq!((last.view().link, last.view().ready), (Link::RoomFull, false));
    assert_eq!(last.view().status_label, "The party is full. You get the next free place.");
    assert_eq!(last.events("refused", "reason"), ["roomFull"]);
}

#[test]
fn free_places_go_in_the_order_of_asking_even_to_those_who_ask_once() {
    let mut owner = Peer::new(1, Some(1), &(1..=67).collect::<Vec<_>>());
    for net_id in (2..=64).chain([67, 66, 65]) {
        owner.hear(net_id, JOIN);
    }
    owner.left(66);
    for (leaver, admitted) in [(5, 67), (6, 65)] {
        owner.left(leaver);
        assert_eq!((owner.xp().len(), owner.xp()[63].0), (64, admitted));
    }
}

#[test]
fn a_waiting_player_who_becomes_the_owner_takes_nobodys_place() {
    let mut room = Room::of(65);
    room.name_owner(Some(65));
    room.wait(1000);
    room.assert_xp(&(1..=64).map(|id| (id, 0)).collect::<Vec<_>>());
    room.leave(1);
    room.wait(1000);
    room.assert_xp(&(2..=65).map(|id| (id, 0)).collect::<Vec<_>>());
    assert!(room.peers.values().all(|peer| peer.view().ready));
}
