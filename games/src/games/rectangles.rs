//! Painting rectangles of a limited area.
//!
//! - **Rule.** A move paints a rectangle of free cells, up to a given area. Rectangles may touch.
//! - **Result.** The first player wins exactly if one move can paint the central block, which has
//!   1, 2 or 4 cells.
//! - **Reason.** The winner answers each rectangle by its image in the centre. Only a rectangle
//!   that covers the central block overlaps its own image.
//! - **Cost.** Constant. The Grundy value of a win is searched for, up to 16 cells.
//!
//! ```
//! use chomp_games::games::rectangles::{self, Rectangle};
//!
//! let best = rectangles::solve(3, 4, 2)?.winning_move;
//! assert_eq!(best, Some(Rectangle { rows: 1..2, columns: 1..3 }));
//! # Ok::<(), chomp_games::Error>(())
//! ```

use super::painting::Painting;
pub use super::painting::Rectangle;
use crate::lesson::Playable;
use crate::{Result, Solution};

/// Solves an unpainted board, for a `max_area` of at least 1. The move is the block to paint.
pub fn solve(rows: u64, columns: u64, max_area: u64) -> Result<Solution<Rectangle>> {
    Painting::rectangles(rows, columns, max_area)?.solve()
}
