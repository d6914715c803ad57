//! A leader's whole game, for the lab, state hashes and the simulator. None of it is stable.

use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::content::{LevelId, Mode, Object, Talker};
use crate::handover::{Handover, Incarnation, Origin, Position, StandbyInfo, Term};
use crate::rules::{EntityId, Event, Game, PlacementId, Player, Pos, State, Verdict, Zone};
use crate::script::NetId;
use crate::sorting::sort_by_key;
use crate::story::Memory;

/// A player's shot, and what the owner made of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct JudgedShot {
    pub tick: u32,
    pub level: LevelId,
    pub net_id: NetId,
    pub from: Pos,
    pub to: Pos,
    pub verdict: Verdict,
}

/// The latest shots that the owner judged.
#[derive(Debug, Default)]
pub(super) struct RecentShots(Vec<JudgedShot>);

impl RecentShots {
    const KEPT: usize = 64;

    pub fn as_slice(&self) -> &[JudgedShot] {
        &self.0
    }

    /// Adds those of the latest tick.
    pub fn note(&mut self, game: &Game) {
        for event in game.events() {
            let Event::Judged { level, seat, from, to, verdict } = *event else { continue };
            let net_id = game.party.player(seat).map_or(0, |player| player.net_id);
            if self.0.len() == Self::KEPT {
                self.0.drain(..Self::KEPT / 2);
            }
            self.0.push(JudgedShot { tick: game.tick(), level, net_id, from, to, verdict });
        }
    }
}

/// How a leader came to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    TookOver(Origin),
    Ticked,
}

type Watch = dyn FnMut(Moment, Position, &Game);

#[derive(Default)]
pub(super) struct Watcher(Option<Box<Watch>>);

impl Watcher {
    pub fn show(&mut self, moment: Moment, handover: &Handover<Game>) {
        if let Some(watch) = &mut self.0
            && let Some((position, game)) = handover.position().zip(handover.game())
        {
            watch(moment, position, game);
        }
    }
}

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Watcher")
    }
}

/// The terrain of a level that is being run.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LiveLevel {
    pub level: LevelId,
    pub width: u16,
    /// Each tile's [`Ground`](crate::rules::Ground), row by row.
    pub tiles: Vec<u8>,
    /// The people and props that its map places.
    pub talkers: Vec<(PlacementId, Talker)>,
    /// The entities that are listed in the state, but whose `when` does not hold.
    pub hidden: Vec<EntityId>,
}

impl LiveLevel {
    fn of(zone: &Zone) -> Self {
        let terrain = zone.terrain();
        let row = |y| (0..terrain.width().into()).map(move |x| terrain.get((x, y)) as u8);
        let tiles = (0..terrain.height().into()).flat_map(row).collect();
        let mut talkers = Vec::new();
        for id in zone.entities().iter().filter_map(|entity| entity.placement) {
            if let Object::Talker(talker) = zone.object(id) {
                talkers.push((id, Talker::clone(talker)));
            }
        }
        let hidden = zone.hidden().iter().map(|entity| entity.id).collect();
        Self { level: zone.level(), width: terrain.width(), tiles, talkers, hidden }
    }
}

/// What the `inspect` export gives, in postcard.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection {
    pub term: Term,
    pub confirmed_tick: Option<u32>,
    pub standbys: Vec<NetId>,
    pub shots: Vec<JudgedShot>,
    pub state: State,
    pub mode: Mode,
    /// The levels that are being run, with that of the owner's own player first.
    pub levels: Vec<LiveLevel>,
    /// The name of each level of the world.
    pub level_names: Vec<String>,
    /// The name and then the look of each attack, each item and each monster.
    pub names: [Vec<String>; 3],
    /// The maximum hp of each seat.
    pub max_hp: Vec<u16>,
    /// What each of the scripts' variables is until it is set. None in a world with no story.
    pub variables: Option<Memory>,
    /// The node of each seat's conversation, or else nothing.
    pub talking: Vec<String>,
}

/// A peer's part in the handover protocol.
#[derive(Debug)]
pub struct Probe<'a> {
    pub incarnation: Incarnation,
    pub journal: Option<Position>,
    /// The game that it leads, or its replica.
    pub copy: Option<&'a Game>,
    /// The rest is set only while it leads.
    pub game: Option<&'a Game>,
    pub confirmed_tick: Option<u32>,
    pub standbys: Vec<StandbyInfo>,
}

impl Dungeon {
    #[doc(hidden)]
    pub fn probe(&self) -> Probe<'_> {
        Probe {
            incarnation: self.peer.incarnation,
            journal: self.handover.position(),
            copy: self.handover.game(),
            game: self.handover.game().filter(|_| self.handover.is_leading()),
            confirmed_tick: self.handover.confirmed_tick(),
            standbys: self.handover.standbys(),
        }
    }

    /// Shows `watcher` every state that this peer has as the leader, since one callback may pass
    /// through several.
    #[doc(hidden)]
    pub fn watch(&mut self, watcher: impl FnMut(Moment, Position, &Game) + 'static) {
        self.watcher = Watcher(Some(Box::new(watcher)));
    }

    pub(super) fn inspection(&self) -> Option<Inspection> {
        let (owner, probe) = (self.owner.as_ref()?, self.probe());
        let (game, rules) = (probe.game?, &self.setup.world.rules);
        let own = game.party.seat_of(probe.incarnation).and_then(|seat| game.zones.of(seat));
        let mut live: Vec<_> = game.zones.iter().map(LiveLevel::of).collect();
        let is_own = |it: &LiveLevel| Some(it.level) == own.map(Zone::level);
        sort_by_key(&mut live, |it| if is_own(it) { 0 } else { 1 + u32::from(it.level.0) });
        let mut names = [Vec::new(), Vec::new(), Vec::new()];
        let mut name = |list: usize, name: &String, look: &String| {
            names[list].extend_from_slice(&[name.clone(), look.clone()]);
        };
        rules.attacks.iter().for_each(|it| name(0, &it.name, &it.look));
        rules.items.iter().for_each(|it| name(1, &it.name, &it.look));
        rules.monsters.iter().for_each(|it| name(2, &it.name, &it.look));
        let max_hp = |player: &Option<Player>| {
            player.as_ref().map_or(rules.player.hp, |it| it.character.max_hp(rules))
        };
        let story = &game.world.story;
        let mut talking = Vec::new();
        for player in &game.party.players {
            let node = player.as_ref().and_then(|player| player.talk.shown_node());
            talking.push(node.map(|node| story[node].name.clone()).unwrap_or_default());
        }
        Some(Inspection {
            variables: (!story.is_empty()).then(|| Memory::initial(story)),
            talking,
            term: probe.journal?.term,
            confirmed_tick: probe.confirmed_tick,
            standbys: probe.standbys.iter().map(|standby| standby.net_id).collect(),
            shots: owner.recent_shots().to_vec(),
            state: game.state(),
            mode: game.world.mode,
            levels: live,
            level_names: game.world.levels.iter().map(|level| level.name.clone()).collect(),
            names,
            max_hp: game.party.players.iter().map(max_hp).collect(),
        })
    }
}
