//! The match: waves, the way out of a level, victory and the wipe.

use std::rc::Rc;

use super::dice::Throw;
use super::game::Outcome;
use super::{Body, Game, Monster, Phase, Pos, Refusal, Seat, Tile, path, ticks};
use crate::content::Wave;

const LEAVING_TICKS: u32 = ticks(3000);
const RESULT_TICKS: u32 = ticks(30_000);
/// How many steps from a player a wave comes out: far enough to be seen coming.
const AMBUSH_STEPS: usize = 10;
/// Bounds the work of the tick on which a wave arrives.
const LARGEST_WAVE: u32 = 2000;
/// Sets the origins of a wave's monsters apart from those of placed ones.
const WAVE_ORIGIN: u32 = 1 << 31;

impl Game {
    /// The waves of the current level.
    pub fn waves(&self) -> &[Wave] {
        &self.world.levels[usize::from(self.state.level)].waves
    }

    fn enter_phase(&mut self, phase: Phase, duration_ticks: u32) {
        (self.state.phase, self.state.phase_ends) = (phase, self.state.tick + duration_ticks);
    }

    /// Waits for a wave, or unseals the exit if the level has no more.
    pub(super) fn await_wave(&mut self, wave: u8) {
        self.state.wave = wave.min(self.waves().len() as u8);
        match self.waves().get(usize::from(wave)) {
            Some(next) => self.enter_phase(Phase::Waiting, ticks(next.delay_ms)),
            None if wave > 0 && self.level.exits.is_empty() => {
                self.enter_phase(Phase::Leaving, LEAVING_TICKS);
            }
            None => self.enter_phase(Phase::Exploring, 0),
        }
    }

    pub(super) fn run_match(&mut self) {
        let state = &self.state;
        let due = state.tick >= state.phase_ends;
        let anyone_placed = state.seated().any(|(_, player)| player.placed);
        let anyone_up = state.seated().any(|(_, player)| player.is_up());
        match state.phase {
            Phase::Victory | Phase::Wipe if due => self.new_match(),
            Phase::Leaving if due => self.finish_level(),
            Phase::Victory | Phase::Wipe | Phase::Leaving => {}
            // An empty room's countdown stands still.
            Phase::Waiting if !anyone_placed => {
                self.state.phase_ends = state.phase_ends.saturating_add(1)
            }
            _ if anyone_placed && !anyone_up && !self.waves().is_empty() => {
                self.enter_phase(Phase::Wipe, RESULT_TICKS);
            }
            Phase::Waiting if due => self.send_wave(),
            Phase::Fighting if state.hunters() == 0 => {
                (0..state.players.len() as Seat).for_each(|seat| self.raise(seat));
                self.await_wave(self.state.wave + 1);
            }
            Phase::Exploring if self.is_someone_on_an_exit() => {
                self.enter_phase(Phase::Leaving, LEAVING_TICKS);
            }
            Phase::Waiting | Phase::Fighting | Phase::Exploring => {}
        }
    }

    fn is_someone_on_an_exit(&self) -> bool {
        let exits = &self.level.exits;
        self.state
            .seated()
            .any(|(_, player)| player.is_up() && exits.contains(&player.pos().tile()))
    }

    fn finish_level(&mut self) {
        let next = self.state.level + 1;
        if usize::from(next) < self.world.levels.len() {
            self.enter_level(next);
        } else {
            self.enter_phase(Phase::Victory, RESULT_TICKS);
        }
    }

    pub(super) fn ask_for_new_match(&mut self) -> Outcome {
        if !self.state.phase.is_over() {
            return Err(Refusal::MatchRunning);
        }
        self.state.phase_ends = self.state.tick;
        Ok(())
    }

    /// Characters keep their level, xp and items. Everything else starts again.
    fn new_match(&mut self) {
        let state = &mut self.state;
        let present = state.players.iter_mut().flatten().map(|player| &mut player.character);
        for character in present.chain(state.absent.iter_mut().map(|it| &mut it.character)) {
            character.sheet.score = 0;
        }
        state.score = 0;
        self.enter_level(0);
    }

    /// Where monsters may come out to attack someone at `prey`. Never empty.
    pub(super) fn ambush_spots(&self, prey: Pos) -> Vec<Tile> {
        path::ring(&self.level.terrain, prey.tile(), AMBUSH_STEPS)
    }

    fn send_wave(&mut self) {
        self.enter_phase(Phase::Fighting, 0);
        let (world, state) = (Rc::clone(&self.world), &self.state);
        let wave = world.levels[usize::from(state.level)].waves.get(usize::from(state.wave));
        let standing = state.seated().filter(|(_, player)| player.is_up());
        let spots: Vec<_> = standing.flat_map(|(_, it)| self.ambush_spots(it.pos())).collect();
        let Some(wave) = wave.filter(|_| !spots.is_empty()) else { return };
        let others = state.seated().count() as u32 - 1;
        let first_origin = WAVE_ORIGIN | u32::from(state.wave) << 16;
        let mut dice = state.dice(Throw::Wave, first_origin);
        let kinds = wave.groups.iter().flat_map(|group| {
            let percent = 100 + u32::from(group.per_player_percent) * others;
            std::iter::repeat_n(group.monster, (u32::from(group.count) * percent / 100) as usize)
        });
        for (origin, kind) in (first_origin..first_origin + LARGEST_WAVE).zip(kinds) {
            let monster = Monster { hunts: true, ..self.new_monster(kind, origin) };
            self.spawn(
                Pos::centre_of(spots[dice.index(spots.len())]),
                None,
                Body::Monster(monster),
            );
        }
    }
}
