//! Well-known games, one to a module, each with its rule, result, reason and cost.
//!
//! Every solver fails with [`Error::Invalid`](crate::Error::Invalid) on a number above
//! [`MAX_NUMBER`](crate::MAX_NUMBER) or a side of 0. Further limits stand with each game.

pub mod bench;
pub mod bureaucracy;
pub mod candies;
pub mod chocolate;
pub mod chomp;
pub mod chords;
pub mod graph_sum;
pub mod grid_paint;
pub mod grundys_game;
pub mod hackenbush;
pub mod halving_nim;
pub mod lasker_nim;
pub mod matches;
pub mod max_grundy;
pub mod misere_nim;
pub mod moore_nim;
pub mod nim;
pub mod octal;
pub mod ordered_nim;
pub mod painting;
pub mod partition_nim;
pub mod prolong;
pub mod rectangles;
pub mod rows;
pub mod token;
pub mod wythoff;

/// The games on piles that take no parameter. Each gets a command in `solve-game`.
pub const PILE_GAMES: &[crate::piles::Entry] = &[
    // In the order of the program's help.
    nim::ENTRY,
    halving_nim::ENTRY,
    lasker_nim::ENTRY,
    partition_nim::ENTRY,
];

/// A cell of a board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Its column.
    pub column: u64,
    /// Its row.
    pub row: u64,
}
