//! Reading a room: what a player is shown, and the game as its owner has it.

use torchpass::dungeon::inspection::Probe;
use torchpass::rules::{self, Game};
use torchpass::script::{Action, EntityView, MeView, NetId, PartyRow, View};

use super::{Room, Saved};

impl Room {
    #[track_caller]
    pub fn view(&self, net_id: NetId) -> View {
        self.peer(net_id).view(self.now_ms)
    }

    #[track_caller]
    pub fn me(&self, net_id: NetId) -> MeView {
        self.view(net_id).me.expect("the player is placed")
    }

    /// A player's own row of its party list.
    #[track_caller]
    pub fn row(&self, net_id: NetId) -> PartyRow {
        let party = self.view(net_id).party;
        party.into_iter().find(|row| row.net_id == net_id).expect("the player is in its party")
    }

    /// The kinds that a player is shown as carrying: right hand, left hand, bag.
    #[track_caller]
    pub fn items(&self, net_id: NetId) -> Vec<String> {
        self.me(net_id).items.into_iter().map(|item| item.kind).collect()
    }

    /// The things of one kind that a player sees, such as `"rat"`, `"door"` or `"player"`.
    pub fn seen(&self, net_id: NetId, kind: &str) -> Vec<EntityView> {
        let entities = self.view(net_id).entities.unwrap_or_default();
        entities.into_iter().filter(|entity| entity.kind == kind).collect()
    }

    /// The data of each event of this name that a player has had.
    pub fn events(&self, net_id: NetId, name: &str) -> Vec<serde_json::Value> {
        let events = self.peer(net_id).events.iter();
        events.filter(|event| event.name == name).map(|event| event.data()).collect()
    }

    #[track_caller]
    pub fn last_save(&self, net_id: NetId) -> Saved {
        self.peer(net_id).saves.last().expect("the peer has saved").clone()
    }

    #[track_caller]
    pub fn probe(&self, net_id: NetId) -> Probe<'_> {
        self.peer(net_id).dungeon.probe()
    }

    /// The game of the named owner, if it is leading.
    pub fn try_game(&self) -> Option<&Game> {
        self.probe(self.owner?).game
    }

    #[track_caller]
    pub fn game(&self) -> &Game {
        self.try_game().expect("the named owner is leading")
    }

    /// A player as the owner has it.
    #[track_caller]
    pub fn seated(&self, net_id: NetId) -> &rules::Player {
        let mut seated = self.game().party.seated().map(|(_, player)| player);
        seated.find(|player| player.net_id == net_id).expect("the player has a seat")
    }

    /// The number of the level that a player is shown.
    #[track_caller]
    pub fn level(&self, net_id: NetId) -> u8 {
        self.view(net_id).r#match.expect("the player has a level").level
    }

    /// Walks a player in one direction until it is shown `level`, and stops it there.
    #[track_caller]
    pub fn travel(&mut self, net_id: NetId, dir: [f64; 2], level: u8) {
        self.act(net_id, Action::Move { dir });
        self.run_until(10_000, |room| room.level(net_id) == level);
        self.act(net_id, Action::Move { dir: [0.0, 0.0] });
        self.run_until(3000, |room| room.view(net_id).ready && room.seated(net_id).placed);
        self.run(600);
    }

    /// The named owner's standbys.
    #[track_caller]
    pub fn standbys(&self) -> Vec<NetId> {
        let owner = self.owner.expect("an owner is named");
        self.probe(owner).standbys.iter().map(|standby| standby.net_id).collect()
    }

    /// Whether everyone who is awake has heard of the owner and plays under it.
    pub fn is_ready(&self) -> bool {
        let mut awake =
            self.peers.iter().filter(|it| it.is_running() && it.frozen_until_ms <= self.now_ms);
        self.try_game().is_some()
            && awake.all(|peer| peer.named_owner == self.owner && peer.view(self.now_ms).ready)
    }

    /// Runs until [`Self::is_ready`], and returns how long that took.
    #[track_caller]
    pub fn run_until_ready(&mut self) -> u64 {
        self.run(0);
        self.run_until(20_000, Self::is_ready)
    }

    /// Walks a player in a straight line to within a fifth of a tile of a point, and stops.
    #[track_caller]
    pub fn walk_to(&mut self, net_id: NetId, x: f64, y: f64) {
        for _ in 0..2400 {
            let me = self.me(net_id);
            let dir = [x - me.x, y - me.y];
            if dir[0].hypot(dir[1]) <= 0.2 {
                self.act(net_id, Action::Move { dir: [0.0, 0.0] });
                return self.run(500);
            }
            self.act(net_id, Action::Move { dir });
            self.run(25);
        }
        panic!("#{net_id} did not reach ({x}, {y}) in a minute");
    }
}
