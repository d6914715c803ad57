//! The simulator's quick, fixed set. `npm run simulate` is the long one.

use crate::simulator::{Count, Report, Simulation};

fn run(seeds: impl IntoIterator<Item = u64>) -> Report {
    let reports = seeds.into_iter().map(|seed| Simulation::new(seed).run());
    let report = reports.fold(Report::default(), Report::merge);
    assert!(report.failures.is_empty(), "{report}");
    report
}

#[test]
fn a_hundred_random_rooms_keep_the_promise() {
    let report = run(0..100);
    assert!(report.count(Count::CrashesInside) >= 500, "{report}");
    assert!(report.count(Count::Warps) >= 200, "{report}");
    assert!(report.count(Count::StoryPayments) >= 200, "{report}");
    assert!(report.count(Count::AbilitiesUsed) >= 500, "{report}");
    assert!(report.count(Count::ExactComparisons) >= 600 && report.count(Count::Xp) >= 5000);
    let variety = [
        Count::LargeRooms,
        Count::LargeCampaigns,
        Count::RoomsWithEffects,
        Count::RoomsWithPossession,
        Count::RoomsWithWaveWon,
    ];
    assert!(variety.iter().all(|&count| report.count(count) >= 2), "{report}");
}

#[test]
fn a_host_that_was_frozen_for_a_minute_still_gets_its_commands() {
    run([488, 4463]);
}

#[test]
fn a_lone_claimant_does_not_forget_its_rival_for_a_late_notice_about_that_net_id() {
    run([7820]);
}

#[test]
fn a_successor_takes_a_game_that_the_owner_began_just_as_it_was_replaced() {
    run([446]);
}

#[test]
fn a_seed_always_gives_the_same_run() {
    assert_eq!(run([7]), run([7]));
}

#[test]
fn nobody_is_told_of_a_loss_when_only_unconfirmed_rewards_went() {
    run([1280, 1747, 3044]);
}
