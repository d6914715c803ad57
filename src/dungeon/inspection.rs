//! A leader's whole game, for the lab, state hashes and the simulator. None of it is stable.

use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::net::{Mark, Term};
use crate::rules::{Game, Incarnation, Pos, State, Verdict};
use crate::script::NetId;

/// A player's shot, and what the owner made of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct JudgedShot {
    pub tick: u32,
    pub net_id: NetId,
    pub from: Pos,
    pub to: Pos,
    pub verdict: Verdict,
}

/// What the `inspect` export gives, in postcard.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection {
    pub term: Term,
    pub confirmed_tick: Option<u32>,
    pub standbys: Vec<NetId>,
    pub shots: Vec<JudgedShot>,
    pub state: State,
    pub width: u16,
    /// Each tile's [`Ground`](crate::rules::Ground), row by row.
    pub tiles: Vec<u8>,
    /// The name and then the look of each attack, each item and each monster.
    pub names: [Vec<String>; 3],
    /// The maximum hp of each seat.
    pub max_hp: Vec<u16>,
}

/// A peer's part in the handover protocol.
#[derive(Debug)]
pub struct Probe<'a> {
    pub incarnation: Incarnation,
    pub journal: Option<Mark>,
    /// The rest is set only while it leads.
    pub game: Option<&'a Game>,
    pub confirmed_tick: Option<u32>,
    /// Each standby, and the tick of this term that it has acknowledged.
    pub standbys: Vec<(NetId, Incarnation, Option<u32>)>,
}

impl Dungeon {
    #[doc(hidden)]
    pub fn probe(&self) -> Probe<'_> {
        let owner = self.succession.owner();
        Probe {
            incarnation: self.room.incarnation,
            journal: self.succession.mark(),
            game: owner.map(|owner| owner.game()),
            confirmed_tick: owner.and_then(|owner| owner.confirmed_tick()),
            standbys: owner.map(|owner| owner.standbys()).unwrap_or_default(),
        }
    }

    pub(super) fn inspection(&self) -> Option<Inspection> {
        let (owner, probe) = (self.succession.owner()?, self.probe());
        let (game, rules) = (owner.game(), &self.room.world.rules);
        let terrain = game.terrain();
        let row = |y| (0..terrain.width().into()).map(move |x| terrain.get((x, y)) as u8);
        let mut names = [Vec::new(), Vec::new(), Vec::new()];
        let mut name = |list: usize, name: &String, look: &String| {
            names[list].extend_from_slice(&[name.clone(), look.clone()]);
        };
        rules.attacks.iter().for_each(|it| name(0, &it.name, &it.look));
        rules.items.iter().for_each(|it| name(1, &it.name, &it.look));
        rules.monsters.iter().for_each(|it| name(2, &it.name, &it.look));
        let levels = game
            .state
            .players
            .iter()
            .map(|it| it.as_ref().map_or(1, |it| it.character.sheet.level));
        Some(Inspection {
            term: owner.mark().term,
            confirmed_tick: probe.confirmed_tick,
            standbys: probe.standbys.iter().map(|standby| standby.0).collect(),
            shots: owner.recent_shots().to_vec(),
            state: game.state.clone(),
            width: terrain.width(),
            tiles: (0..terrain.height().into()).flat_map(row).collect(),
            names,
            max_hp: levels.map(|level| rules.max_hp(level)).collect(),
        })
    }
}
