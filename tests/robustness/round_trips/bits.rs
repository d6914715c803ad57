use rand::RngExt;
use torchpass::net::bits::{BitReader, BitWriter};

use super::any_number;
use crate::measures::rng;

#[derive(Clone, Copy, Debug)]
enum Code {
    Bits(u32),
    Number(u32),
    Signed(u32),
    Change(u32, u32),
}

fn read(code: Code, reader: &mut BitReader) -> Option<u32> {
    match code {
        Code::Bits(count) => reader.bits(count),
        Code::Number(order) => reader.number(order),
        Code::Signed(order) => reader.signed(order).map(i32::cast_unsigned),
        Code::Change(base, order) => reader.change(base, order),
    }
}

/// A run of numbers in mixed codes, and its bytes.
fn written(seed: u64) -> (Vec<(Code, u32)>, Vec<u8>) {
    let (mut rng, mut writer, mut fields) = (rng(seed), BitWriter::default(), Vec::new());
    for _ in 0..rng.random_range(1..40) {
        let (mut value, order) = (any_number(&mut rng), rng.random_range(0..=16));
        let code = match rng.random_range(0..4) {
            0 => Code::Bits(rng.random_range(0..=32)),
            1 => Code::Number(order),
            2 => Code::Signed(order),
            _ => Code::Change(if rng.random() { value } else { any_number(&mut rng) }, order),
        };
        value = if rng.random_ratio(1, 3) { !value } else { value };
        match code {
            Code::Bits(count) => {
                writer.bits(value, count);
                value &= ((1u64 << count) - 1) as u32;
            }
            Code::Number(order) => writer.number(value, order),
            Code::Signed(order) => writer.signed(value.cast_signed(), order),
            Code::Change(base, order) => writer.change(base, value, order),
        }
        fields.push((code, value));
    }
    (fields, writer.finish())
}

#[test]
fn any_run_of_numbers_is_read_back_with_nothing_left_over() {
    for (fields, bytes) in (0..5000).map(written) {
        let mut reader = BitReader::new(&bytes);
        for (code, value) in fields {
            assert_eq!(read(code, &mut reader), Some(value), "{code:?}");
        }
        assert_eq!(reader.finish(), Some(()));
    }
}

#[test]
fn a_run_without_its_last_byte_cannot_be_read() {
    for (fields, bytes) in (0..5000).map(written) {
        let Some((_, cut)) = bytes.split_last() else { continue };
        let mut reader = BitReader::new(cut);
        assert!(fields.iter().any(|&(code, _)| read(code, &mut reader).is_none()), "{fields:?}");
    }
}

#[test]
fn a_writer_that_is_wound_back_keeps_nothing_of_what_it_forgot() {
    for mut rng in (0..2000).map(rng) {
        let (mut rewound, mut fresh) = (BitWriter::default(), BitWriter::default());
        for _ in 0..rng.random_range(1..10) {
            let (value, count) = (rng.random(), rng.random_range(0..=32));
            rewound.bits(value, count);
            fresh.bits(value, count);
            for _ in 0..rng.random_range(0..30) {
                rewound.bits(u32::MAX, rng.random_range(0..=32));
            }
            rewound.rewind(fresh.len_bits());
            let zeros = rng.random_range(0..700);
            rewound.zeros(zeros);
            fresh.zeros(zeros);
        }
        assert_eq!(rewound.whole_bytes(), fresh.finish());
    }
}
