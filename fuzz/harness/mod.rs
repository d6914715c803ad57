//! What each fuzz target does with an input, and the real runs that seed it.
//!
//! A target fails by panicking. Besides the product's own panics, `checks` fails it for output
//! that a host could not use, and `heap` for more memory than the module has.

mod checks;
mod files;
pub mod heap;
mod host;
mod journal;
pub mod numbers;
mod player;
mod script;
mod stories;
mod table;
mod wire;
pub mod worlds;

use rand::rngs::ChaCha8Rng;

/// The module's declared maximum.
const MEMORY_BYTES: usize = 64 << 20;

/// One decoder, and whatever uses what it decoded.
pub struct Target {
    pub name: &'static str,
    /// True if the input got past the decoder and was played.
    run: fn(&[u8]) -> bool,
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Replaces one number in an input with an extreme one.
    pub exaggerate: fn(&mut Vec<u8>, &mut ChaCha8Rng),
}

impl Target {
    pub fn check(&self, input: &[u8]) {
        self.plays(input);
    }

    /// Checks an input, and says whether it got past the decoder.
    pub fn plays(&self, input: &[u8]) -> bool {
        let (played, peak_bytes) = heap::peak_during(|| (self.run)(input));
        assert!(peak_bytes < MEMORY_BYTES, "{} took {peak_bytes} bytes", self.name);
        played
    }
}

pub const PARTY_WIRE: Target = Target {
    name: "party_wire",
    run: wire::run_party,
    seeds: wire::party_seeds,
    exaggerate: numbers::in_fixed_width,
};
pub const DUNGEON_OWNER: Target = Target {
    name: "dungeon_owner",
    run: wire::run_owner,
    seeds: wire::owner_seeds,
    exaggerate: numbers::in_postcard,
};
pub const DUNGEON_GUEST: Target = Target {
    name: "dungeon_guest",
    run: wire::run_guest,
    seeds: wire::guest_seeds,
    exaggerate: numbers::in_postcard,
};
pub const JOURNAL: Target = Target {
    name: "journal",
    run: journal::run,
    seeds: journal::seeds,
    exaggerate: numbers::in_postcard,
};
pub const SAVE: Target = Target {
    name: "save",
    run: files::run_save,
    seeds: files::save_seeds,
    exaggerate: numbers::in_a_file,
};
pub const WORLD: Target = Target {
    name: "world",
    run: files::run_world,
    seeds: files::world_seeds,
    exaggerate: numbers::in_a_file,
};
pub const JSON_MAP: Target = Target {
    name: "json_map",
    run: files::run_map,
    seeds: files::map_seeds,
    exaggerate: numbers::in_json,
};
pub const HOST_INPUT: Target =
    Target { name: "host_input", run: host::run, seeds: host::seeds, exaggerate: numbers::in_json };
pub const YARN: Target = Target {
    name: "yarn",
    run: stories::run_script,
    seeds: stories::script_seeds,
    exaggerate: numbers::in_json,
};
pub const STORY: Target = Target {
    name: "story",
    run: stories::run_story,
    seeds: stories::story_seeds,
    exaggerate: numbers::in_postcard,
};

pub const TARGETS: [Target; 10] = [
    PARTY_WIRE,
    DUNGEON_OWNER,
    DUNGEON_GUEST,
    JOURNAL,
    SAVE,
    WORLD,
    JSON_MAP,
    HOST_INPUT,
    YARN,
    STORY,
];
