//! Frozen peers, hidden tabs and stuttering hosts.

use torchpass::net::Packet;

use crate::den::{den, reach_for_a_gem, take_a_gem, was_told_of_a_loss};

#[test]
fn a_frozen_standby_holds_up_rewards_for_under_three_seconds() {
    for players in [2, 3, 5] {
        let mut room = den(1, players);
        room.freeze(room.standbys()[0], 60_000);
        let took_ms = take_a_gem(&mut room, 1);
        assert!((1000..3000).contains(&took_ms), "{took_ms} ms with {players} players");
    }
}

#[test]
fn an_owner_that_ticks_once_a_second_still_takes_over_and_confirms() {
    let mut room = den(1, 4);
    room.peer_mut(4).tick_every_ms = 1000;
    room.run(3000);
    room.name_owner(4);
    room.run_until_ready();
    assert!(take_a_gem(&mut room, 2) <= 4000);
}

#[test]
fn a_successor_whose_tab_is_shown_again_still_waits_a_whole_second_for_answers() {
    for hidden_ms in (3100..4000).step_by(200) {
        let mut room = den(1, 4);
        let (heir, silent) = (room.standbys()[0], room.standbys()[1]);
        room.peer_mut(heir).tick_every_ms = 1000;
        room.run(hidden_ms);
        room.peer_mut(heir).tick_every_ms = 50;
        room.freeze(silent, 5000);
        let welcomes = room.tap(|it| matches!(it.packet(), Some(Packet::Welcome(_))));
        room.name_owner(heir);
        room.run(950);
        assert!(welcomes.borrow().is_empty(), "hidden for {hidden_ms} ms");
        room.run(2000);
        assert!(!welcomes.borrow().is_empty(), "hidden for {hidden_ms} ms");
    }
}

#[test]
fn an_owner_whose_every_other_tick_is_late_still_confirms() {
    let mut room = den(1, 3);
    for stutter in 0..12 {
        room.freeze(1, 300);
        room.run(400);
        if stutter == 2 {
            reach_for_a_gem(&mut room, 2);
        }
    }
    assert_eq!(room.items(2), ["gem"]);
}

#[test]
fn an_owner_that_wakes_after_being_replaced_confirms_nothing() {
    for seed in 0..20 {
        let mut room = den(seed, 4);
        let confirmed = room.probe(1).confirmed_tick;
        room.freeze(1, 60_000);
        let holder = room.standbys()[0];
        room.name_owner(holder);
        room.run_until_ready();
        take_a_gem(&mut room, 4);
        room.leave(5 - holder);
        while room.step(70_000).is_some() {
            assert!(room.probe(1).confirmed_tick <= confirmed, "seed {seed}");
        }
        assert!(room.is_ready() && room.probe(1).game.is_none() && room.items(4) == ["gem"]);
    }
}

#[test]
fn a_claimant_that_wakes_reads_its_queue_before_it_gives_up_on_a_journal() {
    for seed in 0..20 {
        let mut room = crate::den::empty_den(seed).with_options(|it| it.standbys = 1);
        room = crate::den::settled(room, 3);
        let (holder, sleeper) = (room.standbys()[0], 5 - room.standbys()[0]);
        let campaign = room.game().campaign.id;
        room.freeze(sleeper, 20_000);
        // Its queue says that everyone it knew has left and that it is the owner, and only then
        // that someone else has come.
        for gone in [1, holder] {
            room.notify(sleeper, 0, crate::support::Notice::Left(gone));
        }
        room.notify(sleeper, 0, crate::support::Notice::Owner(Some(sleeper)));
        room.join(4);
        room.leave(holder);
        room.run(5000);
        room.crash(1);
        room.run(15_000);
        room.run_until_ready();
        assert_eq!(room.game().campaign.id, campaign, "seed {seed}");
        assert!(!was_told_of_a_loss(&room, 4));
    }
}
