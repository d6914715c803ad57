//! A level's waves: the countdown, the fight, and the next one.

use serde::{Deserialize, Serialize};

use super::dice::Throw;
use super::{Body, Monster, Party, Pos, Tick, Tile, Zone, ticks};
use crate::content::Wave;
use crate::script::NetId;

/// Bounds the work of the tick on which a wave arrives.
const LARGEST_WAVE: u32 = 2000;
/// Sets the origins of a wave's monsters apart from those of placed ones.
const WAVE_ORIGIN: u32 = 1 << 31;

/// Where the match on a level stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// No wave is left, and the way out is open.
    #[default]
    Exploring,
    Waiting,
    Fighting,
    Leaving,
    Victory,
    Wipe,
}

impl Phase {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Victory | Self::Wipe)
    }

    pub fn seals_exits(self) -> bool {
        matches!(self, Self::Waiting | Self::Fighting)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaveState {
    pub phase: Phase,
    /// The wave that is awaited or fought, from 0.
    pub wave: u8,
    /// The tick on which a timed phase ends.
    pub phase_ends: u32,
    /// The player who reached the exit, or who cut the result short.
    pub called_by: Option<NetId>,
}

impl WaveState {
    /// Waiting for the wave `index`, or exploring if the level has no more.
    pub(super) fn awaiting(index: u8, waves: &[Wave], tick: u32) -> Self {
        let wave = index.min(waves.len() as u8);
        match waves.get(usize::from(index)) {
            Some(next) => {
                let phase_ends = tick + ticks(next.delay_ms);
                Self { phase: Phase::Waiting, wave, phase_ends, called_by: None }
            }
            None => Self { phase: Phase::Exploring, wave, phase_ends: tick, called_by: None },
        }
    }

    pub(super) fn enter(&mut self, phase: Phase, ends: u32) {
        self.phase = phase;
        self.phase_ends = ends;
        self.called_by = None;
    }

    pub(super) fn is_due(&self, tick: u32) -> bool {
        tick >= self.phase_ends
    }
}

/// What a tick of the waves leaves for the world's mode to act on.
pub(super) enum Progress {
    Continuing,
    LastWaveBeaten,
    /// Everyone on a level with waves has fallen.
    AllFell,
}

pub(super) fn advance(zone: &mut Zone, party: &mut Party, tick: &Tick) -> Progress {
    let waves = &tick.world.level(zone.level()).waves;
    let anyone_placed = party.among(zone.occupants()).any(|(_, player)| player.placed);
    let anyone_up = party.among(zone.occupants()).any(|(_, player)| player.is_up());
    let mut awaits_friends = false;
    for seat in zone.occupants().iter() {
        if let Some(player) = party.player_mut(seat) {
            if anyone_up {
                player.awaits_friends_until = 0;
            }
            awaits_friends |= tick.number < player.awaits_friends_until;
        }
    }
    if anyone_placed && !anyone_up && !awaits_friends && !waves.is_empty() {
        return Progress::AllFell;
    }
    let state = zone.state.waves;
    match state.phase {
        // The countdown stands still while nobody is there to fight.
        Phase::Waiting if !anyone_up => {
            zone.state.waves.phase_ends = state.phase_ends.saturating_add(1);
        }
        Phase::Waiting if state.is_due(tick.number) => {
            zone.state.waves.enter(Phase::Fighting, tick.number);
            if let Some(wave) = waves.get(usize::from(state.wave)) {
                send(wave, zone, party, tick);
            }
        }
        Phase::Fighting if zone.wave_monsters() == 0 => {
            for seat in zone.occupants().iter() {
                if let Some(player) = party.player_mut(seat) {
                    player.revive(tick.rules);
                }
            }
            zone.state.waves = WaveState::awaiting(state.wave + 1, waves, tick.number);
            if zone.phase() == Phase::Exploring {
                return Progress::LastWaveBeaten;
            }
        }
        _ => {}
    }
    Progress::Continuing
}

/// Brings a wave out around the players who are up, scaled to all who are on the level.
fn send(wave: &Wave, zone: &mut Zone, party: &Party, tick: &Tick) {
    let mut spots: Vec<Tile> = Vec::new();
    for (_, player) in party.among(zone.occupants()).filter(|(_, player)| player.is_up()) {
        spots.extend_from_slice(&zone.ambush_spots(player.pos()));
    }
    if spots.is_empty() {
        return;
    }
    let others = zone.occupants().len() - 1;
    let kinds = wave.groups.iter().flat_map(|group| {
        let percent = 100 + u32::from(group.per_player_percent) * others;
        std::iter::repeat_n(group.monster, (u32::from(group.count) * percent / 100) as usize)
    });
    let first_origin = WAVE_ORIGIN | u32::from(zone.state.waves.wave) << 16;
    let mut dice = zone.dice(Throw::Wave, first_origin, tick.number);
    for (origin, kind) in (first_origin..first_origin + LARGEST_WAVE).zip(kinds) {
        let monster =
            Monster { in_wave: true, ..Monster::new(kind, origin, tick.rules, tick.number) };
        let spot = spots[dice.index(spots.len())];
        zone.spawn(Pos::centre_of(spot), None, Body::Monster(monster));
    }
}

/// Takes away what is left of the waves, and awaits the first again.
pub(super) fn start_over(zone: &mut Zone, waves: &[Wave], tick: u32) {
    let is_of_a_wave = |monster: &Monster| monster.in_wave && monster.possessor.is_none();
    zone.state.entities.retain(|entity| !entity.monster().is_some_and(is_of_a_wave));
    zone.state.waves = WaveState::awaiting(0, waves, tick);
}

/// Takes up the waves of a level that has been empty. A fight goes on, and a countdown begins anew.
pub(super) fn resume(zone: &mut Zone, waves: &[Wave], tick: u32) {
    match zone.phase() {
        Phase::Exploring | Phase::Fighting => {}
        Phase::Waiting => {
            zone.state.waves = WaveState::awaiting(zone.state.waves.wave, waves, tick)
        }
        // These come from the save of a world that was a run.
        Phase::Leaving | Phase::Victory => zone.state.waves.enter(Phase::Exploring, tick),
        Phase::Wipe => start_over(zone, waves, tick),
    }
}
