//! Takeovers take no longer for thousands of monsters, and a long one shows its progress.

use torchpass::content::{Layout, MonsterId, Object, Placement};
use torchpass::handover::Message;
use torchpass::limits::MAX_OBJECTS;
use torchpass::rules::{Heading, Input, Seat};
use torchpass::script::{Action, BotStyle, NetId};

use crate::den::was_told_of_a_loss;
use crate::faulty_journals::replace_a_tick;
use crate::support::{Conditions, Fate, Room, compile, user, world_of};

/// Four roaming players on an open level with a rat on every ninth tile.
fn horde(rats: usize) -> Room {
    let side = 3 * (rats.isqrt() + 2);
    let row = |y| if y == 1 { format!(".@{}", ".".repeat(side - 2)) } else { ".".repeat(side) };
    let mut world = world_of(&[&(0..side).map(row).collect::<Vec<_>>().join("\n")]);
    world.rules.player.hp = 5000;
    let Layout::Map(map) = &mut world.levels[0].layout else { unreachable!() };
    map.objects.extend((0..rats).map(|index| {
        let (x, y) = (index % (side / 3) * 3, index / (side / 3) * 3 + 3);
        let object = Object::Monster { kind: MonsterId(0), respawn_ms: 0 };
        Placement::new(x as u16, y as u16, object)
    }));
    let room = Room::new(1, &compile(&world)).with_conditions(Conditions::round_trip(100, 0.01));
    let mut room = room.with_players(4);
    for net_id in 1..=4 {
        room.act(net_id, Action::Autopilot { on: true, style: BotStyle::Roam });
    }
    room.run(8000);
    room
}

/// The guest that is no standby.
fn outsider(room: &Room) -> NetId {
    (2..=4).find(|net_id| !room.standbys().contains(net_id)).unwrap()
}

fn crash_owner_and_name(room: &mut Room, heir: NetId) {
    let owner = room.owner.unwrap();
    room.crash_unnoticed(owner);
    room.report_left(owner);
    room.name_owner(heir);
}

#[test]
fn a_standby_resumes_play_within_a_second_at_any_size_and_nobody_is_sent_what_it_holds() {
    for rats in [1000, MAX_OBJECTS - 1] {
        let mut room = horde(rats);
        let [heir, other] = room.standbys()[..] else { panic!("there are two standbys") };
        let resent = room.tap(move |it| {
            [heir, other].contains(&it.to) && matches!(it.message(), Some(Message::Checkpoint(_)))
        });
        crash_owner_and_name(&mut room, heir);
        let took_ms = room.run_until_ready();
        println!("{rats} rats, a standby: {took_ms} ms");
        assert!(took_ms <= 1000, "{took_ms} ms with {rats} rats");
        room.run(1000);
        assert!(room.standbys().contains(&other) && resent.borrow().is_empty());
        assert!(!was_told_of_a_loss(&room, 4));
    }
}

#[test]
fn a_guest_that_holds_nothing_resumes_play_within_three_seconds_at_the_limit() {
    let mut room = horde(MAX_OBJECTS - 1);
    let heir = outsider(&room);
    crash_owner_and_name(&mut room, heir);
    let took_ms = room.run_until_ready();
    println!("{} rats, a guest: {took_ms} ms", MAX_OBJECTS - 1);
    assert!(took_ms <= 3000 && !was_told_of_a_loss(&room, 4), "{took_ms} ms");
}

#[test]
fn standbys_that_tick_once_a_second_still_hand_a_large_game_to_a_third_guest() {
    let mut room = horde(7000);
    let (campaign, heir) = (room.game().campaign.id, outsider(&room));
    for standby in room.standbys() {
        room.peer_mut(standby).tick_every_ms = 1000;
    }
    room.run(2000);
    crash_owner_and_name(&mut room, heir);
    let took_ms = room.run_until_ready();
    assert_eq!(room.game().campaign.id, campaign);
    assert!(took_ms <= 5000 && !was_told_of_a_loss(&room, 4), "{took_ms} ms");
}

#[test]
fn a_slow_source_is_never_given_up_and_every_player_sees_the_takeover_advance() {
    let mut room = horde(6000);
    let (campaign, heir) = (room.game().campaign.id, outsider(&room));
    // The source's line carries 2,200 bytes a second, so the fetch takes about a minute.
    let mut free_at_ms = 0;
    room.intercept(move |it| {
        if !matches!(it.message(), Some(Message::Checkpoint(_))) || it.to != heir {
            return Fate::Pass;
        }
        free_at_ms = it.sent_ms.max(free_at_ms) + it.bytes.len() as u64 * 1000 / 2200;
        Fate::DelayMs(free_at_ms - it.sent_ms)
    });
    crash_owner_and_name(&mut room, heir);
    let mut shown = [0.0; 3];
    for _ in 0..7 {
        room.run(5000);
        for (net_id, shown) in (2..).zip(&mut shown) {
            let progress = room.view(net_id).takeover.unwrap_or_default();
            assert!(progress > *shown && progress < 1.0, "#{net_id}: {progress} after {shown}");
            *shown = progress;
        }
    }
    room.run_until(120_000, Room::is_ready);
    assert_eq!(room.game().campaign.id, campaign);
    assert!(room.running().into_iter().all(|net_id| room.view(net_id).takeover.is_none()));
}

#[test]
fn a_save_of_a_horde_has_every_monster_and_the_wounds_of_those_that_were_hurt() {
    let mut room = horde(3000);
    let monsters = |room: &Room| {
        let state = room.game().state();
        state.entities().filter_map(|it| Some((it.id, it.monster()?.hp))).collect::<Vec<_>>()
    };
    let whole_hp = room.game().world.rules.monster(MonsterId(0)).hp;
    while monsters(&room).iter().all(|&(_, hp)| hp == whole_hp) {
        assert!(room.now_ms < 30_000, "nobody hits a rat");
        room.act(1, Action::Attack { aim: None });
        room.run(100);
    }
    let before = monsters(&room);
    room.destroy(1);
    let save = room.last_save(1).bytes;
    assert!(save.len() < 10_000, "{} bytes", save.len());

    let mut later = Room::new(2, room.world.as_ref().unwrap());
    later.join_with(user(1, "user1"), |options| options.save = Some(save)).unwrap();
    assert_eq!(monsters(&later), before);
}

#[test]
fn a_replay_of_a_horde_that_differs_is_reported_though_its_hashes_come_a_tick_late() {
    let mut room = horde(3000);
    let standby = room.standbys()[0];
    let has_differed =
        |room: &Room| room.peer(standby).logs.iter().any(|line| line.contains("replay differs"));
    assert!(!has_differed(&room));

    let steps = postcard::to_allocvec(&vec![Input::CatchUp(Seat(0), Heading(0)); 5]).unwrap();
    replace_a_tick(&mut room, standby, steps);
    room.run_until(1500, has_differed);
}

#[test]
fn the_owner_of_a_horde_goes_on_saving_when_no_packet_comes_to_give_it_a_callback() {
    let mut room = horde(3000);
    for is_cut_off in [false, true] {
        room.intercept(move |it| if is_cut_off && it.to == 1 { Fate::Drop } else { Fate::Pass });
        let before = room.last_save(1).revision;
        room.run_until(4200, |room| room.last_save(1).revision > before);
    }
}
