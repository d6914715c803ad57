//! People who stroll about the place where a map put them.

use serde::{Deserialize, Serialize};

use super::EARSHOT;
use crate::content::{Object, TILE};
use crate::rules::dice::{Throw, origin_at, scramble};
use crate::rules::{Body, Ground, Heading, Party, Pos, Zone, step, ticks};

/// Units a second.
pub const STROLL_SPEED: i32 = TILE;
/// How often each one thinks again about where to go.
const WHIM_TICKS: u32 = ticks(2000);
const IDLE_PERCENT: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroll {
    pub facing: Heading,
    pub walking: bool,
}

impl Stroll {
    /// Facing down the map, as a figure is usually drawn.
    pub const STANDING: Self = Self { facing: Heading(64), walking: false };
}

/// One stands still for any player who is near, talking or not, so that it gives no talk away.
pub(super) fn run(zone: &mut Zone, party: &Party, tick: u32) {
    for index in 0..zone.entities().len() {
        let entity = &zone.entities()[index];
        let (Body::Talker(stroll), Some(id)) = (&entity.body, entity.placement) else { continue };
        let placement = zone.placement(id);
        let radius = match &placement.object {
            Object::Talker(talker) if talker.stroll > 0 => talker.stroll,
            _ => continue,
        };
        let (mut stroll, mut pos) = (*stroll, entity.pos);
        let home = (placement.x.into(), placement.y.into());
        let origin = origin_at(home);
        if (tick + (scramble(origin) >> 24)).is_multiple_of(WHIM_TICKS) {
            let mut dice = zone.dice(Throw::Wander, origin, tick);
            stroll.walking = !dice.chance(IDLE_PERCENT);
            if stroll.walking {
                stroll.facing = Heading(dice.between(0, 255) as u8).for_walking();
            }
        }
        if stroll.walking {
            let to = step(zone.terrain(), pos, stroll.facing, STROLL_SPEED);
            let mut players = party.among(zone.occupants());
            stroll.walking = to.within(radius, Pos::centre_of(home))
                && zone.terrain().get(to.tile()) == Ground::Room
                && !players.any(|(_, player)| player.placed && player.pos().within(EARSHOT, pos));
            if stroll.walking {
                pos = to;
            }
        }
        let entity = &mut zone.state.entities[index];
        entity.pos = pos;
        entity.body = Body::Talker(stroll);
    }
}
