//! A partly eaten bar of any size: its bites, its known strategies, and how players see it.

use crate::error::ensure;
use crate::games::Cell;
use crate::lesson::notation::{exactly, index};
use crate::lesson::text::{MAX_DRAWN_SIDE, listed};
use crate::lesson::{Ending, Text};
use crate::{Outcome, Result};

/// Counting takes a step for each cell.
const MAX_COUNTED_SIDE: u64 = 5000;

pub const POISON: Cell = cell(0, 0);

pub const fn cell(column: u64, row: u64) -> Cell {
    Cell { column, row }
}

pub fn transpose(Cell { column, row }: Cell) -> Cell {
    cell(row, column)
}

/// The bar as the width and the height at each of its outer corners, from left to right.
///
/// ```text
/// 3  # C
/// 2  # # # C        [2, 3], [4, 2], [5, 1]
/// 1  # # # # C
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Vec<[u64; 2]>);

/// A family of lost positions.
#[derive(Clone, Copy)]
pub enum Family {
    /// Nothing but the first row and the first column, of one length.
    EqualArms,
    /// Two columns, the first one cell higher.
    TwoColumns,
    /// Two rows, the first one cell longer.
    TwoRows,
}

impl Shape {
    /// The union of whole bars with these `sides`, each no narrower than those before it or
    /// else within one of them.
    pub fn under(sides: impl IntoIterator<Item = [u64; 2]>) -> Self {
        let mut corners: Vec<[u64; 2]> = Vec::new();
        for corner @ [width, height] in sides.into_iter().filter(|sides| !sides.contains(&0)) {
            while corners.pop_if(|&mut [_, lower]| lower <= height).is_some() {}
            if corners.last().is_none_or(|&[before, _]| before < width) {
                corners.push(corner);
            }
        }
        Self(corners)
    }

    /// The cells whose bites eat nothing else.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|&[width, height]| cell(width - 1, height - 1))
    }

    pub fn transposed(&self) -> Self {
        Self(self.0.iter().rev().map(|&[width, height]| [height, width]).collect())
    }

    pub fn is_whole(&self) -> bool {
        self.0.len() == 1
    }

    pub fn column_height(&self, column: u64) -> u64 {
        let corner = self.0.get(self.0.partition_point(|&[width, _]| width <= column));
        corner.map_or(0, |&[_, height]| height)
    }

    fn row_length(&self, row: u64) -> u64 {
        self.0.iter().rfind(|&&[_, height]| height > row).map_or(0, |&[width, _]| width)
    }

    /// The width and the height.
    pub fn sides(&self) -> [u64; 2] {
        [self.row_length(0), self.column_height(0)]
    }

    pub fn heights(&self) -> impl Iterator<Item = u64> {
        (0..self.row_length(0)).map(|column| self.column_height(column))
    }

    /// Every cell but the poisoned one.
    pub fn bites(&self) -> impl Iterator<Item = Cell> {
        let columns = (0..).zip(self.heights());
        columns.flat_map(|(column, height)| (0..height).map(move |row| cell(column, row))).skip(1)
    }

    /// What a bite at one of its cells leaves: all to its left, and all below it.
    pub fn bitten(&self, Cell { column, row }: Cell) -> Self {
        let left = self.0.iter().map(|&[width, height]| [width.min(column), height]);
        let below = self.0.iter().map(|&[width, height]| [width, height.min(row)]);
        Self::under(left.chain(below))
    }

    /// The family that the shape belongs to, or else the bite that leads into one.
    pub fn strategy(&self) -> Option<(Family, Option<Cell>)> {
        let [width, height] = self.sides();
        let (second_row, second_column) = (self.row_length(1), self.column_height(1));
        let is_hook = second_column <= 1;
        let two_lines = |first: u64, second: u64| match first - second {
            0 => Some(cell(1, second - 1)),
            1 => None,
            _ => Some(cell(0, second + 1)),
        };
        Some(if width == height {
            (Family::EqualArms, (!is_hook).then_some(cell(1, 1)))
        } else if is_hook {
            (Family::EqualArms, Some(if width > height { cell(height, 0) } else { cell(0, width) }))
        } else if width == 2 {
            (Family::TwoColumns, two_lines(height, second_column))
        } else if height == 2 {
            (Family::TwoRows, two_lines(width, second_row).map(transpose))
        } else if height == second_column + 1 {
            (Family::TwoColumns, Some(cell(2, 0)))
        } else if width == second_row + 1 {
            (Family::TwoRows, Some(cell(0, 2)))
        } else {
            return None;
        })
    }

    /// Every winning bite, for the shapes in which the strategy's bite is the only one: squares,
    /// Ls and two lines.
    pub fn known_wins(&self) -> Option<Vec<Cell>> {
        let [width, height] = self.sides();
        let is_square = width == height && self.is_whole();
        let is_known = is_square || self.column_height(1) <= 1 || width.min(height) == 2;
        self.strategy().filter(|_| is_known).map(|(_, bite)| Vec::from_iter(bite))
    }

    /// Whether play from here can reach no more than `limit` positions.
    pub fn has_at_most(&self, limit: u64) -> bool {
        let [width, height] = self.sides();
        // The hook along the two edges alone has this many.
        if width.saturating_mul(height) > limit || width.max(height) > MAX_COUNTED_SIDE {
            return false;
        }
        // The ways to fill the columns so far, by the height of the last.
        let mut ways = vec![0_u64; height as usize];
        ways.push(1);
        for top in self.heights() {
            for level in (1..ways.len()).rev() {
                ways[level - 1] = ways[level - 1].saturating_add(ways[level]);
            }
            ways.truncate(top as usize + 1);
        }
        ways.into_iter().fold(0, u64::saturating_add) <= limit
    }
}

pub fn read_bite(typed: &str) -> Result<Cell> {
    let [column, row] = exactly(typed, "a column and a row")?;
    ensure!(column > 0 && row > 0, "columns and rows count from 1");
    Ok(cell(index(column), index(row)))
}

pub fn check_bite(shape: &Shape, bite: Cell) -> Result<()> {
    let (width, height) = (shape.sides()[0], shape.column_height(bite.column));
    let (column, row) = (bite.column.saturating_add(1), bite.row.saturating_add(1));
    ensure!(column <= width, "the bar has no column {column}; it ends at column {width}");
    ensure!(row <= height, "column {column} has no row {row}; it ends at row {height}");
    Ok(())
}

pub fn bite_in_words(Cell { column, row }: Cell) -> String {
    format!("bite at column {}, row {}", column + 1, row + 1)
}

pub fn pair(Cell { column, row }: Cell) -> String {
    format!("({}, {})", column + 1, row + 1)
}

pub fn ending(sides: [u64; 2]) -> Option<Ending> {
    match sides {
        [0, _] | [_, 0] => {
            Some(Ending { outcome: Outcome::Win, cause: "The poisoned cell is eaten." })
        }
        [1, 1] => Some(Ending { cause: "Only the poisoned cell is left.", ..Ending::NO_MOVE }),
        _ => None,
    }
}

/// Draws the bar with row 1 at the bottom. `mark` may give a cell a letter of its own.
pub fn draw(text: &mut Text, shape: &Shape, mark: impl Fn(Cell) -> Option<char>) {
    let [width, height] = shape.sides();
    if width.max(height) > MAX_DRAWN_SIDE {
        let corners = listed(shape.corners().map(pair));
        text.say(format!(
            "The bar is too large to draw. Its outer corners, as (column, row): {corners}."
        ));
    } else if width > 0 {
        text.board((1..=height).rev(), 1..=width, |row, column| match cell(column - 1, row - 1) {
            POISON => 'X',
            _ if row > shape.column_height(column - 1) => ' ',
            cell => mark(cell).unwrap_or('#'),
        });
    }
}
