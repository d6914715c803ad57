//! What a click does, and what its player is shown.

use std::collections::BTreeSet;

use torchpass::party::Party;
use torchpass::script::{Action, Behaviour, BotStyle, Effects, Player, StartOptions};

use crate::support::{CLICK_ATTACK, Peer, Room, options, row, state};

#[test]
fn an_attack_gives_each_amount_from_10_to_25_and_no_other() {
    let mut out = Effects::default();
    let mut party = Party::start(options(1, Some(1), &[1]), 0.0, &mut out).unwrap();
    let mut shown = BTreeSet::new();
    for _ in 0..500 {
        party.on_action(CLICK_ATTACK, 0.0, &mut out);
        shown.insert(party.view(0.0).status_label);
    }
    assert_eq!(shown, (10..=25).map(|xp| format!("P1 +{xp} xp")).collect());
}

#[test]
fn a_guest_sees_the_result_of_its_own_action_and_not_of_anothers() {
    let mut room = Room::of(3);
    for (action, status) in [(CLICK_ATTACK, "P2 +10 xp"), (Action::Rest, "P2 rested")] {
        room.act(2, action);
        room.wait(500);
        room.act(3, CLICK_ATTACK);
        room.wait(500);
        assert_eq!(room.peer(2).view().status_label, status);
    }
}

#[test]
fn a_guest_of_the_original_sees_its_gain_across_a_level_up() {
    let mut guest = Peer::new(2, Some(1), &[1, 2]);
    guest.hear(1, &state(&[row(1, 0), (2, 120, 120, 3, 190)]));
    guest.act(CLICK_ATTACK);
    assert_eq!(guest.view().status_label, "");
    guest.hear(1, &state(&[row(1, 0), (2, 130, 130, 4, 7)]));
    assert_eq!(guest.view().status_label, "P2 +17 xp");
    assert_eq!(guest.events("levelUp", "level"), [4]);
}

#[test]
fn rest_restores_hp() {
    let mut heir = Peer::new(2, Some(1), &[1, 2]);
    heir.hear(1, &state(&[(2, 40, 100, 1, 0)]));
    heir.owner_is(Some(2));
    heir.act(Action::Rest);
    assert_eq!(heir.view().party[0].hp, 100);
}

#[test]
fn a_name_stays_one_line_of_text() {
    let players = vec![Player::new(1, "<b>Ada</b> &amp;\nBram")];
    let mut owner = Peer::start(StartOptions::new("party", 1, Some(1), players, b"seed"));
    owner.act(Action::Rest);
    assert_eq!(owner.view().status_label, "<b>Ada</b> &amp; Bram rested");
}

#[test]
fn the_autopilot_attacks_once_a_second_until_it_is_switched_off() {
    let mut room = Room::of(2);
    for on in [true, false] {
        room.act(2, Action::Autopilot { on, style: BotStyle::default() });
        room.wait(5000);
        room.assert_xp(&[(1, 0), (2, 50)]);
    }
}

#[test]
fn an_action_of_the_dungeon_is_refused_by_name() {
    let mut owner = Peer::new(1, Some(1), &[1]);
    owner.act(Action::Move { dir: [1.0, 0.0] });
    assert_eq!(owner.events("refused", "action"), ["move"]);
    assert_eq!(owner.events("refused", "reason"), ["unsupported"]);
}
