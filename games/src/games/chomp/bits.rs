//! Runs of bits that start anywhere in a slice of words, handled a word at a time.
//!
//! Bit `i` is bit `i % 64` of word `i / 64`. A slice keeps one spare word after its last run,
//! so that no loop needs a special case at the end.

/// The number of words that `bits` bits fill.
pub(super) fn words(bits: u64) -> usize {
    bits.div_ceil(64) as usize
}

pub(super) fn get(slice: &[u64], bit: u64) -> bool {
    slice[(bit / 64) as usize] >> (bit % 64) & 1 == 1
}

pub(super) fn set(slice: &mut [u64], bit: u64) {
    slice[(bit / 64) as usize] |= 1 << (bit % 64);
}

/// Sets in `target`, from bit `start` on, the bits that are set in `run`.
pub(super) fn set_from(target: &mut [u64], start: u64, run: &[u64]) {
    let (first, shift) = ((start / 64) as usize, start % 64);
    let target = &mut target[first..=first + run.len()];
    let mut previous = 0;
    for (word, &next) in target.iter_mut().zip(run) {
        *word |= next << shift | carry_up(previous, shift);
        previous = next;
    }
    target[run.len()] |= carry_up(previous, shift);
}

/// Sets in `run` those of its first `count` bits that are clear in `source`, from `start` on.
pub(super) fn set_where_clear(run: &mut [u64], count: u64, source: &[u64], start: u64) {
    let (first, shift) = ((start / 64) as usize, start % 64);
    let run = &mut run[..words(count)];
    let source = &source[first..=first + run.len()];
    for ((word, &low), &high) in run.iter_mut().zip(source).zip(&source[1..]) {
        *word |= !(low >> shift | carry_down(high, shift));
    }
    truncate(run, count);
}

/// Copies `count` bits from `from` to `to`; they must end at or before `to`. The word at `to` must
/// be clear from there on, and the word at the copy's end is left so. Later words are ignored.
pub(super) fn append_within(slice: &mut [u64], from: u64, count: u64, to: u64) {
    let (source, source_shift) = ((from / 64) as usize, from % 64);
    let (target, target_shift) = ((to / 64) as usize, to % 64);
    for index in 0..words(count) {
        let (low, high) = (slice[source + index], slice[source + index + 1]);
        let wanted = low_bits(count - 64 * index as u64);
        let word = (low >> source_shift | carry_down(high, source_shift)) & wanted;
        slice[target + index] |= word << target_shift;
        slice[target + index + 1] = carry_up(word, target_shift);
    }
}

/// Clears the bits after the first `count`, which end in the last word of `run`.
pub(super) fn truncate(run: &mut [u64], count: u64) {
    let last = run.len() - 1;
    run[last] &= low_bits(count - 64 * last as u64);
}

/// A word with its lowest `count` bits set, for a `count` of at least 1.
fn low_bits(count: u64) -> u64 {
    u64::MAX >> 64_u64.saturating_sub(count)
}

/// What `word << shift` pushes into the next word. Two steps, because 64 is no valid shift.
fn carry_up(word: u64, shift: u64) -> u64 {
    word >> 1 >> (63 - shift)
}

/// What `word >> shift` pushes into the word before.
fn carry_down(word: u64, shift: u64) -> u64 {
    word << 1 << (63 - shift)
}
