//! Getting a place in the party.

use torchpass::party::Party;
use torchpass::script::{Behaviour, Context, Effects, Link, Player, Recipients, StartOptions};

use crate::support::{ATTACK, CLICK_ATTACK, JOIN, Peer, options, player, row, state};

fn refusal(options: StartOptions) -> String {
    Party::start(options, 0.0, &mut Effects::default()).err().expect("it started").0
}

#[test]
fn a_join_request_is_resent_until_the_player_has_a_row() {
    let mut guest = Peer::new(2, Some(1), &[1, 2]);
    guest.hear(1, &state(&[row(1, 0)]));
    guest.wait(3000);
    assert_eq!(guest.sent(), vec![(Recipients::One(1), JOIN.to_vec()); 4]);
    assert!(!guest.view().ready);

    guest.hear(1, &state(&[row(1, 0), row(2, 0)]));
    guest.wait(10_000);
    assert_eq!(guest.sent(), []);
    assert!(guest.view().ready);
    assert_eq!(guest.events("link", "state"), ["playing"]);
}

#[test]
fn a_player_who_starts_with_no_owner_asks_the_first_one() {
    let mut guest = Peer::new(2, None, &[1, 2]);
    guest.wait(3000);
    assert_eq!(guest.sent(), []);
    assert_eq!(guest.view().link, Link::Connecting);
    guest.owner_is(Some(1));
    assert_eq!(guest.sent(), [(Recipients::One(1), JOIN.to_vec())]);
}

#[test]
fn a_request_that_arrives_after_its_sender_left_makes_no_row() {
    let mut owner = Peer::new(1, Some(1), &[1, 2]);
    owner.left(2);
    owner.hear(2, JOIN);
    assert_eq!(owner.xp(), [(1, 0)]);
}

#[test]
fn a_repeated_notice_keeps_the_row_and_a_new_player_on_its_net_id_does_not() {
    let mut owner = Peer::new(1, Some(1), &[1, 2]);
    owner.hear(2, JOIN);
    owner.hear(2, ATTACK);
    owner.joined(player(1));
    owner.joined(player(2));
    assert_eq!(owner.xp(), [(1, 0), (2, 10)]);
    owner.joined(Player::new(2, "Someone else"));
    owner.hear(2, JOIN);
    assert_eq!(owner.xp(), [(1, 0), (2, 0)]);
}

#[test]
fn a_spectator_sees_the_party_and_takes_no_place() {
    let players = vec![Player { spectator: true, ..player(1) }, player(2)];
    let mut server = Peer::start(StartOptions::new("party", 1, Some(1), players, b"seed"));
    server.hear(2, JOIN);
    server.act(CLICK_ATTACK);
    assert_eq!(server.xp(), [(2, 0)]);
    assert_eq!(server.events("refused", "reason"), ["spectator"]);
    assert!(server.view().ready);
}

#[test]
fn a_packet_limit_too_small_for_a_full_state_is_refused() {
    let mut options = options(1, Some(1), &[1]);
    options.max_packet_bytes = 1157;
    Peer::start(options.clone());
    options.max_packet_bytes = 1156;
    assert_eq!(refusal(options), "maxPacketBytes is 1156, but a full party's STATE needs 1157");
}

#[test]
fn an_avatar_or_a_prop_is_refused() {
    for context in [Context::Avatar, Context::Prop] {
        let mut options = options(1, Some(1), &[1]);
        options.context = context;
        assert!(refusal(options).contains("roster, ownership and storage"));
    }
}
