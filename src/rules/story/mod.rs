//! The story in the game: what starts a script, when it runs, and what comes of it.
//!
//! Requests, kills and triggers only note what is to run. The end of the tick takes at most one
//! step for each player, so a player's fuel is bounded however much it asks for.

mod calls;
mod conditions;
mod diary;
mod draft;
mod effects;
mod inbox;
pub mod orders;
mod shop;
mod step;
mod stroll;
mod talk;

use super::{Campaign, Party, Seat, Tick, Zones};
use crate::content::TILE;
use crate::limits::{MAX_PARTY, STORY_FUEL};
pub(super) use calls::{ask_for, choose, leave, on_kill, run_for, talk_to};
pub(super) use conditions::Conditions;
pub use diary::{Diary, Quest, find_mark};
pub use inbox::{Inbox, Message, Topic};
pub(super) use shop::{buy, sell};
pub use stroll::{STROLL_SPEED, Stroll};
pub use talk::{Shown, Talk};

/// A conversation ends when its player is further than this from whoever it is with.
const EARSHOT: i32 = 3 * TILE;
/// Once a tick's steps have used this much, the other players' wait for the next tick.
const TICK_FUEL: u32 = STORY_FUEL;

/// Takes the steps that are wanted or due, and moves those who stroll.
pub(super) fn run(
    campaign: &mut Campaign,
    party: &mut Party,
    zones: &mut Zones,
    conditions: &mut Conditions,
    tick: &mut Tick,
) {
    let (mut spent, mut changed_shared) = (0, false);
    // A different seat goes first each tick, so that none is always the one to wait.
    for turn in 0..MAX_PARTY {
        let seat = Seat::at((turn + tick.number as usize) % MAX_PARTY);
        let Some(player) = party.player_mut(seat) else { continue };
        player.talk.inbox.forget_old(tick.number);
        let zone = zones.of_mut(seat).filter(|zone| player.is_up() && !zone.phase().is_over());
        let Some(zone) = zone else {
            calls::interrupt(player);
            continue;
        };
        calls::follow(player, zone, conditions, tick);
        if spent < TICK_FUEL
            && let Some(step) = step::next(&mut player.talk, tick.number)
        {
            let taken = step::take(step, seat, campaign, party, zone, tick);
            spent += taken.fuel;
            changed_shared |= taken.changed_shared;
            // What the step came to is not shown to a player who has fallen, warped or walked on.
            match party.player_mut(seat) {
                Some(player) if player.is_up() => calls::end_distant(player),
                Some(player) => calls::interrupt(player),
                None => {}
            }
        }
    }
    for retired in &mut party.retired {
        retired.inbox.forget_old(tick.number);
    }
    if changed_shared {
        *conditions = Conditions::of(&tick.world.story, &mut campaign.memory);
    }
    for zone in zones.iter_mut() {
        stroll::run(zone, party, tick.number);
    }
}
