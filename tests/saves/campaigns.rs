//! Which campaign a room plays, and how much one holds.

use torchpass::limits::{MAX_CHARACTERS, MAX_SAVE_BYTES, MAX_USER_ID_BYTES};

use crate::returning::full_campaign;
use crate::support::{Room, compile, user};
use crate::{played_save, reopen, two_levels};

#[test]
fn a_running_room_wins_over_a_joiners_save_and_never_overwrites_it() {
    for standbys in [0, 2] {
        let save = played_save();
        let room = Room::new(3, &compile(&two_levels()));
        let mut room = room.with_options(move |it| it.standbys = standbys).with_players(1);
        room.join_with(user(2, "other"), |it| it.save = Some(save.bytes)).unwrap();
        room.run(1000);
        assert_eq!(room.view(2).r#match.unwrap().level, 0);
        room.crash(1);
        room.run(5000);
        room.leave(2);
        let saves = &room.peer(2).saves;
        assert!(!saves.is_empty() && saves.iter().all(|it| it.campaign != save.campaign));
    }
}

#[test]
fn a_full_campaign_says_so_keeps_its_characters_and_fits_in_a_save() {
    let name = |number: usize| format!("{number:x>MAX_USER_ID_BYTES$}");
    let mut room = Room::new(1, &compile(&two_levels())).with_options(|it| it.standbys = 0);
    room.join_with(user(1, "user1"), |it| it.save = Some(full_campaign(name, 1))).unwrap();
    room.join_as(user(2, "one too many"));
    room.join_as(user(3, &name(1)));
    room.run_until_ready();
    assert_eq!(room.events(2, "warning")[0]["code"], "campaignFull");
    assert!(room.events(3, "warning").is_empty());

    room.leave(1);
    let save = room.last_save(1).bytes;
    println!("a full campaign saves in {} bytes", save.len());
    assert!(save.len() <= MAX_SAVE_BYTES);
    let room = reopen(&two_levels(), &save).unwrap();
    let kept = room.game().party.characters().filter(|it| it.user_id.is_some());
    assert_eq!(kept.count(), MAX_CHARACTERS);
}
