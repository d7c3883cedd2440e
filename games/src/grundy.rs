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

/// The value of `start` under normal play, for one of this crate's own games.
pub(crate) fn normal_value<P: Clone + Eq + Hash>(start: P, moves: impl Fn(&P) -> Vec<P>) -> Nimber {
    Solver::new(from_fn(moves), Convention::Normal)
        .grundy(&start)
        .expect("these games have no cycles")
}

/// Finds Grundy values by search, and remembers them from one call to the next.
///
/// Time is linear in the moves of all reachable positions. The search keeps its own stack, so
/// the length of a game is limited by memory alone. That stack holds the moves of each position
/// on it, and stays lowest if moves towards the end are listed first.
pub struct Solver<G: Game> {
    game: G,
    convention: Convention,
    values: FxHashMap<G::Position, Option<Nimber>>,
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
        let Self { game, convention, values } = self;
        let needs = |position: &G::Position| {
            let parts = (*convention == Convention::Normal).then(|| game.parts(position)).flatten();
            parts.map_or_else(
                || (Join::Mex(*convention), game.moves(position)),
                |it| (Join::Xor, it),
            )
        };
        search(position.clone(), values, needs).ok_or(Error::Endless)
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
}

/// How a position's value follows from those of others.
#[derive(Clone, Copy)]
pub(crate) enum Join {
    /// They are its moves.
    Mex(Convention),
    /// They are its parts.
    Xor,
}

/// Where a search keeps the positions that it has met. One has no value while it is on the stack,
/// and keeps none if it leads to a cycle.
pub(crate) trait Memo<P> {
    fn recall(&self, position: &P) -> Option<Option<Nimber>>;

    fn note(&mut self, position: P, value: Option<Nimber>);
}

impl<P: Eq + Hash> Memo<P> for FxHashMap<P, Option<Nimber>> {
    fn recall(&self, position: &P) -> Option<Option<Nimber>> {
        self.get(position).copied()
    }

    fn note(&mut self, position: P, value: Option<Nimber>) {
        self.insert(position, value);
    }
}

/// The value of `start`, unless it leads to a cycle. `needs` gives the positions that decide one.
pub(crate) fn search<P: Clone>(
    start: P,
    memo: &mut impl Memo<P>,
    needs: impl Fn(&P) -> (Join, Vec<P>),
) -> Option<Nimber> {
    // Each frame has a position, what it needs, and the values of the first few of those.
    let mut stack = vec![(start.clone(), (Join::Xor, vec![start]), Vec::new())];
    loop {
        let (_, (_, needed), known) = stack.last_mut().expect("the first frame leaves last");
        if let Some(next) = needed.get(known.len()).cloned() {
            match memo.recall(&next) {
                // All that is on the stack leads here, so it rightly stays without a value.
                Some(value) => known.push(value?),
                None => {
                    memo.note(next.clone(), None);
                    let needed = needs(&next);
                    stack.push((next, needed, Vec::new()));
                }
            }
            continue;
        }
        let (position, (join, _), known) = stack.pop().expect("it was just seen");
        let value = match join {
            Join::Xor => known.into_iter().sum(),
            Join::Mex(Convention::Misere) if known.is_empty() => Nimber(1),
            Join::Mex(_) => Nimber::mex(known),
        };
        let Some((_, _, known)) = stack.last_mut() else { return Some(value) };
        known.push(value);
        memo.note(position, Some(value));
    }
}
