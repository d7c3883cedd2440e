use rustc_hash::FxHashMap;

use super::Game;
use crate::{Convention, Error, Nimber, Result, Solution};

/// Finds Grundy values by search, and remembers them from one call to the next.
///
/// Time is linear in the moves of all reachable positions. The search keeps its own stack, so
/// the length of a game is limited by memory alone. That stack holds the moves of each position
/// on it, and stays lowest if moves towards the end are listed first.
pub struct Solver<G: Game> {
    game: G,
    convention: Convention,
    /// `None` marks the positions on the search's stack.
    values: FxHashMap<G::Position, Option<Nimber>>,
}

/// A position whose value waits for those of its moves or its parts.
struct Frame<P> {
    position: P,
    is_sum: bool,
    needs: Vec<P>,
    /// The values of the first few of `needs`.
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
        if let Some(&Some(value)) = self.values.get(position) {
            return Ok(value);
        }
        let mut stack = Vec::new();
        let mut frame = self.open(position.clone());
        loop {
            let Some(next) = frame.needs.get(frame.known.len()) else {
                let value = self.close(frame);
                let Some(parent) = stack.pop() else { return Ok(value) };
                frame = parent;
                continue;
            };
            match self.values.get(next) {
                Some(&Some(value)) => frame.known.push(value),
                Some(None) => {
                    self.values.retain(|_, value| value.is_some());
                    return Err(Error::Endless);
                }
                None => {
                    let child = self.open(next.clone());
                    stack.push(std::mem::replace(&mut frame, child));
                }
            }
        }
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

    fn open(&mut self, position: G::Position) -> Frame<G::Position> {
        self.values.insert(position.clone(), None);
        let parts = match self.convention {
            Convention::Normal => self.game.parts(&position),
            Convention::Misere => None,
        };
        let is_sum = parts.is_some();
        let needs = parts.unwrap_or_else(|| self.game.moves(&position));
        Frame { position, is_sum, known: Vec::with_capacity(needs.len()), needs }
    }

    fn close(&mut self, frame: Frame<G::Position>) -> Nimber {
        let value = if frame.is_sum {
            frame.known.into_iter().sum()
        } else if frame.known.is_empty() && self.convention == Convention::Misere {
            Nimber(1)
        } else {
            Nimber::mex(frame.known)
        };
        self.values.insert(frame.position, Some(value));
        value
    }
}
