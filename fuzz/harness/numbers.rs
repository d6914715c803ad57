//! Mutations that put an extreme number in a small one's place, and leave the rest readable.

use rand::{RngExt, rngs::ChaCha8Rng};

/// Next to a power of two: the edges of every integer type, and of most limits.
fn extreme(rng: &mut ChaCha8Rng) -> u64 {
    const WIDTHS: [u32; 12] = [0, 6, 8, 15, 16, 16, 23, 31, 32, 32, 63, 64];
    let width =
        if rng.random() { WIDTHS[rng.random_range(0..12)] } else { rng.random_range(0..34) };
    1u64.checked_shl(width).unwrap_or(0).wrapping_sub(rng.random_range(0..4))
}

pub fn in_postcard(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=input.len());
    let continued = input[start..].iter().take_while(|&&byte| byte >= 0x80).count();
    let end = input.len().min(start + continued + 1);
    input.splice(start..end, postcard::to_allocvec(&extreme(rng)).unwrap());
}

pub fn in_fixed_width(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=input.len());
    let end = input.len().min(start + 4);
    input.splice(start..end, (extreme(rng) as u32).to_le_bytes());
}

pub fn in_json(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    const ODD: [&str; 6] = ["1e308", "-1e308", "1e-320", "0.5", "null", "\"\""];
    let from = rng.random_range(0..=input.len());
    let start = (from..input.len()).find(|&at| input[at].is_ascii_digit()).unwrap_or(from);
    let digits = input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = match rng.random_range(0..4) {
        0 => ODD[rng.random_range(0..ODD.len())].into(),
        1 => format!("-{}", extreme(rng)),
        _ => extreme(rng).to_string(),
    };
    input.splice(start..start + digits, number.bytes());
}

/// Files of version 1 are in postcard, and later ones in CBOR.
pub fn in_a_file(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    if rng.random_ratio(1, 3) { in_postcard(input, rng) } else { in_cbor(input, rng) }
}

fn in_cbor(input: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    /// The first byte of an unsigned number of 64 bits. Lower ones begin shorter numbers.
    const LONGEST: u8 = 27;
    let from = rng.random_range(0..=input.len());
    let Some(start) = (from..input.len()).find(|&at| input[at] <= LONGEST) else { return };
    let following = input[start].checked_sub(24).map_or(0, |width| 1 << width);
    let end = input.len().min(start + 1 + following);
    input.splice(start..end, [LONGEST].into_iter().chain(extreme(rng).to_be_bytes()));
}
