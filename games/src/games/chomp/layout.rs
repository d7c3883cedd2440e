//! Gives every staircase inside a shape an address, so that every move leads to a lower one.
//!
//! A staircase is a list of *lines* of nonincreasing length, and addresses follow dictionary
//! order. Inside the shape with lines of 3 and 2 cells:
//!
//! ```text
//! address   0   1   2   3   4   5   6   7   8
//! lines     00  10  11  20  21  22  30  31  32
//! ```
//!
//! The *block* `(line, bound)` holds the ways to fill that line and the later ones, with none
//! longer than `bound`. It is the block `(line, bound - 1)`, followed by the *part* in which the
//! line has exactly `bound` cells; that part is laid out as the block `(line + 1, bound)`.
//!
//! A *leaf* is a block that is solved whole: a small one, or a *chain* (one line, or lines of one
//! cell). Every leaf starts on a word of its own, so a few addresses stay unused.

use super::bits;

/// The first line that has blocks. The two before it are counted off by loops.
pub(super) const FIRST_LINE: usize = 2;

#[derive(Clone, Copy)]
struct Block {
    /// The address of its last part.
    last_part: u64,
    /// The number of addresses that it covers.
    span: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// Its length in the shape.
    pub length: usize,
    /// The greatest bound, up to `length`, at which its block is a leaf.
    pub leaf_bound: usize,
    /// The place in `Layout::blocks` of its block with the bound 0.
    first_block: usize,
}

/// All sizes saturate, so a shape too large to address seems to need all the memory there can be.
pub(super) struct Layout {
    /// The shape's lines, and then an empty one. Those before [`FIRST_LINE`] are blank.
    pub lines: Vec<Line>,
    blocks: Vec<Block>,
    /// By bound, the number of staircases in the blocks of [`FIRST_LINE`].
    counts: Vec<u64>,
}

impl Layout {
    /// About how much memory the layout of `shape` takes.
    pub fn bytes(shape: &[u64]) -> u64 {
        let of_line = |length: u64| {
            let blocks = (length + 1).saturating_mul(size_of::<Block>() as u64);
            blocks.saturating_add(size_of::<Line>() as u64)
        };
        let counts = shape[FIRST_LINE] * size_of::<u64>() as u64;
        shape[FIRST_LINE..].iter().map(|&length| of_line(length)).fold(counts, u64::saturating_add)
    }

    /// Lays out a shape of three lines or more. Blocks of up to `small` staircases are leaves.
    pub fn new(shape: &[u64], small: u64) -> Self {
        let mut layout = Self {
            lines: vec![Line::default(); shape.len() + 1],
            blocks: vec![Block { last_part: 0, span: 1 }],
            counts: vec![1],
        };
        for line in (FIRST_LINE..shape.len()).rev() {
            let (length, first_block) = (shape[line] as usize, layout.blocks.len());
            layout.counts.resize(length + 1, layout.count(length));
            let (mut count, mut span, mut leaf_bound) = (0_u64, 0, 0);
            for bound in 0..=length {
                count = count.saturating_add(layout.counts[bound]);
                layout.counts[bound] = count;
                let is_leaf = count <= small || layout.is_chain(line, bound);
                let last_part = if is_leaf { span } else { bits::words(span).saturating_mul(64) };
                span = last_part.saturating_add(layout.span(line + 1, bound));
                layout.blocks.push(Block { last_part, span });
                if is_leaf {
                    leaf_bound = bound;
                }
            }
            layout.lines[line] = Line { length, leaf_bound, first_block };
        }
        layout
    }

    /// Whether each staircase of the block can move to every earlier one.
    pub fn is_chain(&self, line: usize, bound: usize) -> bool {
        bound <= 1 || self.is_last(line)
    }

    pub fn is_last(&self, line: usize) -> bool {
        line + 2 == self.lines.len()
    }

    /// The number of staircases in the block `(FIRST_LINE, bound)`.
    pub fn count(&self, bound: usize) -> u64 {
        self.counts[bound.min(self.counts.len() - 1)]
    }

    /// The number of addresses that the block covers. In a leaf, all are used.
    pub fn span(&self, line: usize, bound: usize) -> u64 {
        self.block(line, bound).span
    }

    /// The address at which the staircases start whose `line` has `length` cells.
    pub fn part(&self, line: usize, length: usize) -> u64 {
        self.block(line, length).last_part
    }

    fn block(&self, line: usize, bound: usize) -> Block {
        let Line { length, first_block, .. } = self.lines[line];
        self.blocks[first_block + bound.min(length)]
    }

    /// Appends the lengths, from `line` on and without zeros, of the staircase at `address`.
    pub fn decode(&self, mut line: usize, mut address: u64, staircase: &mut Vec<usize>) {
        while address > 0 {
            if self.is_last(line) {
                return staircase.push(address as usize);
            }
            let Line { length, first_block, .. } = self.lines[line];
            let blocks = &self.blocks[first_block..=first_block + length];
            let length = blocks.partition_point(|block| block.last_part <= address) - 1;
            staircase.push(length);
            address -= blocks[length].last_part;
            line += 1;
        }
    }

    /// Extends a set over the block `(line, bound)` to the next bound: a new staircase is in it if
    /// it is there once cut down to `bound`.
    ///
    /// The new ones come in runs, by how many of their lines exceed `bound`. Cut down, each run is
    /// an end of the old block, where as many lines have that length.
    #[inline]
    pub fn lengthen(&self, set: &mut [u64], mut line: usize, bound: usize) {
        let (mut from, mut to) = (0, 0);
        while self.lines[line].length > bound {
            from += self.part(line, bound);
            to += self.part(line, bound + 1);
            line += 1;
            bits::append_within(set, from, self.span(line, bound), to);
        }
    }
}
