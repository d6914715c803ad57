//! Numbers packed to the bit. Small ones are the common ones, so they get exp-Golomb codes.

/// Writes bits, lowest first.
#[derive(Debug, Default)]
pub struct BitWriter {
    /// Longer than `len`, so that a word is stored with one instruction and not with a call.
    bytes: Vec<u8>,
    len: usize,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    const GROWTH_BYTES: usize = 64;

    #[inline(always)]
    pub fn len_bits(&self) -> usize {
        self.len * 8 + self.pending_bits as usize
    }

    /// The low `count` bits of `value`, 32 at most.
    #[inline(always)]
    pub fn bits(&mut self, value: u32, count: u32) {
        self.pending |= (u64::from(value) & ((1 << count) - 1)) << self.pending_bits;
        self.pending_bits += count;
        if self.pending_bits >= 32 {
            self.flush_word();
        }
    }

    #[inline(never)]
    fn flush_word(&mut self) {
        self.store_word();
        self.len += 4;
        self.pending >>= 32;
        self.pending_bits -= 32;
    }

    #[inline(always)]
    fn store_word(&mut self) {
        if self.bytes.len() == self.len {
            self.bytes.resize(self.len + Self::GROWTH_BYTES, 0);
        }
        if let Some(word) = self.bytes[self.len..].first_chunk_mut() {
            *word = (self.pending as u32).to_le_bytes();
        }
    }

    /// Writes a flag and returns it.
    #[inline(always)]
    pub fn flag(&mut self, set: bool) -> bool {
        self.bits(set.into(), 1);
        set
    }

    /// Any number, in `1 + order` bits while it is below `2^order`.
    pub fn number(&mut self, value: u32, order: u32) {
        let shifted = u64::from(value) + (1 << order);
        let width = shifted.ilog2();
        let zeros = width - order;
        if zeros + width < u32::BITS {
            self.bits((shifted as u32 * 2 + 1) << zeros, zeros + 1 + width);
        } else {
            self.bits(0, zeros);
            self.bits(1, 1);
            self.bits(shifted as u32, width);
        }
    }

    /// In zigzag order, so that a number near zero is short whatever its sign.
    pub fn signed(&mut self, value: i32, order: u32) {
        self.number(((value << 1) ^ (value >> 31)) as u32, order);
    }

    /// One bit if `value` is `base`, and else the difference too.
    pub fn change(&mut self, base: u32, value: u32, order: u32) {
        if self.flag(value != base) {
            self.signed(value.wrapping_sub(base) as i32, order);
        }
    }

    /// Forgets all but the first `length` bits.
    pub fn rewind(&mut self, length: usize) {
        let whole_words = length / 32 * 4;
        if let Some(word) = self.bytes[whole_words..self.len].first_chunk() {
            self.pending = u32::from_le_bytes(*word).into();
        }
        self.len = whole_words;
        self.pending_bits = length as u32 % 32;
        self.pending &= (1 << self.pending_bits) - 1;
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.store_word();
        self.bytes.truncate(self.len_bits().div_ceil(8));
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
