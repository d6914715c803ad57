//! Writes values, and leaves out their empty fields.

use std::convert::Infallible;

use minicbor::Encoder;
use minicbor::encode::Write;

use super::Stored;
use crate::content::Rules;

/// CBOR keeps the length of a map of up to this many in the low bits of its first byte.
const MAX_FIELDS: u8 = 23;

pub fn encode(value: &impl Stored) -> Vec<u8> {
    let mut writer = Writer::default();
    value.write(&mut writer);
    writer.bytes
}

#[derive(Default)]
pub struct Writer<'a> {
    pub bytes: Vec<u8>,
    /// Set for a level's fingerprint, which must not depend on the rest of its world: kinds are
    /// then written by their names in these rules, and warps without where they lead.
    pub names: Option<&'a Rules>,
}

impl Write for Writer<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        match *bytes {
            // Most tokens are one byte, and a large save has a hundred thousand.
            [byte] => self.bytes.push(byte),
            _ => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }
}

/// Writing to memory cannot fail, so the encoder's results are dropped.
impl<'a> Writer<'a> {
    fn encoder(&mut self) -> Encoder<&mut Self> {
        Encoder::new(self)
    }

    pub fn unsigned(&mut self, number: u64) -> bool {
        // Every field's number is one of those that stand for themselves.
        if number <= MAX_FIELDS.into() {
            self.bytes.push(number as u8);
        } else {
            _ = self.encoder().u64(number);
        }
        number != 0
    }

    pub fn signed(&mut self, number: i64) -> bool {
        _ = self.encoder().i64(number);
        number != 0
    }

    pub fn flag(&mut self, flag: bool) -> bool {
        _ = self.encoder().bool(flag);
        flag
    }

    pub fn text(&mut self, text: &str) -> bool {
        _ = self.encoder().str(text);
        !text.is_empty()
    }

    pub fn byte_list(&mut self, bytes: &[u8]) {
        _ = self.encoder().bytes(bytes);
    }

    pub fn null(&mut self) {
        _ = self.encoder().null();
    }

    /// Begins a list.
    pub fn list(&mut self, length: usize) {
        _ = self.encoder().array(length as u64);
    }

    /// Begins a struct.
    pub fn fields(&mut self) -> Fields<'_, 'a> {
        let start = self.bytes.len();
        _ = self.encoder().map(0);
        Fields { writer: self, start, count: 0, variant: None }
    }

    /// Begins an enum.
    pub fn variant(&mut self, number: u8) -> Fields<'_, 'a> {
        let start = self.bytes.len();
        self.list(2);
        self.unsigned(number.into());
        Fields { variant: Some((number, start)), ..self.fields() }
    }
}

/// The fields of one struct or variant, which are put in ascending order.
pub struct Fields<'w, 'a> {
    writer: &'w mut Writer<'a>,
    /// Where their map begins.
    start: usize,
    count: u8,
    /// Its number, and where it begins.
    variant: Option<(u8, usize)>,
}

impl Fields<'_, '_> {
    pub fn put(&mut self, number: u8, value: &impl Stored) {
        if value.is_plainly_empty() {
            return;
        }
        let start = self.writer.bytes.len();
        self.writer.unsigned(number.into());
        if value.write(self.writer) {
            self.count += 1;
        } else {
            self.writer.bytes.truncate(start);
        }
    }

    /// Returns false if the whole value is empty.
    pub fn end(self) -> bool {
        assert!(self.count <= MAX_FIELDS, "a stored type has too many fields");
        self.writer.bytes[self.start] |= self.count;
        match self.variant {
            Some((number, start)) if self.count == 0 => {
                self.writer.bytes.truncate(start);
                self.writer.unsigned(number.into())
            }
            _ => self.count > 0,
        }
    }
}
