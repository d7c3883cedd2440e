use super::{HeapGame, Period, Rule, Sequence};
use crate::{Error, Progress, Result};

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
    /// stops after 10^5 values; its time is quadratic in their number. `progress` counts them.
    ///
    /// # Errors
    /// If the code is malformed, or has over 100 digits after the point.
    pub fn octal(code: &str, progress: impl FnMut(Progress)) -> Result<Self> {
        let rules = parse(code)?;
        let most_taken = rules.last().map_or(0, |rule| rule.take);
        let mut options =
            Options { rules: &rules, splits: vec![Vec::new(); most_taken + 1], bound: 64 };
        let values = Sequence::compute(
            MAX_VALUES,
            |earlier| options.next_value(earlier),
            // The theorem needs a start of at least 1, since a split leaves no empty heap.
            |Period { start, length }| 2 * start.max(1) + 2 * length + most_taken as u64,
            progress,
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
    /// Which values the two-heap splits of `n` stones have, at `n` modulo the length, as a bit
    /// set. All rules share these, so each number of stones is split only once.
    splits: Vec<Vec<u64>>,
    /// A power of two, from 64, above every value so far and so above every xor of two.
    bound: usize,
}

impl Options<'_> {
    fn next_value(&mut self, earlier: &[u32]) -> u32 {
        let heap = earlier.len();
        if self.rules.iter().any(|rule| rule.may_leave_two_heaps) {
            self.record_splits(earlier);
        }
        let mut seen = vec![0_u64; self.bound / 64];
        for rule in self.rules.iter().take_while(|rule| rule.take <= heap) {
            let rest = heap - rule.take;
            if rest == 0 {
                seen[0] |= u64::from(rule.may_empty);
            } else if rule.may_leave_one_heap {
                seen[earlier[rest] as usize / 64] |= 1 << (earlier[rest] % 64);
            }
            if rule.may_leave_two_heaps {
                let splits = &self.splits[rest % self.splits.len()];
                seen.iter_mut().zip(splits).for_each(|(seen, split)| *seen |= split);
            }
        }
        let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
        let value = 64 * full + seen.get(full).map_or(0, |word| word.trailing_ones() as usize);
        self.bound = self.bound.max((value + 1).next_power_of_two());
        value as u32
    }

    fn record_splits(&mut self, earlier: &[u32]) {
        let stones = earlier.len();
        // Bytes first: setting a bit would have to wait for the last store to its word.
        let mut found = vec![0_u8; self.bound];
        let smaller_parts = earlier.get(1..=stones / 2).unwrap_or_default();
        for (smaller, larger) in smaller_parts.iter().zip(earlier.iter().rev()) {
            found[(smaller ^ larger) as usize] = 1;
        }
        let slot = stones % self.splits.len();
        self.splits[slot] = found.as_chunks().0.iter().map(pack).collect();
    }
}

/// Turns bytes of 0 or 1 into bits, the first lowest.
fn pack(flags: &[u8; 64]) -> u64 {
    // The product shifts byte `i` up to bit `56 + i`, and no two of its terms overlap.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, &eight| bits << 8 | gather(eight))
}
