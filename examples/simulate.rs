//! The long run of the handover simulator: `npm run simulate -- [liars] [COUNT [FIRST_SEED]]`.
//!
//! With a count of 1 it also prints what that seed picked, and the story of its room.

#[path = "../tests/support/simulator/mod.rs"]
mod simulator;
#[path = "../tests/support/mod.rs"]
mod support;

use std::iter::StepBy;
use std::ops::Range;
use std::process::ExitCode;
use std::thread;

use simulator::{LiarsRoom, Plan, Report, Simulation};
use support::Room;

fn seeds(arguments: &[String], usual_count: u64) -> Option<Range<u64>> {
    let numbers: Vec<u64> = arguments.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [] => Some(0..usual_count),
        [count @ 1..=u64::MAX] => Some(0..count),
        [count @ 1..=u64::MAX, first] => Some(first..first.checked_add(count)?),
        _ => None,
    }
}

fn run_room(seed: u64, has_liar: bool, is_traced: bool) -> Report {
    let show = |plan: &Plan, room: &mut Room| {
        room.trace = is_traced;
        if is_traced {
            println!("{plan:#?}");
        }
    };
    if has_liar {
        let mut simulation = LiarsRoom::new(seed);
        show(&simulation.plan, &mut simulation.room);
        simulation.run()
    } else {
        let mut simulation = Simulation::new(seed);
        show(&simulation.plan, &mut simulation.room);
        simulation.run()
    }
}

fn main() -> ExitCode {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let has_liar = arguments.first().is_some_and(|first| first == "liars");
    arguments.drain(..usize::from(has_liar));
    let Some(seeds) = seeds(&arguments, if has_liar { 2000 } else { 10_000 }) else {
        eprintln!("Usage: npm run simulate -- [liars] [COUNT [FIRST_SEED]]");
        return ExitCode::from(2);
    };
    if seeds.end - seeds.start == 1 {
        return conclude(run_room(seeds.start, has_liar, true));
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let shares = (0..threads).map(|first| seeds.clone().skip(first).step_by(threads));
    let run = move |seed| run_room(seed, has_liar, false);
    let spawn = |share: StepBy<_>| {
        thread::spawn(move || share.map(run).fold(Report::default(), Report::merge))
    };
    let workers: Vec<_> = shares.map(spawn).collect();
    let reports = workers.into_iter().map(|it| it.join().expect("a run catches its own panics"));
    conclude(reports.fold(Report::default(), Report::merge))
}

fn conclude(mut report: Report) -> ExitCode {
    report.failures.sort_by_key(|failure| (failure.seed, failure.at_ms));
    println!("{report}");
    if report.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
