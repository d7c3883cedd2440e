//! Painting cells of a square grid that do not touch.
//!
//! - **Rule.** A move paints a free cell that shares no side with a painted one.
//! - **Result.** The first player wins exactly if the side is odd, by painting the centre.
//! - **Reason.** The winner answers each cell by its image in the centre, which is always free.
//! - **Cost.** Constant. The Grundy value of a win is searched for, up to a side of 5.
//!
//! ```
//! use chomp_games::games::{Cell, grid_paint};
//!
//! assert_eq!(grid_paint::solve(101)?.winning_move, Some(Cell { column: 50, row: 50 }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use super::Cell;
use crate::error::check_sides;
use crate::grundy::normal_value;
use crate::{Nimber, Result, Solution};

const MAX_SEARCHED_SIDE: u64 = 5;

/// Solves an unpainted grid. The move is the cell to paint.
pub fn solve(side: u64) -> Result<Solution<Cell>> {
    check_sides(&[side])?;
    let centre = (side % 2 == 1).then_some(Cell { column: side / 2, row: side / 2 });
    Ok(Solution::from_move(centre, || (side <= MAX_SEARCHED_SIDE).then(|| search(side))))
}

/// A position is the set of cells that may still be painted, a bit each. Rows end in a spare
/// bit, so that a shift never carries a cell into the next row.
fn search(side: u64) -> Nimber {
    let stride = side + 1;
    let grid: u64 = (0..side).map(|row| ((1 << side) - 1) << (row * stride)).sum();
    normal_value(grid, |&free| {
        (0..side * stride)
            .map(|index| 1 << index)
            .filter(|cell| free & cell != 0)
            .map(|cell| free & !(cell | cell << 1 | cell >> 1 | cell << stride | cell >> stride))
            .collect()
    })
}
