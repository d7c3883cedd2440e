//! Chomp: a bar of chocolate with a poisoned corner.
//!
//! - **Rule.** A move picks a remaining cell and eats every cell whose column and row are both at
//!   least as large. Whoever eats the cell in column 0 and row 0 loses, so Grundy values leave
//!   that move out.
//! - **Result.** The first player wins every rectangle but the lone poisoned cell. Squares, Ls
//!   and positions of one or two lines are known; others need a search.
//! - **Reason.** If eating the far corner loses, the reply that wins could have been played first.
//!   On a square the winner leaves two equal arms and mirrors; on two lines the winner keeps the
//!   first one cell longer than the second.
//! - **Cost.** Constant for the known shapes. Otherwise a sieve visits every staircase inside the
//!   position, C(w + h, w) for a board, on up to two threads. It needs about a bit for each one
//!   that lacks the first line, and only memory limits it: see [`Solver`]. The Grundy value of a
//!   win is searched for, up to 7 × 7.
//!
//! ```
//! use chomp_games::games::{Cell, chomp};
//!
//! let (_, moves) = chomp::solve(10, 8, |_| {})?;
//! assert_eq!(moves, [Cell { column: 5, row: 4 }, Cell { column: 8, row: 3 }]);
//! # Ok::<(), chomp_games::Error>(())
//! ```

mod bar;
mod bits;
mod layout;
mod leaf;
mod plan;
mod shape;
mod sieve;
mod variants;
mod worker;

pub use bar::{Bar, explain_all};
pub use variants::{Cut, Union, solve_cut, solve_union};

use super::Cell;
use crate::error::{check_order, check_piles, check_sides, ensure};
use crate::{Convention, Progress, Result, Solution, grundy, memory};
use plan::Plan;
use shape::{Shape, transpose};

const MAX_SEARCHED_SIDE: u64 = 7;
/// What the list of one board's openings takes, with room for the caller's copy.
const BYTES_PER_BOARD: u64 = 200;

/// [`Solver::solve`], within [`memory::default_budget`].
///
/// # Errors
/// As there.
pub fn solve(
    width: u64,
    height: u64,
    progress: impl FnMut(Progress),
) -> Result<(Solution<Cell>, Vec<Cell>)> {
    Solver::default().solve(width, height, progress)
}

/// Solves positions within a limit on memory, by default [`memory::default_budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    memory: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::with_memory(memory::default_budget())
    }
}

impl Solver {
    /// A solver that refuses whatever needs more than `bytes`.
    pub fn with_memory(bytes: u64) -> Self {
        Self { memory: bytes }
    }

    /// Solves a whole board. Beside the solution come all the winning moves, ascending.
    ///
    /// If the sieve is needed, `progress` counts its staircases.
    ///
    /// # Errors
    /// If a side is 0, or the sieve needs more memory than the limit. That is known at once.
    pub fn solve(
        self,
        width: u64,
        height: u64,
        progress: impl FnMut(Progress),
    ) -> Result<(Solution<Cell>, Vec<Cell>)> {
        check_sides(&[width, height])?;
        self.solve_shape(&Shape::under([[width, height]]), progress)
    }

    /// As [`Self::solve`], for a board that is partly eaten, given by the heights of its columns.
    ///
    /// # Errors
    /// If the heights increase anywhere or start with 0, or as [`Self::solve`].
    pub fn solve_staircase(
        self,
        heights: &[u64],
        progress: impl FnMut(Progress),
    ) -> Result<(Solution<Cell>, Vec<Cell>)> {
        self.solve_shape(&staircase(heights)?, progress)
    }

    fn solve_shape(
        self,
        shape: &Shape,
        progress: impl FnMut(Progress),
    ) -> Result<(Solution<Cell>, Vec<Cell>)> {
        let moves = self.winning_bites(shape, progress)?;
        let after = |shape: &Shape| shape.bites().map(|bite| shape.bitten(bite)).collect();
        let is_small = shape.sides().iter().all(|&side| side <= MAX_SEARCHED_SIDE);
        let mut search = grundy::Solver::new(grundy::from_fn(after), Convention::Normal);
        let value = || is_small.then(|| search.grundy(shape).expect("a bar only shrinks"));
        Ok((Solution::from_move(moves.first().copied(), value), moves))
    }

    fn winning_bites(self, shape: &Shape, progress: impl FnMut(Progress)) -> Result<Vec<Cell>> {
        if let Some(bites) = shape.known_wins() {
            return Ok(bites);
        }
        let what = match shape.sides() {
            [width, height] if shape.is_whole() => format!("a {width}×{height} board"),
            _ => "this staircase".into(),
        };
        sieve::winning_bites(&Plan::new(&what, shape, self.memory)?, progress)
    }

    /// The winning moves of every board up to `width` × `height`, from one run of the sieve. Those of
    /// `w` × `h` are at `[w - 1][h - 1]`.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn solve_all(
        self,
        width: u64,
        height: u64,
        progress: impl FnMut(Progress),
    ) -> Result<Vec<Vec<Vec<Cell>>>> {
        check_sides(&[width, height])?;
        let boards = format!("every board up to {width}×{height}");
        let list_bytes = width.saturating_mul(height).saturating_mul(BYTES_PER_BOARD);
        memory::check(format!("just listing {boards}"), list_bytes, self.memory)?;
        // A board's mirror image has the mirrored moves, and a square's are known.
        let long = width.max(height);
        let sieved = match width.min(height).min(long - 1) {
            0..=2 => Vec::new(),
            short => {
                let (what, board) = (format!("solving {boards}"), Shape::under([[short, long]]));
                sieve::openings(&Plan::new(&what, &board, self.memory)?, progress)?
            }
        };
        let known = |w, h| Shape::under([[w, h]]).known_wins().unwrap_or_default();
        let of_width = |w| (1..=height).map(|h| known(w, h)).collect();
        let mut openings: Vec<Vec<Vec<Cell>>> = (1..=width).map(of_width).collect();
        let is_new = |(corner, _): &(Cell, Cell)| (2..corner.row).contains(&corner.column);
        for (corner, bite) in sieved.into_iter().filter(is_new) {
            for (corner, bite) in [(corner, bite), (transpose(corner), transpose(bite))] {
                if corner.column < width && corner.row < height {
                    openings[corner.column as usize][corner.row as usize].push(bite);
                }
            }
        }
        openings.iter_mut().flatten().for_each(|moves| moves.sort_unstable());
        Ok(openings)
    }
}

fn staircase(heights: &[u64]) -> Result<Shape> {
    check_piles(heights)?;
    check_order("the heights must not increase", heights, |earlier, later| earlier >= later)?;
    ensure!(heights.first() > Some(&0), "the first column must hold the poisoned cell");
    Ok(Shape::under((1..).zip(heights).map(|(width, &height)| [width, height])))
}
