//! Kicks, bans and the lock, against honest players and against clients that ignore them.

use torchpass::handover::Message;
use torchpass::limits::MAX_BANS;
use torchpass::net::{Packet, TurnedAway};
use torchpass::script::{Action, Hand, Link, NetId, Player};

use crate::moves::assert_refused;
use crate::support::{Datagram, Fate, Room, map_world, user};

fn world() -> Vec<u8> {
    map_world("#######\n#$@)..#\n#.....#\n#######")
}

fn room_of(players: NetId) -> Room {
    let mut room = Room::new(1, &world()).with_players(players);
    room.run(1000);
    room
}

fn wait_for(room: &mut Room, net_id: NetId, link: Link) {
    room.run_until(8000, |room| room.view(net_id).link == link);
}

fn remove(room: &mut Room, net_id: NetId, ban: bool) {
    room.act(room.owner.unwrap(), Action::Kick { net_id, ban });
    wait_for(room, net_id, Link::Removed);
}

fn lock(room: &mut Room, on: bool) {
    room.act(room.owner.unwrap(), Action::Lock { on });
    room.run(200);
}

fn hand_over_by_crash(room: &mut Room, heir: NetId) {
    room.crash_unnoticed(1);
    room.name_owner(heir);
    room.report_left(1);
}

fn banned(room: &Room, owner: NetId) -> Vec<String> {
    room.view(owner).bans.unwrap().into_iter().map(|ban| ban.user_id).collect()
}

fn party(room: &Room, net_id: NetId) -> Vec<NetId> {
    room.view(net_id).party.iter().map(|row| row.net_id).collect()
}

fn is_refusal(datagram: &Datagram) -> bool {
    matches!(datagram.packet(), Some(Packet::TurnedAway { .. }))
}

#[track_caller]
fn assert_only_refusals(sent: &[Datagram]) {
    let other = sent.iter().find(|it| !is_refusal(it));
    assert_eq!(other.map(|it| (it.sent_ms, it.from, it.packet())), None);
}

/// Makes a client that never hears that it is unwanted, and so goes on asking.
fn ignore_refusals(room: &mut Room, net_id: NetId) {
    room.intercept(
        move |it| if it.to == net_id && is_refusal(it) { Fate::Drop } else { Fate::Pass },
    );
}

#[test]
fn a_kicked_player_is_told_is_sent_nothing_more_and_may_come_back_on_a_new_connection() {
    let mut room = room_of(4);
    assert!(room.standbys().contains(&2));
    remove(&mut room, 2, false);
    assert_eq!(room.view(2).status_label, "You have been removed from the room.");
    assert!(room.view(2).me.is_none());

    let sent = room.tap(|it| it.to == 2);
    room.act(3, Action::Chat { text: "at last".into(), scope: Default::default() });
    room.run(5000);
    assert_eq!(sent.borrow().len(), 0);
    assert_eq!((party(&room, 3), room.standbys()), (vec![1, 3, 4], vec![3, 4]));

    room.leave(2);
    room.run(200);
    room.join(2);
    wait_for(&mut room, 2, Link::Playing);
    assert!(room.game().campaign.access.kicked.is_empty());
}

#[test]
fn a_client_that_ignores_its_kick_gets_only_refusals_from_this_owner_and_the_next() {
    let mut room = room_of(3);
    let sent = room.tap(|it| it.to == 2);
    ignore_refusals(&mut room, 2);
    room.act(1, Action::Kick { net_id: 2, ban: false });
    room.run(300);
    sent.borrow_mut().clear();
    hand_over_by_crash(&mut room, 3);
    wait_for(&mut room, 3, Link::Playing);
    room.run(10_000);

    assert_only_refusals(&sent.borrow());
    assert!((1..=13).contains(&sent.borrow().len()), "{} refusals", sent.borrow().len());
    assert_eq!((party(&room, 3), room.standbys()), (vec![3], vec![]));
}

#[test]
fn a_ban_outlives_the_owner_and_can_be_listed_and_lifted_by_the_next() {
    let mut room = room_of(3);
    remove(&mut room, 2, true);
    hand_over_by_crash(&mut room, 3);
    room.leave(2);
    room.join_as(user(7, "user2"));
    wait_for(&mut room, 7, Link::Removed);
    wait_for(&mut room, 3, Link::Playing);
    let bans = room.view(3).bans.unwrap();
    assert_eq!((&*bans[0].user_id, &*bans[0].name, bans.len()), ("user2", "user2", 1));
    assert_eq!(room.view(7).bans, None);

    room.act(3, Action::Unban { user_id: "user2".into() });
    wait_for(&mut room, 7, Link::Playing);
    assert!(banned(&room, 3).is_empty());
}

#[test]
fn an_heir_with_no_journal_neither_asks_nor_fetches_from_a_banned_player_who_reconnects() {
    let mut room = room_of(5);
    remove(&mut room, 2, true);
    room.run(1000);
    assert!(!room.standbys().contains(&5));
    let sent = room.tap(|it| matches!(it.to, 2 | 7));
    room.crash_unnoticed(1);
    room.leave(2);
    room.join_as(user(7, "user2"));
    room.name_owner(5);
    room.report_left(1);
    wait_for(&mut room, 5, Link::Playing);
    wait_for(&mut room, 7, Link::Removed);
    assert_only_refusals(&sent.borrow());
}

#[test]
fn a_banned_player_whose_packets_come_before_the_hosts_notice_is_never_a_standby() {
    let mut room = room_of(2);
    let statuses = room.tap(|it| it.from == 2 && matches!(it.message(), Some(Message::Status(_))));
    room.run(300);
    let status = statuses.borrow()[0].bytes.clone();
    remove(&mut room, 2, true);
    room.leave(2);
    let sent = room.tap(|it| it.to == 9);
    for _ in 0..8 {
        room.inject(9, 1, &status);
        room.run(250);
    }
    assert_eq!((sent.borrow().len(), room.standbys()), (0, vec![]));
}

#[test]
fn a_player_is_not_told_of_a_ban_that_a_crash_could_still_undo() {
    let mut room = room_of(3);
    room.intercept(|it| if it.from == 3 { Fate::Drop } else { Fate::Pass });
    room.act(1, Action::Kick { net_id: 2, ban: true });
    room.run(1000);
    assert_ne!(room.view(2).link, Link::Removed);
    room.stop_intercepting();
    wait_for(&mut room, 2, Link::Removed);
}

#[test]
fn a_lock_keeps_out_only_those_who_have_no_character_also_under_the_next_owner() {
    let mut room = room_of(3);
    room.join_as(Player::new(4, "anonymous"));
    wait_for(&mut room, 4, Link::Playing);
    room.leave(3);
    lock(&mut room, true);
    assert!(room.view(1).locked);
    let sent = room.tap(|it| it.to == 5);
    room.join(5);
    wait_for(&mut room, 5, Link::Locked);

    hand_over_by_crash(&mut room, 2);
    room.join_as(user(6, "user3"));
    wait_for(&mut room, 6, Link::Playing);
    room.run(2000);
    assert_eq!((room.view(4).link, room.view(5).link), (Link::Playing, Link::Locked));
    assert_only_refusals(&sent.borrow());

    lock(&mut room, false);
    wait_for(&mut room, 5, Link::Playing);
}

#[test]
fn bans_and_the_lock_are_saved_at_once_and_hold_when_the_save_is_opened() {
    let mut room = room_of(2);
    remove(&mut room, 2, true);
    lock(&mut room, true);
    room.crash(1);
    let save = room.last_save(1);

    let mut room = Room::new(2, &world());
    room.join_with(user(8, "a new address"), |it| it.save = Some(save.bytes.clone())).unwrap();
    room.run_until_ready();
    for (net_id, link) in [(1, Link::Playing), (2, Link::Removed), (3, Link::Locked)] {
        room.join(net_id);
        wait_for(&mut room, net_id, link);
    }
}

#[test]
fn a_room_that_adopts_a_save_keeps_its_bans_its_lock_and_its_players() {
    let mut room = room_of(2);
    room.leave(2);
    let older = room.last_save(1);
    let open = |seed, net_id, save: &[u8]| {
        let mut room = Room::new(seed, &world());
        let player = user(net_id, &format!("user{net_id}"));
        room.join_with(player, |it| it.save = Some(save.into())).unwrap();
        room.run_until_ready();
        room
    };
    let mut elsewhere = open(2, 2, &older.bytes);
    elsewhere.act(2, Action::PickUp { entity: elsewhere.seen(2, "gem")[0].id, hand: Hand::Left });
    elsewhere.run(20_000);
    for user_id in ["user1", "a pest"] {
        elsewhere.act(2, Action::Ban { user_id: user_id.into() });
    }
    elsewhere.run(500);
    let later = elsewhere.last_save(2);

    let mut room = open(3, 1, &older.bytes);
    room.join(3);
    room.join(4);
    room.run_until_ready();
    remove(&mut room, 3, true);
    lock(&mut room, true);
    room.join_with(user(2, "user2"), |it| it.save = Some(later.bytes.clone())).unwrap();
    room.run_until(8000, |room| !room.events(1, "saveOffered").is_empty());
    room.act(1, Action::AdoptSave { net_id: 2 });
    room.run(5000);

    assert_eq!(room.items(2), ["gem"]);
    assert_eq!(banned(&room, 1), ["user3", "a pest"]);
    assert!(room.view(1).locked);
    let links = [1, 2, 3, 4].map(|net_id| room.view(net_id).link);
    assert_eq!(links, [Link::Playing, Link::Playing, Link::Removed, Link::Playing]);
}

#[test]
fn a_banned_player_whom_the_host_names_runs_the_game_for_the_others_and_has_no_say() {
    let mut room = room_of(3);
    remove(&mut room, 2, true);
    hand_over_by_crash(&mut room, 2);
    room.run(3000);
    assert_eq!((room.view(2).link, room.view(3).link), (Link::Removed, Link::Playing));
    assert_eq!(party(&room, 3), [3]);
    room.act(2, Action::Unban { user_id: "user2".into() });
    assert_eq!(room.events(2, "refused")[0]["reason"], "notOwner");
}

#[test]
fn an_opener_who_is_named_again_lifts_its_own_ban_and_no_other() {
    let mut room = room_of(3);
    room.name_owner(2);
    room.run(2000);
    remove(&mut room, 1, true);
    room.act(2, Action::Ban { user_id: "a pest".into() });
    room.leave(1);
    room.run(500);
    room.join_with(user(7, "user1"), |it| it.opener = true).unwrap();
    room.name_owner(7);
    wait_for(&mut room, 7, Link::Playing);
    room.run(1000);
    assert_eq!(banned(&room, 7), ["a pest"]);
    assert_eq!(party(&room, 3).len(), 3);
}

#[test]
fn only_the_owner_removes_anyone_whatever_a_guest_asks_or_sends() {
    let mut room = room_of(4);
    assert_refused(&mut room, 2, Action::Kick { net_id: 3, ban: true }, "notOwner");
    assert_refused(&mut room, 2, Action::Lock { on: true }, "notOwner");
    let removal = Packet::TurnedAway { protocol: 2, link: 0, reason: TurnedAway::Removed };
    for to in [1, 3, 4] {
        room.inject(2, to, &removal.encode(0));
        room.inject(2, to, &Packet::Excluded(vec![1, 3, 4]).encode(0));
    }
    room.run(1000);
    assert!(room.is_ready());
    assert_eq!(party(&room, 3), [1, 2, 3, 4]);
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let mut room = room_of(1);
    room.join_as(Player::new(2, "anonymous"));
    room.run_until_ready();
    let ban = |user_id: &str| Action::Ban { user_id: user_id.into() };
    assert_refused(&mut room, 1, Action::Kick { net_id: 1, ban: false }, "yourself");
    assert_refused(&mut room, 1, ban("user1"), "yourself");
    assert_refused(&mut room, 1, Action::Kick { net_id: 9, ban: false }, "noSuchPlayer");
    assert_refused(&mut room, 1, ban(&"x".repeat(129)), "noSuchPlayer");
    assert_refused(&mut room, 1, Action::Kick { net_id: 2, ban: true }, "noUserId");
    assert_refused(&mut room, 1, Action::Unban { user_id: "user9".into() }, "notBanned");
    (0..MAX_BANS).for_each(|number| room.act(1, ban(&format!("pest{number}"))));
    room.run(200);
    assert_refused(&mut room, 1, ban("one more"), "tooManyBans");
    assert_eq!(banned(&room, 1).len(), MAX_BANS);
}
