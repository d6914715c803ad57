//! The party outlives its owner.

use torchpass::script::{Action, Link, Player, Recipients};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::support::{ATTACK, CLICK_ATTACK, JOIN, Peer, REST, Room, row, state};

fn room_with_xp() -> Room {
    let mut room = Room::of(3);
    for net_id in [1, 2, 2, 3, 3, 3] {
        room.act(net_id, CLICK_ATTACK);
    }
    room.wait(1000);
    room
}

#[test]
fn a_new_owner_that_has_had_no_state_rebuilds_the_party_from_those_present() {
    let mut heir = Peer::new(3, Some(1), &[1, 2, 3, 4]);
    heir.sent();
    heir.owner_is(Some(3));
    let everyone = state(&[row(1, 0), row(2, 0), row(3, 0), row(4, 0)]);
    assert_eq!(heir.sent(), [(Recipients::All, everyone)]);
}

#[test]
fn a_new_owner_keeps_the_rows_that_it_has() {
    let mut heir = Peer::new(3, Some(1), &[1, 2, 3, 4]);
    heir.hear(1, &state(&[row(2, 40), row(9, 5), row(1, 70)]));
    heir.owner_is(Some(3));
    assert_eq!(heir.xp(), [(2, 40), (1, 70), (3, 0), (4, 0)]);
}

#[test]
fn left_and_owner_changed_are_clean_in_either_order() {
    for leaves_first in [true, false] {
        let mut room = room_with_xp();
        if leaves_first {
            room.leave(1);
        }
        room.name_owner(Some(2));
        if !leaves_first {
            room.leave(1);
        }
        room.wait(1000);
        room.assert_xp(&[(2, 20), (3, 30)]);
        room.join(1);
        room.wait(1000);
        room.assert_xp(&[(2, 20), (3, 30), (1, 0)]);
    }
}

#[test]
fn a_net_id_reused_before_the_handover_inherits_neither_the_row_nor_the_room() {
    let mut room = room_with_xp();
    room.leave(1);
    room.owner = None;
    room.join(1);
    room.peer(2).hear(1, &state(&[row(1, 99)]));
    room.name_owner(Some(2));
    room.wait(1000);
    room.assert_xp(&[(2, 20), (3, 30), (1, 0)]);
}

#[test]
fn a_state_that_was_already_on_its_way_does_not_pass_a_leavers_row_on() {
    let mut heir = Peer::new(2, Some(1), &[1, 2, 3]);
    heir.hear(1, &state(&[row(1, 0), row(2, 0), row(3, 30)]));
    heir.left(3);
    heir.joined(Player::new(3, "Newcomer"));
    heir.hear(1, &state(&[row(1, 0), row(2, 0), row(3, 40)]));
    heir.owner_is(Some(2));
    assert_eq!(heir.xp(), [(1, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_newcomer_on_a_reused_net_id_keeps_what_it_earned() {
    let mut room = room_with_xp();
    room.act(1, CLICK_ATTACK);
    room.leave(3);
    room.join(3);
    room.wait(200);
    room.act(3, CLICK_ATTACK);
    room.wait(200);
    room.name_owner(Some(2));
    room.assert_xp(&[(1, 20), (2, 20), (3, 10)]);
}

#[test]
fn a_click_with_no_owner_is_held_for_the_next_one() {
    let mut guest = Peer::new(3, Some(1), &[1, 2, 3]);
    guest.hear(1, &state(&[row(1, 0), row(2, 0), row(3, 0)]));
    guest.sent();
    guest.owner_is(None);
    guest.act(CLICK_ATTACK);
    guest.act(Action::Rest);
    guest.wait(5000);
    assert_eq!(guest.sent(), []);
    assert_eq!(guest.view().link, Link::ChangingHands);
    guest.owner_is(Some(2));
    let expected = [JOIN, ATTACK, REST].map(|bytes| (Recipients::One(2), bytes.to_vec()));
    assert_eq!(guest.sent(), expected);
}

#[test]
fn held_clicks_count_once_whoever_hears_of_the_new_owner_first() {
    for order in [[2, 3], [3, 2]] {
        let mut room = room_with_xp();
        room.leave(1);
        room.act(2, CLICK_ATTACK);
        room.act(3, CLICK_ATTACK);
        for net_id in order {
            room.peer(net_id).owner_is(Some(2));
            room.wait(300);
        }
        room.wait(2000);
        room.assert_xp(&[(2, 30), (3, 40)]);
    }
}

#[test]
fn a_state_that_beats_the_notice_is_dropped_and_the_guest_catches_up() {
    let mut room = room_with_xp();
    room.peer(1).owner_is(Some(2));
    room.peer(2).owner_is(Some(2));
    room.act(2, CLICK_ATTACK);
    room.wait(1000);
    assert_eq!(room.peer(3).xp(), [(1, 10), (2, 20), (3, 30)]);
    room.peer(3).owner_is(Some(2));
    assert!(!room.peer(3).view().ready);
    room.deliver();
    room.assert_xp(&[(1, 10), (2, 30), (3, 30)]);
    assert!(room.peer(3).view().ready);
}

#[test]
fn an_owner_that_leaves_sends_the_changes_that_were_waiting() {
    let mut room = Room::of(2);
    room.act(1, CLICK_ATTACK);
    room.act(2, CLICK_ATTACK);
    room.peer(1).destroy();
    room.deliver();
    room.leave(1);
    room.name_owner(Some(2));
    room.assert_xp(&[(2, 10)]);
}

#[test]
fn a_join_or_a_leave_goes_out_at_once_though_a_click_has_just_been_broadcast() {
    let mut owner = Peer::new(1, Some(1), &[1, 2, 3]);
    owner.hear(2, JOIN);
    owner.wait(1000);
    owner.act(CLICK_ATTACK);
    owner.tick(10.0);
    owner.sent();

    owner.hear(3, JOIN);
    assert_eq!(owner.sent(), [(Recipients::All, state(&[row(1, 10), row(2, 0), row(3, 0)]))]);
    owner.tick(10.0);
    owner.left(2);
    assert_eq!(owner.sent(), [(Recipients::All, state(&[row(1, 10), row(3, 0)]))]);

    owner.act(CLICK_ATTACK);
    assert_eq!(owner.sent(), [], "clicks are still merged");
}
