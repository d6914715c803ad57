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
    assert!(report.count(Count::ExactComparisons) >= 200 && report.count(Count::Xp) >= 5000);
}

#[test]
fn rooms_with_duelling_and_waking_claimants_keep_the_promise() {
    run([125, 576, 764, 773, 1069, 1148, 1287, 1389, 1772, 1872, 2817, 4316]);
}

#[test]
fn rooms_with_late_journals_and_late_notices_of_a_reused_net_id_keep_the_promise() {
    run([202, 3646, 5239, 6175]);
}

#[test]
fn a_seed_always_gives_the_same_run() {
    assert_eq!(run([7]), run([7]));
}
