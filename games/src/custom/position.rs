//! A position or a sum in a solved game, and its moves.

use std::fmt;

use super::game::{Game, Prospect};
use super::part::Part;
use crate::retrograde::Verdict;
use crate::{Outcome, Vertex};

/// One position of a [`Game`], or several side by side. It prints as it is typed.
#[derive(Clone, Debug)]
pub struct Position<'g> {
    pub(super) game: &'g Game,
    pub(super) terms: Vec<Vertex>,
}

/// A move in one term of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<'g> {
    /// The term's place in the sum.
    pub(super) place: usize,
    /// What takes that place.
    pub(super) left: &'g [Vertex],
}

impl<'g> Position<'g> {
    /// The parts of each term.
    pub fn terms(&self) -> Vec<Vec<Part>> {
        self.terms.iter().map(|&term| self.game.listing.parts(term)).collect()
    }

    /// What best play leads to.
    pub fn prospect(&self) -> Prospect {
        self.game.prospect(&self.terms)
    }

    /// The legal moves, in the order in which the rules list them.
    pub fn moves(&self) -> impl Iterator<Item = Move<'g>> {
        let moves = &self.game.listing.moves;
        let in_term = move |(place, &term)| moves.of(term).map(move |left| Move { place, left });
        self.terms.iter().enumerate().flat_map(in_term)
    }

    /// The position after one of its own [`moves`](Self::moves).
    pub fn after(&self, Move { place, left }: Move) -> Self {
        let terms = [&self.terms[..place], left, &self.terms[place + 1..]].concat();
        Self { game: self.game, terms }
    }

    /// A move that wins, or else one that draws, or else any; none only if no move is left. Where
    /// lengths are known, it wins soonest or loses latest.
    pub fn best_move(&self) -> Option<Move<'g>> {
        let wanted = match self.prospect().outcome {
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        };
        let moves_left = self.verdict().and_then(Verdict::length);
        self.moves().find(|&chosen| {
            let next = self.after(chosen);
            next.prospect().outcome == wanted
                && next.verdict().and_then(Verdict::length).map(|length| length + 1) == moves_left
        })
    }

    /// `None` if the sums were not searched whole.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.game.verdict(&self.terms)
    }

    pub(super) fn name(&self, terms: &[Vertex]) -> String {
        self.game.listing.name(terms)
    }

    /// The same game, without the terms of a sum that have no move.
    pub(super) fn without_ends(mut self) -> Self {
        if self.terms.len() > 1 {
            self.terms.retain(|&term| !self.game.listing.moves.is_dead_end(term));
        }
        self
    }
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name(&self.terms))
    }
}
