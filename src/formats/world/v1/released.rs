//! Reads and writes today's content in the form that release 0.1 gave it.

use crate::content::ItemId;
use crate::packed::{self, Reader};

/// A type that release 0.1 had.
pub(super) trait Released: Sized {
    fn read(reader: &mut Reader) -> Self;

    fn write(&self, writer: &mut Writer);

    /// False for a later variant, and for a struct that has one as a field. The release made nothing
    /// of the source that gives one, so a list leaves it out.
    fn is_released(&self) -> bool {
        true
    }
}

pub(super) struct Writer<'a> {
    pub bytes: Vec<u8>,
    /// The items that the release had, in its order.
    pub items: &'a [ItemId],
}

macro_rules! released_struct {
    ($name:ty { $($field:ident: $type:ty),* $(,)? } $(new: $($new:ident),+)?) => {
        impl Released for $name {
            fn read(reader: &mut Reader) -> Self {
                Self { $($field: <$type>::read(reader),)* $($($new: Default::default(),)+)? }
            }

            fn write(&self, writer: &mut Writer) {
                $(<$type>::write(&self.$field, writer);)*
            }

            fn is_released(&self) -> bool {
                $(self.$field.is_released())&&*
            }
        }
    };
}

macro_rules! released_enum {
    ($name:ty { $(
        $number:literal: $variant:ident
        $({ $($field:ident: $type:ty),* } $(new: $($new:ident)+)?)?
        $(($part:ident: $part_type:ty))?
    ),* $(,)? }) => {
        #[allow(unreachable_patterns, reason = "content gains variants without a change here")]
        impl Released for $name {
            fn read(reader: &mut Reader) -> Self {
                match reader.variant([$($number),*].len()) {
                    $($number => Self::$variant
                        $({
                            $($field: <$type>::read(reader),)*
                            $($($new: Default::default(),)+)?
                        })?
                        $((<$part_type>::read(reader)))?,)*
                    _ => unreachable!("the reader gives only known variants"),
                }
            }

            fn write(&self, writer: &mut Writer) {
                match self {
                    $(Self::$variant $({ $($field,)* .. })? $(($part))? => {
                        u8::write(&$number, writer);
                        $($(<$type>::write($field, writer);)*)?
                        $(<$part_type>::write($part, writer);)?
                    })*
                    _ => {}
                }
            }

            fn is_released(&self) -> bool {
                matches!(self, $(Self::$variant { .. })|*)
            }
        }
    };
}

pub(super) use {released_enum, released_struct};

macro_rules! plain_values {
    ($($type:ty),*) => {$(
        impl Released for $type {
            fn read(reader: &mut Reader) -> Self {
                reader.read()
            }

            fn write(&self, writer: &mut Writer) {
                packed::append(self, &mut writer.bytes);
            }
        }
    )*};
}
plain_values!(bool, u8, u16, u32, i32, String);

impl<T: Released> Released for Option<T> {
    fn read(reader: &mut Reader) -> Self {
        bool::read(reader).then(|| T::read(reader))
    }

    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        if let Some(value) = self {
            value.write(writer);
        }
    }
}

impl<A: Released, B: Released> Released for (A, B) {
    fn read(reader: &mut Reader) -> Self {
        (A::read(reader), B::read(reader))
    }

    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
        self.1.write(writer);
    }
}

impl<T: Released> Released for Vec<T> {
    fn read(reader: &mut Reader) -> Self {
        // It grows only as elements are read, since its length may be a lie.
        let mut list = Vec::new();
        let length = reader.length();
        while list.len() < length && !reader.has_failed() {
            list.push(T::read(reader));
        }
        list
    }

    fn write(&self, writer: &mut Writer) {
        let released = self.iter().filter(|element| element.is_released());
        (released.clone().count() as u32).write(writer);
        for element in released {
            element.write(writer);
        }
    }
}
