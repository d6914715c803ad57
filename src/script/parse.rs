//! Reads a host's JSON. `serde_json` would do, but with its derived readers it takes an eighth of
//! the module's size budget. A test compares the two.

/// Bounds the recursion. What the module reads goes three deep, and the rest is for later fields.
const MAX_DEPTH: usize = 32;
/// Ten to this power is already infinite.
const MAX_EXPONENT: i32 = 400;

#[derive(Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

/// The value, or the offset of the first byte that is wrong.
pub(super) fn parse(json: &[u8]) -> Result<Value, usize> {
    let json = str::from_utf8(json).map_err(|error| error.valid_up_to())?;
    let mut parser = Parser { rest: json };
    let value = parser.value(MAX_DEPTH);
    parser.skip_space();
    value.filter(|_| parser.rest.is_empty()).ok_or(json.len() - parser.rest.len())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        Some(if self.token("{") {
            let mut fields = Vec::new();
            while self.has_next(fields.is_empty(), "}")? {
                self.token("\"").then_some(())?;
                let key = self.text()?;
                self.token(":").then_some(())?;
                fields.push((key, self.value(depth)?));
            }
            Value::Object(fields)
        } else if self.eat("[") {
            let mut items = Vec::new();
            while self.has_next(items.is_empty(), "]")? {
                items.push(self.value(depth)?);
            }
            Value::List(items)
        } else if self.eat("\"") {
            Value::Text(self.text()?)
        } else if self.eat("true") {
            Value::Flag(true)
        } else if self.eat("false") {
            Value::Flag(false)
        } else if self.eat("null") {
            Value::Null
        } else {
            Value::Number(self.number()?)
        })
    }

    /// Steps over the comma before an item, or over the bracket after the last.
    fn has_next(&mut self, is_first: bool, bracket: &str) -> Option<bool> {
        if self.token(bracket) { Some(false) } else { (is_first || self.eat(",")).then_some(true) }
    }

    /// The rest of a string whose opening quote has been read.
    fn text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            text.push(match self.letter()? {
                '"' => return Some(text),
                '\\' => self.escape()?,
                ..' ' => return None,
                letter => letter,
            });
        }
    }

    fn escape(&mut self) -> Option<char> {
        Some(match self.letter()? {
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => self.code_point()?,
            letter @ ('"' | '\\' | '/') => letter,
            _ => return None,
        })
    }

    /// Half of a surrogate pair becomes U+FFFD: a name that a platform cut in the middle of an
    /// emoji must not keep its player out.
    fn code_point(&mut self) -> Option<char> {
        let mut code = self.hex()?;
        let mut ahead = Parser { rest: self.rest };
        if (0xd800..0xdc00).contains(&code)
            && ahead.eat("\\u")
            && let Some(low @ 0xdc00..0xe000) = ahead.hex()
        {
            code = 0x1_0000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            self.rest = ahead.rest;
        }
        Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn hex(&mut self) -> Option<u32> {
        (0..4).try_fold(0, |code, _| Some(code * 16 + self.letter()?.to_digit(16)?))
    }

    /// Exact for 15 digits, and the same on every target, since it only multiplies and divides.
    fn number(&mut self) -> Option<f64> {
        let sign = if self.eat("-") { -1.0 } else { 1.0 };
        let (mut digits, mut decimals, mut exponent) = (0.0, 0, 0.0);
        if !self.eat("0") {
            self.digits(&mut digits)?;
        }
        if self.eat(".") {
            decimals = self.digits(&mut digits)?;
        }
        if self.eat("e") || self.eat("E") {
            let is_negative = !self.eat("+") && self.eat("-");
            self.digits(&mut exponent)?;
            exponent = if is_negative { -exponent } else { exponent };
        }
        let power = (exponent as i32).saturating_sub(decimals).clamp(-MAX_EXPONENT, MAX_EXPONENT);
        let scale = power_of_ten(power.unsigned_abs());
        let size = if power < 0 || digits == 0.0 { digits / scale } else { digits * scale };
        size.is_finite().then_some(sign * size)
    }

    /// Appends one digit or more to `number`, and returns how many.
    fn digits(&mut self, number: &mut f64) -> Option<i32> {
        let mut count = 0;
        while let Some(digit @ b'0'..=b'9') = self.rest.bytes().next() {
            *number = *number * 10.0 + f64::from(digit - b'0');
            self.letter();
            count += 1;
        }
        (count > 0).then_some(count)
    }

    fn letter(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next();
        self.rest = letters.as_str();
        letter
    }

    fn token(&mut self, token: &str) -> bool {
        self.skip_space();
        self.eat(token)
    }

    fn skip_space(&mut self) {
        while matches!(self.rest.bytes().next(), Some(b' ' | b'\t' | b'\n' | b'\r')) {
            self.letter();
        }
    }

    fn eat(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }
}

/// By squaring, so that a list of huge exponents costs little more than its length.
fn power_of_ten(mut power: u32) -> f64 {
    let (mut result, mut square) = (1.0, 10.0);
    while power > 0 {
        result *= if power & 1 == 1 { square } else { 1.0 };
        square *= square;
        power >>= 1;
    }
    result
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
    use serde_json::Value as Theirs;

    use super::{Value, parse};
    use crate::script::json::Json;

    fn agree(ours: &Value, theirs: &Theirs) -> bool {
        match (ours, theirs) {
            (Value::Null, Theirs::Null) => true,
            (Value::Flag(ours), Theirs::Bool(theirs)) => ours == theirs,
            (Value::Text(ours), Theirs::String(theirs)) => ours == theirs,
            (Value::Number(ours), Theirs::Number(theirs)) => {
                (ours - theirs.as_f64().unwrap()).abs() <= ours.abs() * 1e-14 + 1e-290
            }
            (Value::List(ours), Theirs::Array(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| agree(a, b))
            }
            (Value::Object(ours), Theirs::Object(theirs)) => {
                let last = |key| ours.iter().rfind(|field| field.0 == key).map(|field| &field.1);
                ours.iter().all(|field| theirs.contains_key(&field.0))
                    && theirs.iter().all(|(key, b)| last(key.as_str()).is_some_and(|a| agree(a, b)))
            }
            _ => false,
        }
    }

    #[test]
    fn it_accepts_and_reads_what_serde_json_does() {
        let sample = r#" {"a":[0,-12.5e-3,1E+2,0.7071067811865476,true,false,null,[],{}],
            "b":"é\"\\\/\b\f\n\r\t\u00e9\ud83d\udc09🐉", "a":{"c":-0}} "#;
        let alphabet = b"{}[]\",:\\u0159.eE+-tfn \n\x01\xc3";
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..100_000 {
            let mut json =
                sample.replacen("\"a\"", ["\"a\"", "\"z\""][accepted % 2], 1).into_bytes();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..json.len());
                let new =
                    vec![alphabet[rng.random_range(0..alphabet.len())]; rng.random_range(0..2)];
                json.splice(at..at + rng.random_range(0..2), new);
            }
            let shown = String::from_utf8_lossy(&json);
            match (parse(&json), serde_json::from_slice::<Theirs>(&json)) {
                (Ok(ours), Ok(theirs)) => {
                    assert!(agree(&ours, &theirs), "{shown}");
                    accepted += 1;
                }
                (Ok(ours), Err(_)) => assert!(format!("{ours:?}").contains('\u{fffd}'), "{shown}"),
                (Err(_), theirs) => assert!(theirs.is_err(), "{shown}"),
            }
        }
        assert!((10_000..90_000).contains(&accepted), "{accepted}");
    }

    #[test]
    fn half_a_surrogate_pair_is_replaced() {
        let replaced = Value::Text("\u{fffd}A\u{fffd}".into());
        assert_eq!(parse(br#""\ud83d\u0041\udc09""#), Ok(replaced));
    }

    #[test]
    fn deep_nesting_and_endless_numbers_are_refused() {
        assert_eq!(parse(&[b'['; 100_000]), Err(32));
        assert!(parse(&[b'9'; 100_000]).is_err() && parse(b"1e99999999999").is_err());
        assert_eq!(parse(b"0e99999999999"), Ok(Value::Number(0.0)));
    }

    #[test]
    fn every_letter_is_written_as_serde_json_reads_it() {
        let text: String = ('\0'..='\u{2100}').chain(['🐉']).collect();
        let mut json = String::new();
        text.write(&mut json);
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
