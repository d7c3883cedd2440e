//! Sets of bits in slices of words. Bit `i` is bit `i % 64` of word `i / 64`.

use std::ops::Range;

/// The number of words that `bits` bits fill.
pub(super) fn words(bits: u64) -> u64 {
    bits.div_ceil(64)
}

pub(super) fn set(slice: &mut [u64], bit: u64) {
    slice[(bit / 64) as usize] |= 1 << (bit % 64);
}

/// The first of `bits` that is not set, where all before them are. `word` gives a word by its index.
#[inline(always)]
pub(super) fn first_missing(bits: Range<u64>, word: impl Fn(usize) -> u64) -> Option<u64> {
    let indices = (bits.start / 64) as usize..words(bits.end) as usize;
    let (index, word) = indices.map(|it| (it, word(it))).find(|&(_, word)| word != u64::MAX)?;
    Some(64 * index as u64 + u64::from(word.trailing_ones())).filter(|&bit| bit < bits.end)
}

/// Copies `count` bits from `from` to `to`; they must end at or before `to`. Whatever follows the
/// copy is lost, up to the end of the next word, which must exist.
#[inline]
pub(super) fn append_within(slice: &mut [u64], from: u64, count: u64, to: u64) {
    let (source, source_shift) = ((from / 64) as usize, from % 64);
    let (target, target_shift) = ((to / 64) as usize, to % 64);
    let length = words(count) as usize;
    if length > 1 && source_shift == 0 && target_shift == 0 {
        return slice.copy_within(source..source + length, target);
    }
    let mut carry = slice[target] & !(u64::MAX << target_shift);
    for index in 0..length {
        // Each carry is shifted in two steps, because 64 is no valid shift.
        let above = slice[source + index + 1] << 1 << (63 - source_shift);
        let word = slice[source + index] >> source_shift | above;
        slice[target + index] = carry | word << target_shift;
        carry = word >> 1 >> (63 - target_shift);
    }
    slice[target + length] = carry;
}
