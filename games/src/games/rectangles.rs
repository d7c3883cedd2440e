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

use std::ops::Range;

use crate::error::{check_range, check_sides};
use crate::grundy::normal_value;
use crate::{MAX_NUMBER, Nimber, Result, Solution};

const MAX_SEARCHED_CELLS: u64 = 16;

/// A block of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The rows that it spans.
    pub rows: Range<u64>,
    /// The columns that it spans.
    pub columns: Range<u64>,
}

/// Solves an unpainted board, for a `max_area` of at least 1. The move is the block to paint.
pub fn solve(rows: u64, columns: u64, max_area: u64) -> Result<Solution<Rectangle>> {
    check_sides(&[rows, columns])?;
    check_range("the largest area", max_area, 1..=MAX_NUMBER)?;
    let middle = |side: u64| (side - 1) / 2..side / 2 + 1;
    let centre = Rectangle { rows: middle(rows), columns: middle(columns) };
    let area = (2 - rows % 2) * (2 - columns % 2);
    Ok(Solution::from_move((area <= max_area).then_some(centre), || {
        let is_small = rows.saturating_mul(columns) <= MAX_SEARCHED_CELLS;
        is_small.then(|| search(rows, columns, max_area))
    }))
}

/// A position is the set of painted cells, a bit each.
fn search(rows: u64, columns: u64, max_area: u64) -> Nimber {
    let spans =
        |side| (0..side).flat_map(move |start| (start + 1..=side).map(move |end| start..end));
    let cells = |down: Range<u64>, across: Range<u64>| -> u32 {
        let strip = (1 << across.end) - (1 << across.start);
        down.map(|row| strip << (row * columns)).sum()
    };
    let blocks: Vec<u32> = spans(rows)
        .flat_map(|down| spans(columns).map(move |across| cells(down.clone(), across)))
        .filter(|block| u64::from(block.count_ones()) <= max_area)
        .collect();
    normal_value(0, |&painted: &u32| {
        blocks.iter().filter(|&block| painted & block == 0).map(|block| painted | block).collect()
    })
}
