//! Guesses where a list starts to repeat.

/// A repetition that the table shows. Nothing proves that it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The first number of the range from which it holds.
    pub start: i64,
    /// The period.
    pub length: usize,
    /// Whether the Grundy values repeat, or only the winners.
    pub of_values: bool,
}

const MIN_REPEATS: usize = 3;
const MIN_ITEMS: usize = 8;

/// The start and the period of the longest tail that shows its period three times, if that tail is
/// over half of the list.
pub(super) fn periodic_tail<T: PartialEq>(items: &[T]) -> Option<(usize, usize)> {
    // The prefix function of the reversed list: how far each tail overlaps itself.
    let from_end = |place: usize| &items[items.len() - 1 - place];
    let mut overlaps = vec![0; items.len()];
    for place in 1..items.len() {
        let mut overlap = overlaps[place - 1];
        while overlap > 0 && from_end(place) != from_end(overlap) {
            overlap = overlaps[overlap - 1];
        }
        overlaps[place] = overlap + usize::from(from_end(place) == from_end(overlap));
    }
    let tails = (MIN_ITEMS.max(items.len() / 2 + 1)..=items.len()).rev();
    let mut periods = tails.map(|tail| (tail, tail - overlaps[tail - 1]));
    let (tail, period) = periods.find(|&(tail, period)| tail >= MIN_REPEATS * period)?;
    Some((items.len() - tail, period))
}
