//! Under an upload cap, a campaign's absent characters follow the game and never hold it up.

use torchpass::handover::Message;
use torchpass::net::{AbsentMessage, Packet};
use torchpass::script::{Action, NetId};

use crate::den::{empty_den, fight, take_a_gem, was_told_of_a_loss};
use crate::support::{
    Fate, Room, absent_user, busiest_second_bytes, save_with_absent_characters, user,
};

const CAP: u32 = 11_000;
const ABSENT: usize = 500;

/// Player 1 opens the campaign as a returning user, and three guests join at once.
fn reopened_with(standbys: usize) -> Room {
    let mut room = empty_den(1).with_options(move |options| {
        options.upload_bytes_per_second = Some(CAP);
        options.standbys = standbys;
    });
    let save = save_with_absent_characters(room.world.as_ref().unwrap(), ABSENT);
    room.join_with(user(1, &absent_user(1)), |options| options.save = Some(save)).unwrap();
    room.join_as(user(2, &absent_user(2)));
    room.join(3);
    room.join(4);
    room
}

fn reopened() -> Room {
    reopened_with(2)
}

/// How many of the save's characters the owner has, each as it was saved or better.
fn characters_kept(room: &Room) -> usize {
    let is_kept = |number| {
        let user_id = Some(absent_user(number));
        let mut characters = room.game().party.characters();
        characters.any(|it| it.user_id == user_id && it.sheet.score >= number as u32)
    };
    (0..ABSENT).filter(|&number| is_kept(number)).count()
}

#[track_caller]
fn assert_plays_within_3_s_and_confirms_within_10(room: &mut Room, player: NetId) {
    let playing_ms = room.run_until_ready();
    let confirming_ms = playing_ms + take_a_gem(room, player);
    println!("playing after {playing_ms} ms, confirming after {confirming_ms} ms");
    assert!(playing_ms <= 3000 && confirming_ms <= 10_000);
}

#[test]
fn a_reopened_campaign_is_played_at_once_and_its_absent_characters_follow_within_the_cap() {
    let mut room = reopened();
    let sent = room.tap(|it| it.from == 1);
    assert_plays_within_3_s_and_confirms_within_10(&mut room, 3);
    assert_eq!(room.row(2).score, 2);
    room.run(60_000);
    assert!(busiest_second_bytes(&sent.borrow()) <= CAP as usize);
    for standby in room.standbys() {
        assert_eq!(room.probe(standby).copy.unwrap().party.characters().count(), ABSENT + 2);
    }
}

#[test]
fn a_standby_takes_over_at_once_and_sends_the_other_nothing_that_it_holds() {
    let mut room = reopened();
    room.run(70_000);
    let [heir, other] = room.standbys()[..] else { panic!("there are two standbys") };
    let resent = room.tap(move |it| {
        it.to == other
            && (matches!(it.message(), Some(Message::Checkpoint(_)))
                || matches!(it.packet(), Some(Packet::Absent(AbsentMessage::Part(_)))))
    });
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(heir);
    assert_plays_within_3_s_and_confirms_within_10(&mut room, 4);
    room.run(10_000);
    assert!(resent.borrow().is_empty());
    assert_eq!(characters_kept(&room), ABSENT);
}

#[test]
fn an_heir_that_holds_nothing_plays_before_the_absent_characters_have_come() {
    let mut room = reopened();
    room.run(70_000);
    let heir = (2..=4).find(|net_id| !room.standbys().contains(net_id)).unwrap();
    let taps: Vec<_> = (2..=4).map(|net_id| room.tap(move |it| it.from == net_id)).collect();
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(heir);
    assert!(room.run_until_ready() <= 3000 && characters_kept(&room) < ABSENT);

    // One whose character has not come yet waits for it, and is not given a new one.
    let is_missing = |number| {
        let user_id = Some(absent_user(number));
        room.game().party.characters().all(|it| it.user_id != user_id)
    };
    let late = (3..ABSENT).find(|&number| is_missing(number)).unwrap();
    room.join_as(user(5, &absent_user(late)));
    room.run_until_ready();
    assert_eq!(room.row(5).score, late as u32);
    room.run(10_000);
    assert_eq!(characters_kept(&room), ABSENT);
    assert!(taps.iter().all(|sent| busiest_second_bytes(&sent.borrow()) <= CAP as usize));
}

#[test]
fn characters_that_had_not_arrived_at_a_crash_return_with_the_old_owner() {
    let mut room = reopened();
    room.run(6000);
    take_a_gem(&mut room, 3);
    room.crash(1);
    assert_plays_within_3_s_and_confirms_within_10(&mut room, 4);
    room.run(10_000);
    assert!(characters_kept(&room) < ABSENT);

    // A user who returns meanwhile plays a stand-in, and then has the gains of both.
    let is_missing = |number| {
        let user_id = Some(absent_user(number));
        room.game().party.characters().all(|it| it.user_id != user_id)
    };
    let early = (100..ABSENT).find(|&number| is_missing(number)).unwrap();
    room.join_as(user(5, &absent_user(early)));
    room.run_until_ready();
    assert_eq!(
        (room.row(5).score, room.events(5, "warning")[0]["code"].as_str()),
        (0, Some("standIn"))
    );
    take_a_gem(&mut room, 5);

    let save = room.last_save(1).bytes;
    room.join_with(user(6, &absent_user(1)), |options| options.save = Some(save)).unwrap();
    room.run(15_000);
    assert_eq!(characters_kept(&room), ABSENT);
    assert_eq!((room.row(5).score, room.row(5).xp), (early as u32, 10));
    assert!(room.items(5) == ["gem"] && room.items(3) == ["gem"]);
}

#[test]
fn an_older_save_does_not_stand_in_for_characters_that_have_played_since() {
    let mut room = reopened();
    let old_save = save_with_absent_characters(room.world.as_ref().unwrap(), ABSENT);
    // So many come and go that the first of them are left out of a checkpoint.
    for number in 100..160 {
        room.join_as(user(9, &absent_user(number)));
        room.run(1000);
        room.leave(9);
    }
    for standby in room.standbys() {
        room.crash(standby);
    }
    room.run(4000);
    room.crash(1);
    room.run_until_ready();
    let kept = characters_kept(&room);
    room.join_with(user(5, "old friend"), |options| options.save = Some(old_save)).unwrap();
    room.run(20_000);
    assert!(kept < ABSENT && characters_kept(&room) == kept);
}

#[test]
fn a_goodbye_never_leaves_a_blank_game() {
    for (standbys, after_ms) in [(2, 30_000), (2, 600), (0, 30_000)] {
        let mut room = reopened_with(standbys);
        room.run(after_ms);
        let campaign = room.game().campaign.id;
        room.destroy(1);
        room.run(100);
        room.report_left(1);
        room.name_owner(2);
        assert_plays_within_3_s_and_confirms_within_10(&mut room, 3);
        assert_eq!((room.game().campaign.id, room.row(2).score), (campaign, 2));
        assert!(!was_told_of_a_loss(&room, 2), "{standbys} standbys, after {after_ms} ms");
    }
}

#[test]
fn attacks_never_wait_for_confirmation() {
    let mut room = reopened();
    room.run(10_000);
    // Each new standby is dropped before it has acknowledged anything.
    room.intercept(|it| match it.message() {
        Some(Message::Log(_) | Message::Checkpoint(_)) => Fate::Drop,
        _ => Fate::Pass,
    });
    for net_id in 5..=20 {
        room.join(net_id);
    }
    room.run(1000);
    let confirmed = room.probe(1).confirmed_tick;
    for _ in 0..600 {
        room.act(2, Action::Attack { aim: Some([0.0, 1.0]) });
        room.run(100);
    }
    assert_eq!(room.probe(1).confirmed_tick, confirmed);
    assert!(room.seated(2).applied > 100 && room.events(2, "refused").is_empty());

    room.stop_intercepting();
    fight(&mut room, 20_000);
    assert!(room.probe(1).confirmed_tick > confirmed);
}
