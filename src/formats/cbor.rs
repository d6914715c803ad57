//! Tagged fields in CBOR, read with a bound on memory.

use std::convert::Infallible;
use std::ops::{Deref, DerefMut};

use minicbor::data::Type;
use minicbor::decode::{self};
use minicbor::encode::{self, Write};
use minicbor::{Decode, Decoder, Encode, Encoder};

use super::Unreadable;

/// The memory that the lists of one file may take: 8 MiB in the module, and as many elements where
/// pointers are wider. One byte can stand for an element of hundreds, so a file's length is no bound.
const LIST_BYTES: usize = (2 << 20) * size_of::<usize>();

/// The context of reading a file, which counts the memory that its lists take.
pub trait Bounded {
    /// Claims memory, or says that too little is left.
    fn claim(&mut self, bytes: usize) -> bool;
    /// Records that the file is from a later release.
    fn note_unknown_variant(&mut self);
}

#[derive(Default)]
pub(super) struct Budget {
    bytes_left: usize,
    has_unknown_variant: bool,
}

impl Bounded for Budget {
    fn claim(&mut self, bytes: usize) -> bool {
        self.bytes_left.checked_sub(bytes).map(|left| self.bytes_left = left).is_some()
    }

    fn note_unknown_variant(&mut self) {
        self.has_unknown_variant = true;
    }
}

/// The only kind of list in a stored type. It claims its memory before it allocates any, and as a
/// field it is left out while it is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List<T>(pub Vec<T>);

impl<T> List<T> {
    /// Each element, converted.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Vec<U> {
        self.0.into_iter().map(convert).collect()
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().collect())
    }
}

impl<C, T: Encode<C>> Encode<C> for List<T> {
    fn encode<W: Write>(
        &self,
        encoder: &mut Encoder<W>,
        context: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        self.0.as_slice().encode(encoder, context)
    }

    fn is_nil(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'b, C: Bounded, T: Decode<'b, C>> Decode<'b, C> for List<T> {
    fn decode(decoder: &mut Decoder<'b>, context: &mut C) -> Result<Self, decode::Error> {
        decode_list(decoder, context, T::decode)
    }

    fn nil() -> Option<Self> {
        Some(Self::default())
    }
}

pub(super) fn decode_list<'b, C: Bounded, T>(
    decoder: &mut Decoder<'b>,
    context: &mut C,
    decode_element: impl Fn(&mut Decoder<'b>, &mut C) -> Result<T, decode::Error>,
) -> Result<List<T>, decode::Error> {
    let length = claim_list(decoder, context, size_of::<T>())?;
    let mut elements = Vec::with_capacity(length);
    for _ in 0..length {
        elements.push(decode_element(decoder, context).map_err(|error| as_fatal(error, context))?);
    }
    Ok(List(elements))
}

fn claim_list(
    decoder: &mut Decoder,
    context: &mut impl Bounded,
    element_bytes: usize,
) -> Result<usize, decode::Error> {
    let length = decoder.array()?.and_then(|length| usize::try_from(length).ok());
    let length = length.filter(|length| context.claim(length.saturating_mul(element_bytes.max(1))));
    length.ok_or_else(|| decode::Error::message("a list is too long"))
}

/// The derived reader takes an unknown variant in a field that may be empty for an empty field, which
/// would lose a whole list in silence. So it leaves the list as another kind of error.
fn as_fatal(error: decode::Error, context: &mut impl Bounded) -> decode::Error {
    if !error.is_unknown_variant() {
        return error;
    }
    context.note_unknown_variant();
    decode::Error::message("unknown variant")
}

/// For `#[cbor(skip_if = "is_default")]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

struct Output(Vec<u8>);

impl Write for Output {
    type Error = Infallible;

    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

pub(super) fn encode(value: &impl Encode<Budget>) -> Vec<u8> {
    let mut encoder = Encoder::new(Output(Vec::new()));
    // Writing to memory cannot fail, and claims nothing.
    let written = encoder.encode_with(value, &mut Budget::default()).is_ok();
    if written { encoder.into_writer().0 } else { Vec::new() }
}

pub(super) fn decode<'b, T: Decode<'b, Budget>>(bytes: &'b [u8]) -> Result<T, Unreadable> {
    if !has_only_stated_lengths(bytes).unwrap_or(false) {
        return Err(Unreadable::Malformed);
    }
    let mut decoder = Decoder::new(bytes);
    let mut budget = Budget { bytes_left: LIST_BYTES, ..Budget::default() };
    match decoder.decode_with(&mut budget) {
        Ok(value) if decoder.position() == bytes.len() => Ok(value),
        Err(error) if error.is_unknown_variant() || budget.has_unknown_variant => {
            Err(Unreadable::Newer)
        }
        _ => Err(Unreadable::Malformed),
    }
}

/// Nothing writes an array or a map of unstated length, and skipping a nest of them in an unknown
/// field would take memory without bound.
fn has_only_stated_lengths(bytes: &[u8]) -> Result<bool, decode::Error> {
    let mut decoder = Decoder::new(bytes);
    while decoder.position() < bytes.len() {
        match decoder.datatype()? {
            Type::ArrayIndef | Type::MapIndef => return Ok(false),
            Type::Array => _ = decoder.array()?,
            Type::Map => _ = decoder.map()?,
            Type::Tag => _ = decoder.tag()?,
            _ => decoder.skip()?,
        }
    }
    Ok(true)
}
