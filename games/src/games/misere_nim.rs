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

use crate::heaps::{PileMove, sum};
use crate::{Nimber, Result, Solution};

/// Solves these piles. If all are empty, the first player has won without a move.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    let normal = sum::nim(piles)?;
    if piles.iter().filter(|&&pile| pile > 1).count() > 1 {
        return Ok(normal);
    }
    Ok(Solution::from_grundy(sum::tame_misere_value(piles.iter().copied().map(Nimber)), || {
        let largest = piles.iter().copied().max().filter(|&largest| largest > 0)?;
        let index = piles.iter().position(|&pile| pile == largest)?;
        let nonempty = piles.iter().filter(|&&pile| pile > 0).count() as u64;
        Some(PileMove::new(index, vec![nonempty % 2]))
    }))
}
