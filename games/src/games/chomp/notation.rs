//! Bars and bites as players see and type them.

use super::shape::{POISON, Shape, cell};
use crate::error::ensure;
use crate::games::Cell;
use crate::lesson::notation::{exactly, index};
use crate::lesson::text::{MAX_DRAWN_SIDE, listed};
use crate::lesson::{Ending, Text};
use crate::{Outcome, Result};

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
