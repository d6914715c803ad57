//! The platform at its worst: crashes, late notices, reused netIds, freezes and hidden tabs.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use torchpass::limits::MAX_PARTY;
use torchpass::script::{NetId, Player};

use super::plan::{Plan, pick};
use crate::support::{PeerIndex, Room, save_with_absent_characters, user};

/// How often the simulator acts.
pub const BEAT_MS: u64 = 100;

/// Something that the platform will do later.
#[derive(Clone, Copy, Debug)]
enum Later {
    NoticeGone(PeerIndex),
    Name(PeerIndex),
    NameSomeone,
    CrashOwner,
    Unthrottle(PeerIndex),
}

pub struct Faults {
    plan: Plan,
    rng: ChaCha8Rng,
    later: Vec<(u64, Later)>,
    /// Owners crashed since this was last taken.
    pub owner_crashes: u64,
}

impl Faults {
    pub fn new(plan: Plan, seed: u64) -> Self {
        Self { plan, rng: ChaCha8Rng::seed_from_u64(seed), later: Vec::new(), owner_crashes: 0 }
    }

    pub fn strike(&mut self, room: &mut Room) {
        let Plan { owner_crash, guest_goes, handoff, freeze, throttle, .. } = self.plan;
        // Otherwise most rooms would never get far enough to have anything to lose.
        let is_led = room.try_game().is_some();
        if self.happens(owner_crash) && is_led {
            self.crash_owner(room);
        }
        if self.happens(guest_goes) {
            self.remove_anyone(room);
        }
        if self.happens(handoff) {
            self.hand_off(room);
        }
        if self.happens(freeze) {
            self.freeze_anyone(room);
        }
        if let (true, Some(index)) = (self.happens(throttle), self.anyone(room)) {
            room.note(index, format_args!("is hidden, and ticks once a second"));
            room.peers[index].tick_every_ms = 1000;
            self.within(20_000, Later::Unthrottle(index), room);
        }
        if self.happens(3.0) && room.running().len() < self.plan.players {
            self.admit(room);
        }
        self.carry_on(room);
    }

    /// Does what is due, and starts nothing new.
    pub fn carry_on(&mut self, room: &mut Room) {
        while let Some(position) = self.later.iter().position(|it| it.0 <= room.now_ms) {
            match self.later.remove(position).1 {
                Later::NoticeGone(index) => self.notice_gone(index, room),
                Later::Name(index) if room.peers[index].listed => {
                    room.name_owner(room.peers[index].net_id());
                }
                Later::Name(_) => {}
                Later::NameSomeone => self.name_someone(room),
                Later::CrashOwner => self.crash_owner(room),
                Later::Unthrottle(index) => room.peers[index].tick_every_ms = 50,
            }
        }
    }

    /// Ends hidden tabs, calls off planned crashes, and makes sure that someone is left.
    pub fn stop(&mut self, room: &mut Room) {
        (self.plan.successor_too, self.plan.standby_too) = (0.0, 0.0);
        self.later.retain(|it| !matches!(it.1, Later::CrashOwner | Later::Unthrottle(_)));
        room.peers.iter_mut().for_each(|peer| peer.tick_every_ms = 50);
        if room.running().is_empty() {
            self.admit(room);
        }
    }

    pub fn is_over(&self, room: &Room) -> bool {
        let is_awake = |index: PeerIndex| room.peers[index].frozen_until_ms <= room.now_ms;
        self.later.is_empty() && room.last_notice_ms() <= room.now_ms && room.listed().all(is_awake)
    }

    /// Lets in a user who is not playing, on the lowest free netId and with its latest save. Its
    /// old connection may not have been seen to drop.
    pub fn admit(&mut self, room: &mut Room) {
        let is_free = |&id: &NetId| room.listed().all(|index| room.peers[index].net_id() != id);
        let net_id = (1..).find(is_free).expect("a netId is free");
        let is_away = |name: &String| {
            room.peers.iter().all(|peer| !peer.is_running() || peer.player.name != *name)
        };
        let names = (0..self.plan.players + 2).map(|number| format!("user{number}"));
        let away: Vec<_> = names.filter(is_away).collect();
        let Some(name) = away.choose(&mut self.rng) else { return };
        let earlier = room.peers.iter().filter(|peer| peer.player.name == *name);
        let save = earlier.flat_map(|peer| &peer.saves).next_back().map(|it| it.bytes.clone());
        let is_first = room.peers.is_empty() && self.plan.absent > 0;
        let world = room.world.as_deref().filter(|_| is_first);
        let save = save.or(world.map(|world| save_with_absent_characters(world, self.plan.absent)));
        let player = if name == "user0" { Player::new(net_id, name) } else { user(net_id, name) };
        room.join_with(player, |options| options.save = save).expect("its own save opens");
    }

    fn happens(&mut self, chance_each_second: f64) -> bool {
        self.rng.random_bool(chance_each_second * BEAT_MS as f64 / 1000.0)
    }

    fn within(&mut self, most_ms: u64, later: Later, room: &Room) {
        self.later.push((room.now_ms + self.rng.random_range(0..=most_ms), later));
    }

    fn anyone(&mut self, room: &Room) -> Option<PeerIndex> {
        room.running().choose(&mut self.rng).map(|&net_id| room.index_of(net_id))
    }

    fn crash(&mut self, net_id: NetId, room: &mut Room) {
        if room.peer(net_id).is_running() {
            self.owner_crashes += u64::from(room.owner == Some(net_id));
            room.crash_unnoticed(net_id);
            let gone = Later::NoticeGone(room.index_of(net_id));
            self.within(self.plan.longest_unnoticed_ms, gone, room);
        }
    }

    fn crash_owner(&mut self, room: &mut Room) {
        let Some(owner) = room.owner.filter(|&it| room.peer(it).is_running()) else { return };
        let standby = room.standbys().choose(&mut self.rng).copied();
        self.crash(owner, room);
        if let Some(standby) = standby.filter(|_| self.rng.random_bool(self.plan.standby_too)) {
            self.crash(standby, room);
        }
    }

    fn remove_anyone(&mut self, room: &mut Room) {
        let Some(index) = self.anyone(room) else { return };
        let peer = &room.peers[index];
        if peer.frozen_until_ms > room.now_ms || self.rng.random() {
            self.crash(peer.net_id(), room);
        } else {
            room.destroy(peer.net_id());
            self.notice_gone(index, room);
        }
    }

    fn notice_gone(&mut self, index: PeerIndex, room: &mut Room) {
        let net_id = room.peers[index].net_id();
        room.report_left(net_id);
        if room.owner != Some(net_id) {
            return;
        }
        if self.rng.random_bool(0.1) {
            room.name_owner(None);
            self.within(1000, Later::NameSomeone, room);
        } else {
            self.name_someone(room);
        }
        if self.rng.random_bool(self.plan.successor_too) {
            let takeover_ms = self.plan.notice_spread_ms + 4 * self.plan.conditions.delay_ms;
            self.within(takeover_ms + BEAT_MS, Later::CrashOwner, room);
        }
    }

    /// The pick may be frozen, crashed and not yet missed, or joining at this moment.
    fn name_someone(&mut self, room: &mut Room) {
        let count = room.peers.len();
        if self.rng.random_bool(0.15) && room.running().len() < MAX_PARTY {
            self.admit(room);
        }
        let listed: Vec<_> = room.listed().collect();
        let newcomer = listed.last().filter(|&&index| index == count);
        let chosen = newcomer.or(listed.choose(&mut self.rng));
        room.name_owner(chosen.map(|&index| room.peers[index].net_id()));
    }

    /// Half of all handoffs are soon taken back: A, B, A.
    fn hand_off(&mut self, room: &mut Room) {
        let Some(owner) = room.owner.map(|net_id| room.index_of(net_id)) else { return };
        self.name_someone(room);
        if self.rng.random() {
            self.within(3000, Later::Name(owner), room);
        }
    }

    fn freeze_anyone(&mut self, room: &mut Room) {
        let Some(index) = self.anyone(room) else { return };
        let net_id = room.peers[index].net_id();
        let longest_ms = pick(&mut self.rng, &[1000, 3000, 3000, 8000, 8000, 90_000]);
        room.freeze(net_id, self.rng.random_range(300..=longest_ms).min(60_000));
        if room.owner == Some(net_id) && self.rng.random_bool(0.8) {
            self.within(self.plan.longest_unnoticed_ms, Later::NameSomeone, room);
        }
    }
}
