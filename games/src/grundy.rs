//! Grundy values of any impartial game in which play always ends.
//!
//! Describe the game with the trait [`Game`], or with a closure and [`from_fn`]; a [`Solver`]
//! does the rest.
//!
//! ```
//! use chomp_games::grundy::{Game, Solver, Sum};
//! use chomp_games::{Convention, Nimber, Outcome};
//!
//! /// Take a square number of stones.
//! struct Squares;
//!
//! impl Game for Squares {
//!     type Position = u32;
//!
//!     fn moves(&self, &stones: &u32) -> Vec<u32> {
//!         (1..=stones.isqrt()).map(|root| stones - root * root).collect()
//!     }
//! }
//!
//! assert_eq!(Solver::new(Squares, Convention::Normal).grundy(&9)?, Nimber(2));
//! assert_eq!(Solver::new(Squares, Convention::Misere).solve(&1)?.outcome, Outcome::Loss);
//!
//! let two_piles = Solver::new(Sum(Squares), Convention::Normal).solve(&vec![9, 3])?;
//! assert_eq!(two_piles.winning_move, Some(vec![8, 3]));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use std::hash::Hash;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::{Convention, Error, Nimber, Result, Solution};

/// The rules of a game in which both players have the same moves.
pub trait Game {
    /// All that matters about the play so far.
    type Position: Clone + Eq + Hash;

    /// The positions one move away.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Position>;

    /// The independent, smaller positions that `position` is the sum of, if it falls apart.
    ///
    /// This only saves time: under normal play the solver adds the values of the parts instead
    /// of searching the whole. Misère values do not add, so there it is not called.
    fn parts(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }
}

/// The game whose moves the closure lists.
///
/// ```
/// use chomp_games::grundy::{Solver, from_fn};
/// use chomp_games::{Convention, Nimber};
///
/// let nim = from_fn(|&pile: &u64| (0..pile).collect());
/// assert_eq!(Solver::new(nim, Convention::Normal).grundy(&7)?, Nimber(7));
/// # Ok::<(), chomp_games::Error>(())
/// ```
pub fn from_fn<P: Clone + Eq + Hash>(moves: impl Fn(&P) -> Vec<P>) -> impl Game<Position = P> {
    FromFn(moves, PhantomData)
}

struct FromFn<F, P>(F, PhantomData<fn(&P)>);

impl<P: Clone + Eq + Hash, F: Fn(&P) -> Vec<P>> Game for FromFn<F, P> {
    type Position = P;

    fn moves(&self, position: &P) -> Vec<P> {
        self.0(position)
    }
}

/// Several positions of a game side by side; a move is made in any one of them.
///
/// To add different games, give `G` an enum of their positions.
#[derive(Clone, Copy, Debug)]
pub struct Sum<G>(pub G);

impl<G: Game> Game for Sum<G> {
    type Position = Vec<G::Position>;

    fn moves(&self, terms: &Self::Position) -> Vec<Self::Position> {
        let mut moves = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            for next in self.0.moves(term) {
                let mut after = terms.clone();
                after[index] = next;
                moves.push(after);
            }
        }
        moves
    }

    fn parts(&self, terms: &Self::Position) -> Option<Vec<Self::Position>> {
        let parts = match terms.as_slice() {
            [only] => self.0.parts(only)?,
            _ => terms.clone(),
        };
        Some(parts.into_iter().map(|part| vec![part]).collect())
    }
}

/// Finds Grundy values by search, and remembers them from one call to the next.
///
/// Time is linear in the moves of all reachable positions. The search keeps its own stack, so
/// the length of a game is limited by memory alone. That stack holds the moves of each position
/// on it, and stays lowest if moves towards the end are listed first.
pub struct Solver<G: Game> {
    game: G,
    convention: Convention,
    /// A position has no value while it is on the stack, and keeps none if it leads to a cycle.
    values: FxHashMap<G::Position, Option<Nimber>>,
}

/// A position whose value waits for those of its moves, or else of its parts.
struct Frame<P> {
    position: P,
    is_sum: bool,
    needed: Vec<P>,
    /// The values of the first few of them.
    known: Vec<Nimber>,
}

impl<G: Game> Solver<G> {
    /// A solver that has seen no position yet.
    pub fn new(game: G, convention: Convention) -> Self {
        Self { game, convention, values: FxHashMap::default() }
    }

    /// The Grundy value of `position`, which is zero exactly if the player to move loses.
    ///
    /// # Errors
    /// [`Error::Endless`] if play from `position` can enter a cycle.
    pub fn grundy(&mut self, position: &G::Position) -> Result<Nimber> {
        let mut stack = Vec::new();
        if !self.values.contains_key(position) {
            stack.push(self.open(position));
        }
        while let Some(Frame { position, is_sum, needed, known }) = stack.last_mut() {
            let Some(next) = needed.get(known.len()) else {
                let value = match self.convention {
                    _ if *is_sum => known.drain(..).sum(),
                    Convention::Misere if known.is_empty() => Nimber(1),
                    _ => Nimber::mex(known.drain(..)),
                };
                self.values.insert(position.clone(), Some(value));
                stack.pop();
                continue;
            };
            match self.values.get(next) {
                // At a cycle, all that is on the stack leads there, and rightly keeps no value.
                Some(value) => known.push(value.ok_or(Error::Endless)?),
                None => {
                    let deeper = self.open(next);
                    stack.push(deeper);
                }
            }
        }
        self.values[position].ok_or(Error::Endless)
    }

    /// Who wins `position`, with the position after the first winning move.
    ///
    /// # Errors
    /// [`Error::Endless`] if play from `position` can enter a cycle.
    pub fn solve(&mut self, position: &G::Position) -> Result<Solution<G::Position>> {
        let grundy = self.grundy(position)?;
        for next in self.game.moves(position) {
            if self.grundy(&next)? == Nimber::ZERO {
                return Ok(Solution::from_grundy(grundy, || Some(next)));
            }
        }
        Ok(Solution::from_grundy(grundy, || None))
    }

    fn open(&mut self, position: &G::Position) -> Frame<G::Position> {
        self.values.insert(position.clone(), None);
        let parts = match self.convention {
            Convention::Normal => self.game.parts(position),
            Convention::Misere => None,
        };
        let is_sum = parts.is_some();
        let needed = parts.unwrap_or_else(|| self.game.moves(position));
        Frame { position: position.clone(), is_sum, needed, known: Vec::new() }
    }
}
