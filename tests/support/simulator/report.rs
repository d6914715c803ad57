//! What runs found, and how much they tried.

use std::fmt;

/// The first thing that one checker found wrong in one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub seed: u64,
    pub at_ms: u64,
    pub checker: &'static str,
    pub text: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, at_ms, checker, text } = self;
        write!(f, "seed {seed} at {at_ms} ms, {checker}: {text}")
    }
}

/// What is counted. A crash is inside the promise if the takeover that follows it is.
#[derive(Clone, Copy, Debug)]
pub enum Count {
    Runs,
    RunsOutside,
    LargeRooms,
    CappedRooms,
    LargeCampaigns,
    RoomsWithPossession,
    RoomsWithWaveWon,
    Seconds,
    CrashesInside,
    CrashesOutside,
    TakeoversInside,
    TakeoversOutside,
    OutsideAndLost,
    SavesAdopted,
    ExactComparisons,
    Requests,
    Warps,
    StoryPayments,
    AbilitiesUsed,
    RoomsWithEffects,
    Xp,
    TakeoversWithLiar,
    ForgeriesTold,
    ForgeriesUntold,
}

const LABELS: [&str; 24] = [
    "runs",
    "runs with a takeover outside the promise",
    "runs with 7 to 64 players",
    "runs under an upload cap",
    "runs with 50 to 500 absent characters",
    "runs in which something was possessed",
    "runs in which a wave was beaten",
    "virtual seconds",
    "owner crashes inside the promise",
    "owner crashes outside it",
    "takeovers inside the promise",
    "takeovers outside it",
    "of those, began without the latest confirmed tick",
    "guests' saves that a room went on from",
    "adopted states compared whole with the original",
    "requests made",
    "warps taken",
    "rewards that a story paid",
    "abilities used",
    "runs in which someone was under an effect",
    "xp held at the end",
    "takeovers with a liar in the room",
    "of those, with a forgery that the heir could tell",
    "of those, with one that it could not",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    counts: [u64; LABELS.len()],
    pub longest_takeover_ms: u64,
    pub failures: Vec<Failure>,
}

impl Report {
    pub fn count(&self, count: Count) -> u64 {
        self.counts[count as usize]
    }

    pub fn add(&mut self, count: Count, amount: u64) {
        self.counts[count as usize] += amount;
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, count)| *sum += count);
        self.longest_takeover_ms = self.longest_takeover_ms.max(other.longest_takeover_ms);
        self.failures.extend(other.failures);
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failures.iter().try_for_each(|failure| writeln!(f, "{failure}"))?;
        let longest = (&"ms for the longest takeover", self.longest_takeover_ms);
        let rows = LABELS.iter().zip(self.counts).chain([longest]);
        for (label, count) in rows.filter(|&(_, count)| count > 0) {
            writeln!(f, "{count:>10}  {label}")?;
        }
        write!(f, "{:>10}  failures", self.failures.len())
    }
}
