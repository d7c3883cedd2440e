//! Chomp under the usual rule, played and explained: by a known strategy, or else by the sieve.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::Solver;
use super::shape::{
    Family, POISON, Shape, bite_in_words, cell, check_bite, draw, ending, pair, read_bite,
};
use crate::error::{check_sides, too_large};
use crate::games::Cell;
use crate::lesson::notation::words;
use crate::lesson::{Ending, Playable, Text, Word, cells};
use crate::{Progress, Result, Solution};

/// A game that began with a known strategy is searched from so many positions: a few seconds' work.
const MAX_SEARCHED: u64 = 3_000_000_000;
/// So many corners are tried for a bite that gives nothing away.
const MAX_TRIED: usize = 8;
/// A search of so many positions takes no noticeable time, so it may run again for the picture.
const MAX_REPEATED_SEARCH: u64 = 50_000_000;
/// The answers are listed to at most so many bites.
const MAX_ANSWERS: usize = 30;
/// The example of a strategy is drawn up to the first side, and beyond it on a bar of the second.
const MAX_EXAMPLE_SIDE: u64 = 12;
const MODEL_SIDE: u64 = 6;

const STEALING: &str = "Every whole bar of more than one cell is won by the player to move, by \
    strategy stealing. Try eating only the top right cell. If that loses, the opponent has a \
    winning answer. But that bite would have eaten the top right cell too, so it could have been \
    played first. This proves that a winning move exists, and does not name it.";
const SEARCH: &str = "No general rule gives the winning moves, so they are searched for. The \
    positions are taken in order, from the poisoned cell alone, which is lost. A position is won \
    if some bite leaves a lost one, and is lost if every bite leaves a won one.";
const UNKNOWN: &str = "No strategy is known for this shape, and it has too many positions to \
    search, so I know no winning move. A bar as wide as it is high is won by the bite at (2, 2), \
    so avoid leaving one.";

/// Says how the openings of all whole boards are found.
pub fn explain_all(text: &mut Text) {
    text.say(STEALING);
    text.say(SEARCH);
}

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

    fn explain_answers(&self, text: &mut Text) -> Result<()> {
        let (shape, winning) = (&self.shape, self.winning_bites(&self.shape)?);
        let lost = match winning.first() {
            Some(&bite) => {
                draw(text, shape, |cell| winning.contains(&cell).then_some('*'));
                text.say(format!(
                    "The player to move wins. X is the poison, and each * is a winning bite. The \
                     one at {} leaves the opponent a lost position:",
                    pair(bite)
                ));
                shape.bitten(bite)
            }
            None => {
                text.say("The player to move loses this position:");
                shape.clone()
            }
        };
        draw(text, &lost, |_| None);
        let bites: Vec<Cell> = lost.bites().take(MAX_ANSWERS + 1).collect();
        let claim = "Every bite in it has an answer that leaves a lost position again.";
        if bites.len() > MAX_ANSWERS {
            text.say(claim);
            return Ok(());
        }
        text.say(format!("{claim} As (column, row):"));
        let row = |bite| Ok(cells![pair(bite), pair(self.winning_bites(&lost.bitten(bite))?[0])]);
        let rows = bites.into_iter().map(row).collect::<Result<Vec<_>>>()?;
        text.table(cells!["bite", "answer"], rows);
        Ok(())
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
        if self.shape.sides() == [1, 1] {
            text.say("Only the poisoned cell is left, so the player to move loses.");
        } else if let Some((family, bite)) = self.shape.strategy() {
            explain_family(text, &self.shape, family, bite);
        } else {
            if self.shape.is_whole() {
                text.say(STEALING);
            }
            text.say(if self.can_search() { SEARCH } else { UNKNOWN });
            if self.shape.has_at_most(MAX_REPEATED_SEARCH) {
                self.explain_answers(text)?;
            }
        }
        Ok(())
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

fn explain_family(text: &mut Text, shape: &Shape, family: Family, bite: Option<Cell>) {
    let lost = bite.map_or_else(|| shape.clone(), |bite| shape.bitten(bite));
    let [width, height] = lost.sides();
    let what = match family {
        Family::EqualArms if width == 1 => "only the poisoned cell".into(),
        Family::EqualArms => {
            format!("the poisoned cell with two equal arms, of {} each", width - 1)
        }
        Family::TwoColumns => format!("two columns, of {height} and {} cells", height - 1),
        Family::TwoRows => format!("two rows, of {width} and {} cells", width - 1),
    };
    text.say(match bite {
        Some(bite) => {
            format!("The player to move wins: {}, which leaves {what}.", bite_in_words(bite))
        }
        None => format!("The bar is {what}, and the player to move loses."),
    });
    if lost.sides() == [1, 1] {
        return;
    }
    let [line, longer] =
        if let Family::TwoRows = family { ["row", "longer"] } else { ["column", "higher"] };
    text.say(match family {
        Family::EqualArms => "A bite now shortens just one arm. The winner mirrors it in the \
             diagonal, answering (c, 1) with (1, c) and the other way round. So the arms are equal \
             again, until the loser is left with the poison."
            .into(),
        Family::TwoColumns | Family::TwoRows => format!(
            "The winner keeps the first {line} exactly one cell {longer} than the second. A bite in \
             the second widens the gap, and the winner cuts the first to match. A bite in the first \
             makes them equal, and the winner eats one cell of the second. So the loser always \
             faces this shape, down to the poison alone."
        ),
    });
    draw_answer(text, family, width.max(height));
}

/// Draws the member of `family` whose longer side is `side`, with a bite and its answer.
fn draw_answer(text: &mut Text, family: Family, mut side: u64) {
    if side > MAX_EXAMPLE_SIDE {
        text.say("It works alike on a smaller bar.");
        side = MODEL_SIDE;
    }
    let middle = side / 2;
    let (lost, bite) = match family {
        Family::EqualArms => (Shape::under([[1, side], [side, 1]]), cell(middle, 0)),
        Family::TwoColumns => (Shape::under([[1, side], [2, side - 1]]), cell(1, middle - 1)),
        Family::TwoRows => (Shape::under([[side - 1, 2], [side, 1]]), cell(middle - 1, 1)),
    };
    let answer = lost.bitten(bite).strategy().and_then(|(_, answer)| answer);
    draw(text, &lost, |cell| {
        (cell == bite).then_some('A').or((Some(cell) == answer).then_some('B'))
    });
    text.say("X is the poison. If the loser bites at A, the winner answers at B.");
}
