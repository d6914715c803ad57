//! Owners that crash or change at the worst moment.

use torchpass::content::MonsterId;
use torchpass::net::Packet;
use torchpass::script::{Action, Hand, Link, NetId};

use crate::den::{den, empty_den, fight, settled, take_a_gem, was_told_of_a_loss};
use crate::support::{Notice, Room, map_world};

fn progress(room: &Room, net_id: NetId) -> (u32, u32) {
    (room.row(net_id).level, room.row(net_id).xp)
}

#[test]
fn rewards_are_there_once_after_the_owner_dies_in_a_fight_and_its_successor_mid_takeover() {
    for successor_lives_ms in [0, 60, 110, 160, 220, 300] {
        let mut room = den(successor_lives_ms, 5);
        take_a_gem(&mut room, 4);
        fight(&mut room, 4000);
        let before = [2, 3, 4].map(|it| progress(&room, it));
        assert_ne!(before, [(1, 0); 3]);
        room.crash_unnoticed(1);
        room.report_left(1);
        room.name_owner(5);
        room.run(successor_lives_ms);
        room.crash(5);
        room.run_until_ready();
        room.run(1000);

        assert!((2..).zip(before).all(|(it, before)| progress(&room, it) >= before));
        let state = room.game().state();
        assert_eq!(
            state.party.characters().map(|it| it.sheet.score).sum::<u32>(),
            state.party.score
        );
        assert_eq!((room.items(4).len(), room.seen(4, "gem").len()), (1, 3));
        assert!(!was_told_of_a_loss(&room, 4));
    }
}

#[test]
fn nothing_rolls_back_when_notices_come_two_seconds_apart_even_for_a_b_a() {
    for seed in 0..12 {
        let mut room = den(seed, 5);
        room.notice_spread_ms = 2000;
        let mut shown = [(1, 0); 5];
        for (owner, beats) in [(5, 1 + 3 * seed), (1, 60)] {
            room.name_owner(owner);
            for _ in 0..beats {
                fight(&mut room, 100);
                let now = [1, 2, 3, 4, 5].map(|it| progress(&room, it));
                assert!(now.iter().zip(shown).all(|(now, was)| *now >= was), "seed {seed}");
                shown = now;
            }
        }
        assert!(room.is_ready() && (1..=5).all(|it| !was_told_of_a_loss(&room, it)), "seed {seed}");
        take_a_gem(&mut room, 3);
    }
}

#[test]
fn two_claimants_that_outbid_each_other_for_two_seconds_lose_nothing() {
    let mut room = settled(empty_den(1).with_options(|it| it.standbys = 0), 3);
    take_a_gem(&mut room, 3);
    room.conditions.delay_ms = 10;
    room.notify(1, 0, Notice::Owner(Some(3)));
    room.notify(1, 1, Notice::Owner(Some(1)));
    room.owner = Some(2);
    for (net_id, delay_ms) in [(1, 2000), (2, 0), (3, 0)] {
        room.notify(net_id, delay_ms, Notice::Owner(Some(2)));
    }
    room.run_until_ready();
    assert_eq!(room.items(3), ["gem"]);
}

#[test]
fn a_join_finishes_when_the_owner_dies_halfway_through_it_or_the_joiner_is_made_owner() {
    for (after_ms, next_owner) in (0..8).flat_map(|step| [(step * 40, 2), (step * 40, 4)]) {
        let mut room = den(after_ms, 3);
        take_a_gem(&mut room, 3);
        let campaign = room.game().campaign.id;
        room.join(4);
        room.run(after_ms);
        let sent = room.tap(|it| matches!(it.packet(), Some(Packet::Welcome(_))));
        room.crash_unnoticed(1);
        room.report_left(1);
        room.name_owner(next_owner);
        room.run(200);
        room.run_until_ready();

        assert_eq!((room.items(3).len(), room.seen(4, "gem").len()), (1, 3));
        assert!(sent.borrow().iter().all(
            |it| matches!(it.packet(), Some(Packet::Welcome(welcome)) if welcome.campaign == campaign)
        ));
    }
}

#[test]
fn sixty_four_players_grab_one_item_as_the_owner_crashes_and_one_gets_it() {
    for crash_after_ms in [0, 70, 200] {
        let mut room = Room::new(crash_after_ms, &map_world("####\n#@$#\n####"));
        room.join_as(torchpass::script::Player {
            spectator: true,
            ..crate::support::user(99, "host")
        });
        room = room.with_players(64);
        room.run(1000);
        for net_id in 1..=64 {
            let entity = room.seen(net_id, "gem")[0].id;
            room.act(net_id, Action::PickUp { entity, hand: Hand::Left });
        }
        room.run(crash_after_ms);
        room.crash(99);
        room.run_until_ready();
        room.run(1000);

        let outcome = |it| (room.items(it).len(), room.events(it, "refused").len());
        let count = |wanted| (1..=64).filter(|&it| outcome(it) == wanted).count();
        assert_eq!((count((1, 0)), count((0, 1))), (1, 63), "after {crash_after_ms} ms");
        assert!(room.seen(1, "gem").is_empty());
    }
}

#[test]
fn a_newcomer_carries_on_with_the_same_wave_monsters_projectiles_possessions_and_dice() {
    use torchpass::content::{Group, Wave};
    let mut world =
        crate::support::world_of(&["############\n#@G/......a#\n#..#......a#\n############"]);
    let groups = vec![Group { monster: MonsterId(2), count: 3, per_player_percent: 0 }];
    world.levels[0].waves = vec![Wave { delay_ms: 500, groups }];
    let mut room = Room::new(1, &crate::support::compile(&world)).with_players(3);
    room.act(2, Action::Possess { entity: room.seen(2, "golem")[0].id });
    room.run_until(9000, |room| {
        !room.seen(2, "dart").is_empty() && room.game().zones.only().wave_monsters() > 0
    });
    let mut original = room.game().clone();
    room.join(4);
    room.name_owner(4);
    while room.try_game().is_none() {
        room.step(20_000).expect("the newcomer takes over");
    }
    let adopted = room.game().state();
    while original.tick() < adopted.tick() {
        original.advance(&[]);
    }
    assert!(adopted.party.seated().any(|(_, player)| player.steering.is_some()));
    // The newcomer may have seated itself already, which changes nothing else.
    let mut adopted = adopted.clone();
    adopted.party.players.truncate(3);
    adopted.zones[0].next_spawn = original.zones.only().state.next_spawn;
    assert_eq!(adopted, original.state());
}

#[test]
fn players_see_that_the_world_is_changing_hands() {
    let mut room = den(1, 3);
    room.crash(1);
    room.run(10);
    let view = room.view(3);
    assert_eq!((view.link, view.ready), (Link::ChangingHands, false));
    assert!(view.status_label.contains("changing hands") && view.me.is_some());
    room.run_until_ready();
}

#[test]
fn standbys_store_the_journal_and_do_not_run_it() {
    let room = den(1, 4);
    assert_eq!(room.standbys().len(), 2);
    for net_id in 2..=4 {
        let (probe, is_standby) = (room.probe(net_id), room.standbys().contains(&net_id));
        assert_eq!((probe.journal.is_some(), room.view(net_id).standby), (is_standby, is_standby));
        assert!(probe.game.is_none());
    }
}

#[test]
fn with_no_standbys_a_planned_handoff_keeps_everything() {
    let mut room = settled(empty_den(1).with_options(|it| it.standbys = 0), 3);
    take_a_gem(&mut room, 3);
    fight(&mut room, 3000);
    room.run(1000);
    let before = [1, 2, 3].map(|it| progress(&room, it));
    assert!(room.probe(2).journal.is_none());
    room.name_owner(2);
    room.run_until_ready();
    assert_eq!([1, 2, 3].map(|it| progress(&room, it)), before);
    assert!(room.items(3) == ["gem"] && !was_told_of_a_loss(&room, 3));
}
