//! Misère Nim: whoever takes the last stone loses.
//!
//! - **Rule.** A move takes stones from one pile. Whoever cannot move wins.
//! - **Result.** The xor of the piles, with its lowest bit flipped if no pile is above 1.
//! - **Reason.** The winner plays Nim until one pile above 1 is left, which always happens on the
//!   winner's turn, and then leaves an odd number of single stones.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::games::misere_nim;
//! use chomp_games::heaps::PileMove;
//!
//! let best = misere_nim::solve(&[1, 1, 5])?.winning_move;
//! assert_eq!(best, Some(PileMove { pile: 2, parts: vec![1] }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use super::nim::Nim;
use crate::heaps::PileMove;
use crate::{Result, Solution, piles};

/// Solves these piles. If all are empty, the first player has won without a move.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve_tame(&Nim, piles)
}
