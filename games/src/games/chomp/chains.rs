//! The sieve on the last two lines where they are long, which is nearly all the work on a thin
//! board.
//!
//! The tails of the last line but one are single lines, each of which can be bitten down to any
//! shorter one. So for each length of that line, only the first tail that no set holds is lost.

use std::ops::Range;

use super::bits;

/// The set of the last line but one, for all its lengths at once.
pub(super) struct Chains<'s> {
    set: &'s mut [u64],
    /// Every tail from this one on is in the set, whatever its bit says.
    open: u64,
}

impl<'s> Chains<'s> {
    /// Extends a set whose longest tail is `last` to the tails up to `longest`, which are all cut
    /// down to that one.
    pub fn new(set: &'s mut [u64], last: u64, longest: u64) -> Self {
        let (word, bit) = ((last / 64) as usize, 1 << (last % 64));
        let open = if set[word] & bit == 0 { longest + 1 } else { last };
        set[word] &= bit - 1;
        set[word + 1..=(longest / 64) as usize].fill(0);
        Self { set, open }
    }

    /// Finds the lost one among the `tails` of the line's next length, and adds it to the set.
    /// `won` gives a word of the earlier lines' sets, which hold every tail before these.
    #[inline(always)]
    pub fn sieve(&mut self, tails: Range<u64>, won: impl Fn(usize) -> u64) -> Option<u64> {
        let unknown = tails.start..tails.end.min(self.open);
        let lost = bits::first_missing(unknown, |index| won(index) | self.set[index])?;
        bits::set(self.set, lost);
        if lost + 1 == tails.end {
            // Every longer tail will be cut down to this one.
            self.open = lost;
        }
        // The set fills from its end, so the search can stop ever sooner.
        if let Some(last) = self.open.checked_sub(1) {
            self.open -=
                u64::from((self.set[(last / 64) as usize] << (63 - last % 64)).leading_ones());
        }
        Some(lost)
    }
}
