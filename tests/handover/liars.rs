//! A lying guest harms only itself.

use torchpass::handover::{Message, Status};
use torchpass::script::NetId;

use crate::den::{den, fight, take_a_gem, was_told_of_a_loss};
use crate::simulator::{Count, Liar, LiarsRoom, Lie, Report};
use crate::support::{Fate, Room};

const STANDBY: NetId = 2;
const LYING_STANDBY: NetId = 3;
const OUTSIDER: NetId = 4;
const LYING_OUTSIDER: NetId = 5;

/// A room in which xp has been earned and saved, and whose owner has just crashed.
fn takeover(heir: NetId, liar: NetId, lie: Lie) -> (Room, Liar, u64) {
    let mut room = den(1, 5);
    assert_eq!(room.standbys(), [STANDBY, LYING_STANDBY]);
    take_a_gem(&mut room, OUTSIDER);
    fight(&mut room, 8000);
    room.run(5000);
    let campaign = room.game().campaign.id;
    let mut liar = Liar::new(liar, lie, &mut room);
    liar.prepare(&room);
    room.crash_unnoticed(1);
    room.report_left(1);
    room.name_owner(heir);
    (room, liar, campaign)
}

fn resume(room: &mut Room, liar: &mut Liar) -> u64 {
    let began_ms = room.now_ms;
    room.run(0);
    while room.try_game().is_none() || !room.view(OUTSIDER).ready {
        assert!(room.now_ms - began_ms < 10_000, "{:?} stalls the takeover", liar.lie);
        liar.act(room);
        room.run(50);
    }
    room.now_ms - began_ms
}

#[test]
fn a_guest_that_offers_what_it_lacks_and_keeps_reconnecting_does_not_stall_a_takeover() {
    for heir in [STANDBY, OUTSIDER] {
        for every_ms in [500, 1500, 3000] {
            let (mut room, mut liar, campaign) = takeover(heir, LYING_OUTSIDER, Lie::Withholds);
            liar.reconnects_every_ms = Some(every_ms);
            resume(&mut room, &mut liar);
            assert!(liar.fetches_seen > 0 && !was_told_of_a_loss(&room, OUTSIDER));
            assert_eq!(room.game().campaign.id, campaign);
        }
    }
}

#[test]
fn a_standby_that_sends_slowly_on_purpose_is_overtaken() {
    for heir in [STANDBY, OUTSIDER] {
        for lie in [Lie::DripsACheckpoint, Lie::DripsTicks] {
            let (mut room, mut liar, _) = takeover(heir, LYING_STANDBY, lie);
            resume(&mut room, &mut liar);
            assert!(liar.fetches_seen > 0 && !was_told_of_a_loss(&room, OUTSIDER));
        }
    }
}

#[test]
fn a_far_tick_another_campaign_and_an_outsiders_forgery_are_refused() {
    let lies = [
        (LYING_STANDBY, Lie::ForgesAFarTick),
        (LYING_STANDBY, Lie::ForgesAnotherCampaign),
        (LYING_OUTSIDER, Lie::ForgesALoss),
    ];
    for heir in [STANDBY, OUTSIDER] {
        for (liar, lie) in lies {
            let (mut room, mut liar, campaign) = takeover(heir, liar, lie);
            assert!(resume(&mut room, &mut liar) < 2000, "{lie:?}");
            assert_eq!(room.game().campaign.id, campaign);
            assert!(room.game().tick() < 1000);
            assert!(room.game().party.characters().any(|it| it.sheet.xp > 0), "{lie:?}");
        }
    }
}

#[test]
fn a_forgery_that_cannot_be_told_is_saved_beside_the_honest_save() {
    let (mut room, mut liar, _) = takeover(STANDBY, LYING_STANDBY, Lie::ForgesALoss);
    resume(&mut room, &mut liar);
    let honest = room.last_save(STANDBY);
    assert!(room.game().party.characters().all(|it| it.sheet.xp == 0), "the forgery was taken");
    fight(&mut room, 3000);
    room.run(5000);
    let later = room.peer(STANDBY).saves.iter().filter(|it| it.at_ms > honest.at_ms);
    assert!(later.clone().count() > 0 && later.clone().all(|it| it.campaign != honest.campaign));
    assert!(room.events(STANDBY, "warning").iter().any(|it| it["code"] == "saveForked"));
}

#[test]
fn a_guest_that_says_it_holds_the_journal_does_not_become_a_standby() {
    let mut room = den(1, 5);
    // It repeats a real standby's latest status as its own, proof and all.
    let mut copied = None;
    room.intercept(move |datagram| {
        match (datagram.from, datagram.message()) {
            (STANDBY, Some(Message::Status(status))) => copied = Some(status),
            (LYING_OUTSIDER, Some(Message::Status(status))) => {
                let status = Status { follows_you: true, ..copied.unwrap_or(status) };
                datagram.bytes = Message::Status(status).encode();
            }
            _ => {}
        }
        Fate::Pass
    });
    room.run(1000);
    room.crash(LYING_STANDBY);
    room.run(1000);
    assert_eq!(room.standbys(), [STANDBY, OUTSIDER]);
}

#[test]
fn a_standby_that_acknowledges_late_is_replaced_if_there_is_a_better_one() {
    for (players, standbys) in [(4, [2, 4]), (3, [2, 3])] {
        let mut room = den(1, players);
        room.intercept(|it| match (it.from, it.message()) {
            (3, Some(Message::Status(_))) => Fate::DelayMs(1700),
            _ => Fate::Pass,
        });
        room.run(6000);
        assert_eq!(room.standbys(), standbys);
        let is_slow = |line: &String| line.ends_with("it is slow to acknowledge");
        assert_eq!(room.peer(1).logs.iter().any(is_slow), players == 4);
        assert_eq!(take_a_gem(&mut room, 2) < 500, players == 4);
    }
}

fn run(seeds: std::ops::Range<u64>, stores_keep_forks: bool) -> Report {
    let reports = seeds.map(|seed| {
        let mut simulation = LiarsRoom::new(seed);
        simulation.stores_keep_forks = stores_keep_forks;
        simulation.run()
    });
    reports.fold(Report::default(), Report::merge)
}

#[test]
fn forty_random_rooms_with_a_liar_resume_and_lose_no_honest_save() {
    let report = run(0..40, true);
    assert!(report.failures.is_empty(), "{report}");
    assert!(report.count(Count::ForgeriesTold) >= 10, "{report}");
    assert!(report.count(Count::ForgeriesUntold) >= 2, "{report}");
}

#[test]
fn the_liars_simulator_notices_a_store_that_lets_a_forgery_replace_a_save() {
    let is_lost = |seed| {
        run(seed..seed + 1, false).failures.iter().any(|it| it.text.contains("no longer has"))
    };
    assert!((0..100).any(is_lost));
}
