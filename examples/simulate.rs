//! The long run of the handover simulator: `npm run simulate -- [COUNT [FIRST_SEED]]`.
//!
//! With a count of 1 it also prints what that seed picked, and the story of its room.

#[path = "../tests/support/simulator/mod.rs"]
mod simulator;
#[path = "../tests/support/mod.rs"]
mod support;

use std::ops::Range;
use std::process::ExitCode;
use std::thread;

use simulator::{Report, Simulation};

fn seeds() -> Option<Range<u64>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [] => Some(0..10_000),
        [count @ 1..=u64::MAX] => Some(0..count),
        [count @ 1..=u64::MAX, first] => Some(first..first.checked_add(count)?),
        _ => None,
    }
}

fn run(seeds: impl Iterator<Item = u64>) -> Report {
    seeds.map(|seed| Simulation::new(seed).run()).fold(Report::default(), Report::merge)
}

fn main() -> ExitCode {
    let Some(seeds) = seeds() else {
        eprintln!("Usage: npm run simulate -- [COUNT [FIRST_SEED]]");
        return ExitCode::from(2);
    };
    if seeds.end - seeds.start == 1 {
        let mut simulation = Simulation::new(seeds.start);
        println!("{:#?}", simulation.plan);
        simulation.room.trace = true;
        return conclude(simulation.run());
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let shares = (0..threads).map(|first| seeds.clone().skip(first).step_by(threads));
    let workers: Vec<_> = shares.map(|share| thread::spawn(|| run(share))).collect();
    let reports = workers.into_iter().map(|it| it.join().expect("a run catches its own panics"));
    conclude(reports.fold(Report::default(), Report::merge))
}

fn conclude(mut report: Report) -> ExitCode {
    report.failures.sort_by_key(|failure| (failure.seed, failure.at_ms));
    println!("{report}");
    if report.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
