//! A block of chocolate: break it, and eat the smaller piece.
//!
//! - **Rule.** A move breaks the block along a grid plane and eats the smaller piece, or either
//!   half. Whoever gets the last cube loses; in misère play, that player eats it and wins.
//! - **Result.** A side has the value g(1) = 0, g(2t) = t, g(2t + 1) = g(t) (OEIS A025480), and
//!   the block their xor. In misère play, flip its lowest bit if no side's value is above 1.
//! - **Reason.** The sides shrink independently, each by at most half. Every side of value 0 but
//!   the last can move to a value of 1, so the misère game ends as misère Nim does.
//! - **Cost.** Logarithmic in the sides.
//!
//! ```
//! use chomp_games::games::chocolate;
//! use chomp_games::{Convention, Outcome};
//!
//! assert_eq!(chocolate::solve([2, 3, 4], Convention::Normal)?.winning_move, Some([2, 3, 2]));
//! assert_eq!(chocolate::solve([1, 4, 4], Convention::Misere)?.outcome, Outcome::Loss);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::iter::successors;

use crate::error::check_sides;
use crate::heaps::sum::tame_misere_value;
use crate::{Convention, Nimber, Result, Solution};

/// Solves a block. The move is the block that remains: `[0, 0, 0]` after the last cube.
pub fn solve(sides: [u64; 3], convention: Convention) -> Result<Solution<[u64; 3]>> {
    check_sides(&sides)?;
    let value = |block: [u64; 3]| match convention {
        Convention::Normal => block.into_iter().map(side_value).sum(),
        Convention::Misere => tame_misere_value(block.into_iter().map(side_value)),
    };
    Ok(Solution::from_grundy(value(sides), || {
        if sides == [1; 3] {
            return Some([0; 3]);
        }
        // A move to a lost block leaves an xor of 0, or in misère play perhaps of 1.
        let xor: Nimber = sides.into_iter().map(side_value).sum();
        let aims =
            [Nimber(0), Nimber(1)].into_iter().flat_map(|aim| (0..3).map(move |axis| (aim, axis)));
        aims.filter_map(|(aim, axis)| {
            let mut block = sides;
            block[axis] = shorten(sides[axis], side_value(sides[axis]) + xor + aim)?;
            Some(block)
        })
        .find(|&block| value(block) == Nimber::ZERO)
    }))
}

fn side_value(side: u64) -> Nimber {
    Nimber(side >> side.trailing_ones() >> 1)
}

/// The length with the value `target` that one move can leave of `side`, if there is one.
fn shorten(side: u64, Nimber(target): Nimber) -> Option<u64> {
    successors(Some(2 * target), |length| Some(2 * length + 1))
        .take_while(|&length| length < side)
        .find(|&length| length >= side.div_ceil(2))
}
