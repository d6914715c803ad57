//! The party game's optional saves.

use torchpass::party::Party;
use torchpass::script::{Behaviour, Effect, Effects, Link, NetId, Player, StartOptions};

use crate::support::{ATTACK, CLICK_ATTACK, JOIN, Peer, options, player, row, state};

/// user-1 at level 2 with 20 xp, and user-2 with 30.
const VERSION_1: &[u8] = include_bytes!("../fixtures/saves/party-v1.save");

fn saving(me: NetId, present: &[NetId], save: Option<&[u8]>) -> StartOptions {
    let mut options = options(me, Some(present[0]), present);
    options.persist = true;
    options.save = save.map(<[u8]>::to_vec);
    options
}

/// The campaign, revision and bytes of each save so far.
fn saves(peer: &Peer) -> Vec<(String, u64, Vec<u8>)> {
    let read = |effect: &Effect| match effect.clone() {
        Effect::Save { campaign, revision, bytes } => Some((campaign, revision, bytes)),
        _ => None,
    };
    peer.effects.as_slice().iter().filter_map(read).collect()
}

fn last_save(mut peer: Peer) -> (String, u64, Vec<u8>) {
    peer.destroy();
    saves(&peer).pop().unwrap()
}

/// The user of `player(user)`, on another connection.
fn returning(user: NetId, net_id: NetId) -> Player {
    Player { net_id, ..player(user) }
}

#[test]
fn nothing_is_saved_or_opened_unless_the_host_asks() {
    let mut options = saving(1, &[1], Some(VERSION_1));
    options.persist = false;
    let mut owner = Peer::start(options);
    owner.act(CLICK_ATTACK);
    owner.wait(10_000);
    owner.destroy();
    assert_eq!((owner.xp(), saves(&owner)), (vec![(1, 10)], vec![]));
}

#[test]
fn a_save_of_version_1_opens_and_gives_characters_by_user_id() {
    let mut owner = Peer::start(saving(1, &[1, 2], Some(VERSION_1)));
    owner.left(2);
    owner.joined(returning(9, 2));
    owner.joined(returning(2, 7));
    owner.hear(2, JOIN);
    owner.hear(7, JOIN);
    assert_eq!(owner.party.inspect(), state(&[(1, 110, 110, 2, 20), row(2, 0), row(7, 30)]));
}

#[test]
fn a_reopened_campaign_keeps_its_name_and_those_who_had_left() {
    let mut owner = Peer::start(saving(1, &[1, 2], None));
    owner.hear(2, JOIN);
    owner.hear(2, ATTACK);
    owner.left(2);
    let (campaign, revision, bytes) = last_save(owner);

    let mut options = saving(2, &[2], Some(&bytes));
    options.seed = b"another".into();
    let reopened = Peer::start(options);
    assert_eq!(reopened.xp(), [(2, 10)]);
    let later = last_save(reopened);
    assert!(later.0 == campaign && later.1 > revision);
}

#[test]
fn saves_come_five_seconds_apart_and_only_after_a_change() {
    let mut owner = Peer::start(saving(1, &[1], None));
    for _ in 0..200 {
        owner.act(CLICK_ATTACK);
        owner.wait(50);
    }
    owner.wait(60_000);
    assert_eq!(saves(&owner).iter().map(|save| save.1).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_save_damaged_or_cut_at_any_byte_is_refused() {
    for at in 0..VERSION_1.len() {
        let mut flipped = VERSION_1.to_vec();
        flipped[at] ^= 1;
        for bytes in [&flipped, &VERSION_1[..at]] {
            let mut out = Effects::default();
            let error = Party::start(saving(1, &[1], Some(bytes)), 0.0, &mut out).err().unwrap();
            assert!(error.0.starts_with("save: "), "{error}");
            assert_eq!(out.as_slice(), []);
        }
    }
}

#[test]
fn a_running_room_wins_over_a_joiners_save_and_never_overwrites_it() {
    let (brought, _, bytes) = last_save(Peer::start(saving(2, &[2], None)));
    let mut joiner = Peer::start(saving(2, &[1, 2], Some(&bytes)));
    joiner.hear(1, &state(&[row(1, 70), row(2, 5)]));
    joiner.left(1);
    joiner.owner_is(Some(2));
    joiner.joined(returning(1, 3));
    joiner.hear(3, JOIN);
    joiner.destroy();
    assert_eq!(joiner.xp(), [(2, 5), (3, 70)]);
    assert!(saves(&joiner).len() > 1 && saves(&joiner).iter().all(|save| save.0 != brought));
}

#[test]
fn a_joiner_is_told_once_if_the_room_lacks_its_saved_character() {
    for (given_xp, warnings) in [(0, vec!["notRestored"]), (30, vec![])] {
        let mut joiner = Peer::start(saving(2, &[1, 2], Some(VERSION_1)));
        joiner.hear(1, &state(&[row(1, 0)]));
        joiner.hear(1, &state(&[row(1, 0), row(2, given_xp)]));
        joiner.hear(1, &state(&[row(1, 10), row(2, given_xp)]));
        assert_eq!(joiner.events("warning", "code"), warnings);
    }
}

#[test]
fn a_guest_that_must_restart_the_room_uses_its_save() {
    let mut guest = Peer::start(saving(2, &[1, 2], Some(VERSION_1)));
    guest.left(1);
    guest.owner_is(Some(2));
    assert_eq!(guest.xp(), [(2, 30)]);
}

#[test]
fn a_player_who_returns_before_it_is_seen_to_leave_gets_its_character_once() {
    let everyone: Vec<_> = (1..=64).collect();
    let mut owner = Peer::start(saving(1, &everyone, Some(VERSION_1)));
    (2..=64).for_each(|net_id| owner.hear(net_id, JOIN));
    owner.joined(returning(2, 99));
    for net_id in [99, 2] {
        owner.hear(net_id, JOIN);
        owner.hear(net_id, ATTACK);
    }
    assert_eq!((owner.xp().len(), owner.xp()[1]), (64, (99, 40)));

    let mut replaced = Peer::start(saving(2, &[1, 2], None));
    replaced.joined(returning(2, 99));
    replaced.hear(1, &owner.party.inspect());
    assert_eq!(replaced.view().link, Link::Elsewhere);
}

#[test]
fn a_player_with_no_user_id_is_told_that_its_character_will_not_last() {
    let mut options = saving(1, &[1], None);
    options.players[0].user_id = None;
    assert_eq!(Peer::start(options).events("warning", "code"), ["noUserId"]);
}

#[test]
fn a_full_campaign_says_so_once_and_its_save_still_opens() {
    let mut owner = Peer::start(saving(1, &[1], None));
    owner.act(CLICK_ATTACK);
    owner.wait(6000);
    for net_id in 2..=1030 {
        owner.joined(player(net_id));
        owner.hear(net_id, JOIN);
        owner.hear(net_id, ATTACK);
        owner.left(net_id);
    }
    assert_eq!(owner.events("warning", "code"), ["campaignFull"]);
    let (_, _, bytes) = last_save(owner);
    assert_eq!(Peer::start(saving(1024, &[1024], Some(&bytes))).xp(), [(1024, 10)]);
    assert_eq!(Peer::start(saving(1025, &[1025], Some(&bytes))).xp(), [(1025, 0)]);
}

#[test]
fn visitors_who_earn_nothing_never_fill_a_campaign() {
    let mut owner = Peer::start(saving(1, &[1], None));
    for net_id in 2..=1030 {
        owner.joined(player(net_id));
        owner.hear(net_id, JOIN);
        if net_id == 2 || net_id == 1030 {
            owner.hear(net_id, ATTACK);
        }
        owner.left(net_id);
    }
    assert!(owner.events("warning", "code").is_empty());
    let (_, _, bytes) = last_save(owner);
    for net_id in [2, 1030] {
        assert_eq!(Peer::start(saving(net_id, &[net_id], Some(&bytes))).xp(), [(net_id, 10)]);
    }
}
