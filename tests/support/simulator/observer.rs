//! Looks at a peer after each of its callbacks, writes the history, and calls the checkers.

use std::cell::RefCell;
use std::rc::Rc;

use torchpass::content::World;
use torchpass::dungeon::inspection::{Moment, Probe};
use torchpass::handover::{Origin, Term};
use torchpass::rules::{Player, Seat, State};
use torchpass::script::View;

use super::checkers::{self, Checker, Scene, Verdict};
use super::history::{Confirmation, History, Point, Tenure};
use super::plan::Plan;
use super::players::Players;
use super::promise::Judge;
use super::report::{Count, Failure, Report};
use crate::support::{PeerIndex, Room, absent_number};

/// Changes what the checkers are shown, to prove that they would notice.
#[derive(Clone, Copy)]
pub struct Tampering {
    /// Is given each state that a leader has, with the number of its tenure.
    pub state: fn(&mut State, usize),
    /// Is given each view, with the time.
    pub view: fn(&mut View, u64),
}

impl Default for Tampering {
    fn default() -> Self {
        Self { state: |_, _| {}, view: |_, _| {} }
    }
}

/// A peer as it was after its previous callback.
#[derive(Clone, Copy, Default)]
struct Watch {
    /// Set while it leads.
    tenure: Option<usize>,
    confirmed_tick: Option<u32>,
}

pub struct Observer {
    seed: u64,
    world: World,
    pub history: History,
    pub judge: Rc<RefCell<Judge>>,
    pub tampering: Tampering,
    pub report: Report,
    /// Owner crashes that no takeover has followed yet.
    pub open_crashes: u64,
    watches: Vec<Watch>,
    checkers: Vec<Box<dyn Checker>>,
}

impl Observer {
    pub fn new(seed: u64, plan: &Plan) -> Self {
        Self {
            seed,
            world: plan.world(),
            history: History::default(),
            judge: Rc::default(),
            tampering: Tampering::default(),
            report: Report::default(),
            open_crashes: 0,
            watches: Vec::new(),
            checkers: checkers::all(plan),
        }
    }

    pub fn check(
        &mut self,
        room: &Room,
        players: &Players,
        mut question: impl FnMut(&mut dyn Checker, &Scene) -> Verdict,
    ) {
        let scene = Scene {
            world: &self.world,
            room,
            players,
            history: &self.history,
            tamper_with: self.tampering.view,
        };
        for checker in &mut self.checkers {
            if let Err(text) = question(checker.as_mut(), &scene)
                && self.report.failures.iter().all(|it| it.checker != checker.name())
            {
                let (seed, at_ms, checker) = (self.seed, room.now_ms, checker.name());
                self.report.failures.push(Failure { seed, at_ms, checker, text });
            }
        }
    }

    pub fn observe(&mut self, index: PeerIndex, room: &Room, players: &Players) {
        self.watches.resize(room.peers.len(), Watch::default());
        for (moment, position, state) in room.peers[index].led.take() {
            if let Moment::TookOver(origin) = moment {
                let tenure = Some(self.begin_tenure(index, position.term, origin, room));
                self.watches[index] = Watch { tenure, confirmed_tick: None };
            }
            let tenure = self.watches[index].tenure.expect("only a leader ticks");
            self.history.terms.insert(position.term, tenure);
            self.record(tenure, state, room, players);
        }
        let (probe, watch) = (room.peers[index].dungeon.probe(), &mut self.watches[index]);
        let (Some(tenure), Some(_), Some(position)) = (watch.tenure, probe.game, probe.journal)
        else {
            watch.tenure = None;
            return;
        };
        // A leader that outbids a false challenger goes on under a new term.
        self.history.terms.insert(position.term, tenure);
        if let Some(tick) = probe.confirmed_tick.filter(|&tick| Some(tick) > watch.confirmed_tick) {
            watch.confirmed_tick = Some(tick);
            self.confirm(Point { tenure, tick }, &probe, room, players);
        }
    }

    fn begin_tenure(
        &mut self,
        leader: PeerIndex,
        term: Term,
        origin: Origin,
        room: &Room,
    ) -> usize {
        let parent = match origin {
            Origin::Journal(adopted) => {
                Some(self.history.point_of(adopted).expect("an adopted journal had a leader"))
            }
            _ => None,
        };
        let gave_up = self.watches[leader].tenure;
        let mut outside = gave_up.is_some();
        if gave_up.is_some() {
            self.report.add(Count::SavesAdopted, 1);
            self.history.forked_at_ms = Some(room.now_ms);
        } else if let Some(latest) = &self.history.latest {
            outside = !self.judge.borrow().is_inside(leader, term, &latest.holders, room);
            let [takeovers, crashes] = match outside {
                true => [Count::TakeoversOutside, Count::CrashesOutside],
                false => [Count::TakeoversInside, Count::CrashesInside],
            };
            self.report.add(takeovers, 1);
            self.report.add(crashes, std::mem::take(&mut self.open_crashes));
            let kept_all = parent.is_some_and(|it| self.history.includes(it, latest.point));
            self.report.add(Count::OutsideAndLost, (outside && !kept_all).into());
            if !kept_all {
                self.history.forked_at_ms = Some(room.now_ms);
            }
        }
        let tenure = self.history.tenures.len();
        room.note(
            leader,
            format_args!("leads tenure {tenure} from {parent:?}, outside: {outside}"),
        );
        let (began_ms, states) = (room.now_ms, Vec::new());
        self.history.tenures.push(Tenure {
            leader,
            term,
            began_ms,
            parent,
            gave_up,
            outside,
            states,
        });
        tenure
    }

    fn record(&mut self, tenure: usize, mut state: State, room: &Room, players: &Players) {
        (self.tampering.state)(&mut state, tenure);
        self.check(room, players, |it, _| it.on_whole_state(&state));
        simplify(&mut state);
        let point = Point { tenure, tick: state.tick() };
        if self.history.tenures[tenure].states.is_empty() {
            let is_adopted = self.history.tenures[tenure].parent.is_some();
            self.report.add(Count::ExactComparisons, is_adopted.into());
            self.check(room, players, |it, scene| it.on_takeover(point, &state, scene));
        }
        self.check(room, players, |it, scene| match scene.history.state_by(point) {
            Some(before) => it.on_step(before, &state, scene),
            None => Ok(()),
        });
        if let Some(before) = self.history.tenures[tenure].states.last() {
            self.report.add(Count::Warps, warps(before, &state));
        }
        self.history.tenures[tenure].states.push(state);
    }

    fn confirm(&mut self, point: Point, probe: &Probe, room: &Room, players: &Players) {
        let acknowledged = probe.standbys.iter().filter(|it| it.held_tick >= Some(point.tick));
        let mut holders: Vec<_> =
            acknowledged.filter_map(|it| room.index_of_incarnation(it.incarnation)).collect();
        holders.push(self.history.tenures[point.tenure].leader);
        let confirmation = Confirmation { point, at_ms: room.now_ms, holders };
        self.check(room, players, |it, scene| it.on_confirmation(&confirmation, scene));
        let history = &mut self.history;
        let is_behind = |latest: &Confirmation| {
            point.tick < latest.point.tick && history.includes(latest.point, point)
        };
        if !history.latest.as_ref().is_some_and(is_behind) {
            if history.latest.as_ref().is_some_and(|it| !history.includes(point, it.point)) {
                history.forked_at_ms = Some(room.now_ms);
            }
            history.latest = Some(confirmation);
        }
    }
}

/// How many players of an open world went to another level between two states.
fn warps(before: &State, after: &State) -> u64 {
    let has_warped = |&(seat, now): &(Seat, &Player)| {
        before.party.player(seat).is_some_and(|then| {
            then.incarnation == now.incarnation && then.character.level != now.character.level
        })
    };
    let is_run = before.campaign.latest_instance != after.campaign.latest_instance;
    if is_run { 0 } else { after.party.seated().filter(has_warped).count() as u64 }
}

/// Takes out of a state what the other checkers have no use for: the characters of users who never
/// come, and what copies of one game need not agree on about those who are away.
fn simplify(state: &mut State) {
    let absent = &mut state.party.absent;
    absent.retain(|it| it.character.user_id.as_deref().and_then(absent_number).is_none());
    absent.sort_by(|first, second| first.character.user_id.cmp(&second.character.user_id));
    for named in absent.iter_mut().filter(|it| it.character.user_id.is_some()) {
        named.incarnation = Default::default();
        named.left_at = 0;
    }
}
