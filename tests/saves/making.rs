//! Who saves, and when.

use crate::support::{Room, compile};
use crate::{played_save, reopen, two_levels};

#[test]
fn the_save_made_on_destroy_resumes_the_campaign() {
    let save = played_save();
    let room = reopen(&two_levels(), &save.bytes).unwrap();
    assert_eq!(room.items(5), ["sword", "gem"]);
    assert_eq!((room.row(5).xp, room.game().zones.only().level().0), (10, 1));
    assert!(room.seen(5, "rat").is_empty() && room.seen(5, "gem").is_empty());
    assert_eq!(room.last_save(5).campaign, save.campaign);
}

#[test]
fn the_owner_and_standbys_save_at_a_bounded_rate_and_other_guests_never() {
    let mut room = Room::new(1, &compile(&two_levels())).with_players(4);
    room.run(60_000);
    for net_id in 1..=4 {
        let saves = &room.peer(net_id).saves;
        let expected =
            if net_id == 1 || room.standbys().contains(&net_id) { 12..=17 } else { 0..=0 };
        assert!(expected.contains(&saves.len()), "#{net_id} saved {} times", saves.len());
        assert!(saves.is_sorted_by(|first, second| first.revision < second.revision));
    }
}

#[test]
fn a_standbys_save_reopens_the_campaign() {
    let mut room = reopen(&two_levels(), &played_save().bytes).unwrap();
    room.join(2);
    room.run(1000);
    assert_eq!(reopen(&two_levels(), &room.last_save(2).bytes).unwrap().items(5), ["sword", "gem"]);
}

#[test]
fn a_standby_that_leaves_saves_a_checkpoint_that_the_rate_had_held_back() {
    let mut room = Room::new(1, &compile(&two_levels())).with_players(3);
    for owner in [3, 1, 3] {
        room.name_owner(owner);
        room.run(500);
    }
    let before = room.last_save(2).revision;
    room.leave(2);
    assert!(room.last_save(2).revision >= before + 5);
}
