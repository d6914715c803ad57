//! A character belongs to a `userId`.

use torchpass::script::{Link, Player};

use crate::den::{den, take_a_gem};
use crate::support::user;

#[test]
fn a_user_who_returns_before_the_old_connection_is_missed_has_one_character() {
    let mut room = den(1, 3);
    take_a_gem(&mut room, 3);
    room.crash_unnoticed(3);
    room.join_as(user(7, "user3"));
    room.run_until_ready();
    room.report_left(3);
    room.run(1000);
    assert_eq!(room.items(7), ["gem"]);
    assert_eq!((room.game().party.characters().count(), room.view(2).party.len()), (3, 3));
}

#[test]
fn a_stranger_on_a_reused_net_id_inherits_nothing_even_under_the_same_name() {
    for seed in 0..10 {
        let mut room = den(seed, 3);
        take_a_gem(&mut room, 3);
        room.notice_spread_ms = 2000;
        room.crash(3);
        room.join_as(Player { name: "user3".into(), ..user(3, "stranger") });
        room.join_as(user(4, "user3"));
        room.run_until_ready();
        assert_eq!((room.items(3).len(), room.items(4).len()), (0, 1), "seed {seed}");
    }
}

#[test]
fn a_user_gets_back_into_a_full_room_that_turns_a_stranger_away() {
    let mut room = crate::den::empty_den(1).with_players(64);
    take_a_gem(&mut room, 9);
    room.crash_unnoticed(9);
    room.join(65);
    room.join_as(user(66, "user9"));
    room.run_until(5000, |room| room.view(66).ready);
    assert_eq!(room.items(66), ["gem"]);
    assert_eq!(room.view(65).link, Link::RoomFull);
}

#[test]
fn a_second_connection_takes_the_character_and_the_first_is_told() {
    let mut room = den(1, 2);
    take_a_gem(&mut room, 2);
    room.join_as(user(3, "user2"));
    room.run(3000);
    assert_eq!(room.items(3), ["gem"]);
    assert_eq!(room.view(2).link, Link::Elsewhere);
}

#[test]
fn a_player_with_no_user_id_plays_and_is_told_that_the_character_will_not_last() {
    let mut room = den(1, 2);
    room.join_as(Player::new(3, "guest"));
    room.run_until_ready();
    take_a_gem(&mut room, 3);
    room.crash(1);
    room.run_until_ready();
    assert_eq!(room.items(3), ["gem"]);
    let warnings = room.events(3, "warning");
    assert!(warnings.len() == 1 && warnings[0]["code"] == "noUserId");

    room.leave(3);
    room.join_as(Player::new(3, "guest"));
    room.run(7000);
    assert_eq!((room.items(3).len(), room.seen(3, "gem").len()), (0, 4));
}
