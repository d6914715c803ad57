//! From a state that may have come from anywhere to a game.
//!
//! Building the 64 levels that an open world's players may be on is too much for one call, so it
//! can be done a few at a time.

use std::rc::Rc;

use super::{Game, State, Zone, Zones, invariants};
use crate::content::World;

/// One step builds levels until their tiles, and their objects at this many tiles each, pass the sum.
const TILES_EACH_STEP: usize = 32 << 10;
const TILES_EACH_OBJECT: usize = 16;
const LONG_CHECKPOINT_BYTES: usize = 128 << 10;

impl Game {
    /// The game in a state, if it is a game of this world.
    pub fn from_state(world: Rc<World>, state: State) -> Option<Self> {
        let mut game = Self::unbuilt(world, state)?;
        while !game.zones.are_built() {
            if !game.build_more() {
                return None;
            }
        }
        Some(game)
    }

    /// The game in a checkpoint of this world, or none if the bytes are not one.
    pub fn restore(world: Rc<World>, checkpoint: &[u8]) -> Option<Self> {
        Self::from_state(world, State::decode(checkpoint)?)
    }

    /// As [`Self::restore`], but leaves all but the first few levels to [`Self::build_more`], and
    /// those too if reading the checkpoint was work enough.
    pub fn begin_to_restore(world: Rc<World>, checkpoint: &[u8]) -> Option<Self> {
        let mut game = Self::unbuilt(world, State::decode(checkpoint)?)?;
        (checkpoint.len() > LONG_CHECKPOINT_BYTES || game.build_more()).then_some(game)
    }

    fn unbuilt(world: Rc<World>, state: State) -> Option<Self> {
        if !state.is_valid(&world) {
            return None;
        }
        let State { campaign, party, zones } = state;
        invariants::check_places(&party, &zones).ok()?;
        Some(Self::of_parts(world, campaign, party, Zones::from_states(zones)))
    }

    /// Builds the next few levels. False if the state of one did not fit it, which no honest peer
    /// sends. That level then starts afresh, so that the game is sound either way.
    pub fn build_more(&mut self) -> bool {
        let Self { world, campaign, party, zones, conditions, .. } = self;
        let mut all_fit = true;
        let mut work = 0;
        while work < TILES_EACH_STEP
            && let Some(state) = zones.take_unbuilt()
        {
            let (level, instance) = (state.level, state.instance);
            let occupants = party.arrived_on(level);
            let restored =
                Zone::from_state(state, campaign, world).map(|it| it.with_occupants(occupants));
            let sound = restored.filter(|zone| invariants::check_zone(zone, party).is_ok());
            all_fit &= sound.is_some();
            let mut zone = sound.unwrap_or_else(|| {
                party.stop_steering(occupants);
                Zone::new(level, instance, campaign, world).with_occupants(occupants)
            });
            zone.follow(conditions, party);
            zones.add_built(zone);
            let load = world.level(level).load();
            work += load.tiles + TILES_EACH_OBJECT * load.objects;
        }
        all_fit
    }
}
