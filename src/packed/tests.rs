use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::{Unreadable, at_most, from_bytes, take_from_bytes, to_vec};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample<'a> {
    numbers: (u8, i16, u64, [i32; 2]),
    others: (u16, u32, i8, i64, f32, f64),
    name: Option<String>,
    bytes: &'a [u8],
    #[serde(deserialize_with = "at_most::<3, _, _>")]
    shapes: Vec<Shape>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Point,
    Circle(u16),
    Line { is_dashed: bool, dashes: Vec<u8> },
}

fn sample() -> Sample<'static> {
    let line = Shape::Line { is_dashed: true, dashes: vec![1, 2] };
    Sample {
        numbers: (200, -300, u64::MAX, [i32::MIN, 7]),
        others: (u16::MAX, u32::MAX, -3, i64::MIN, 0.5, -2.0),
        name: Some("é".into()),
        bytes: b"ab",
        shapes: vec![Shape::Point, Shape::Circle(500), line],
    }
}

#[test]
fn it_takes_and_refuses_the_same_bytes_as_postcard() {
    let whole = to_vec(&sample());
    assert_eq!(whole, postcard::to_allocvec(&sample()).unwrap());
    assert_eq!(from_bytes(&whole), Ok(sample()));
    let mut rng = ChaCha8Rng::from_seed([0; 32]);
    for _ in 0..20_000 {
        let mut bytes = whole.clone();
        for _ in 0..rng.random_range(1..4) {
            let largest = if rng.random() { 4 } else { u8::MAX };
            bytes[rng.random_range(0..whole.len())] = rng.random_range(0..=largest);
        }
        let theirs = postcard::take_from_bytes::<Sample>(&bytes).ok();
        let ours = take_from_bytes::<Sample>(&bytes).ok();
        // Written again, so that a float that is not a number equals itself.
        let theirs = theirs.map(|(value, rest)| (postcard::to_allocvec(&value).unwrap(), rest));
        assert_eq!(ours.map(|(value, rest)| (to_vec(&value), rest)), theirs, "{bytes:?}");
    }
}

#[test]
fn every_beginning_of_a_value_is_cut_short() {
    let whole = to_vec(&sample());
    for length in 0..whole.len() {
        assert_eq!(from_bytes::<Sample>(&whole[..length]), Err(Unreadable::CutShort));
    }
}

#[test]
fn a_list_over_its_bound_and_bytes_after_the_value_are_malformed() {
    let mut long = sample();
    long.shapes.push(Shape::Point);
    assert_eq!(from_bytes::<Sample>(&to_vec(&long)), Err(Unreadable::Malformed));
    assert_eq!(from_bytes::<u8>(&[1, 2]), Err(Unreadable::Malformed));
}
