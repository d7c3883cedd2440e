//! Matches: Nim with a limit on each move.
//!
//! - **Rule.** A move takes from 1 to `k` matches from one pile.
//! - **Result.** A pile has its size modulo `k + 1` as its value. In misère play the xor
//!   has its lowest bit flipped if no value is above 1, as in misère Nim.
//! - **Reason.** The `k` piles below it have all the other remainders.
//! - **Cost.** Linear.
//!
//! ```
//! use chomp_games::games::matches;
//! use chomp_games::heaps::PileMove;
//!
//! assert_eq!(matches::solve(3, &[10])?.winning_move, Some(PileMove { pile: 0, parts: vec![8] }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use super::nim::Nim;
use crate::error::check_range;
use crate::heaps::PileMove;
use crate::lesson::Text;
use crate::piles::notation::smaller;
use crate::piles::{self, Moves, PileGame};
use crate::{MAX_NUMBER, Nimber, Result, Solution};

/// Solves these piles when a move takes at most `limit` matches, which is at least 1.
pub fn solve(limit: u64, piles: &[u64]) -> Result<Solution<PileMove>> {
    piles::solve(&Matches::new(limit)?, piles)
}

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct Matches {
    limit: u64,
}

impl Matches {
    /// A move takes at most `limit` matches.
    ///
    /// # Errors
    /// If `limit` is 0.
    pub fn new(limit: u64) -> Result<Self> {
        check_range("the most matches in a move", limit, 1..=MAX_NUMBER)?;
        Ok(Self { limit })
    }
}

impl PileGame for Matches {
    fn rule(&self) -> String {
        format!("takes from 1 to {} matches from one pile", self.limit)
    }

    fn options(&self, pile: u64) -> Moves {
        Box::new(Nim.options(pile).zip(0..self.limit).map(|(rest, _)| rest))
    }

    fn value(&self, pile: u64) -> Result<Nimber> {
        Ok(Nimber(pile % (self.limit + 1)))
    }

    fn reason(&self, text: &mut Text, _: &[u64]) {
        text.say(format!(
            "A pile's value is its size modulo {}: the piles that it can become have all the \
             smaller remainders, and never its own.",
            self.limit + 1
        ));
    }

    fn reach(&self, pile: u64, Nimber(target): Nimber) -> Option<Vec<u64>> {
        Some(vec![pile - pile.checked_sub(target)? % (self.limit + 1)])
    }

    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        Nim.allows(pile, parts) && pile - parts.iter().sum::<u64>() <= self.limit
    }

    fn summary(&self, pile: u64) -> String {
        smaller(pile.saturating_sub(self.limit), pile)
    }

    fn tame(&self) -> Option<String> {
        let Self { limit } = self;
        Some(format!(
            "In normal play a pile's value is its size modulo {}: it can move to all the smaller \
             remainders, and never to its own. A pile of value 0, unless it is empty, can move to \
             the value 1, by taking {limit}. So the game ends as misère Nim does.",
            limit + 1
        ))
    }
}
