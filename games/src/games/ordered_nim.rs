//! Nim whose piles must stay in order.
//!
//! - **Rule.** A move takes stones from one pile, but leaves it no smaller than the pile before
//!   it. Empty piles keep their places.
//! - **Result.** Pair the piles from the last one down, and xor the gaps within the pairs.
//! - **Reason.** This is staircase Nim. Lowering a pair's upper pile is a Nim move on its gap, and
//!   lowering the other is undone by lowering the upper one as far.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::Nimber;
//! use chomp_games::games::ordered_nim;
//!
//! assert_eq!(ordered_nim::solve(&[1, 3, 4, 7])?.grundy, Some(Nimber(2 ^ 3)));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use crate::error::{check_order, check_piles};
use crate::heaps::{PileMove, sum};
use crate::{Result, Solution};

/// Solves these piles.
///
/// # Errors
/// If a pile is smaller than the one before it.
pub fn solve(piles: &[u64]) -> Result<Solution<PileMove>> {
    check_piles(piles)?;
    check_order("the piles must not decrease", piles, |earlier, later| earlier <= later)?;
    let floor = |index: usize| index.checked_sub(1).map_or(0, |below| piles[below]);
    let uppers: Vec<usize> = (0..piles.len()).rev().step_by(2).collect();
    let gaps: Vec<u64> = uppers.iter().map(|&index| piles[index] - floor(index)).collect();
    Ok(sum::nim(&gaps)?.map_move(|gap| {
        let index = uppers[gap.pile];
        PileMove::new(index, vec![floor(index) + gap.parts.iter().sum::<u64>()])
    }))
}
