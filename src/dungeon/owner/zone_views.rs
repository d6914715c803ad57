//! What the owner works out once a tick for each zone, and which zone a guest is told of.

use crate::content::{LevelId, Mode};
use crate::net::{MatchInfo, Scene};
use crate::rules::{Game, Inventory, Phase, Seat, WaveState, Zone};

#[derive(Debug, Default)]
pub(super) struct ZoneView {
    pub scene: Scene,
    pub info: MatchInfo,
}

/// One for each zone that is being run, in the same order.
#[derive(Debug, Default)]
pub(super) struct ZoneViews(Vec<(LevelId, ZoneView)>);

impl ZoneViews {
    /// Moves on to the game's latest tick. `items_of` gives a seat's confirmed items.
    pub fn update<'a>(&mut self, game: &Game, items_of: &dyn Fn(Seat) -> Option<&'a Inventory>) {
        for (index, zone) in game.zones.iter().enumerate() {
            let found = self.0[index..].iter().position(|&(level, _)| level == zone.level());
            match found {
                Some(offset) => self.0.swap(index, index + offset),
                None => self.0.insert(index, (zone.level(), ZoneView::default())),
            }
            let (_, view) = &mut self.0[index];
            view.scene.update(zone, game, items_of);
            view.info = match_info(zone);
        }
        self.0.truncate(game.zones.iter().count());
    }

    /// The zone of a guest's character, unless it is between two. A spectator follows a run.
    #[inline(always)]
    pub fn of_guest<'a>(
        &'a self,
        seat: Option<Seat>,
        game: &'a Game,
    ) -> Option<(&'a Zone, &'a ZoneView)> {
        let is_its_zone = |zone: &Zone| match seat {
            Some(seat) => zone.occupants().contains(seat),
            None => game.world.mode == Mode::Run,
        };
        let views = self.0.iter().map(|(_, view)| view);
        game.zones.iter().zip(views).find(|(zone, _)| is_its_zone(zone))
    }
}

fn match_info(zone: &Zone) -> MatchInfo {
    let WaveState { phase, wave, phase_ends, called_by } = zone.state.waves;
    let monsters_left = if phase == Phase::Fighting { zone.wave_monsters() as u16 } else { 0 };
    MatchInfo { phase, wave, monsters_left, phase_ends, called_by }
}
