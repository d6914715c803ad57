//! What a seed decides: the room, its world, and how often each fault strikes.

use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use torchpass::content::{
    Destination, Generator, ItemId, Layout, Level, LevelId, Mode, MonsterId, Object, World,
};

use crate::support::{Conditions, Room, ascii_level, compile, world_of};

pub const RAT_XP: u32 = 10;
pub const GEM: ItemId = ItemId(8);
/// An item that players only pass between their left hand and their bag.
pub const TOKEN: ItemId = ItemId(7);

const HALL: &str = "
    #############
    #@kk.R#.$..R#
    #@k$..+..C..#
    #@k.$.#.R..>#
    #R.k.R#.....#
    #############";

const OPEN_HALL: &str = "
    #############
    #@kk2R#.$..R#
    #@k$.2+..C..#
    #@k.$.#.R..>#
    #R2k2R#2...1#
    #############";

const CELLAR: &str = "
    #########
    #0k.R.0.#
    #.@.$.+C#
    #0.R.0.1#
    #########";

/// Chances are for each second of the faulty phase.
#[derive(Clone, Debug)]
pub struct Plan {
    pub mode: Mode,
    pub players: usize,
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
        Self {
            mode,
            players: rng.random_range(2..=6),
            standbys: pick(rng, &[0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3]),
            max_packet_bytes: pick(rng, &[508, 1200]),
            upload_bytes_per_second: rng.random_bool(0.1).then_some(11_000),
            conditions: Conditions { delay_ms, jitter_ms, loss, duplication, reordering },
            notice_spread_ms: pick(rng, &[0, 100, 500, 2000, 2000]),
            longest_unnoticed_ms: pick(rng, &[0, 500, 2000, 6000]),
            faulty_ms: rng.random_range(20_000..=62_000),
            owner_crash: rng.random_range(0.15..0.5),
            standby_too,
            successor_too,
            guest_goes,
            handoff,
            freeze,
            throttle,
        }
    }

    /// The simulator loses packets itself, as it must know which it lost.
    pub fn room(&self, seed: u64) -> Room {
        let Self { standbys, max_packet_bytes, upload_bytes_per_second, .. } = *self;
        let mut room = Room::new(seed, &compile(&world(self.mode))).with_options(move |options| {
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

/// A drawn level and a generated one. An open world has warps between them and a third. No item is
/// made or used up, so they can be counted.
pub fn world(mode: Mode) -> World {
    let rat = Object::Monster { kind: MonsterId(0), respawn_ms: 1500 };
    let generator = Generator {
        width: 24,
        height: 24,
        loot: None,
        monsters: vec![(MonsterId(0), 6)],
        items: vec![(GEM, 4), (TOKEN, 3)],
        ..Generator::default()
    };
    let caves = Level::new("caves", Layout::Generated(generator));
    let mut world = world_of(&[]);
    world.mode = mode;
    let warp = |level, spawn| Object::Warp(Destination { level: LevelId(level), spawn });
    let legend = [('R', rat), ('0', warp(0, 2)), ('1', warp(1, 0)), ('2', warp(2, 0))];
    world.levels = match mode {
        Mode::Run => vec![ascii_level("hall", HALL, &legend), caves],
        Mode::Open => {
            vec![
                ascii_level("hall", OPEN_HALL, &legend),
                caves,
                ascii_level("cellar", CELLAR, &legend),
            ]
        }
    };
    world.rules.player.sight_tiles = 6;
    world
}
