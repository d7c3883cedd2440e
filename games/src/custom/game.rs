//! Chooses the method that a listed game needs, and answers for any sum in it.

use super::listing::Listing;
use super::position::Position;
use super::search::Values;
use super::wholes::Wholes;
use crate::error::too_large;
use crate::retrograde::Verdict;
use crate::{Convention, Nimber, Outcome, Result, Vertex};

/// How many sums may be searched where the answer needs it.
const MAX_SUMS: usize = 2_000_000;
/// The same where only the length needs it, which is not worth a wait.
const MAX_SUMS_FOR_LENGTH: usize = 200_000;

/// What best play leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The Grundy value, unless play can reach a cycle.
    pub value: Option<Nimber>,
    /// The number of moves if the winner hurries and the loser delays. A draw has none. It is
    /// not found if a move can split, or for a large sum.
    pub length: Option<u32>,
}

/// A solved [`Listing`].
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) listing: Listing,
    pub(super) convention: Convention,
    /// Present if sums can be met and the values of their terms decide them.
    pub(super) values: Option<Values>,
    pub(super) wholes: Option<Wholes>,
}

impl Game {
    /// Solves every position that can be reached. `scale` multiplies the limit on sums.
    ///
    /// # Errors
    /// If sums must be searched whole, which misère play and cycles ask for, and are too many.
    pub fn new(listing: Listing, convention: Convention, scale: u32) -> Result<Self> {
        let moves = &listing.moves;
        if !moves.has_splits && listing.questions().all(|terms| terms.len() == 1) {
            let wholes = Some(Wholes::of_positions(moves, convention)?);
            return Ok(Self { listing, convention, values: None, wholes });
        }
        let values = (convention == Convention::Normal)
            .then(|| Values::new(moves, convention))
            .filter(|values| listing.questions().all(|terms| values.of(terms).is_some()));
        let limit = match values {
            Some(_) if moves.has_splits => 0,
            Some(_) => MAX_SUMS_FOR_LENGTH,
            None => MAX_SUMS,
        };
        let limit = limit.saturating_mul(scale as usize);
        let wholes = Wholes::of_sums(moves, listing.questions(), convention, limit)?;
        if values.is_none() && wholes.is_none() {
            let reason = match convention {
                Convention::Misere => "misère values do not add",
                Convention::Normal => "a position can recur, and so has no Grundy value to add",
            };
            return Err(too_large!(
                "{reason}, so every sum that play can reach must be searched; here they are over \
                 {limit}, or too long; --limits raises this limit"
            ));
        }
        Ok(Self { listing, convention, values, wholes })
    }

    /// The positions that were asked about: one, or one for each number of a range.
    pub fn starts(&self) -> impl Iterator<Item = Position<'_>> {
        self.listing.questions().map(|terms| Position { game: self, terms: terms.to_vec() })
    }

    pub(super) fn verdict(&self, terms: &[Vertex]) -> Option<Verdict> {
        Some(self.wholes.as_ref()?.of(&self.listing.moves, terms).0)
    }

    pub(super) fn prospect(&self, terms: &[Vertex]) -> Prospect {
        let Some(wholes) = &self.wholes else {
            let value = self.values.as_ref().and_then(|values| values.of(terms));
            let outcome = if value == Some(Nimber::ZERO) { Outcome::Loss } else { Outcome::Win };
            return Prospect { outcome, value, length: None };
        };
        let (verdict, value) = wholes.of(&self.listing.moves, terms);
        let length = verdict.length().filter(|_| !self.listing.moves.has_splits);
        Prospect { outcome: verdict.outcome(), value, length }
    }
}
