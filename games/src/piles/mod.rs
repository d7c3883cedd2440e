//! The games in which a move replaces one pile, whatever the others are.
//!
//! Such a game implements [`PileGame`], which speaks of a single pile. [`Piles`] then solves,
//! explains and plays any number of piles, in normal and in misère play.
//!
//! ```
//! use std::rc::Rc;
//!
//! use chomp_games::games::lasker_nim::LaskerNim;
//! use chomp_games::lesson::Playable;
//! use chomp_games::piles::Piles;
//! use chomp_games::{Convention, Outcome};
//!
//! let piles = Piles::new(Rc::new(LaskerNim), Convention::Misere, vec![1, 4]);
//! assert_eq!(piles.solve()?.outcome, Outcome::Win);
//! # Ok::<(), chomp_games::Error>(())
//! ```

pub(crate) mod notation;
mod position;

use std::rc::Rc;

pub use position::Piles;

use crate::error::check_piles;
pub use crate::heaps::Moves;
use crate::heaps::PileMove;
use crate::lesson::Text;
use crate::lesson::text::listed;
use crate::{Nimber, Result, Solution};

/// The rules of a game on piles, its values and their reason.
///
/// The first four methods are enough. The next three look through [`options`](Self::options),
/// so a game overrides them if a huge pile has hugely many moves.
pub trait PileGame {
    /// Completes the sentence "A move ...".
    fn rule(&self) -> String;

    /// The moves from `pile`. None leaves more stones than it found.
    fn options(&self, pile: u64) -> Moves;

    /// The Grundy value of `pile` in normal play.
    ///
    /// # Errors
    /// If the values are computed, and `pile` is beyond them.
    fn value(&self, pile: u64) -> Result<Nimber>;

    /// States the value of every pile, and why. `sizes` are some that the student asks about.
    fn reason(&self, text: &mut Text, sizes: &[u64]);

    /// What a move from `pile` can leave that has the value `target`. It must be found for each
    /// value below the pile's own.
    fn reach(&self, pile: u64, target: Nimber) -> Option<Vec<u64>> {
        self.options(pile).find(|parts| value_of(self, parts).is_ok_and(|value| value == target))
    }

    /// Whether a move leaves `parts`, which ascend, differ from `pile` and hold no more than it.
    fn allows(&self, pile: u64, parts: &[u64]) -> bool {
        self.options(pile).any(|option| option == parts)
    }

    /// The moves from `pile`, in a few words.
    fn summary(&self, pile: u64) -> String {
        match self.options(pile).next() {
            Some(_) => listed(self.options(pile).map(|parts| notation::left(&parts))),
            None => "no move".into(),
        }
    }

    /// The largest size whose value a lesson works out before it states the rule.
    fn worked_sizes(&self) -> u64 {
        8
    }

    /// If the game is *tame*, its values and why it is. In a tame game no move splits, and each
    /// pile of value 0 that has a move can [`reach`](Self::reach) the value 1. Misère play then
    /// follows the rule of Nim, and needs no search.
    fn tame(&self) -> Option<String> {
        None
    }
}

/// A game that takes nothing but its piles, as [`PILE_GAMES`](crate::games::PILE_GAMES) lists it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its command.
    pub name: &'static str,
    /// Its line in the list of games.
    pub about: &'static str,
    /// Arguments for the examples in its help.
    pub examples: &'static [&'static str],
    /// Makes the game.
    pub game: fn() -> Rc<dyn PileGame>,
}

/// Solves `piles` in normal play.
///
/// # Errors
/// If a pile is above 10^18, or as [`PileGame::value`].
pub fn solve(game: &dyn PileGame, piles: &[u64]) -> Result<Solution<PileMove>> {
    Ok(Solution::of_sum(&values(game, piles)?, reach(game, piles)))
}

/// Solves `piles` of a tame game in misère play.
pub(crate) fn solve_tame(game: &dyn PileGame, piles: &[u64]) -> Result<Solution<PileMove>> {
    Ok(Solution::of_tame_sum(&values(game, piles)?, reach(game, piles)))
}

fn reach(game: &dyn PileGame, piles: &[u64]) -> impl Fn(usize, Nimber) -> Option<PileMove> {
    |index, target| Some(PileMove::new(index, game.reach(piles[index], target)?))
}

fn values(game: &dyn PileGame, piles: &[u64]) -> Result<Vec<Nimber>> {
    check_piles(piles)?;
    piles.iter().map(|&pile| game.value(pile)).collect()
}

fn value_of(game: &(impl PileGame + ?Sized), parts: &[u64]) -> Result<Nimber> {
    parts.iter().map(|&part| game.value(part)).sum()
}
