//! What a seed decides: the room, its world, and how often each fault strikes.

use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use torchpass::content::{Mode, World};

use crate::support::{Conditions, Room, compile};

/// Chances are for each second of the faulty phase.
#[derive(Clone, Debug)]
pub struct Plan {
    pub mode: Mode,
    pub players: usize,
    /// The characters in the first owner's save, whose users never come.
    pub absent: usize,
    /// Whether the world has weapons, waves, loot and things to possess.
    pub is_armed: bool,
    /// Whether it has people to talk to, a shop and a gate.
    pub has_story: bool,
    /// Whether it has classes, abilities and attacks with effects.
    pub has_heroes: bool,
    pub standbys: usize,
    pub max_packet_bytes: usize,
    pub upload_bytes_per_second: Option<u32>,
    pub conditions: Conditions,
    pub notice_spread_ms: u64,
    pub longest_unnoticed_ms: u64,
    pub faulty_ms: u64,
    pub owner_crash: f64,
    /// Of each owner crash: that a standby goes with it, and that its successor goes soon after.
    pub standby_too: f64,
    pub successor_too: f64,
    pub guest_goes: f64,
    pub handoff: f64,
    pub freeze: f64,
    pub throttle: f64,
}

impl Plan {
    pub fn draw(mode: Mode, rng: &mut ChaCha8Rng) -> Self {
        // Half of all rooms are spared each fault, so that one does not always mask another.
        let mut rate = |most: f64| rng.random_range(-most..most).max(0.0);
        let [loss, duplication, reordering] = [0.25, 0.2, 0.3].map(&mut rate);
        let [standby_too, successor_too] = [0.6, 0.6].map(&mut rate);
        let [guest_goes, handoff, freeze, throttle] = [0.3, 0.3, 0.15, 0.15].map(&mut rate);
        let delay_ms = rng.random_range(10..=200);
        let jitter_ms = rng.random_range(0..=(200 - delay_ms).min(60));
        // A large room costs as much to run as a hundred small ones.
        let players = match rng.random_range(0..200) {
            0 => pick(rng, &[33, 48, 64, 64]),
            1..8 => rng.random_range(7..=32),
            _ => rng.random_range(2..=6),
        };
        // A cap that is too low for its room shows players less than they may see, by design.
        let cap = 11_000.max(700 * players as u32);
        let longest_ms = if players > 6 { 25_000 } else { 62_000 };
        let is_capped = rng.random_bool(0.25);
        let is_large_campaign = rng.random_bool(if is_capped { 0.4 } else { 0.03 });
        Self {
            mode,
            players,
            absent: if is_large_campaign { rng.random_range(50..=500) } else { 0 },
            is_armed: rng.random(),
            has_story: false,
            has_heroes: false,
            standbys: pick(rng, &[0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3]),
            max_packet_bytes: pick(rng, &[508, 1200]),
            upload_bytes_per_second: is_capped.then_some(cap),
            conditions: Conditions { delay_ms, jitter_ms, loss, duplication, reordering },
            notice_spread_ms: pick(rng, &[0, 100, 500, 2000, 2000]),
            longest_unnoticed_ms: pick(rng, &[0, 500, 2000, 6000]),
            faulty_ms: rng.random_range(20_000..=longest_ms),
            owner_crash: rng.random_range(0.15..0.5),
            standby_too,
            successor_too,
            guest_goes,
            handoff,
            freeze,
            throttle,
        }
    }

    pub fn world(&self) -> World {
        let mut world = super::world::world(self.mode, self.is_armed);
        if self.has_heroes {
            super::heroes::add_to(&mut world);
        }
        if self.has_story {
            super::story::add_to(&mut world);
        }
        world
    }

    /// The simulator loses packets itself, as it must know which it lost.
    pub fn room(&self, seed: u64) -> Room {
        let Self { standbys, max_packet_bytes, upload_bytes_per_second, .. } = *self;
        let mut room = Room::new(seed, &compile(&self.world())).with_options(move |options| {
            options.standbys = standbys;
            options.max_packet_bytes = max_packet_bytes;
            options.upload_bytes_per_second = upload_bytes_per_second;
        });
        room.conditions = Conditions { loss: 0.0, ..self.conditions };
        room.keeps_states = true;
        room.notice_spread_ms = self.notice_spread_ms;
        room
    }
}

pub fn pick<T: Copy>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    *choices.choose(rng).expect("there is a choice")
}
