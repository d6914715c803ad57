//! No damage to a file makes the compiler or the art reader panic.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use torchpass::authoring::{art, compile_files};

use crate::compiled_file::{SOURCES, VERSION_1};

const EXTREMES: [&str; 12] = [
    "0",
    "-1",
    "1025",
    "65536",
    "268435455",
    "4294967295",
    "-99999999999999",
    "1e308",
    "1e-320",
    "NaN",
    "null",
    "é",
];

fn damage(bytes: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let mut below = |limit: usize| rng.next_u32() as usize % limit;
    let at = below(bytes.len());
    match below(6) {
        0 => bytes[at] = below(256) as u8,
        1 => drop(bytes.drain(at..(at + below(20)).min(bytes.len() - 1))),
        _ => {
            let start =
                (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
            let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + digits, EXTREMES[below(EXTREMES.len())].bytes());
        }
    }
}

#[test]
fn damaged_sources_give_errors_or_a_world_that_opens() {
    let mut compiled = 0;
    for seed in 0..3000 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut files = SOURCES.map(|(path, bytes)| (path, bytes.to_vec()));
        for _ in 0..=seed % 3 {
            damage(&mut files[rng.next_u32() as usize % SOURCES.len()].1, &mut rng);
        }
        match compile_files(files) {
            Ok(world) => {
                assert_eq!(art::read(&world.bytes).err(), None, "seed {seed}");
                compiled += 1;
            }
            // The module's own check names no line, so the compiler must get there first.
            Err(error) => {
                assert!(!error.to_string().contains("out of bounds"), "seed {seed}: {error}")
            }
        }
    }
    assert!((300..2700).contains(&compiled), "{compiled} compiled");
}

#[test]
fn damaged_art_is_refused_or_has_layers_of_the_right_size() {
    for seed in 0..5000 {
        let mut bytes = VERSION_1.to_vec();
        damage(&mut bytes, &mut ChaCha8Rng::seed_from_u64(seed));
        let Ok(art) = art::read(&bytes) else { continue };
        for level in art.levels.iter().flatten() {
            let length = usize::from(level.width) * usize::from(level.height) * 4;
            assert!(
                level.layers.iter().all(|layer| art.blob(layer.gids).len() == length),
                "seed {seed}"
            );
        }
    }
}
