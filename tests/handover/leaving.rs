//! What an owner did stays done after it has gone.

use torchpass::script::{Action, Hand, Slot};

use crate::support::{Room, map_world};

#[test]
fn an_owner_that_opens_a_door_drops_an_item_fires_and_leaves_takes_none_of_it_along() {
    let world = map_world(
        "##############################
         #$}###########################
         #@.+.......................r.#
         #@@###########################
         ##############################",
    );
    let mut room = Room::new(1, &world).with_players(3);
    room.walk_to(1, 2.5, 2.5);
    for (kind, hand) in [("gem", Hand::Left), ("bow", Hand::Right)] {
        room.act(1, Action::PickUp { entity: room.seen(1, kind)[0].id, hand });
    }
    room.run_until(2000, |room| room.items(1).len() == 2);
    room.act(1, Action::Open { entity: room.seen(1, "door")[0].id });
    room.act(1, Action::Drop { slot: Slot::Hand(Hand::Left) });
    room.act(1, Action::Attack { aim: Some([1.0, 0.0]) });
    room.run(100);
    room.leave(1);
    room.run_until_ready();

    assert_eq!(room.seen(2, "door")[0].open, Some(true));
    let flying = room.game().zones.only().entities().iter().filter_map(|entity| entity.kind());
    assert_eq!(flying.filter(|it| matches!(it, torchpass::rules::Kind::Projectile(_))).count(), 1);
    room.act(2, Action::PickUp { entity: room.seen(2, "gem")[0].id, hand: Hand::Left });
    room.run_until(2000, |room| room.items(2) == ["gem"]);
    let rat = |room: &Room| {
        room.game().zones.only().entities().iter().find(|it| it.monster().is_some()).copied()
    };
    let before = rat(&room).unwrap().pos;
    room.run_until(10_000, |room| rat(room).unwrap().pos != before);
}
