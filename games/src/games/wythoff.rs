//! Wythoff's game on two piles.
//!
//! - **Rule.** A move takes stones from one pile, or equally many from both.
//! - **Result.** The lost positions are (⌊kφ⌋, ⌊kφ⌋ + k) for the golden ratio φ, in either order.
//! - **Reason.** By Beatty's theorem these pairs use each pile size once, and plainly each
//!   difference once. So no move joins two of them, and from elsewhere some move reaches one.
//! - **Cost.** Constant, in exact integers. The Grundy value of a win is searched for, up to
//!   piles of 300.
//!
//! ```
//! use chomp_games::Outcome;
//! use chomp_games::games::wythoff;
//!
//! assert_eq!(wythoff::solve(165_580_140, 267_914_295)?.outcome, Outcome::Loss);
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::cmp::Ordering;

use crate::error::{check_piles, check_range};
use crate::grundy::{from_fn, normal_table, normal_value};
use crate::{Nimber, Result, Solution};

const MAX_SEARCHED_PILE: u64 = 300;

/// Solves two piles. The move is both piles afterwards.
pub fn solve(first: u64, second: u64) -> Result<Solution<(u64, u64)>> {
    check_piles(&[first, second])?;
    let (small, large) = sorted(first, second);
    let difference = large - small;
    let lost_small = times_golden_ratio(difference);
    let after = match small.cmp(&lost_small) {
        Ordering::Equal => None,
        Ordering::Greater => Some((lost_small, lost_small + difference)),
        Ordering::Less => Some((small, partner(small))),
    };
    let after =
        after.map(|(small, large)| if first <= second { (small, large) } else { (large, small) });
    Ok(Solution::from_move(after, || {
        (large <= MAX_SEARCHED_PILE).then(|| normal_value((small, large), moves))
    }))
}

/// The values of two piles, each from 0 to `largest`.
///
/// # Errors
/// If `largest` is above 300.
pub fn table(largest: u64) -> Result<Vec<Vec<Nimber>>> {
    check_range("the table's largest pile", largest, 0..=MAX_SEARCHED_PILE)?;
    Ok(normal_table(from_fn(moves), largest, sorted))
}

/// ⌊kφ⌋. In `f64` this first goes wrong at k = 102334155.
fn times_golden_ratio(k: u64) -> u64 {
    let k = u128::from(k);
    ((k + (5 * k * k).isqrt()) / 2) as u64
}

/// The other pile of the one lost position that has `pile` in it.
fn partner(pile: u64) -> u64 {
    // ⌊(pile + 1)/φ⌋ counts the pairs whose smaller pile is from 1 to `pile`.
    let k = times_golden_ratio(pile + 1) - (pile + 1);
    if times_golden_ratio(k) == pile { pile + k } else { k }
}

fn sorted(one: u64, other: u64) -> (u64, u64) {
    (one.min(other), one.max(other))
}

fn moves(&(small, large): &(u64, u64)) -> Vec<(u64, u64)> {
    let from_small = (0..small).map(|rest| (rest, large));
    let from_large = (0..large).map(|rest| sorted(small, rest));
    let from_both = (1..=small).map(|take| (small - take, large - take));
    from_small.chain(from_large).chain(from_both).collect()
}
