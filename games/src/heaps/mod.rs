//! Octal and subtraction games, with proved periods.
//!
//! A move takes stones from one heap, and may split the rest. The values of such a game often
//! repeat. [`HeapGame`] computes them until a theorem proves that they do, and then answers for
//! heaps of any size.
//!
//! ```
//! use chomp_games::heaps::{HeapGame, Period, PileMove};
//!
//! let kayles = HeapGame::octal("0.77", |_| {})?;
//! assert_eq!(kayles.period(), Some(Period { start: 71, length: 12 }));
//! let best = kayles.solve(&[5])?.winning_move;
//! assert_eq!(best, Some(PileMove { pile: 0, parts: vec![2, 2] }));
//!
//! let one_three_four = HeapGame::subtraction(&[1, 3, 4], |_| {})?;
//! assert_eq!(one_three_four.period(), Some(Period { start: 0, length: 7 }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

mod octal;
mod sequence;
mod subtraction;
pub(crate) mod sum;

pub use sequence::Period;
pub use sum::PileMove;

use crate::error::check_piles;
use crate::{Error, Nimber, Result, Solution};
use sequence::Sequence;

/// Permission to take a number of stones from a heap: one digit of an octal code.
#[derive(Clone, Copy, Debug)]
struct Rule {
    take: usize,
    may_empty: bool,
    may_leave_one_heap: bool,
    may_leave_two_heaps: bool,
}

/// An octal or subtraction game, with its Grundy values.
#[derive(Clone, Debug)]
pub struct HeapGame {
    rules: Vec<Rule>,
    values: Sequence,
}

impl HeapGame {
    /// The shortest period of the values and its earliest start, if one was proved.
    pub fn period(&self) -> Option<Period> {
        self.values.period()
    }

    /// The value of one heap.
    ///
    /// # Errors
    /// If no period was proved and `heap` lies beyond the computed values.
    pub fn grundy(&self, heap: u64) -> Result<Nimber> {
        check_piles(&[heap])?;
        let last = self.values.last_computed();
        if self.period().is_none() && heap > last {
            return Err(Error::TooLarge(format!(
                "a heap of {heap} is too large: no period was proved, \
                 so this game is solved only for heaps up to {last}"
            )));
        }
        Ok(self.values.get(heap))
    }

    /// Solves a sum of heaps.
    ///
    /// # Errors
    /// As [`grundy`](Self::grundy), for any heap.
    pub fn solve(&self, heaps: &[u64]) -> Result<Solution<PileMove>> {
        heaps.iter().try_for_each(|&heap| self.grundy(heap).map(drop))?;
        sum::solve(heaps, |heap| self.values.get(heap), |heap, target| self.reach(heap, target))
    }

    /// What a move from `heap` can leave that has the value `target`.
    fn reach(&self, heap: u64, target: Nimber) -> Option<Vec<u64>> {
        // Once both parts are periodic, moving a period of stones between them changes nothing.
        let largest_new_part = self.period().map_or(heap, |period| period.start + period.length);
        self.rules.iter().find_map(|rule| {
            let rest = heap.checked_sub(rule.take as u64)?;
            let whole = if rest == 0 { rule.may_empty } else { rule.may_leave_one_heap };
            if whole && self.values.get(rest) == target {
                return Some(vec![rest]);
            }
            let splits = if rule.may_leave_two_heaps { largest_new_part.min(rest / 2) } else { 0 };
            (1..=splits)
                .find(|&part| self.values.get(part) + self.values.get(rest - part) == target)
                .map(|part| vec![part, rest - part])
        })
    }
}
