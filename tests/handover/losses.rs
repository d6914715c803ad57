//! Outside the promise, play goes on and players are told what was lost.

use crate::den::{den, empty_den, settled, take_a_gem};
use crate::support::user;

#[test]
fn with_no_journal_left_the_room_restarts_from_the_new_owners_save_and_says_so() {
    let mut room = settled(empty_den(1).with_options(|it| it.standbys = 0), 2);
    take_a_gem(&mut room, 2);
    room.run(4000);
    let save = room.last_save(1).bytes;
    room.join_with(user(3, "keeper"), |it| it.save = Some(save)).unwrap();
    room.run_until_ready();
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(3);
    room.run_until_ready();
    assert_eq!(room.items(2), ["gem"]);
    assert_eq!([2, 3].map(|it| room.events(it, "restarted").len()), [1, 1]);
}

#[test]
fn a_player_whose_confirmed_tick_is_ahead_of_the_new_owners_is_told_of_the_rollback() {
    let mut room = den(1, 3);
    room.freeze(2, 8000);
    room.run(3000);
    take_a_gem(&mut room, 3);
    room.join(4);
    room.run_until_ready();
    room.intercept(|it| {
        let is_answer = matches!(it.message(), Some(torchpass::handover::Message::Status(_)));
        if is_answer && it.to == 2 {
            crate::support::Fate::Drop
        } else {
            crate::support::Fate::Pass
        }
    });
    room.crash(1);
    room.run(8000);
    room.run_until_ready();
    assert_eq!(room.events(3, "rolledBack").len(), 1);
    // Its own save has the gem, so the room goes on from that.
    assert_eq!((room.items(3).len(), room.seen(3, "gem").len()), (1, 3));
}
