//! The sieve within a leaf: a small block, by a table of its moves, or a long last line.

use std::ops::Range;

use super::bits;
use super::layout::Layout;

/// Larger leaves are fewer, but their tables outgrow the cache.
pub(super) const LEAF_WORDS: usize = 16;
pub(super) const MAX_STAIRCASES: u64 = 64 * LEAF_WORDS as u64;

/// A set of a leaf's staircases. Its size is fixed, so that loops over it unroll into vectors.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct LeafSet(pub [u64; LEAF_WORDS]);

impl LeafSet {
    /// Adds the set at the start of `words`.
    #[inline]
    pub fn add(&mut self, words: &[u64]) {
        self.0.iter_mut().zip(&words[..LEAF_WORDS]).for_each(|(word, more)| *word |= more);
    }
}

/// The moves within the largest leaf of one line. Its smaller leaves are the start of that one.
pub(super) struct LeafTable {
    /// For each staircase, itself and those that can move to it.
    predecessors: Vec<LeafSet>,
    /// The same within the leaf's last part, and only for bites in its first line.
    tails: Vec<LeafSet>,
}

impl LeafTable {
    /// The memory that the table for `line` takes.
    pub fn bytes(layout: &Layout, line: usize) -> u64 {
        Self::size(layout, line).map_or(0, |size| 2 * size * size_of::<LeafSet>() as u64)
    }

    /// Chains need no table.
    fn size(layout: &Layout, line: usize) -> Option<u64> {
        let bound = layout.lines[line].leaf_bound;
        (!layout.is_chain(line, bound)).then(|| layout.span(line, bound))
    }

    pub fn new(layout: &Layout, first_line: usize) -> Option<Self> {
        let size = Self::size(layout, first_line)?;
        let bound = layout.lines[first_line].leaf_bound;
        let mut predecessors = vec![LeafSet::default(); size as usize];
        let mut tails = predecessors.clone();
        let (mut staircase, mut eaten) = (Vec::new(), vec![0; bound]);
        for address in 0..size {
            staircase.clear();
            layout.decode(first_line, address, &mut staircase);
            // An address is a sum over lines, and a bite lowers the terms from its line on.
            eaten.fill(0);
            for (line, &length) in staircase.iter().enumerate().rev() {
                let part = |length| layout.part(first_line + line, length);
                for (left, eaten) in eaten[..length].iter_mut().enumerate() {
                    *eaten += part(length) - part(left);
                    bits::set(&mut predecessors[(address - *eaten) as usize].0, address);
                }
            }
            bits::set(&mut predecessors[address as usize].0, address);
            if let Some(tail) = address.checked_sub(layout.part(first_line, bound)) {
                for eaten in eaten.iter().chain([&0]) {
                    bits::set(&mut tails[(address - eaten) as usize].0, tail);
                }
            }
        }
        Some(Self { predecessors, tails })
    }

    /// Lists the lost staircases among the first `size`, given those `won` by earlier lines. The
    /// lowest unmarked one is lost, so its predecessors are marked as won, and so on upwards.
    #[inline]
    pub fn sieve(&self, mut won: LeafSet, size: u64, lost: &mut Vec<u64>) {
        for index in 0..LEAF_WORDS.min(bits::words(size) as usize) {
            while won.0[index] != u64::MAX {
                let address = 64 * index + won.0[index].trailing_ones() as usize;
                if address as u64 >= size {
                    return;
                }
                lost.push(address as u64);
                won.add(&self.predecessors[address].0);
            }
        }
    }

    /// The tails, in the leaf's last part, that are `lost` or win by a bite in its first line.
    #[inline]
    pub fn tails(&self, lost: &[u64]) -> LeafSet {
        let mut tails = LeafSet::default();
        lost.iter().for_each(|&address| tails.add(&self.tails[address as usize].0));
        tails
    }
}

/// The set of the last line but one, for all its lengths at once. This is nearly all the work
/// on a thin board.
///
/// Its tails are single lines, each of which can be bitten down to any shorter one. So for each of
/// its lengths, only the first tail that no set holds is lost.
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
