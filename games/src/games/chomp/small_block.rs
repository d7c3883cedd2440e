//! The sieve within a block so small that every staircase's predecessors fit in a table.

use super::bits;
use super::ranking::{advance, block_size, for_each_bite};

/// Larger blocks mean fewer splits, but tables that outgrow the cache.
const MAX_STAIRCASES: u64 = 2048;
const MAX_WORDS: usize = MAX_STAIRCASES as usize / 64;

/// For one number of lines, a bit matrix of which staircase can move to which.
pub(super) struct SmallBlock {
    max_length: usize,
    predecessors: Vec<[u64; MAX_WORDS]>,
}

impl SmallBlock {
    /// The most memory that one table takes.
    pub const MAX_BYTES: u64 = MAX_STAIRCASES * MAX_STAIRCASES / 8;

    /// Tabulates the largest small block of so many lines, with lengths up to `length_limit`.
    pub fn new(lines: usize, length_limit: usize) -> Self {
        let max_length = (0..=length_limit)
            .rfind(|&length| block_size(lines, length) <= MAX_STAIRCASES)
            .expect("empty lines make a block of one");
        let size = block_size(lines, max_length);
        let mut predecessors = vec![[0; MAX_WORDS]; size as usize];
        let mut staircase = vec![0; lines];
        for rank in 1..size {
            advance(&mut staircase);
            for_each_bite(&staircase, |_, _, after| {
                bits::set(&mut predecessors[after as usize], rank);
            });
        }
        Self { max_length, predecessors }
    }

    pub fn covers(&self, length: usize) -> bool {
        length <= self.max_length
    }

    /// Finishes the `size` staircases from rank `start`: the lowest unmarked one is lost, so its
    /// predecessors are marked as won, and so on upwards.
    pub fn sieve(&self, won: &mut [u64], start: u64, size: u64) {
        let mut buffer = [0; MAX_WORDS];
        let open = &mut buffer[..bits::words(size)];
        bits::set_where_clear(open, size, won, start);
        for index in 0..open.len() {
            let mut unvisited = open[index];
            while unvisited != 0 {
                let lost = 64 * index + unvisited.trailing_zeros() as usize;
                let predecessors = &self.predecessors[lost][index..];
                open[index..].iter_mut().zip(predecessors).for_each(|(word, won)| *word &= !won);
                unvisited &= (unvisited - 1) & open[index];
            }
        }
        open.iter_mut().for_each(|word| *word = !*word);
        bits::truncate(open, size);
        bits::set_from(won, start, open);
    }
}
