//! How the standard library's types are stored.

use super::{Reader, Stored, Writer};

macro_rules! integers {
    ($write:ident: $($integer:ty),*) => {$(
        impl Stored for $integer {
            fn read(reader: &mut Reader) -> Self {
                reader.integer()
            }

            fn write(&self, writer: &mut Writer) -> bool {
                writer.$write((*self).into())
            }

            fn is_plainly_empty(&self) -> bool {
                *self == 0
            }
        }
    )*};
}
integers!(unsigned: u16, u32, u64);
integers!(signed: i16, i32, i64);

impl Stored for u8 {
    fn read(reader: &mut Reader) -> Self {
        reader.integer()
    }

    fn write(&self, writer: &mut Writer) -> bool {
        writer.unsigned((*self).into())
    }

    fn read_list(reader: &mut Reader) -> Vec<Self> {
        reader.bytes().into()
    }

    fn write_list(list: &[Self], writer: &mut Writer) {
        writer.byte_list(list);
    }
}

impl Stored for f32 {
    fn read(reader: &mut Reader) -> Self {
        Self::from_bits(reader.integer())
    }

    fn write(&self, writer: &mut Writer) -> bool {
        self.to_bits().write(writer)
    }
}

impl Stored for bool {
    fn read(reader: &mut Reader) -> Self {
        reader.flag()
    }

    fn write(&self, writer: &mut Writer) -> bool {
        writer.flag(*self)
    }

    fn is_plainly_empty(&self) -> bool {
        !self
    }
}

impl Stored for String {
    fn read(reader: &mut Reader) -> Self {
        reader.text().into()
    }

    fn write(&self, writer: &mut Writer) -> bool {
        writer.text(self)
    }
}

impl<const LENGTH: usize> Stored for [u8; LENGTH] {
    fn read(reader: &mut Reader) -> Self {
        let bytes = reader.bytes();
        if !bytes.is_empty() && bytes.len() != LENGTH {
            reader.refuse();
        }
        bytes.try_into().unwrap_or([0; LENGTH])
    }

    fn write(&self, writer: &mut Writer) -> bool {
        writer.byte_list(self);
        *self != [0; LENGTH]
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn read(reader: &mut Reader) -> Self {
        T::read_list(reader)
    }

    fn write(&self, writer: &mut Writer) -> bool {
        T::write_list(self, writer);
        !self.is_empty()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn read(reader: &mut Reader) -> Self {
        reader.has_value().then(|| T::read(reader))
    }

    fn write(&self, writer: &mut Writer) -> bool {
        match self {
            Some(value) => _ = value.write(writer),
            None => writer.null(),
        }
        self.is_some()
    }

    fn is_plainly_empty(&self) -> bool {
        self.is_none()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn read(reader: &mut Reader) -> Self {
        let mut fields = reader.fields();
        let pair = (fields.get(0), fields.get(1));
        fields.end();
        pair
    }

    fn write(&self, writer: &mut Writer) -> bool {
        let mut fields = writer.fields();
        fields.put(0, &self.0);
        fields.put(1, &self.1);
        fields.end()
    }
}
