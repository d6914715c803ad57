//! Random rooms under every fault that the handover must survive. A seed picks the rates; a faulty
//! phase checks safety, and then a healed phase must converge.
//!
//! A crate includes it as `simulator`, beside `support`.
#![allow(dead_code, unused_imports, reason = "the tests and the long run each use a part of it")]

mod checkers;
mod faults;
mod heroes;
mod history;
mod liars;
mod observer;
mod plan;
mod players;
mod promise;
mod report;
mod story;
mod world;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::content::Mode;
use torchpass::rules::State;
use torchpass::script::Action;

use crate::support::{Call, Fate, Room};
use faults::{BEAT_MS, Faults};
pub use liars::{Liar, LiarsRoom, Lie};
use observer::Observer;
pub use observer::Tampering;
pub use plan::Plan;
use players::Players;
pub use report::{Count, Failure, Report};
pub use world::GEM;

/// The room gets this long to form before the faults begin.
const WARM_UP_MS: u64 = 3000;
/// Play must have resumed, and every view must be right, this long after the last fault.
const HEALING_MS: u64 = 15_000;
/// Views must then stay right for this long.
const STEADY_MS: u64 = 500;

pub struct Simulation {
    pub room: Room,
    pub plan: Plan,
    seed: u64,
    rng: ChaCha8Rng,
    faults: Faults,
    players: Players,
    observer: Observer,
    loss: Rc<Cell<f64>>,
}

impl Simulation {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mode = if seed % 3 == 1 { Mode::Open } else { Mode::Run };
        let (has_story, has_heroes) = (seed % 5 == 3, seed % 5 == 1);
        let plan = Plan { has_story, has_heroes, ..Plan::draw(mode, &mut rng) };
        Self {
            room: plan.room(rng.random()),
            faults: Faults::new(plan.clone(), rng.random()),
            players: Players::new(rng.random()),
            observer: Observer::new(seed, &plan),
            loss: Rc::new(Cell::new(plan.conditions.loss)),
            plan,
            seed,
            rng,
        }
    }

    pub fn tamper(&mut self, tampering: Tampering) {
        self.observer.tampering = tampering;
    }

    /// A panic in the module or the room is a failure like any other, and so names its seed.
    pub fn run(&mut self) -> Report {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.lose_packets();
            self.run_faulty_phase();
            self.run_healed_phase();
        }));
        let mut report = self.tally();
        if let Err(cause) = outcome {
            let text = cause.downcast_ref::<String>().map(String::as_str);
            let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default().into();
            let (seed, at_ms) = (self.seed, self.room.now_ms);
            report.failures.push(Failure { seed, at_ms, checker: "panic", text });
        }
        report
    }

    fn lose_packets(&mut self) {
        let (judge, loss) = (Rc::clone(&self.observer.judge), Rc::clone(&self.loss));
        judge.borrow_mut().longest_delay_ms = self.plan.conditions.longest_delay_ms();
        let mut rng = ChaCha8Rng::seed_from_u64(self.rng.random());
        self.room.intercept(move |datagram| {
            let is_lost = !datagram.reliable && rng.random_bool(loss.get());
            judge.borrow_mut().overhear(datagram, is_lost);
            if is_lost { Fate::Drop } else { Fate::Pass }
        });
    }

    fn run_faulty_phase(&mut self) {
        (0..self.plan.players).for_each(|_| self.faults.admit(&mut self.room));
        while self.room.now_ms < WARM_UP_MS + self.plan.faulty_ms {
            if self.room.now_ms >= WARM_UP_MS {
                self.faults.strike(&mut self.room);
            }
            self.beat(true);
        }
    }

    fn run_healed_phase(&mut self) {
        self.faults.stop(&mut self.room);
        while !self.faults.is_over(&self.room) {
            self.faults.carry_on(&mut self.room);
            self.beat(false);
        }
        self.loss.set(0.0);
        for net_id in self.room.running() {
            self.room.act(net_id, Action::Move { dir: [0.0, 0.0] });
        }
        let (deadline_ms, mut wrong_at_ms) = (self.room.now_ms + HEALING_MS, self.room.now_ms);
        while self.room.now_ms < wrong_at_ms + STEADY_MS {
            self.beat(false);
            let is_late = self.room.now_ms >= deadline_ms;
            let mut is_wrong = false;
            self.observer.check(&self.room, &self.players, |checker, scene| {
                let verdict = checker.once_healed(scene);
                is_wrong |= verdict.is_err();
                if is_late { verdict } else { Ok(()) }
            });
            if is_wrong && !is_late {
                wrong_at_ms = self.room.now_ms;
            }
        }
    }

    fn beat(&mut self, is_playing: bool) {
        let Self { room, players, observer, faults, rng, .. } = self;
        observer.open_crashes += std::mem::take(&mut faults.owner_crashes);
        for index in room.listed().collect::<Vec<_>>() {
            let peer = &room.peers[index];
            if peer.joined_ms == room.now_ms {
                observer.observe(index, room, players);
            }
            if peer.is_running() && peer.frozen_until_ms <= room.now_ms && rng.random() {
                let mut view = peer.view(room.now_ms);
                (observer.tampering.view)(&mut view, room.now_ms);
                observer.check(room, players, |it, scene| it.on_view(index, &view, scene));
                if is_playing {
                    players.play(index, &view, room);
                } else {
                    players.wind_down(index, &view, room);
                }
            }
        }
        let until_ms = room.now_ms + BEAT_MS;
        while let Some((index, call)) = room.step(until_ms) {
            if call != Call::Message {
                players.keep_up(index, room);
            }
            observer.observe(index, room, players);
        }
    }

    fn tally(&mut self) -> Report {
        let (mut report, history) =
            (std::mem::take(&mut self.observer.report), &self.observer.history);
        let requests = (0..self.room.peers.len()).map(|index| self.players.asked(index).len());
        let last = history.tenures.last().and_then(|tenure| tenure.states.last());
        let sheets = last.into_iter().flat_map(|state| state.party.characters()).map(|it| it.sheet);
        report.add(Count::Runs, 1);
        report.add(Count::LargeRooms, (self.plan.players > 6).into());
        report.add(Count::CappedRooms, self.plan.upload_bytes_per_second.is_some().into());
        report.add(Count::LargeCampaigns, (self.plan.absent > 0).into());
        let states = || history.tenures.iter().flat_map(|tenure| &tenure.states);
        let is_steering = |state: &State| state.party.seated().any(|it| it.1.steering.is_some());
        let has_won_a_wave = |state: &State| state.zones.iter().any(|zone| zone.waves.wave > 0);
        report.add(Count::RoomsWithPossession, states().any(is_steering).into());
        report.add(Count::RoomsWithWaveWon, states().any(has_won_a_wave).into());
        let commands =
            self.room.peers.iter().flat_map(|it| &it.events).filter(|it| it.name == "command");
        report.add(Count::StoryPayments, commands.count() as u64);
        let events = self.room.peers.iter().flat_map(|it| &it.events);
        let own = events.filter(|it| it.name == "ability" && !it.json.contains("\"entity\""));
        report.add(Count::AbilitiesUsed, own.count() as u64);
        let has_effects = |state: &State| state.zones.iter().any(|zone| !zone.effects.is_empty());
        report.add(Count::RoomsWithEffects, states().any(has_effects).into());
        report.add(Count::RunsOutside, history.was_broken_since(0).into());
        report.add(Count::Seconds, self.room.now_ms / 1000);
        report.add(Count::Requests, requests.sum::<usize>() as u64);
        report.add(Count::Xp, sheets.map(|it| u64::from(checkers::earned(it.level, it.xp))).sum());
        report
    }
}
