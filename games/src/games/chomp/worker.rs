//! Visits the staircases with one length of the first line, and finds the lost ones.
//!
//! The lines after a line are its *tail*. For each line the worker keeps one set: the tails under
//! which a bite in that line wins, given its present length and the lines before it. A staircase
//! is lost if no set holds its tail. That tail then joins every set, since a longer line could be
//! bitten down to this one. A bite also cuts the tail down, so as a line grows by a cell, its set
//! is [lengthened](Layout::lengthen). Nothing is stored for whole staircases.
//!
//! The set of line 0 is the largest, and is kept in a *piece* for each length of line 1. A worker
//! hands each piece on as soon as it is through, so a second one can follow close behind.

use super::bits;
use super::layout::{FIRST_LINE, Layout};
use super::leaf::{Chains, LEAF_WORDS, LeafSet, LeafTable};

/// What all workers share.
pub(super) struct Search<'s, W> {
    pub layout: &'s Layout,
    /// By line.
    pub tables: Vec<Option<LeafTable>>,
    /// The greatest length of line 1.
    pub second_line: usize,
    /// Whether to keep a lost staircase. It must also accept every start of one that it keeps.
    pub is_wanted: W,
    /// The number of staircases between two reports.
    pub report_interval: u64,
}

/// The words for a set over the block. A leaf is read at full size, so some are spare.
pub(super) fn set_words(layout: &Layout, line: usize, bound: usize) -> u64 {
    bits::words(layout.span(line, bound)) + LEAF_WORDS as u64
}

/// The words for each set of a worker's own, from line 1 on. Lines within leaves have none.
pub(super) fn own_set_words(layout: &Layout) -> impl Iterator<Item = u64> {
    let lines = layout.lines[FIRST_LINE..].iter();
    let split = lines.take_while(|line| line.leaf_bound < line.length).count();
    (FIRST_LINE..=FIRST_LINE + split).map(|tail| set_words(layout, tail, usize::MAX))
}

/// A line that is being counted up.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Where its set starts in `Worker::sets`.
    set: usize,
    /// What to add to the number of a word in the piece, to find the same tails in its set.
    shift: usize,
    /// The length at which it stops.
    limit: usize,
}

/// The lost staircases so far.
#[derive(Default)]
pub(super) struct Found {
    /// Whether the present pass has met one, wanted or not.
    any: bool,
    pub wanted: Vec<Vec<usize>>,
}

impl Found {
    #[inline(always)]
    fn offer(&mut self, lengths: &[usize], is_wanted: impl Fn(&[usize]) -> bool) {
        self.any = true;
        if is_wanted(lengths) {
            self.wanted.push(lengths.iter().copied().take_while(|&length| length > 0).collect());
        }
    }
}

pub(super) struct Worker<'s, W, R> {
    search: &'s Search<'s, W>,
    sets: &'s mut [u64],
    /// By line; that of line 0 is not used.
    levels: Vec<Level>,
    /// The lines before the present leaf.
    lengths: Vec<usize>,
    /// The lost staircases of the present leaf.
    lost: Vec<u64>,
    pub found: Found,
    unreported: u64,
    report: R,
}

impl<'s, W: Fn(&[usize]) -> bool, R: FnMut(u64)> Worker<'s, W, R> {
    /// `report` gets the number of staircases visited since its last call.
    pub fn new(search: &'s Search<'s, W>, sets: &'s mut [u64], report: R) -> Self {
        let (mut levels, mut set) = (vec![Level::default()], 0);
        for words in own_set_words(search.layout) {
            levels.push(Level { set, ..Level::default() });
            set += words as usize;
        }
        let (lengths, lost, found) = Default::default();
        Self { search, sets, levels, lengths, lost, found, unreported: 0, report }
    }

    /// Visits the staircases whose first line has `length` cells, and readies the `pieces` for the
    /// next length. Says whether any longer staircase can be lost.
    pub fn pass<'p>(
        &mut self,
        length: usize,
        mut pieces: impl Iterator<Item = &'p mut [u64]>,
        mut hand_on: impl FnMut(&'p mut [u64]),
    ) -> bool {
        let Search { layout, second_line, .. } = *self.search;
        self.found.any = false;
        self.sets[0] = 0;
        for second in 0..=length.min(second_line) {
            let Some(piece) = pieces.next() else { return false };
            if second > 0 {
                layout.lengthen(self.sets, FIRST_LINE, second - 1);
            }
            self.lengths.clear();
            self.lengths.extend([length, second]);
            self.sieve_piece(piece);
            let mut new_piece = if second == length { pieces.next() } else { None };
            if let Some(new) = &mut new_piece {
                new[..piece.len()].copy_from_slice(piece);
                layout.lengthen(new, FIRST_LINE, second);
            }
            hand_on(piece);
            new_piece.into_iter().for_each(&mut hand_on);
        }
        // Once line 0 cuts no tail down, its set grows only by lost staircases.
        self.found.any || length < second_line
    }

    /// [`pass`](Self::pass) for three lines, where each piece is one chain. A piece fills nearly in
    /// order, so it is read only from its first missing tail on, which `settled` keeps.
    pub fn thin_pass(
        &mut self,
        length: usize,
        pieces: &mut [&mut [u64]],
        settled: &mut [u64],
    ) -> bool {
        let Search { layout, second_line, .. } = *self.search;
        let (last, longest) = (length.min(second_line), layout.lines[FIRST_LINE].length);
        let tails = |second: usize| second.min(longest) as u64 + 1;
        let full = (0..=last).take_while(|&second| settled[second] == tails(second)).count();
        // In a loop of its own, the waits for memory overlap.
        for second in full..last + 1 {
            let missing =
                bits::first_missing(settled[second]..tails(second), |it| pieces[second][it]);
            settled[second] = missing.unwrap_or(tails(second));
        }
        self.found.any = false;
        self.sets[0] = 0;
        let mut chains = Chains::new(self.sets, 0, tails(last) - 1);
        for second in full..last + 1 {
            let piece = &mut *pieces[second];
            if let Some(lost) = chains.sieve(settled[second]..tails(second), |index| piece[index]) {
                bits::set(piece, lost);
                self.found.offer(&[length, second, lost as usize], &self.search.is_wanted);
            }
        }
        if let Some([piece, new]) = pieces.get_mut(length..length + 2) {
            new[..piece.len()].copy_from_slice(piece);
            layout.lengthen(new, FIRST_LINE, length);
        }
        self.visited((0..last + 1).map(tails).sum());
        self.found.any || length < second_line
    }

    /// Goes through the piece leaf by leaf, counting the lines up like an odometer.
    fn sieve_piece(&mut self, piece: &mut [u64]) {
        let layout = self.search.layout;
        let (mut word, mut bound) = (0, self.lengths[1]);
        loop {
            let mut line = self.lengths.len();
            let limit = bound.min(layout.lines[line].length);
            let leaf_bound = limit.min(layout.lines[line].leaf_bound);
            let size = layout.span(line, leaf_bound);
            self.sieve_leaf(piece, word, size);
            word += bits::words(size) as usize;
            if leaf_bound < limit && !layout.is_last(line + 1) {
                self.start_set(line, size);
                self.levels[line].limit = limit;
                bound = leaf_bound;
            } else {
                if leaf_bound < limit {
                    self.start_set(line, size);
                    word = self.sieve_chains(piece, word, leaf_bound, limit);
                }
                loop {
                    line -= 1;
                    if line < FIRST_LINE {
                        return;
                    }
                    bound = self.lengths[line];
                    if bound < self.levels[line].limit {
                        break;
                    }
                }
                self.lengths.truncate(line);
            }
            let level = &mut self.levels[line];
            layout.lengthen(&mut self.sets[level.set..], line + 1, bound);
            level.shift = level.set.wrapping_sub(word);
            bound += 1;
            self.lengths.push(bound);
        }
    }

    /// Finds the lost staircases of the leaf that starts at `word`, and adds them to every set.
    #[inline]
    fn sieve_leaf(&mut self, piece: &mut [u64], word: usize, size: u64) {
        let line = self.lengths.len();
        let starts = self.levels[1..line].iter().map(|level| level.shift.wrapping_add(word));
        let piece = &mut piece[word..];
        self.lost.clear();
        if let Some(table) = &self.search.tables[line] {
            let mut won = LeafSet::default();
            won.add(piece);
            starts.clone().for_each(|start| won.add(&self.sets[start..]));
            table.sieve(won, size, &mut self.lost);
        } else {
            // In a chain, only the first staircase that is not won yet is lost.
            let won = |it| starts.clone().fold(piece[it], |won, start| won | self.sets[start + it]);
            self.lost.extend(bits::first_missing(0..size, won));
        }
        for &address in &self.lost {
            let (index, bit) = ((address / 64) as usize, 1 << (address % 64));
            piece[index] |= bit;
            starts.clone().for_each(|start| self.sets[start + index] |= bit);
        }
        if !self.lost.is_empty() {
            self.found.any = true;
            if (self.search.is_wanted)(&self.lengths) {
                self.keep_wanted();
            }
        }
        self.visited(size);
    }

    fn keep_wanted(&mut self) {
        let line = self.lengths.len();
        for &address in &self.lost {
            self.search.layout.decode(line, address, &mut self.lengths);
            self.found.offer(&self.lengths, &self.search.is_wanted);
            self.lengths.truncate(line);
        }
    }

    /// Counts the last line but one up from `bound` to `limit`, without the odometer. Its chains
    /// start at `word`; returns the word after them.
    #[inline(never)]
    fn sieve_chains(
        &mut self,
        piece: &mut [u64],
        mut word: usize,
        bound: usize,
        limit: usize,
    ) -> usize {
        let line = self.lengths.len();
        let longest = self.search.layout.lines[line + 1].length;
        let tails = |length: usize| length.min(longest) as u64 + 1;
        let (sets, own) = self.sets.split_at_mut(self.levels[line].set);
        let mut chains = Chains::new(own, tails(bound) - 1, tails(limit) - 1);
        for length in bound + 1..limit + 1 {
            let starts = self.levels[1..line].iter().map(|level| level.shift.wrapping_add(word));
            let piece = &mut piece[word..];
            let won = |it| starts.clone().fold(piece[it], |won, start| won | sets[start + it]);
            if let Some(lost) = chains.sieve(0..tails(length), won) {
                bits::set(piece, lost);
                starts.for_each(|start| bits::set(&mut sets[start..], lost));
                self.lengths.extend([length, lost as usize]);
                self.found.offer(&self.lengths, &self.search.is_wanted);
                self.lengths.truncate(line);
            }
            word += bits::words(tails(length)) as usize;
        }
        self.visited((bound + 1..limit + 1).map(tails).sum());
        word
    }

    #[inline]
    fn visited(&mut self, staircases: u64) {
        self.unreported += staircases;
        if self.unreported >= self.search.report_interval {
            (self.report)(std::mem::take(&mut self.unreported));
        }
    }

    /// Fills the set of a line that is about to outgrow its leaf, from that leaf's lost staircases.
    fn start_set(&mut self, line: usize, leaf_size: u64) {
        let set = &mut self.sets[self.levels[line].set..];
        if let Some(table) = &self.search.tables[line] {
            return set[..LEAF_WORDS].copy_from_slice(&table.tails(&self.lost).0);
        }
        // The leaf is a chain of single cells. Eating the first one takes every tail with it.
        let set = &mut set[..bits::words(leaf_size) as usize];
        set.fill(if self.lost == [0] { u64::MAX } else { 0 });
        if let [address @ 1..=u64::MAX] = self.lost[..] {
            bits::set(set, address - 1);
        }
    }
}
