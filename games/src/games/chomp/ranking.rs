//! Numbers the staircases so that every move leads to a lower number.
//!
//! A staircase is a list of lines of nonincreasing length, and its rank is its place in
//! dictionary order. With two lines of up to three cells:
//!
//! ```text
//! rank    0   1   2   3   4   5   6   7   8   9
//! lines   00  10  11  20  21  22  30  31  32  33
//! ```
//!
//! The staircases that share their first few lines form a *block* of consecutive ranks. It is
//! ordered just as the staircases of the remaining lines alone, whatever came before. A block with
//! a lower bound on the length is the start of one with a higher bound.

/// The most lines and cells in a line, together. C(64, 32) fits in 64 bits.
pub(super) const MAX_SPAN: usize = 64;

/// Pascal's triangle, indexed by the number of lines and their greatest length.
static BLOCK_SIZES: [[u64; MAX_SPAN + 1]; MAX_SPAN + 1] = {
    let mut sizes = [[1; MAX_SPAN + 1]; MAX_SPAN + 1];
    let mut lines = 1;
    while lines <= MAX_SPAN {
        let mut length = 1;
        while lines + length <= MAX_SPAN {
            sizes[lines][length] = sizes[lines - 1][length] + sizes[lines][length - 1];
            length += 1;
        }
        lines += 1;
    }
    sizes
};

/// The number of staircases that have so many lines, of at most `length` cells each.
pub(super) fn block_size(lines: usize, length: usize) -> u64 {
    debug_assert!(lines + length <= MAX_SPAN);
    BLOCK_SIZES[lines][length]
}

/// Calls `visit` with the line and the offset of each cell, and the rank left by biting there.
pub(super) fn for_each_bite(lines: &[usize], mut visit: impl FnMut(usize, usize, u64)) {
    // A rank is a sum over cells: each stands for the staircases whose line stops just short.
    let weight = |line: usize, offset: usize| block_size(lines.len() - 1 - line, offset);
    let rank: u64 = (0..lines.len())
        .flat_map(|line| (0..lines[line]).map(move |offset| weight(line, offset)))
        .sum();
    let mut eaten = [0; MAX_SPAN];
    for line in (0..lines.len()).rev() {
        let mut eaten_in_line = 0;
        for offset in (0..lines[line]).rev() {
            eaten_in_line += weight(line, offset);
            eaten[offset] += eaten_in_line;
            visit(line, offset, rank - eaten[offset]);
        }
    }
}

/// Steps to the staircase of the next rank.
pub(super) fn advance(lines: &mut [usize]) {
    let grows = (1..lines.len()).rfind(|&line| lines[line] < lines[line - 1]).unwrap_or(0);
    lines[grows] += 1;
    lines[grows + 1..].fill(0);
}
