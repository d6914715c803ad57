//! A packet is rejected whole or applied whole.

use torchpass::net::Packet;
use torchpass::script::{Action, Hand};

use crate::moves::id_of;
use crate::support::{Fate, Room, map_world};

#[test]
fn a_snapshot_or_a_notice_that_is_cut_short_or_has_a_bit_flipped_changes_nothing() {
    let mut room = Room::new(1, &map_world("#$@..r#")).with_players(2);
    room.act(2, Action::PickUp { entity: id_of(&room, 2, "gem"), hand: Hand::Left });
    let is_news = |packet: Packet| matches!(packet, Packet::Snapshot(_) | Packet::Notices { .. });
    let held = room.tap(move |it| it.to == 2 && it.packet().is_some_and(is_news));
    room.intercept(
        move |it| if it.packet().is_some_and(is_news) { Fate::Drop } else { Fate::Pass },
    );
    room.run(400);
    for datagram in held.take() {
        let (bytes, before) = (datagram.bytes, room.view(2));
        for length in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[length] ^= 1 << (length % 8);
            room.inject(1, 2, &bytes[..length]);
            room.inject(1, 2, &flipped);
            assert_eq!(room.view(2), before);
        }
        room.inject(1, 2, &bytes);
    }
    assert_eq!((room.items(2).len(), room.seen(2, "gem").len()), (1, 0));
}
