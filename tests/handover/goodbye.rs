//! A room with no standbys still keeps its game when the owner leaves in good order.

use torchpass::script::{Action, Hand};

use crate::support::{Room, map_world};

fn room_where_a_guest_holds_a_gem() -> Room {
    let world = map_world(
        "#####
         #@@@#
         #.$.#
         #####",
    );
    let mut room = Room::new(1, &world).with_options(|it| it.standbys = 0).with_players(3);
    room.act(3, Action::PickUp { entity: room.seen(3, "gem")[0].id, hand: Hand::Left });
    room.run_until(2000, |room| room.items(3) == ["gem"]);
    room
}

#[test]
fn an_owner_with_no_standbys_leaves_the_game_with_one_guest_as_it_goes() {
    let mut room = room_where_a_guest_holds_a_gem();
    assert!([2, 3].iter().all(|&guest| room.probe(guest).journal.is_none()));
    room.destroy(1);
    room.run(500);
    assert_eq!([2, 3].iter().filter(|&&guest| room.probe(guest).journal.is_some()).count(), 1);
    room.report_left(1);
    room.name_owner(3);
    room.run(3000);
    assert!(room.is_ready() && room.events(3, "restarted").is_empty());
    assert_eq!(room.items(3), ["gem"]);
}
