use super::{decode, encode};
use crate::formats::Unreadable;

#[derive(Debug, Default, PartialEq)]
struct Older {
    count: u16,
    name: String,
}
stored_struct!(Older { 0: count, 30: name });

#[derive(Debug, Default, PartialEq)]
struct Later {
    count: u16,
    shapes: Vec<Option<Shape>>,
    name: String,
    extremes: (i64, u64),
    zero: Option<u8>,
    key: [u8; 2],
}
stored_struct!(Later { 0: count, 1: shapes, 30: name, 31: extremes, 32: zero, 33: key });

#[derive(Debug, PartialEq)]
enum Shape {
    Point,
    Circle(f32),
    Picture { pixels: Vec<u8>, is_shown: bool },
}
stored_enum!(Shape { 0: Point, 1: Circle(0: radius), 40: Picture { 0: pixels, 1: is_shown } });

fn later() -> Later {
    let picture = Shape::Picture { pixels: vec![1, 2], is_shown: true };
    let shapes = [Shape::Point, Shape::Circle(0.0), Shape::Circle(-1.5), picture].map(Some);
    Later {
        count: 300,
        shapes: shapes.into_iter().chain([None]).collect(),
        name: "é".into(),
        extremes: (i64::MIN, u64::MAX),
        zero: Some(0),
        key: [0, 9],
    }
}

#[test]
fn every_kind_of_value_reads_as_it_was_written() {
    assert_eq!(decode(&encode(&later())), Ok(later()));
    assert_eq!(decode(&encode(&Later::default())), Ok(Later::default()));
}

#[test]
fn empty_fields_that_a_type_gains_change_no_byte() {
    let older = encode(&Older { count: 1, name: "a".into() });
    assert_eq!(older, b"\xa2\x00\x01\x18\x1e\x61a");
    assert_eq!(encode(&Later { count: 1, name: "a".into(), ..Later::default() }), older);
}

#[test]
fn unknown_fields_are_skipped_between_known_ones_and_after_them() {
    assert_eq!(decode(&encode(&later())), Ok(Older { count: 300, name: "é".into() }));
}

#[test]
fn an_unknown_variant_is_newer_however_deep_it_lies() {
    assert_eq!(decode::<Later>(b"\xa1\x01\x81\x02"), Err(Unreadable::Newer));
    assert_eq!(decode::<Later>(b"\xa1\x01\x81\x82\x02\xa1\x00\x01"), Err(Unreadable::Newer));
}

#[test]
fn a_file_that_is_cut_padded_out_of_order_or_out_of_range_is_malformed() {
    let whole = encode(&later());
    let mut files: Vec<&[u8]> = (0..whole.len()).map(|length| &whole[..length]).collect();
    files.extend([
        &b"\xa0\x00"[..],
        b"\xa2\x18\x1e\x61a\x00\x01",
        b"\xa2\x00\x01\x00\x02",
        b"\xa1\x00\x1a\x00\x01\x00\x00",
        b"\xa1\x00\x20",
        b"\xa1\x18\x21\x41\x01",
    ]);
    for file in files {
        assert_eq!(decode::<Later>(file), Err(Unreadable::Malformed), "{file:x?}");
    }
}
