//! What must hold. Each checker answers the questions that concern it.

mod absent;
mod census;
mod characters;
mod convergence;
mod durability;
mod heroes;
mod holders;
mod items;
mod ledger;
mod liveness;
mod replay;
mod requests;
mod rewards;
mod told;
mod xp;

use std::collections::BTreeSet;

use torchpass::content::{Curve, TILE, World};
use torchpass::rules::{Monster, Phase, Player, Seat, State};
use torchpass::script::View;

use super::history::{Confirmation, History, Point};
use super::plan::Plan;
use super::players::Players;
use crate::support::{PeerIndex, Room};

pub type Verdict = Result<(), String>;

/// All that the simulator knows.
pub struct Scene<'a> {
    pub world: &'a World,
    pub room: &'a Room,
    pub history: &'a History,
    pub players: &'a Players,
    pub tamper_with: fn(&mut View, u64),
}

impl Scene<'_> {
    pub fn view(&self, index: PeerIndex) -> View {
        let mut view = self.room.peers[index].view(self.room.now_ms);
        (self.tamper_with)(&mut view, self.room.now_ms);
        view
    }
}

pub trait Checker {
    fn name(&self) -> &'static str;

    /// A leader has this state. Only here does it have the characters of users who never come.
    fn on_whole_state(&mut self, _state: &State) -> Verdict {
        Ok(())
    }

    /// A peer has begun to lead, from `state`.
    fn on_takeover(&mut self, _first: Point, _state: &State, _scene: &Scene) -> Verdict {
        Ok(())
    }

    /// The game went from one state to another, under one owner or across a takeover.
    fn on_step(&mut self, _before: &State, _after: &State, _scene: &Scene) -> Verdict {
        Ok(())
    }

    /// The history does not have this confirmation yet.
    fn on_confirmation(&mut self, _new: &Confirmation, _scene: &Scene) -> Verdict {
        Ok(())
    }

    fn on_view(&mut self, _index: PeerIndex, _view: &View, _scene: &Scene) -> Verdict {
        Ok(())
    }

    /// Asked again and again after the last fault. It must come to pass, and stay so.
    fn once_healed(&mut self, _scene: &Scene) -> Verdict {
        Ok(())
    }
}

pub fn all(plan: &Plan) -> Vec<Box<dyn Checker>> {
    vec![
        Box::new(durability::Durability),
        Box::new(holders::Holders),
        Box::new(replay::Replay),
        Box::new(items::Items::default()),
        Box::new(xp::Xp::default()),
        Box::new(absent::Absent::new(plan.absent)),
        Box::new(requests::Requests),
        Box::new(characters::Characters),
        Box::new(rewards::Rewards::new(plan.world().rules)),
        Box::new(ledger::Ledger::default()),
        Box::new(heroes::Heroes::default()),
        Box::new(told::Told::default()),
        Box::new(liveness::Liveness),
        Box::new(convergence::Convergence { is_capped: plan.upload_bytes_per_second.is_some() }),
    ]
}

/// Whether characters may have left the game or come back to it between two states, because one of
/// those lacks some absent characters.
fn is_partial_step(before: &State, after: &State) -> bool {
    let users = |state: &'_ State| -> BTreeSet<_> {
        state.party.characters().map(|it| (it.user_id.clone(), it.is_stand_in)).collect()
    };
    let is_partial = |state: &State| {
        state.party.missing.is_some() || state.party.characters().any(|it| it.is_stand_in)
    };
    (is_partial(before) || is_partial(after)) && users(before) != users(after)
}

/// A monster that was there before a tick, and is not after it.
struct Slain<'a> {
    monster: &'a Monster,
    /// Its wave started over, which takes the living away too.
    may_have_left: bool,
    /// A player who made a request is within a step of where it stood: one tick can weaken, possess
    /// and kill it.
    was_possessed: bool,
}

fn slain<'a>(before: &'a State, after: &'a State) -> impl Iterator<Item = Slain<'a>> {
    before.zones.iter().flat_map(move |old| {
        let new = after.zones.iter().find(|zone| zone.level == old.level);
        let new = new.expect("a level that was entered is kept");
        let has_started_over = new.empty_since.is_some()
            || (new.waves.phase == Phase::Waiting && new.waves.wave <= old.waves.wave);
        old.entities.iter().filter_map(move |entity| {
            let monster = entity.monster()?;
            let is_as_placed = entity.placement.map(|id| id.index()).is_some_and(|index| {
                new.untouched.get(index / 8).is_some_and(|it| it >> (index % 8) & 1 == 1)
            });
            let is_gone = !is_as_placed && new.entities.iter().all(|later| later.id != entity.id);
            let has_stepped_out = |(seat, now): (Seat, &Player)| {
                now.character.pos.within(TILE / 2, entity.pos)
                    && before.party.player(seat).is_some_and(|then| then.applied < now.applied)
            };
            is_gone.then(|| Slain {
                monster,
                may_have_left: monster.in_wave && has_started_over,
                was_possessed: after.party.seated().any(has_stepped_out),
            })
        })
    })
}

/// All the xp that it took to get this far.
pub fn earned(level: u32, xp: u32) -> u32 {
    (1..level).map(|level| Curve::STANDARD.xp_to_next(level)).sum::<u32>() + xp
}

macro_rules! ensure {
    ($holds:expr, $($text:tt)+) => {
        if !$holds {
            return Err(format!($($text)+));
        }
    };
}
pub(crate) use ensure;
