//! Candies in a row, eaten from the ends.
//!
//! - **Rule.** A move eats the leftmost or the rightmost candy, until none is left. Each player
//!   wants the largest lead. A candy may be worth less than nothing, and may be worth different
//!   amounts to the two players.
//! - **Result.** The first player's final lead, and a first move that secures it.
//! - **Reason.** What remains is always an interval, and its length tells whose turn it is.
//! - **Cost.** Quadratic time and linear memory, for up to 10^4 candies.
//!
//! ```
//! use chomp_games::games::candies;
//!
//! let play = candies::solve(&[8, 15, 3, 7])?;
//! assert_eq!((play.lead, play.best_move), (11, 3)); // 7 first, not 8
//!
//! assert_eq!(candies::solve_two_valued(&[(5, 1), (4, 10)])?.lead, 3);
//! # Ok::<(), chomp_games::Error>(())
//! ```

mod lesson;

use std::cmp::Ordering;

pub use lesson::Candies;

use crate::error::check_range;
use crate::{Outcome, Result};

const MAX_CANDIES: u64 = 10_000;

/// The most that a candy is worth, or costs.
pub const MAX_VALUE: i64 = 1_000_000_000;

/// The result of best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The first player's total less the second player's.
    pub lead: i64,
    /// The index of the candy to eat first, even if it does not win.
    pub best_move: usize,
}

impl Play {
    /// The result for the first player.
    pub fn outcome(self) -> Outcome {
        match self.lead.cmp(&0) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
        }
    }
}

/// Solves a row of candies that are worth the same to both players.
///
/// # Errors
/// Unless there are from 1 to 10^4 candies, all within [`MAX_VALUE`].
pub fn solve(values: &[i64]) -> Result<Play> {
    solve_by_turn([values, values])
}

/// Solves a row of candies, each given as its worth to the first player and to the second.
///
/// # Errors
/// As [`solve`].
pub fn solve_two_valued(values: &[(i64, i64)]) -> Result<Play> {
    let (to_first, to_second): (Vec<i64>, Vec<i64>) = values.iter().copied().unzip();
    solve_by_turn([&to_first, &to_second])
}

fn check(count: usize, mut values: impl Iterator<Item = i64>) -> Result<()> {
    check_range("the number of candies", count as u64, 1..=MAX_CANDIES)?;
    values.try_for_each(|value| check_range("a candy's value", value, -MAX_VALUE..=MAX_VALUE))
}

fn solve_by_turn(worth: [&[i64]; 2]) -> Result<Play> {
    let count = worth[0].len();
    check(count, worth.into_iter().flatten().copied())?;
    // The lead that the player to move gains from the interval that starts at each index.
    let mut leads = vec![0; count + 1];
    let ends = |leads: &[i64], start: usize, length: usize| {
        let worth = worth[(count - length) % 2];
        (worth[start] - leads[start + 1], worth[start + length - 1] - leads[start])
    };
    for length in 1..count {
        for start in 0..=count - length {
            let (left, right) = ends(&leads, start, length);
            leads[start] = left.max(right);
        }
    }
    let (left, right) = ends(&leads, 0, count);
    Ok(Play { lead: left.max(right), best_move: if left >= right { 0 } else { count - 1 } })
}
