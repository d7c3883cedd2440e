use super::{HeapGame, Period, Rule, Sequence};
use crate::{Error, Result};

const MAX_VALUES: usize = 100_000;
const MAX_DIGITS: usize = 100;

impl HeapGame {
    /// The octal game with this code, such as `0.77` for Kayles.
    ///
    /// The `k`-th digit after the point says what may be left after taking `k` stones from a
    /// heap. It is the sum of 1 for nothing, 2 for one heap and 4 for two heaps. A 4 before the
    /// point allows a split that takes nothing.
    ///
    /// A period `p` from `n` is proved, by the theorem of Guy and Smith, once it holds among
    /// the first `2n + 2p + k` values, where `k` is the most that a move takes. The search
    /// stops after 10^5 values; its time is quadratic in their number.
    ///
    /// # Errors
    /// If the code is malformed, or has over 100 digits after the point.
    pub fn octal(code: &str) -> Result<Self> {
        let rules = parse(code)?;
        let most_taken = rules.last().map_or(0, |rule| rule.take);
        let mut options =
            Options { rules: &rules, splits: vec![Vec::new(); most_taken + 1], bound: 1 };
        let values = Sequence::compute(
            MAX_VALUES,
            |earlier| options.next_value(earlier),
            // The theorem needs a start of at least 1, since a split leaves no empty heap.
            |Period { start, length }| 2 * start.max(1) + 2 * length + most_taken as u64,
        );
        Ok(Self { rules, values })
    }
}

fn parse(code: &str) -> Result<Vec<Rule>> {
    let invalid = |cause: &str| {
        Error::Invalid(format!("{code:?} is not an octal code such as 0.77: {cause}"))
    };
    let (whole, digits) = code.split_once('.').ok_or_else(|| invalid("it has no point"))?;
    let first = match whole {
        "" | "0" => b'0',
        "4" => b'4',
        _ => return Err(invalid("only 0 or 4 may stand before the point")),
    };
    if digits.is_empty() || !digits.bytes().all(|digit| matches!(digit, b'0'..=b'7')) {
        return Err(invalid("digits from 0 to 7 must follow the point"));
    }
    if digits.len() > MAX_DIGITS {
        return Err(invalid(&format!("at most {MAX_DIGITS} digits may follow the point")));
    }
    let digits = std::iter::once(first).chain(digits.bytes()).map(|digit| digit - b'0');
    let rule = |(take, digit): (usize, u8)| Rule {
        take,
        may_empty: digit & 1 != 0,
        may_leave_one_heap: digit & 2 != 0,
        may_leave_two_heaps: digit & 4 != 0,
    };
    Ok(digits.enumerate().filter(|&(_, digit)| digit != 0).map(rule).collect())
}

/// The values that the moves from the next heap lead to.
struct Options<'r> {
    rules: &'r [Rule],
    /// Which values the two-heap splits of `n` stones have, at `n` modulo the length. All rules
    /// share these, so each number of stones is split only once.
    splits: Vec<Vec<bool>>,
    /// A power of two above every value so far, and so above every xor of two.
    bound: usize,
}

impl Options<'_> {
    fn next_value(&mut self, earlier: &[u32]) -> u32 {
        let heap = earlier.len();
        if self.rules.iter().any(|rule| rule.may_leave_two_heaps) {
            self.record_splits(earlier);
        }
        let mut seen = vec![false; self.bound];
        for rule in self.rules.iter().take_while(|rule| rule.take <= heap) {
            let rest = heap - rule.take;
            if rest == 0 {
                seen[0] |= rule.may_empty;
            } else if rule.may_leave_one_heap {
                seen[earlier[rest] as usize] = true;
            }
            if rule.may_leave_two_heaps {
                let splits = &self.splits[rest % self.splits.len()];
                seen.iter_mut().zip(splits).for_each(|(seen, split)| *seen |= split);
            }
        }
        let value = seen.iter().take_while(|&&seen| seen).count();
        self.bound = self.bound.max((value + 1).next_power_of_two());
        value as u32
    }

    fn record_splits(&mut self, earlier: &[u32]) {
        let stones = earlier.len();
        let mut found = vec![false; self.bound];
        let smaller_parts = earlier.get(1..=stones / 2).unwrap_or_default();
        for (smaller, larger) in smaller_parts.iter().zip(earlier.iter().rev()) {
            found[(smaller ^ larger) as usize] = true;
        }
        let slot = stones % self.splits.len();
        self.splits[slot] = found;
    }
}
