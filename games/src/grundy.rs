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

use crate::{Convention, Error, Nimber, Result, Solution, Vertex};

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
        search([position.clone()], values, |position, needed| {
            let parts = (*convention == Convention::Normal).then(|| game.parts(position)).flatten();
            let join = if parts.is_some() { Join::Xor } else { Join::Mex(*convention) };
            needed.extend(parts.unwrap_or_else(|| game.moves(position)));
            join
        });
        values[position].ok_or(Error::Endless)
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
enum Join {
    /// They are its moves.
    Mex(Convention),
    /// They are its parts.
    Xor,
}

/// Where a search keeps the positions that it has met. One has no value while it is on the stack,
/// and keeps none if it leads to a cycle.
trait Memo<P> {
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

/// The values of numbered positions, whose moves may leave sums. A xor gives the value of those.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    known: Vec<Option<Option<u32>>>,
    /// The positions, in the order in which they got their values.
    pub order: Vec<Vertex>,
}

impl Values {
    pub fn new(count: usize) -> Self {
        Self { known: vec![None; count], order: Vec::new() }
    }

    pub fn of_all<'m, M: Iterator<Item = &'m [Vertex]>>(
        count: usize,
        convention: Convention,
        moves: impl Fn(Vertex) -> M,
    ) -> Self {
        let mut values = Self::new(count);
        // What was numbered last is mostly near the end, so the stack stays low.
        let positions: Vec<_> = (0..count as Vertex).rev().collect();
        values.search(&positions, convention, moves);
        values
    }

    pub fn search<'m, M: Iterator<Item = &'m [Vertex]>>(
        &mut self,
        positions: &[Vertex],
        convention: Convention,
        moves: impl Fn(Vertex) -> M,
    ) {
        search(positions.chunks(1), self, |&sum, needed| {
            let [position] = *sum else {
                needed.extend(sum.chunks(1));
                return Join::Xor;
            };
            moves(position).for_each(|left| needed.push(left));
            Join::Mex(convention)
        });
    }

    pub fn of(&self, sum: &[Vertex]) -> Option<Nimber> {
        self.recall(&sum).flatten()
    }
}

impl Memo<&[Vertex]> for Values {
    fn recall(&self, sum: &&[Vertex]) -> Option<Option<Nimber>> {
        sum.iter().try_fold(Some(Nimber::ZERO), |total, &term| {
            let value = self.known[term as usize]?;
            Some(total.zip(value).map(|(total, value)| total + Nimber(value.into())))
        })
    }

    fn note(&mut self, sum: &[Vertex], value: Option<Nimber>) {
        if let [position] = *sum {
            self.known[position as usize] = Some(value.map(|value| value.0 as u32));
            self.order.extend(value.map(|_| position));
        }
    }
}

/// Notes the values of `starts`, and of all that they rest on. `needs` adds to a list the positions
/// that decide one.
fn search<P: Clone>(
    starts: impl IntoIterator<Item = P>,
    memo: &mut impl Memo<P>,
    needs: impl Fn(&P, &mut Vec<P>) -> Join,
) {
    // Each position on the stack has a stretch of `needed`, and of the values `known` so far.
    let (mut stack, mut needed, mut known) = (Vec::new(), Vec::new(), Vec::new());
    for start in starts {
        stack.clear();
        known.clear();
        needed.splice(.., [start]);
        loop {
            let (first, first_known) = stack.last().map_or((0, 0), |&(_, _, starts)| starts);
            if let Some(next) = needed.get(first + known.len() - first_known).cloned() {
                match memo.recall(&next) {
                    Some(Some(value)) => known.push(value),
                    // All that is on the stack leads here, so it rightly stays without a value.
                    Some(None) => break,
                    None => {
                        memo.note(next.clone(), None);
                        let starts = (needed.len(), known.len());
                        let join = needs(&next, &mut needed);
                        stack.push((next, join, starts));
                    }
                }
                continue;
            }
            let Some((position, join, _)) = stack.pop() else { break };
            let values = known.drain(first_known..);
            let value = match join {
                Join::Xor => values.sum(),
                Join::Mex(Convention::Misere) if values.len() == 0 => Nimber(1),
                Join::Mex(_) => Nimber::mex(values),
            };
            needed.truncate(first);
            memo.note(position, Some(value));
        }
    }
}
