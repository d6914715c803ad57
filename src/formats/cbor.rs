//! Tagged fields in CBOR, read with a bound on memory.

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
}

pub(super) struct Budget {
    bytes_left: usize,
}

impl Bounded for Budget {
    fn claim(&mut self, bytes: usize) -> bool {
        self.bytes_left.checked_sub(bytes).map(|left| self.bytes_left = left).is_some()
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
        self.0.encode(encoder, context)
    }

    fn is_nil(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'b, C: Bounded, T: Decode<'b, C>> Decode<'b, C> for List<T> {
    fn decode(decoder: &mut Decoder<'b>, context: &mut C) -> Result<Self, decode::Error> {
        let length = claim_list(decoder, context, size_of::<T>())?;
        let mut elements = Vec::with_capacity(length);
        for _ in 0..length {
            // The derived reader takes an unknown variant in a field that may be empty for an empty
            // field, which would lose the whole list in silence.
            elements.push(T::decode(decoder, context).map_err(as_fatal)?);
        }
        Ok(Self(elements))
    }

    fn nil() -> Option<Self> {
        Some(Self::default())
    }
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

/// Stands for an unknown variant on its way out of a list.
#[derive(Debug)]
struct UnknownVariant;

impl std::fmt::Display for UnknownVariant {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("unknown variant")
    }
}

impl std::error::Error for UnknownVariant {}

fn as_fatal(error: decode::Error) -> decode::Error {
    if error.is_unknown_variant() { decode::Error::custom(UnknownVariant) } else { error }
}

/// For `#[cbor(skip_if = "is_default")]`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn encode(value: &impl Encode<Budget>) -> Vec<u8> {
    // Writing to memory cannot fail, and claims nothing.
    minicbor::to_vec_with(value, &mut Budget { bytes_left: 0 }).unwrap_or_default()
}

pub(super) fn decode<'b, T: Decode<'b, Budget>>(bytes: &'b [u8]) -> Result<T, Unreadable> {
    if !has_only_stated_lengths(bytes).unwrap_or(false) {
        return Err(Unreadable::Malformed);
    }
    let mut decoder = Decoder::new(bytes);
    match decoder.decode_with(&mut Budget { bytes_left: LIST_BYTES }) {
        Ok(value) if decoder.position() == bytes.len() => Ok(value),
        Err(error) if error.is_unknown_variant() || error.is_custom() => Err(Unreadable::Newer),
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
