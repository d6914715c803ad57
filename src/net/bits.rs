//! Numbers packed to the bit. Small ones are the common ones, so they get exp-Golomb codes.

/// Writes bits, lowest first.
#[derive(Debug, Default)]
pub struct BitWriter {
    /// Every bit after the last is clear, so writing a clear one is only counting it.
    bytes: Vec<u8>,
    len_bits: usize,
}

impl BitWriter {
    const SPARE_BYTES: usize = 64;

    #[inline(always)]
    pub fn len_bits(&self) -> usize {
        self.len_bits
    }

    /// The low `count` bits of `value`, 32 at most.
    pub fn bits(&mut self, value: u32, count: u32) {
        self.append(u64::from(value) & ((1 << count) - 1), count);
    }

    #[inline(always)]
    pub fn zeros(&mut self, count: usize) {
        self.len_bits += count;
    }

    /// As [`Self::bits`] with no call, for a value that has no more than `count` bits, 56 at most.
    ///
    /// It always stores a whole word: when one is full is a branch that no processor can predict.
    #[inline(always)]
    pub(super) fn append(&mut self, value: u64, count: u32) {
        let (at, used) = (self.len_bits / 8, self.len_bits % 8);
        if let Some(after) = self.bytes.get_mut(at..)
            && let Some(word) = after.first_chunk_mut::<8>()
        {
            *word = (u64::from(word[0]) | value << used).to_le_bytes();
            self.len_bits += count as usize;
        } else {
            self.grow_and_append(value, count);
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_and_append(&mut self, value: u64, count: u32) {
        self.bytes.resize(self.len_bits / 8 + Self::SPARE_BYTES, 0);
        self.append(value, count);
    }

    /// Writes a flag and returns it.
    #[inline(always)]
    pub fn flag(&mut self, set: bool) -> bool {
        if set {
            self.bits(1, 1);
        } else {
            self.zeros(1);
        }
        set
    }

    /// Any number, in `1 + order` bits while it is below `2^order`.
    pub fn number(&mut self, value: u32, order: u32) {
        let shifted = u64::from(value) + (1 << order);
        let width = (shifted | 1).ilog2();
        self.zeros((width - order) as usize);
        self.append((shifted ^ 1 << width) << 1 | 1, width + 1);
    }

    /// In zigzag order, so that a number near zero is short whatever its sign.
    #[inline(always)]
    pub fn signed(&mut self, value: i32, order: u32) {
        self.number(((value << 1) ^ (value >> 31)) as u32, order);
    }

    /// One bit if `value` is `base`, and else the difference too.
    pub fn change(&mut self, base: u32, value: u32, order: u32) {
        self.append((value != base).into(), 1);
        if value != base {
            self.signed(value.wrapping_sub(base) as i32, order);
        }
    }

    /// Forgets all but the first `length` bits.
    #[inline(always)]
    pub fn rewind(&mut self, length: usize) {
        let end = self.bytes.len().min(self.len_bits / 8 + 1);
        if let Some([partial, after @ ..]) = self.bytes.get_mut(length / 8..end) {
            *partial &= (1 << (length % 8)) - 1;
            after.fill(0);
        }
        self.len_bits = length;
    }

    /// Pads the last byte, and gives all of them.
    #[inline(always)]
    pub fn whole_bytes(&mut self) -> &[u8] {
        let len = self.len_bits.div_ceil(8);
        self.len_bits = len * 8;
        if len > self.bytes.len() {
            self.bytes.resize(len, 0);
        }
        self.bytes.get(..len).unwrap_or_default()
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.resize(self.len_bits.div_ceil(8), 0);
        self.bytes
    }
}

/// Reads what a [`BitWriter`] wrote. Every method gives none past the end.
#[derive(Clone, Debug)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    pub fn bits(&mut self, count: u32) -> Option<u32> {
        while self.pending_bits < count {
            let (&byte, rest) = self.bytes.split_first()?;
            self.pending |= u64::from(byte) << self.pending_bits;
            self.pending_bits += 8;
            self.bytes = rest;
        }
        let value = self.pending & ((1 << count) - 1);
        self.pending >>= count;
        self.pending_bits -= count;
        Some(value as u32)
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.bits(1)? == 1)
    }

    pub fn number(&mut self, order: u32) -> Option<u32> {
        let mut width = order;
        while !self.flag()? {
            width += 1;
            if width > u32::BITS {
                return None;
            }
        }
        u32::try_from((1u64 << width | u64::from(self.bits(width)?)) - (1 << order)).ok()
    }

    pub fn signed(&mut self, order: u32) -> Option<i32> {
        let zigzag = self.number(order)?;
        Some((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32))
    }

    pub fn change(&mut self, base: u32, order: u32) -> Option<u32> {
        Some(if self.flag()? { base.wrapping_add_signed(self.signed(order)?) } else { base })
    }

    /// Some, if nothing is left but the last byte's padding.
    pub fn finish(&self) -> Option<()> {
        (self.bytes.is_empty() && self.pending == 0).then_some(())
    }
}
