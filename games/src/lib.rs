//! Solvers for combinatorial games: retrograde analysis, Grundy values, Nim and Chomp.
//!
//! | To solve | Use |
//! |---|---|
//! | a well-known game, at any size | its module in [`games`] |
//! | your own game, if play always ends | [`grundy`] |
//! | your own game, with draws or unequal players | [`retrograde`] |
//! | an octal or subtraction game | [`heaps`] |
//! | another game on piles, with its lesson | [`piles`] |
//! | a game whose moves another program lists | [`custom`] |
//! | a graph in a text file | [`input`], then [`retrograde`] |
//!
//! [`lesson`] explains and plays each of the well-known games. Nothing here uses a terminal, a
//! clock, a process or a file.
//!
//! ```
//! use chomp_games::games::wythoff;
//! use chomp_games::{Nimber, Outcome};
//!
//! let solution = wythoff::solve(5, 8)?;
//! assert_eq!(solution.outcome, Outcome::Win);
//! assert_eq!(solution.grundy, Some(Nimber(2)));
//! assert_eq!(solution.winning_move, Some((4, 7)));
//! # Ok::<(), chomp_games::Error>(())
//! ```
//!
//! Two players alternate, and whoever cannot move loses unless a game says otherwise. Piles,
//! vertices, rows and columns count from 0 here; only files, and moves as they are typed
//! and told, count from 1. Numbers go up to [`MAX_NUMBER`].

pub mod custom;
mod digraph;
mod error;
pub mod games;
mod graphs;
pub mod grundy;
pub mod heaps;
pub mod input;
pub mod lesson;
pub mod memory;
mod nimber;
pub mod piles;
mod progress;
pub mod retrograde;
mod solution;

pub use digraph::{Digraph, Vertex};
pub use error::{Error, Invalid, Result, TooLarge};
pub use nimber::Nimber;
pub use progress::Progress;
pub use solution::{Convention, Outcome, Solution};

/// The largest pile, side or time that any solver accepts: 10^18.
pub const MAX_NUMBER: u64 = 1_000_000_000_000_000_000;
