//! Positions and moves.

use crate::Error;
use std::fmt;

/// The side of the largest board, whose boundary fills a `u128`.
pub const SIDE: usize = 64;

/// The cell that a move names. It paints that cell and all above it and to its right.
///
/// Both fields count from 0; a move prints as the protocol's `x y`, which count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(single_file), derive(Hash, PartialOrd, Ord))]
pub struct Move {
    /// The column, from the left.
    pub x: u8,
    /// The row, from the bottom.
    pub y: u8,
}

/// A move that the spy may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(single_file), derive(Hash))]
#[non_exhaustive]
pub struct Offer {
    /// The move.
    pub bite: Move,
    /// Its probability is this share of the turn's weights. At least 1.
    pub weight: u32,
    /// The estimate behind the weight, in 256ths of a bit.
    #[doc(hidden)]
    pub value: i32,
}

impl Move {
    /// The move that loses the game.
    pub const POISON: Move = Move { x: 0, y: 0 };
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x as u32 + 1, self.y as u32 + 1)
    }
}

/// The unpainted cells of a board of up to 64 x 64.
///
/// ```text
/// # . . .     column heights   3 2 2 0
/// # # # .     boundary         .. v v > v > > v v > > ..
/// # # # .     word             .. 0 0 1 0 1 1 0 0 1 1 ..
/// ```
///
/// The word walks the boundary from the top left corner of a 64 x 64 frame, lowest bit first. The
/// top of column `x` is step `64 + x - height`. A move sorts one span of the word, and transposing
/// the board reverses and complements it. A small board is just a late position of a large one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(single_file), derive(Hash))]
pub struct Staircase {
    heights: [u8; SIDE],
    word: u128,
    cells: usize,
}

impl Staircase {
    pub(crate) const EMPTY: Staircase =
        Staircase { heights: [0; SIDE], word: !0 << SIDE, cells: 0 };

    /// A fresh board.
    ///
    /// # Panics
    /// If `n` is over 64.
    pub fn square(n: usize) -> Staircase {
        assert!(n <= SIDE);
        (0..n).fold(Staircase::EMPTY, |board, x| board.with_column(x, n))
    }

    /// The position with these column heights, from the left.
    ///
    /// # Errors
    /// If a height is over the one before it, or the position does not fit 64 x 64.
    #[cfg(not(single_file))]
    pub fn from_heights(heights: &[u8]) -> Result<Staircase, Error> {
        ensure!(heights.len() <= SIDE, Error::TooWide(heights.len()));
        let mut board = Staircase::EMPTY;
        let mut ceiling = SIDE as u8;
        for (x, &height) in heights.iter().enumerate() {
            ensure!(height <= ceiling, Error::TooTall(x + 1, height, ceiling));
            board = board.with_column(x, height as usize);
            ceiling = height;
        }
        Ok(board)
    }

    /// Fills the first empty column.
    pub(crate) fn with_column(mut self, x: usize, height: usize) -> Staircase {
        self.heights[x] = height as u8;
        self.word ^= (1 << (SIDE + x)) ^ (1 << (SIDE + x - height));
        self.cells += height;
        self
    }

    /// The heights of the columns that still have a cell.
    pub fn heights(&self) -> &[u8] {
        // The word ends with one right step for each empty column.
        &self.heights[..SIDE - self.word.leading_ones() as usize]
    }

    /// The height of the first column.
    pub(crate) fn height(&self) -> usize {
        self.heights[0] as usize
    }

    /// How many cells are unpainted. The game is over at 0.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the move does not name an unpainted cell.
    pub fn play(&self, bite: Move) -> Result<Staircase, Error> {
        let unpainted = matches!(self.heights.get(bite.x as usize), Some(&top) if bite.y < top);
        ensure!(unpainted, Error::Painted(bite));
        Ok(self.after(bite))
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(mut self, bite: Move) -> Staircase {
        let y = bite.y as usize;
        for x in bite.x as usize..SIDE {
            let height = self.heights[x] as usize;
            if height <= y {
                break;
            }
            self.word ^= (1 << (SIDE + x - height)) ^ (1 << (SIDE + x - y));
            self.heights[x] = bite.y;
            self.cells -= height - y;
        }
        self
    }

    /// Every move but the poison that paints at most `limit` cells: by column, then downwards.
    pub fn moves(&self, limit: usize) -> Vec<Move> {
        let heights = self.heights();
        let mut moves = Vec::new();
        for (x, &height) in heights.iter().enumerate() {
            let mut painted = 0;
            for y in ((x == 0) as u8..height).rev() {
                painted += heights[x..].partition_point(|&top| top > y);
                if painted > limit {
                    break;
                }
                moves.push(Move { x: x as u8, y });
            }
        }
        moves
    }

    /// The same number for a position and its transpose, and for no other.
    #[doc(hidden)]
    pub fn key(&self) -> u128 {
        self.word.min(!self.word.reverse_bits())
    }

    /// Whether this position, rather than its transpose, stands for the pair in the tables.
    pub(crate) fn is_canonical(&self) -> bool {
        self.word == self.key()
    }

    /// The 64 steps that begin `back` steps before step `at`. Outside the frame, the boundary
    /// goes on along the axes.
    #[doc(hidden)]
    pub fn steps(&self, at: usize, back: usize) -> u64 {
        let steps = if at < back { self.word << (back - at) } else { !(!self.word >> (at - back)) };
        steps as u64
    }
}
