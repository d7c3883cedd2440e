//! Grundy's game: split a pile into two unequal ones.
//!
//! - **Rule.** A move splits one pile into two nonempty piles of different sizes.
//! - **Result.** No formula and no period is known, so the values are computed (OEIS A002188).
//! - **Reason.** The two piles are independent, so a split is worth the xor of their values.
//! - **Cost.** Nearly linear in the largest pile, since few piles have rare values.
//!
//! ```
//! use chomp_games::games::grundys_game;
//! use chomp_games::heaps::PileMove;
//!
//! let best = grundys_game::solve(&[8], |_| {})?.winning_move;
//! assert_eq!(best, Some(PileMove { pile: 0, parts: vec![1, 7] }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use super::octal::Computed;
use crate::heaps::{HeapGame, PileMove, Rules, Search};
use crate::{Progress, Result, Solution};

/// The rules, which have the code `4!.0`.
pub fn rules() -> Rules {
    Rules::octal("4!.0").expect("the code is well formed")
}

/// Solves these piles, if a few seconds' work reaches the largest. [`HeapGame::new`] goes further.
pub fn solve(piles: &[u64], progress: impl FnMut(Progress)) -> Result<Solution<PileMove>> {
    let largest = piles.iter().copied().max().unwrap_or(0);
    HeapGame::new(rules(), Search::ForHeap(largest), progress)?.solve(piles)
}

/// The game, given the values of its [`rules`].
pub fn game(values: HeapGame) -> Computed {
    Computed::new(values, "splits a pile into two unequal piles and takes nothing")
}
