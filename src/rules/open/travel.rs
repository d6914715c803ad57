//! One player's way from a level to another.

use serde::{Deserialize, Serialize};

use crate::content::{Destination, LevelId, Mode, World};
use crate::rules::{Character, Heading, Player, Seat, ticks};

/// How long a new character may go to a friend: time to read who is where, and no shortcut later.
const JOIN_FRIEND_TICKS: u32 = ticks(60_000);
const MOMENTUM_TICKS: u8 = 30;
/// Standing ends momentum this many times sooner than walking. It does not end it at once, since a
/// late packet also makes a player stand for a tick.
const STANDING_COST: u8 = 5;
/// An eighth of a turn, so that adding or letting go of one of two keys is still the same way.
const MOMENTUM_ANGLE: u8 = 32;

/// What the rules keep about a player's travels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Travel {
    /// Set while it is in no zone, which is for a tick or so while the next one is built. Its
    /// character keeps its old place until it arrives, so a save never finds it nowhere.
    pub journey: Option<Journey>,
    /// It stands on a warp or an exit, which will not take it until it has stepped off.
    pub(super) is_on_way_out: bool,
    momentum: Option<Momentum>,
    /// Until this tick it may ask to be taken to a friend.
    pub(super) joins_friend_until: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Journey {
    pub to: LevelId,
    pub landing: Landing,
}

/// Where on its level a journey ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Landing {
    /// At one of the level's spawns, counted from 0.
    Spawn(u16),
    /// With full hp, where characters start.
    Start,
    /// Where the character was, if that instance of the level is still there.
    WhereItLeft,
    Beside(Seat),
}

/// A player who walks into a warp still holds the key on the other side. If the way back lies
/// straight ahead there, it must not be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Momentum {
    from: LevelId,
    heading: Heading,
    ticks_left: u8,
}

impl From<Destination> for Journey {
    fn from(destination: Destination) -> Self {
        Self { to: destination.level, landing: Landing::Spawn(destination.spawn) }
    }
}

impl Travel {
    pub(in crate::rules) fn on_joining(character: &Character, tick: u32) -> Self {
        let joins_friend_until = if character.is_new() { tick + JOIN_FRIEND_TICKS } else { 0 };
        Self { joins_friend_until, ..Self::default() }
    }

    pub fn may_join_friend(&self, tick: u32) -> bool {
        tick < self.joins_friend_until
    }

    pub(in crate::rules) fn is_valid(&self, world: &World) -> bool {
        self.journey.is_none_or(|it| world.mode == Mode::Open && it.to.index() < world.levels.len())
    }
}

impl Player {
    /// Follows a tick in which it stood on `way_out`, or on none. Returns the journey to make.
    pub(super) fn follow_way_out(&mut self, way_out: Option<Destination>) -> Option<Journey> {
        let momentum = self.travel.momentum.and_then(|it| it.after_a_tick_of(self));
        self.travel.momentum = momentum;
        let was_on_one = std::mem::replace(&mut self.travel.is_on_way_out, way_out.is_some());
        let destination = way_out.filter(|_| !was_on_one)?;
        if momentum.is_some_and(|it| it.from == destination.level) {
            return None;
        }
        let (from, heading) = (self.character.level, self.facing);
        self.travel.momentum = Some(Momentum { from, heading, ticks_left: MOMENTUM_TICKS });
        Some(destination.into())
    }
}

impl Momentum {
    fn after_a_tick_of(self, player: &Player) -> Option<Self> {
        let cost = if player.walking { 1 } else { STANDING_COST };
        let ticks_left = self.ticks_left.checked_sub(cost)?;
        (player.facing.angle_to(self.heading) <= MOMENTUM_ANGLE)
            .then_some(Self { ticks_left, ..self })
    }
}
