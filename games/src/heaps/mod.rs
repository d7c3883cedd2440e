//! Octal and subtraction games, with proved periods, and misère play on heaps.
//!
//! A move takes stones from one heap, and may split the rest, as the game's [`Rules`] say. The
//! values of such a game often repeat. [`HeapGame`] computes them until a theorem proves that
//! they do, and then answers for heaps of any size.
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

mod misere;
mod plain;
mod rare;
mod rules;
mod search;
#[cfg(test)]
mod second_opinion;
mod splits;
mod values;

pub use misere::Misere;
pub(crate) use rules::Rule;
pub use rules::Rules;
pub use search::{Period, Search};

use crate::error::check_piles;
use crate::{Error, Nimber, Progress, Result, Solution, TooLarge};
use plain::{Plain, Subtraction};
use rare::RareValues;
use search::compute;
use values::Values;

/// The heap that [`HeapGame::octal`] and [`HeapGame::subtraction`] try to reach.
const DEFAULT_HEAP: u64 = 100_000;

/// For each move, the nonempty piles that it leaves, ascending. They are made as they are asked
/// for, so the pile may be huge.
pub type Moves = Box<dyn Iterator<Item = Vec<u64>>>;

/// A move that replaces one pile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PileMove {
    /// The pile's index.
    pub pile: usize,
    /// The nonempty piles that are left in its place, ascending; none if it is emptied.
    pub parts: Vec<u64>,
}

impl PileMove {
    pub(crate) fn new(pile: usize, mut parts: Vec<u64>) -> Self {
        parts.retain(|&part| part > 0);
        parts.sort_unstable();
        Self { pile, parts }
    }
}

/// An octal or subtraction game, with its Grundy values.
#[derive(Clone, Debug)]
pub struct HeapGame {
    rules: Rules,
    values: Values,
    period: Option<Period>,
}

impl HeapGame {
    /// Computes the values of a game as far as `search` says, or until a period is proved.
    ///
    /// The total of `progress` is the last heap that may be computed. Where the search has a
    /// budget of steps too, the count follows whichever will run out first. It stays at 0 for
    /// the first fifth of a second's work, within which most periods are proved.
    ///
    /// ```
    /// use chomp_games::Nimber;
    /// use chomp_games::heaps::{HeapGame, Rules, Search};
    ///
    /// let game = HeapGame::new(Rules::octal("0.3F")?, Search::UpTo { heap: 20, memory: 99 }, |_| {})?;
    /// assert_eq!(game.grundy(20)?, Nimber(11));
    /// # Ok::<(), chomp_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the values do not fit the memory, or the heap is plainly out of reach.
    pub fn new(rules: Rules, search: Search, progress: impl FnMut(Progress)) -> Result<Self> {
        let (values, period) = match (rules.repeated.is_empty(), rules.most_parts()) {
            (true, 1) => compute(&rules, Subtraction::new(&rules.once), search, progress),
            (true, 2) => compute(&rules, RareValues::new(&rules.once, true), search, progress),
            _ => compute(&rules, Plain::new(&rules), search, progress),
        }?;
        Ok(Self { rules, values, period })
    }

    /// The octal game with this code, searched [for a heap](Search::ForHeap) of 10^5.
    ///
    /// # Errors
    /// As [`Rules::octal`].
    pub fn octal(code: &str, progress: impl FnMut(Progress)) -> Result<Self> {
        Self::new(Rules::octal(code)?, Search::ForHeap(DEFAULT_HEAP), progress)
    }

    /// The game in which a move takes one of these amounts, searched in the same way.
    ///
    /// # Errors
    /// As [`Rules::subtraction`].
    pub fn subtraction(amounts: &[u64], progress: impl FnMut(Progress)) -> Result<Self> {
        Self::new(Rules::subtraction(amounts)?, Search::ForHeap(DEFAULT_HEAP), progress)
    }

    /// The game's moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shortest period of the values and its earliest start, if one was proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The largest heap whose value was computed. Only a period answers for those above it.
    pub fn last_computed(&self) -> u64 {
        self.values.len() as u64 - 1
    }

    /// The value of one heap.
    ///
    /// # Errors
    /// If no period was proved and `heap` lies beyond the computed values.
    pub fn grundy(&self, heap: u64) -> Result<Nimber> {
        check_piles(&[heap])?;
        let last = self.last_computed();
        if self.period().is_none() && heap > last {
            return Err(Error::TooLarge(TooLarge::Heap { heap, last }));
        }
        Ok(self.value(heap))
    }

    /// Solves a sum of heaps.
    ///
    /// # Errors
    /// As [`grundy`](Self::grundy), for any heap.
    pub fn solve(&self, heaps: &[u64]) -> Result<Solution<PileMove>> {
        let values: Vec<_> = heaps.iter().map(|&heap| self.grundy(heap)).collect::<Result<_>>()?;
        Ok(Solution::of_sum(&values, |index, target| {
            Some(PileMove::new(index, self.reach(heaps[index], target)?))
        }))
    }

    /// Panics if `heap` was not computed and there is no period.
    fn value(&self, heap: u64) -> Nimber {
        let index = match self.period {
            Some(Period { start, length }) if heap > start => start + (heap - start) % length,
            _ => heap,
        };
        Nimber(self.values.get(index as usize) as u64)
    }

    /// What a move from `heap` can leave that has the value `target`.
    pub(crate) fn reach(&self, heap: u64, target: Nimber) -> Option<Vec<u64>> {
        // Once two parts are periodic, moving a period of stones between them changes nothing.
        let small = self.period().map_or(heap, |period| period.start + period.length);
        let value = |parts: &[u64; 3]| parts.iter().map(|&part| self.value(part)).sum();
        self.rules.moves(heap, small).find(|parts| target == value(parts)).map(Vec::from)
    }
}
