//! Reads a file that may be hostile, with a bound on memory.

use minicbor::Decoder;
use minicbor::data::Type;

use super::Stored;
use crate::formats::Unreadable;

/// The memory that the lists of one file may take: 12 MiB in the module, and as many elements where
/// pointers are wider. One byte can stand for an element of hundreds, so a file's length is no bound.
const LIST_BYTES: usize = (3 << 20) * size_of::<usize>();

pub fn decode<T: Stored>(bytes: &[u8]) -> Result<T, Unreadable> {
    let mut reader = Reader {
        decoder: Decoder::new(bytes),
        is_absent: false,
        fault: None,
        list_bytes_left: LIST_BYTES,
    };
    let value = T::read(&mut reader);
    match reader.fault {
        None if reader.bytes_left() == 0 => Ok(value),
        fault => Err(fault.unwrap_or(Unreadable::Malformed)),
    }
}

/// No method fails. The first fault is kept, and from then on every value reads as empty, so that a
/// type's reader needs no early exit.
pub struct Reader<'a> {
    decoder: Decoder<'a>,
    /// Whether the file lacks the value that is read next.
    is_absent: bool,
    fault: Option<Unreadable>,
    list_bytes_left: usize,
}

impl<'a> Reader<'a> {
    /// Says that a value has the wrong form, unless the file has an earlier fault.
    pub fn refuse(&mut self) {
        self.fault.get_or_insert(Unreadable::Malformed);
    }

    fn bytes_left(&self) -> usize {
        self.decoder.input().len() - self.decoder.position()
    }

    /// The next token, or the empty one.
    fn token<T: Default>(&mut self, read: impl FnOnce(&mut Decoder<'a>) -> Option<T>) -> T {
        if self.is_absent || self.fault.is_some() {
            return T::default();
        }
        read(&mut self.decoder).unwrap_or_else(|| {
            self.refuse();
            T::default()
        })
    }

    fn next_type(&mut self) -> Option<Type> {
        self.token(|decoder| decoder.datatype().ok().map(Some))
    }

    pub fn integer<T: TryFrom<i128> + Default>(&mut self) -> T {
        T::try_from(self.any_integer()).unwrap_or_else(|_| {
            self.refuse();
            T::default()
        })
    }

    fn any_integer(&mut self) -> i128 {
        self.token(|decoder| decoder.int().ok().map(i128::from))
    }

    pub fn flag(&mut self) -> bool {
        self.token(|decoder| decoder.bool().ok())
    }

    pub fn text(&mut self) -> &'a str {
        self.token(|decoder| decoder.str().ok())
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        self.token(|decoder| decoder.bytes().ok())
    }

    /// Whether an optional value is there. If it is not, it has been read.
    pub fn has_value(&mut self) -> bool {
        match self.next_type() {
            Some(Type::Null) => self.token(|decoder| decoder.null().ok().map(|()| false)),
            next => next.is_some(),
        }
    }

    /// A length that the rest of the file could hold. Nothing writes one that is not stated.
    fn length(&mut self, of_map: bool) -> usize {
        let most = self.bytes_left() as u64;
        self.token(|decoder| {
            let length = if of_map { decoder.map() } else { decoder.array() };
            length.ok()?.filter(|&length| length <= most).map(|length| length as usize)
        })
    }

    /// Counts memory towards the file's bound. False if too little is left.
    pub fn claim(&mut self, bytes: usize) -> bool {
        let left = self.list_bytes_left.checked_sub(bytes);
        match left {
            Some(left) => self.list_bytes_left = left,
            None => self.refuse(),
        }
        left.is_some()
    }

    /// Begins a list, claims its memory, and returns its length.
    pub fn list(&mut self, element_bytes: usize) -> usize {
        let length = self.length(false);
        if !self.claim(length.saturating_mul(element_bytes)) {
            return 0;
        }

        length
    }

    /// Moves on to the next element of a list.
    pub fn element(&mut self) -> &mut Self {
        self.is_absent = false;
        self
    }

    /// Begins a struct.
    pub fn fields(&mut self) -> Fields<'_, 'a> {
        let unread = self.length(true);
        let mut fields = Fields { reader: self, unread, next: None };
        fields.advance();
        fields
    }

    /// Begins an enum, and returns one of the `known` numbers, which include 0.
    pub fn variant(&mut self, known: &[u8]) -> (u8, Fields<'_, 'a>) {
        let has_fields = self.next_type() == Some(Type::Array);
        if has_fields && self.length(false) != 2 {
            self.refuse();
        }
        let number: u32 = self.integer();
        let number = known.iter().copied().find(|&known| u32::from(known) == number);
        if number.is_none() {
            self.fault.get_or_insert(Unreadable::Newer);
        }
        self.is_absent = !has_fields;
        (number.unwrap_or(0), self.fields())
    }

    /// Passes over one value, with no recursion, since a file may nest values without end.
    fn skip(&mut self) {
        let mut values: u64 = 1;
        self.is_absent = false;
        while values > 0 {
            values -= 1;
            match self.next_type() {
                None => return,
                Some(Type::Array) => values += self.length(false) as u64,
                Some(Type::Map) => values += 2 * self.length(true) as u64,
                Some(Type::String) => _ = self.text(),
                Some(Type::Bytes) => _ = self.bytes(),
                Some(Type::Bool) => _ = self.flag(),
                Some(Type::Null) => _ = self.has_value(),
                Some(_) => _ = self.any_integer(),
            }
        }
    }
}

/// The fields of one struct or variant, which are asked for in ascending order.
pub struct Fields<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// How many fields follow `next`.
    unread: usize,
    /// The number of the field whose value comes next in the file.
    next: Option<u32>,
}

impl Fields<'_, '_> {
    pub fn get<T: Stored>(&mut self, number: u8) -> T {
        let is_present = self.seek(number.into());
        let value = T::read(self.reader);
        if is_present {
            self.advance();
        }
        value
    }

    /// Passes over the fields that a later release has added.
    pub fn end(mut self) {
        while self.next.is_some() {
            self.reader.skip();
            self.advance();
        }
    }

    fn seek(&mut self, number: u32) -> bool {
        while self.next.is_some_and(|next| next < number) {
            self.reader.skip();
            self.advance();
        }
        self.reader.is_absent = self.next != Some(number);
        !self.reader.is_absent
    }

    fn advance(&mut self) {
        let previous = self.next.take();
        if self.unread > 0 && self.reader.fault.is_none() {
            self.unread -= 1;
            self.next = Some(self.reader.element().integer());
            // A field that is out of order would be taken for an unknown one, and lost.
            if self.next <= previous {
                self.reader.refuse();
            }
        }
    }
}
