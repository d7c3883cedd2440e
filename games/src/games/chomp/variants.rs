//! Two relatives of Chomp in which the bar stays a rectangle.

use crate::error::check_sides;
use crate::games::Cell;
use crate::heaps::sum;
use crate::{Nimber, Result, Solution};

/// Chomp in which a move eats every cell whose column **or** row is at least that of the chosen
/// cell. Both sides shrink at every move, so the shorter one plays as a Nim pile: the value is
/// `min(width, height) - 1`.
///
/// ```
/// use chomp_games::games::{Cell, chomp};
///
/// assert_eq!(chomp::solve_union(2, 2)?.winning_move, Some(Cell { column: 1, row: 1 }));
/// # Ok::<(), chomp_games::Error>(())
/// ```
pub fn solve_union(width: u64, height: u64) -> Result<Solution<Cell>> {
    check_sides(&[width, height])?;
    Ok(Solution::from_grundy(Nimber(width.min(height) - 1), || Some(Cell { column: 1, row: 1 })))
}

/// Chomp in which a move shortens one side. This is Nim on `width - 1` and `height - 1`. The move
/// is the width and height that remain.
///
/// ```
/// use chomp_games::games::chomp;
///
/// assert_eq!(chomp::solve_cut(5, 3)?.winning_move, Some((3, 3)));
/// # Ok::<(), chomp_games::Error>(())
/// ```
pub fn solve_cut(width: u64, height: u64) -> Result<Solution<(u64, u64)>> {
    check_sides(&[width, height])?;
    let square = width.min(height);
    Ok(sum::nim(&[width - 1, height - 1])?.map_move(|_| (square, square)))
}
