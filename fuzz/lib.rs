//! Joins the harness to libFuzzer. The root crate's tests run the same harness without it.

pub mod harness;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

/// Makes a fuzz target of one of the harness's.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| $crate::harness::$name.check(input));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(&$crate::harness::$name, data, size, max_size, seed)
        });
    };
}

/// Mostly libFuzzer's own mutations, which seldom turn a small number into an extreme one.
pub fn mutate(
    target: &harness::Target,
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
) -> usize {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.into());
    if rng.random_ratio(2, 3) {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let mut input = data[..size].to_vec();
    (target.exaggerate)(&mut input, &mut rng);
    input.truncate(max_size);
    data[..input.len()].copy_from_slice(&input);
    input.len()
}
