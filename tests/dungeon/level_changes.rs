//! The owner drives level changes, and everyone ends on the right level.

use torchpass::net::Packet;
use torchpass::script::{Action, Hand, NetId};

use crate::moves::{assert_sees_the_truth, explored, id_of, refusals, walk};
use crate::support::{Conditions, Fate, Room, compile, world_of};

/// Both levels have a gem on the same tile.
fn leaving_room() -> Room {
    let world = world_of(&["#$@>....!#", "#$@.C#"]);
    let mut room = Room::new(1, &compile(&world)).with_players(2);
    walk(&mut room, 1, [1.0, 0.0], 250);
    room
}

#[track_caller]
fn assert_on_second_level(room: &Room, net_id: NetId) {
    let view = room.view(net_id);
    assert!(view.ready && view.r#match.unwrap().level == 1, "#{net_id}");
    assert_eq!(explored(room, net_id).len(), 6);
    assert_sees_the_truth(room, net_id);
}

#[test]
fn a_player_who_joins_at_any_moment_of_a_change_lands_on_the_new_level() {
    for delay_ms in (2400..3200).step_by(25) {
        let mut room = leaving_room();
        room.conditions = Conditions::round_trip(150, 0.05);
        room.run(delay_ms);
        room.join(3);
        room.run(2500);
        (1..=3).for_each(|net_id| assert_on_second_level(&room, net_id));
    }
}

#[test]
fn a_joiner_that_starts_5_s_late_lands_on_the_new_level() {
    let mut room = leaving_room();
    room.join(3);
    room.freeze(3, 5000);
    room.run(7000);
    assert_on_second_level(&room, 3);
}

#[test]
fn packets_of_the_old_level_do_nothing_on_the_new_one() {
    let mut room = leaving_room();
    let old = room.tap(|it| it.to == 2 && matches!(it.packet(), Some(Packet::Snapshot(_))));
    room.run(2000);
    let old = old.take();
    room.intercept(|it| if it.from == 2 { Fate::Drop } else { Fate::Pass });
    room.act(2, Action::PickUp { entity: id_of(&room, 2, "gem"), hand: Hand::Left });
    room.run(2000);
    room.stop_intercepting();
    room.run(2000);
    for datagram in old {
        room.inject(1, 2, &datagram.bytes);
        assert_on_second_level(&room, 2);
    }
    assert_eq!((refusals(&room, 2), room.items(2)), (vec!["otherLevel".into()], vec![]));
}
