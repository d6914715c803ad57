//! Finding the thing or the friend that a request names.
//!
//! Only what the asker can see is searched, so a refusal tells it nothing of the rest.

use super::{Kind, Zone};
use crate::content::TILE;
use crate::rules::{Party, Pos, Refusal, Seat, Target};
use crate::script::NetId;

/// How far a player can reach.
pub const REACH: i32 = 2 * TILE;
/// Guests know positions to a sixteenth of a tile.
const STILL_THING_TOLERANCE: i32 = TILE / 16;
/// A monster or a person walks on while a request is on its way.
const MOVING_THING_TOLERANCE: i32 = 2 * TILE;

impl Zone {
    /// The index of the entity that someone at `eye` means, if it is within `range`.
    pub(in crate::rules) fn find(
        &mut self,
        target: Target,
        eye: Pos,
        range: i32,
    ) -> Result<usize, Refusal> {
        if target.kind == Kind::Player {
            return Err(Refusal::WrongTarget);
        }
        let fov = *self.fov(eye);
        if !fov.contains(target.pos.tile()) {
            return Err(Refusal::OutOfSight);
        }
        let moves = matches!(target.kind, Kind::Monster(_) | Kind::Talker(_));
        let tolerance = if moves { MOVING_THING_TOLERANCE } else { STILL_THING_TOLERANCE };
        let matching = self.entities().iter().enumerate().filter(|(_, entity)| {
            entity.kind() == Some(target.kind)
                && entity.pos.within(tolerance, target.pos)
                && fov.contains(entity.pos.tile())
        });
        let nearest = matching.min_by_key(|(_, entity)| entity.pos.distance_squared(target.pos));
        let (index, entity) = nearest.ok_or(Refusal::Gone)?;
        if eye.within(range, entity.pos) { Ok(index) } else { Err(Refusal::TooFar) }
    }

    /// The seat of the player `net_id`, if the player in `seat` can reach it.
    pub(in crate::rules) fn find_friend(
        &mut self,
        net_id: NetId,
        seat: Seat,
        party: &Party,
    ) -> Result<Seat, Refusal> {
        let eye = party.player(seat).ok_or(Refusal::NotPlaced)?.pos();
        let (found, friend) = party
            .among(self.occupants)
            .find(|(_, player)| player.net_id == net_id && player.placed)
            .ok_or(Refusal::OutOfSight)?;
        if found == seat {
            Err(Refusal::WrongTarget)
        } else if !self.sees(eye, friend.pos()) {
            Err(Refusal::OutOfSight)
        } else if !eye.within(REACH, friend.pos()) {
            Err(Refusal::TooFar)
        } else {
            Ok(found)
        }
    }
}
