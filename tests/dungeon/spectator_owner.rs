//! A spectator can own the room: it has no character, and the game goes on around it.

use torchpass::script::{Action, Link, Player, Role};

use crate::moves::{ATTACK_EAST, assert_refused, try_to};
use crate::support::{Room, compile};
use crate::table::still_world;

#[test]
fn a_spectator_runs_the_game_for_a_full_party_and_takes_no_place_in_it() {
    let mut room =
        Room::new(1, &compile(&still_world(&["#@r#"]))).with_options(|it| it.standbys = 0);
    room.join_as(Player { spectator: true, ..Player::new(100, "server") });
    let mut room = room.with_players(64);
    (1..=2).for_each(|net_id| try_to(&mut room, net_id, ATTACK_EAST).unwrap());
    room.run(600);

    let view = room.view(100);
    assert_eq!((view.role, view.me, view.party.len()), (Role::Owner, None, 64));
    assert_eq!((room.view(1).party.len(), room.seen(1, "player").len()), (64, 63));
    assert_eq!((room.row(1).xp, room.row(2).xp), (5, 5));
    assert_refused(&mut room, 100, Action::Rest, "notPlaced");
    room.join(65);
    room.run_until(2000, |room| room.view(65).link == Link::RoomFull);
}
