//! The fuzz targets without libFuzzer: their seeds, and seeded mutations of those.

use rand::RngExt;

use crate::harness::TARGETS;
use crate::measures::rng;

const MUTATIONS_FOR_EACH_TARGET: u64 = 400;

#[test]
fn every_seed_gets_past_its_decoder_and_is_played() {
    for target in TARGETS {
        for (index, seed) in (target.seeds)().iter().enumerate() {
            assert!(target.plays(seed), "seed {index} of {}", target.name);
        }
    }
}

#[test]
fn seeds_with_an_extreme_number_and_a_flipped_bit_do_no_harm() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        for mut rng in (0..MUTATIONS_FOR_EACH_TARGET).map(rng) {
            let mut input = seeds[rng.random_range(0..seeds.len())].clone();
            (target.exaggerate)(&mut input, &mut rng);
            let at = rng.random_range(0..input.len());
            input[at] ^= u8::from(rng.random::<bool>()) << rng.random_range(0..8);
            target.check(&input);
        }
    }
}
