//! Lists and sets of Grundy values, stored in as few bytes as they need.

use std::ops::BitXor;

/// An unsigned integer that holds a Grundy value.
pub(super) trait Value:
    Copy + Eq + BitXor<Output = Self> + Into<u32> + TryFrom<usize> + 'static
{
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Value for u8 {}
impl Value for u16 {}
impl Value for u32 {}

/// The values of the heaps from 0 on.
#[derive(Clone, Debug)]
pub(super) enum Values {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(values) => values.len(),
            Self::Medium(values) => values.len(),
            Self::Wide(values) => values.len(),
        }
    }

    pub fn get(&self, heap: usize) -> usize {
        match self {
            Self::Narrow(values) => values[heap].index(),
            Self::Medium(values) => values[heap].index(),
            Self::Wide(values) => values[heap].index(),
        }
    }
}

/// A set of small numbers, as one bit for each. Many games need only the first word.
#[derive(Clone, Default)]
pub(super) struct ValueSet {
    first: u64,
    others: Vec<u64>,
}

impl ValueSet {
    /// Empties the set, and makes room for the values below `bound`, a multiple of 64.
    #[inline(always)]
    pub fn reset(&mut self, bound: usize) {
        self.first = 0;
        self.others.clear();
        if bound > 64 {
            self.others.resize(bound / 64 - 1, 0);
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, value: usize) {
        match value.checked_sub(64) {
            None => self.first |= 1 << value,
            Some(beyond) => self.others[beyond / 64] |= 1 << (beyond % 64),
        }
    }

    /// Adds `other`, for whose values there must be room.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.first |= other.first;
        self.others.iter_mut().zip(&other.others).for_each(|(word, other)| *word |= other);
    }

    /// The least number, from `least` on, that is not in the set.
    #[inline(always)]
    pub fn next_missing(&self, least: usize) -> usize {
        let word = |index: usize| match index {
            0 => self.first,
            _ => self.others.get(index - 1).copied().unwrap_or(0),
        };
        let mut index = least / 64;
        let mut missing = !word(index) & u64::MAX << (least % 64);
        while missing == 0 {
            index += 1;
            missing = !word(index);
        }
        64 * index + missing.trailing_zeros() as usize
    }
}

/// Collects many values into a set. It keeps a byte for each, since setting a bit in memory would
/// have to wait for the last store to its word.
pub(super) struct Collector {
    flags: Vec<u8>,
}

impl Collector {
    pub fn new() -> Self {
        Self { flags: vec![0; 64] }
    }

    /// A power of two, from 64, above every value admitted so far and so above every xor of them.
    #[inline(always)]
    pub fn bound(&self) -> usize {
        self.flags.len()
    }

    #[inline(always)]
    pub fn admit(&mut self, value: usize) {
        if value >= self.bound() {
            self.flags.resize((value + 1).next_power_of_two(), 0);
        }
    }

    /// Adds `values`, which are below the bound, to `set`, which has room for them.
    #[inline(always)]
    pub fn mark(&mut self, set: &mut ValueSet, values: impl Iterator<Item = usize>) {
        let flags = &mut self.flags[..];
        if flags.len() <= 64 {
            let mut bits = set.first;
            for value in values {
                bits |= 1 << (value % 64);
            }
            set.first = bits;
        } else {
            // The mask changes nothing, and spares a check of the bounds.
            let last = flags.len() - 1;
            for value in values {
                flags[value & last] = 1;
            }
        }
    }

    /// Completes `set`, after one or more calls of [`mark`](Self::mark) on it.
    #[inline(always)]
    pub fn finish(&mut self, set: &mut ValueSet) {
        if let [first, others @ ..] = self.flags.as_chunks_mut().0
            && !others.is_empty()
        {
            set.first |= take_bits(first);
            for (word, flags) in set.others.iter_mut().zip(others) {
                *word |= take_bits(flags);
            }
        }
    }
}

/// Turns bytes of 0 or 1 into bits, the first lowest, and zeroes them.
#[inline(always)]
fn take_bits(flags: &mut [u8; 64]) -> u64 {
    // The product shifts byte `i` up to bit `56 + i`, and no two of its terms overlap.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let bits = flags.as_chunks().0.iter().rfold(0, |bits, &eight| bits << 8 | gather(eight));
    *flags = [0; 64];
    bits
}
