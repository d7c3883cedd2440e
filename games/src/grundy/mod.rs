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

mod solver;

use std::hash::Hash;
use std::marker::PhantomData;

pub use solver::Solver;

use crate::{Convention, Nimber};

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

/// The value of `start` under normal play, for one of this crate's own games.
pub(crate) fn normal_value<P: Clone + Eq + Hash>(start: P, moves: impl Fn(&P) -> Vec<P>) -> Nimber {
    Solver::new(from_fn(moves), Convention::Normal)
        .grundy(&start)
        .expect("these games have no cycles")
}
