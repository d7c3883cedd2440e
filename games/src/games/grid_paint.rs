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
use super::painting::Painting;
use crate::lesson::Playable;
use crate::{Result, Solution};

/// Solves an unpainted grid. The move is the cell to paint.
pub fn solve(side: u64) -> Result<Solution<Cell>> {
    let solution = Painting::apart(side)?.solve()?;
    Ok(solution.map_move(|cell| Cell { column: cell.columns.start, row: cell.rows.start }))
}
