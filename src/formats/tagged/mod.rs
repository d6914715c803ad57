//! Values in CBOR, as numbered fields that later releases can add to.
//!
//! | Rust | CBOR |
//! |---|---|
//! | A struct or a pair | A map from field numbers, in ascending order, to values |
//! | A variant | `[number, map of its fields]`, or the bare number if they are all empty |
//! | `Vec<u8>`, `[u8; N]` | Bytes |
//! | `f32` | Its bits, as an integer |
//! | `None` | Null |
//!
//! A field is left out while it is empty: 0, false, `None`, of no length, variant 0, or made only
//! of such fields. A missing field reads as empty, and an unknown one is skipped. So a type can gain
//! a field, and older files still open and keep their fingerprints.
//!
//! [`stored_struct!`] and [`stored_enum!`] number a type's fields. They stand in for a derive, whose
//! readers took a fifth of the module: here a field costs one call each way.

mod reader;
mod values;
mod writer;

pub(super) use reader::{Reader, decode};
pub(super) use writer::{Writer, encode};

/// A value that can be stored.
pub(super) trait Stored: Sized {
    /// Always gives a value. After a fault, which the reader keeps, it is an empty one.
    fn read(reader: &mut Reader) -> Self;

    /// Returns false if the value is empty.
    fn write(&self, writer: &mut Writer) -> bool;

    /// A quick way to know that it is empty, which spares writing it to find out.
    fn is_plainly_empty(&self) -> bool {
        false
    }

    /// Only bytes have lists of their own kind.
    fn read_list(reader: &mut Reader) -> Vec<Self> {
        let length = reader.list(size_of::<Self>());
        (0..length).map(|_| Self::read(reader.element())).collect()
    }

    fn write_list(list: &[Self], writer: &mut Writer) {
        writer.list(list.len());
        for element in list {
            element.write(writer);
        }
    }
}

/// `stored_struct!(Wave { 0: delay_ms, 1: groups })`. The numbers ascend. Fields that are listed
/// after `without:` are not stored, and read as their defaults.
macro_rules! stored_struct {
    ($name:ty { $($number:literal: $field:ident),* $(,)? } $(without: $($unstored:ident),+)?) => {
        const _: () = assert!($crate::formats::tagged::ascends(&[$($number),*]));

        impl $crate::formats::tagged::Stored for $name {
            fn read(reader: &mut $crate::formats::tagged::Reader) -> Self {
                let mut fields = reader.fields();
                let value = Self {
                    $($field: fields.get($number),)*
                    $($($unstored: Default::default(),)+)?
                };
                fields.end();
                value
            }

            fn write(&self, writer: &mut $crate::formats::tagged::Writer) -> bool {
                let mut fields = writer.fields();
                $(fields.put($number, &self.$field);)*
                fields.end()
            }
        }
    };
}

/// `stored_enum!(Object { 0: Spawn, 1: Item { 0: kind }, 2: Warp(0: destination) })`. The first
/// variant has the number 0, and the numbers of each one's fields ascend.
macro_rules! stored_enum {
    ($name:ty { $(
        $variant_number:literal: $variant:ident
        $({ $($number:literal: $field:ident),* $(,)? })?
        $(( $($place:literal: $part:ident),* ))?
    ),* $(,)? }) => {
        const _: () = {
            use $crate::formats::tagged::ascends;
            assert!([$($variant_number),*][0] == 0 && ascends(&[$($variant_number),*]));
            $(assert!(ascends(&[$($($number),*)? $($($place),*)?]));)*
        };

        impl $crate::formats::tagged::Stored for $name {
            fn read(reader: &mut $crate::formats::tagged::Reader) -> Self {
                #[allow(unused_mut, reason = "some enums have no fields")]
                let (number, mut fields) = reader.variant(&[$($variant_number),*]);
                let value = match number {
                    $($variant_number => Self::$variant
                        $({ $($field: fields.get($number)),* })?
                        $(( $(fields.get($place)),* ))?,)*
                    _ => unreachable!("the reader gives only known variants"),
                };
                fields.end();
                value
            }

            fn write(&self, writer: &mut $crate::formats::tagged::Writer) -> bool {
                #[allow(unused_mut, reason = "some enums have no fields")]
                let mut fields = writer.variant(match self {
                    $(Self::$variant { .. } => $variant_number,)*
                });
                match self {
                    $(Self::$variant $({ $($field),* })? $(( $($part),* ))? => {
                        $($(fields.put($number, $field);)*)?
                        $($(fields.put($place, $part);)*)?
                    })*
                }
                fields.end()
            }
        }
    };
}

/// `stored_id!(Kind)`: a newtype is stored as the value that it wraps.
macro_rules! stored_id {
    ($($name:ty),+ $(,)?) => {$(
        impl $crate::formats::tagged::Stored for $name {
            fn read(reader: &mut $crate::formats::tagged::Reader) -> Self {
                Self($crate::formats::tagged::Stored::read(reader))
            }

            fn write(&self, writer: &mut $crate::formats::tagged::Writer) -> bool {
                $crate::formats::tagged::Stored::write(&self.0, writer)
            }
        }
    )+};
}

pub(super) use {stored_enum, stored_id, stored_struct};

pub(super) const fn ascends(numbers: &[u8]) -> bool {
    match numbers {
        [first, second, ..] => *first < *second && ascends(numbers.split_at(1).1),
        _ => true,
    }
}

#[cfg(test)]
mod tests;
