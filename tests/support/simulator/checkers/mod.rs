//! What must hold. Each checker answers the questions that concern it.

mod census;
mod characters;
mod convergence;
mod durability;
mod holders;
mod items;
mod liveness;
mod replay;
mod requests;
mod rewards;
mod xp;

use torchpass::content::{Curve, World};
use torchpass::rules::State;
use torchpass::script::View;

use super::history::{Confirmation, History, Point};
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

    /// A peer has begun to lead, and `state` is the first that it was seen with.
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

pub fn all() -> Vec<Box<dyn Checker>> {
    vec![
        Box::new(durability::Durability),
        Box::new(holders::Holders),
        Box::new(replay::Replay),
        Box::new(items::Items::default()),
        Box::new(xp::Xp::default()),
        Box::new(requests::Requests),
        Box::new(characters::Characters),
        Box::new(rewards::Rewards::default()),
        Box::new(liveness::Liveness),
        Box::new(convergence::Convergence),
    ]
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
use ensure;
