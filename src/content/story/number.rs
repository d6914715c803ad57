//! Numbers to and from decimal text.
//!
//! The standard library's routines would add 20 KB to the module. These work in 64-bit floats,
//! which have room to spare for a story's 32-bit numbers.

/// Nine digits tell any 32-bit float from its neighbours.
const MOST_DIGITS: i32 = 9;
/// Digits past this are too fine to change a number.
const LARGEST_DIGITS: f64 = 1e17;
/// An exponent past this gives zero or infinity, whatever the digits are.
const LARGEST_EXPONENT: i32 = 300;

/// `number` times ten to the power of `exponent`.
fn shifted(number: f64, exponent: i32) -> f64 {
    let steps = exponent.abs().min(LARGEST_EXPONENT);
    let scale = (0..steps).fold(1.0, |scale, _| scale * 10.0);
    if exponent < 0 { number / scale } else { number * scale }
}

/// Reads a finite decimal number, such as `-1.5` or `2e3`.
pub fn read(text: &str) -> Option<f32> {
    let (is_negative, text) = match text.trim_ascii().as_bytes() {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        unsigned => (false, unsigned),
    };
    let (mut digits, mut exponent) = (None, 0);
    let mut is_past_point = false;
    for (index, &letter) in text.iter().enumerate() {
        match letter {
            b'0'..=b'9' => {
                digits = Some(digits.unwrap_or(0.0) * 10.0 + f64::from(letter - b'0'));
                exponent -= i32::from(is_past_point);
            }
            b'.' if !is_past_point => is_past_point = true,
            b'e' | b'E' => {
                let power: i16 = str::from_utf8(&text[index + 1..]).ok()?.parse().ok()?;
                exponent += i32::from(power);
                break;
            }
            _ => return None,
        }
    }
    let size = shifted(digits?, exponent) as f32;
    size.is_finite().then_some(if is_negative { -size } else { size })
}

/// The fewest digits that read back as this number, with no exponent. Zero has no sign.
pub fn write(number: f32) -> String {
    let size = f64::from(number.abs());
    if size == 0.0 || !size.is_finite() {
        return "0".into();
    }
    // The place of its first digit. No 32-bit float has one above 10^38.
    let mut place = 38;
    while shifted(1.0, place) > size {
        place -= 1;
    }
    let digits_to = |place: i32| shifted(size, -place).round();
    let last_place = place - MOST_DIGITS;
    while place > last_place && shifted(digits_to(place), place) as f32 != number.abs() {
        place -= 1;
    }
    let mut digits = digits_to(place) as u64;
    // Rounding up may have carried, as from 0.0999 to 0.10.
    while digits.is_multiple_of(10) && place < 0 {
        digits /= 10;
        place += 1;
    }
    let layout = Layout { least_digits: 1, decimals: (-place).max(0) as usize, groups: false };
    layout.arrange(number < 0.0, digits, place.max(0) as usize)
}

/// How a number is set out.
pub struct Layout {
    /// Before the point.
    pub least_digits: usize,
    pub decimals: usize,
    /// With commas between the thousands.
    pub groups: bool,
}

impl Layout {
    /// A half is rounded away from zero.
    pub fn write(&self, number: f32) -> String {
        let mut digits = shifted(number.abs().into(), self.decimals as i32);
        let mut zeros = 0;
        while digits > LARGEST_DIGITS && digits.is_finite() {
            digits /= 10.0;
            zeros += 1;
        }
        self.arrange(number < 0.0, digits.round() as u64, zeros)
    }

    /// Sets out `digits` and then `zeros`, of which the last are the decimals.
    fn arrange(&self, is_negative: bool, digits: u64, zeros: usize) -> String {
        let mut text = String::from(if is_negative && digits > 0 { "-" } else { "" });
        let digits = digits.to_string();
        let mut unwritten = digits.chars();
        let length = digits.len() + zeros;
        // Counts the digits that are still to come after this one.
        for left in (0..length.max(self.least_digits + self.decimals)).rev() {
            text.push(if left < length { unwritten.next().unwrap_or('0') } else { '0' });
            match left.checked_sub(self.decimals) {
                Some(0) if left > 0 => text.push('.'),
                Some(whole @ 1..) if self.groups && whole % 3 == 0 => text.push(','),
                _ => {}
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::{read, write};

    #[test]
    fn numbers_of_every_size_read_back_and_are_as_short_as_the_standard_librarys() {
        for bits in (1..0x7f80_0000).step_by(20_011) {
            let number = -f32::from_bits(bits);
            let (ours, theirs) = (write(number), number.to_string());
            assert_eq!(ours.parse(), Ok(number), "{ours}");
            assert_eq!(ours.len(), theirs.len(), "{ours} and {theirs}");
            assert_eq!(read(&theirs), Some(number), "{theirs}");
        }
    }

    #[test]
    fn everyday_numbers_are_written_as_they_are_typed() {
        for thousandths in 0..20_000 {
            let number = thousandths as f32 / 1000.0;
            assert_eq!(write(number), number.to_string());
        }
        assert_eq!([write(-0.0), write(16_777_216.0)], ["0", "16777216"]);
    }

    #[test]
    fn only_a_finite_decimal_number_is_read() {
        for text in [" +1.5 ", "15e-1", ".15E1", "001.50"] {
            assert_eq!(read(text), Some(1.5), "{text}");
        }
        for text in ["", "-", ".", "e1", "1e", "1.2.3", "1 2", "--1", "inf", "NaN", "1e39"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
