//! Reading a list that may be hostile. One byte can stand for an item of hundreds, so a length
//! that is checked only after reading has already used up the module's memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};

struct List<T> {
    most: usize,
    item: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a list of at most {}", self.most)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let Some(length) = items.size_hint().filter(|&length| length <= self.most) else {
            return refuse(items).map(|()| Vec::new());
        };
        let mut list = Vec::with_capacity(length);
        while items.next_element_seed(Push(&mut list))?.is_some() {}
        Ok(list)
    }
}

/// Reads an item into a list. Handing it back in an `Option` would copy it twice more.
struct Push<'a, T>(&'a mut Vec<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Push<'_, T> {
    type Value = ();

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        self.0.push(T::deserialize(reader)?);
        Ok(())
    }
}

/// For `#[serde(deserialize_with)]` in postcard, which gives a list's length before its items.
pub fn at_most<'de, const MAX: usize, D: Deserializer<'de>, T: Deserialize<'de>>(
    reader: D,
) -> Result<Vec<T>, D::Error> {
    reader.deserialize_seq(List { most: MAX, item: PhantomData })
}

/// Fails the reading of a list if it has items left. Our reader has no error value to return, so this
/// asks to skip an item, which no reader of a format without tags can do.
pub fn refuse<'de, A: SeqAccess<'de>>(mut items: A) -> Result<(), A::Error> {
    items.next_element::<IgnoredAny>().map(drop)
}
