//! What a platform does: lets players in, notices that they are gone, and names the owner.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use torchpass::dungeon::Dungeon;
use torchpass::dungeon::inspection::Moment;
use torchpass::handover::{Origin, Position};
use torchpass::rules::State;
use torchpass::script::{Behaviour, Effects, Error, NetId, Player, StartOptions};

use super::room::Delivery;
use super::{Notice, Peer, PeerIndex, Room};

/// A player whose name and `userId` are both `name`.
pub fn user(net_id: NetId, name: &str) -> Player {
    Player { user_id: Some(name.into()), ..Player::new(net_id, name) }
}

fn keep_states(dungeon: &mut Dungeon) -> Rc<RefCell<Vec<(Moment, Position, State)>>> {
    // Whoever starts alone leads before it can be watched.
    let probe = dungeon.probe();
    let first = probe.journal.zip(probe.game);
    let first = first.map(|(at, game)| (Moment::TookOver(Origin::Given), at, game.state()));
    let led = Rc::new(RefCell::new(Vec::from_iter(first)));
    let sink = Rc::clone(&led);
    dungeon.watch(move |moment, at, game| sink.borrow_mut().push((moment, at, game.state())));
    led
}

impl Room {
    /// Lets in players 1 to `count`, and runs until all are ready. Player 1 is the owner.
    #[track_caller]
    pub fn with_players(mut self, count: NetId) -> Self {
        (1..=count).for_each(|net_id| self.join(net_id));
        self.run_until_ready();
        self
    }

    /// Lets in the user `user{net_id}`. Whoever enters an empty room is named as its owner.
    #[track_caller]
    pub fn join(&mut self, net_id: NetId) {
        self.join_as(user(net_id, &format!("user{net_id}")));
    }

    #[track_caller]
    pub fn join_as(&mut self, player: Player) {
        self.join_with(player, |_| {}).expect("the peer starts");
    }

    /// Lets a player in with start options of its own. Nobody hears of one that fails to start.
    pub fn join_with(
        &mut self,
        player: Player,
        change: impl FnOnce(&mut StartOptions),
    ) -> Result<(), Error> {
        let me = player.net_id;
        let mut players: Vec<_> = self.listed().map(|it| self.peers[it].player.clone()).collect();
        let owner = if players.is_empty() { Some(me) } else { self.owner };
        players.push(player.clone());
        let seed: [u8; 16] = self.rng.random();
        let mut options = StartOptions::new("dungeon", me, owner, players, &seed);
        options.world = self.world.clone();
        (self.options)(&mut options);
        change(&mut options);
        let (peer, mut effects) = self.start(player.clone(), options)?;

        self.announce(&Notice::Joined(player));
        self.owner = owner;
        let index = self.peers.len();
        self.peers.push(peer);
        self.note(index, format_args!("joins as {}", self.peers[index].player.name));
        effects.drain().for_each(|effect| self.carry_out(index, effect));
        let first_tick_ms = self.now_ms + self.rng.random_range(1..=50);
        self.schedule(first_tick_ms, index, Delivery::Tick);
        Ok(())
    }

    fn start(&mut self, player: Player, options: StartOptions) -> Result<(Peer, Effects), Error> {
        let clock_origin_ms = f64::from(self.rng.random_range(-1_000_000..1_000_000));
        let (named_owner, max_packet_bytes) = (options.owner, options.max_packet_bytes);
        let mut effects = Effects::default();
        let mut dungeon =
            Dungeon::start(options, clock_origin_ms + self.now_ms as f64, &mut effects)?;
        let led = if self.keeps_states { keep_states(&mut dungeon) } else { Rc::default() };
        let peer = Peer {
            led,
            player,
            incarnation: dungeon.probe().incarnation,
            dungeon,
            joined_ms: self.now_ms,
            gone_ms: None,
            listed: true,
            named_owner,
            tick_every_ms: 50,
            conditions: None,
            clock_rate: 1.0,
            frozen_until_ms: 0,
            events: Vec::new(),
            saves: Vec::new(),
            logs: Vec::new(),
            max_packet_bytes,
            clock_origin_ms,
            rng: ChaCha8Rng::seed_from_u64(self.rng.random()),
            backlog: Vec::new(),
            reliable_at_ms: BTreeMap::new(),
            notice_at_ms: [0; 2],
            lost_from_ms: Vec::new(),
        };
        Ok((peer, effects))
    }

    /// The connections that the platform takes to be present, oldest first.
    pub fn listed(&self) -> impl Iterator<Item = PeerIndex> + '_ {
        (0..self.peers.len()).filter(|&index| self.peers[index].listed)
    }

    /// Leaves with a goodbye. If it was the owner, the oldest player is named.
    pub fn leave(&mut self, net_id: NetId) {
        self.destroy(net_id);
        self.report_left(net_id);
        self.replace_owner(net_id);
    }

    /// Crashes, and is noticed at once. If it was the owner, the oldest player is named.
    pub fn crash(&mut self, net_id: NetId) {
        self.crash_unnoticed(net_id);
        self.report_left(net_id);
        self.replace_owner(net_id);
    }

    /// Ends a peer after its last chance to save. Nobody is told until `report_left`.
    pub fn destroy(&mut self, net_id: NetId) {
        let index = self.index_of(net_id);
        self.note(index, format_args!("leaves"));
        self.call(index, Dungeon::on_destroy);
        self.peers[index].gone_ms = Some(self.now_ms);
    }

    /// Stops a peer dead, and loses a different tail of its packets in flight for each recipient.
    /// Nobody is told until `report_left`.
    pub fn crash_unnoticed(&mut self, net_id: NetId) {
        let index = self.index_of(net_id);
        self.note(index, format_args!("crashes"));
        let conditions = self.peers[index].conditions.unwrap_or(self.conditions);
        let longest_ms = conditions.delay_ms + conditions.jitter_ms + 1;
        let mut cut = || (self.now_ms + 1).saturating_sub(self.rng.random_range(0..=longest_ms));
        self.peers[index].lost_from_ms = self.peers.iter().map(|_| cut()).collect();
        self.peers[index].gone_ms = Some(self.now_ms);
    }

    /// Tells everyone that a player is gone, and names no new owner.
    pub fn report_left(&mut self, net_id: NetId) {
        self.peer_mut(net_id).listed = false;
        self.announce(&Notice::Left(net_id));
    }

    fn replace_owner(&mut self, gone: NetId) {
        if self.owner == Some(gone) {
            let oldest = self.listed().next().map(|index| self.peers[index].net_id());
            self.name_owner(oldest);
        }
    }

    pub fn name_owner(&mut self, owner: impl Into<Option<NetId>>) {
        self.owner = owner.into();
        self.announce(&Notice::Owner(self.owner));
    }

    /// Stops a peer's ticks and holds its messages and notices, until it wakes and reads them.
    pub fn freeze(&mut self, net_id: NetId, duration_ms: u64) {
        let (index, until_ms) = (self.index_of(net_id), self.now_ms + duration_ms);
        self.note(index, format_args!("freezes until {until_ms}"));
        self.peers[index].frozen_until_ms = until_ms;
        self.schedule(until_ms, index, Delivery::Wake);
    }

    /// Tells one peer something after a delay, whatever the platform itself believes.
    pub fn notify(&mut self, net_id: NetId, delay_ms: u64, notice: Notice) {
        self.schedule(self.now_ms + delay_ms, self.index_of(net_id), Delivery::Notice(notice));
    }

    fn announce(&mut self, notice: &Notice) {
        for index in self.listed().collect::<Vec<_>>() {
            let at_ms = self.now_ms + self.rng.random_range(0..=self.notice_spread_ms);
            let kind = usize::from(matches!(notice, Notice::Owner(_)));
            let last_ms = &mut self.peers[index].notice_at_ms[kind];
            *last_ms = at_ms.max(*last_ms);
            let at_ms = *last_ms;
            self.schedule(at_ms, index, Delivery::Notice(notice.clone()));
        }
    }

    /// When the last notice that the platform has given reaches its peer.
    pub fn last_notice_ms(&self) -> u64 {
        self.listed().flat_map(|index| self.peers[index].notice_at_ms).max().unwrap_or(0)
    }
}
