//! Text and bytes as fields of a stored type: `#[cbor(n(9), with = "owned")]`.

use minicbor::decode::Error;
use minicbor::encode::{self, Write};
use minicbor::{Decoder, Encoder};

use super::cbor::{Bounded, List, decode_list};

type Encoded<W> = Result<(), encode::Error<<W as Write>::Error>>;

/// A value that owns its memory, which minicbor leaves to its user.
pub trait Owned: Sized {
    fn write<W: Write>(&self, encoder: &mut Encoder<W>) -> Encoded<W>;
    fn read(decoder: &mut Decoder, context: &mut impl Bounded) -> Result<Self, Error>;
}

pub fn encode<C, W: Write>(value: &impl Owned, encoder: &mut Encoder<W>, _: &mut C) -> Encoded<W> {
    value.write(encoder)
}

pub fn decode<T: Owned>(decoder: &mut Decoder, context: &mut impl Bounded) -> Result<T, Error> {
    T::read(decoder, context)
}

impl Owned for String {
    fn write<W: Write>(&self, encoder: &mut Encoder<W>) -> Encoded<W> {
        encoder.str(self)?.ok()
    }

    fn read(decoder: &mut Decoder, _: &mut impl Bounded) -> Result<Self, Error> {
        decoder.str().map(Self::from)
    }
}

impl Owned for Vec<u8> {
    fn write<W: Write>(&self, encoder: &mut Encoder<W>) -> Encoded<W> {
        encoder.bytes(self)?.ok()
    }

    fn read(decoder: &mut Decoder, _: &mut impl Bounded) -> Result<Self, Error> {
        decoder.bytes().map(Self::from)
    }
}

impl<T: Owned> Owned for Option<T> {
    fn write<W: Write>(&self, encoder: &mut Encoder<W>) -> Encoded<W> {
        match self {
            Some(value) => value.write(encoder),
            None => encoder.null()?.ok(),
        }
    }

    fn read(decoder: &mut Decoder, context: &mut impl Bounded) -> Result<Self, Error> {
        if decoder.datatype()? == minicbor::data::Type::Null {
            return decoder.null().map(|()| None);
        }
        T::read(decoder, context).map(Some)
    }
}

impl<T: Owned> Owned for List<T> {
    fn write<W: Write>(&self, encoder: &mut Encoder<W>) -> Encoded<W> {
        encoder.array(self.len() as u64)?;
        self.iter().try_for_each(|element| element.write(encoder))
    }

    fn read(decoder: &mut Decoder, context: &mut impl Bounded) -> Result<Self, Error> {
        decode_list(decoder, context, T::read)
    }
}
