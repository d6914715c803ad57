//! Nobody is sent an ability or an effect that they cannot see.

use torchpass::net::Packet;

use super::{DUMMIES, ability};
use crate::support::{Room, compile, hero_world};

/// Each snapshot that a player behind a wall is sent, while a mender uses these abilities.
fn snapshots_behind_a_wall(abilities: &[u8]) -> Vec<Vec<u8>> {
    let world = hero_world(DUMMIES, "#@.r#@#");
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    room.take_class(1, "mender");
    let sent = room.tap(|it| it.to == 2 && matches!(it.packet(), Some(Packet::Snapshot(_))));
    for &index in abilities {
        room.act(1, ability(index));
    }
    room.run(1000);
    assert_eq!(room.seen(1, "rat")[0].effects.is_some(), !abilities.is_empty());
    room.run(2000);
    assert!(room.events(2, "ability").is_empty());
    sent.take().into_iter().map(|it| it.bytes).collect()
}

#[test]
fn abilities_and_effects_behind_a_wall_change_no_byte_of_a_snapshot() {
    let quiet = snapshots_behind_a_wall(&[]);
    assert!(!quiet.is_empty());
    assert_eq!(snapshots_behind_a_wall(&[0, 1, 2]), quiet);
}
