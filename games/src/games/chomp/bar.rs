//! Chomp under the usual rule, played: by a strategy where one is known, and else by the sieve.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Solver;
use super::shape::{POISON, Shape, bite_in_words, check_bite, draw, ending, read_bite};
use crate::error::{check_sides, too_large};
use crate::games::Cell;
use crate::lesson::notation::words;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{Progress, Result, Solution};

/// A game that began with a known strategy is searched from so many positions: a few seconds' work.
const MAX_SEARCHED: u64 = 3_000_000_000;
/// So many corners are tried for a bite that gives nothing away.
const MAX_TRIED: usize = 8;

/// A position. A move is the cell to bite at.
#[derive(Clone)]
pub struct Bar<'p> {
    shape: Shape,
    solver: Solver,
    progress: &'p dyn Fn(Progress),
    /// The game began with a search, which then covers every later position too.
    is_searched: bool,
    /// The winning bites of the positions searched so far.
    known: Rc<RefCell<HashMap<Shape, Vec<Cell>>>>,
}

impl<'p> Bar<'p> {
    /// A whole board. `progress` follows each run of the sieve.
    ///
    /// # Errors
    /// If a side is 0.
    pub fn whole(sides: [u64; 2], solver: Solver, progress: &'p dyn Fn(Progress)) -> Result<Self> {
        check_sides(&sides).map(|()| Self::new(Shape::under([sides]), solver, progress))
    }

    /// A board with these column heights.
    ///
    /// # Errors
    /// If the heights increase anywhere, or start with 0.
    pub fn eaten(heights: &[u64], solver: Solver, progress: &'p dyn Fn(Progress)) -> Result<Self> {
        Ok(Self::new(super::staircase(heights)?, solver, progress))
    }

    fn new(shape: Shape, solver: Solver, progress: &'p dyn Fn(Progress)) -> Self {
        let is_searched = shape.strategy().is_none();
        Self { shape, solver, progress, is_searched, known: Rc::default() }
    }

    /// As [`Solver::solve`].
    ///
    /// # Errors
    /// As there.
    pub fn solve_fully(&self) -> Result<(Solution<Cell>, Vec<Cell>)> {
        self.solver.solve_shape(&self.shape, self.progress)
    }

    fn can_search(&self) -> bool {
        self.is_searched || self.shape.has_at_most(MAX_SEARCHED)
    }

    /// Every winning bite of `shape`, by search.
    fn winning_bites(&self, shape: &Shape) -> Result<Vec<Cell>> {
        if let Some(bites) = self.known.borrow().get(shape) {
            return Ok(bites.clone());
        }
        let bites = self.solver.winning_bites(shape, self.progress)?;
        self.known.borrow_mut().insert(shape.clone(), bites.clone());
        Ok(bites)
    }
}

impl Playable for Bar<'_> {
    type Move = Cell;

    fn rules(&self) -> String {
        "A move bites at a cell, and eats all that lies neither below it nor to its left. The cell \
         in column 1 and row 1, drawn as X, is poisoned: whoever eats it loses."
            .into()
    }

    fn play(&mut self, &bite: &Cell) -> Result<()> {
        check_bite(&self.shape, bite)?;
        self.shape = self.shape.bitten(bite);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        ending(self.shape.sides())
    }

    fn solve(&self) -> Result<Solution<Cell>> {
        let bite = match self.shape.strategy() {
            Some((_, bite)) => bite,
            None if self.can_search() => self.winning_bites(&self.shape)?.first().copied(),
            None => return Err(too_large!("the bar has too many positions to search")),
        };
        Ok(Solution::from_move(bite, || None))
    }

    /// A bite of one cell leaves the opponent the most room for a mistake.
    fn fallback(&self) -> Cell {
        let corners = self.shape.corners().filter(|&cell| cell != POISON);
        let gives_away = |&cell: &Cell| self.shape.bitten(cell).strategy().is_some();
        corners.take(MAX_TRIED).min_by_key(gives_away).expect("the game has not ended")
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let search = |shape: &Shape| self.winning_bites(shape);
        super::reasons::explain(text, &self.shape, self.can_search().then_some(&search))
    }

    fn draw(&self, text: &mut Text) {
        draw(text, &self.shape, |_| None);
    }

    fn choices(&self) -> String {
        let example = self.typed(&self.shape.corners().next().unwrap_or(POISON));
        format!("Type the column and then the row of a cell that is left, such as `{example}`.")
    }

    fn read(&self, typed: &str) -> Result<Cell> {
        read_bite(typed)
    }

    fn spell(&self, bite: &Cell) -> Vec<Word<'_>> {
        words([bite.column + 1, bite.row + 1])
    }

    fn describe(&self, &bite: &Cell) -> String {
        bite_in_words(bite)
    }
}
