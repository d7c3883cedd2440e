//! Rectangles of cells, and what painting one does.

use std::fmt;
use std::ops::Range;

/// A block of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The rows that it spans.
    pub rows: Range<u64>,
    /// The columns that it spans.
    pub columns: Range<u64>,
}

impl Rectangle {
    pub(super) fn cell(row: u64, column: u64) -> Self {
        Self { rows: row..row + 1, columns: column..column + 1 }
    }

    /// Its top row, left column, bottom row and right column, counted from 1.
    pub fn corners(&self) -> [u64; 4] {
        [self.rows.start + 1, self.columns.start + 1, self.rows.end, self.columns.end]
    }

    /// The smallest rectangle that holds both.
    pub(super) fn spanning(&self, other: &Self) -> Self {
        let span = |a: &Range<u64>, b: &Range<u64>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(&self.rows, &other.rows), columns: span(&self.columns, &other.columns) }
    }

    pub(super) fn area(&self) -> u128 {
        let length = |range: &Range<u64>| u128::from(range.end.saturating_sub(range.start));
        length(&self.rows) * length(&self.columns)
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        let meet = |a: &Range<u64>, b: &Range<u64>| a.start < b.end && b.start < a.end;
        meet(&self.rows, &other.rows) && meet(&self.columns, &other.columns)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Self> {
        self.rows
            .flat_map(move |row| self.columns.clone().map(move |column| Self::cell(row, column)))
    }

    /// Two rectangles that cover this one and the cells that share a side with it.
    pub(super) fn with_neighbours(&self) -> [Self; 2] {
        let grown = |range: &Range<u64>| range.start.saturating_sub(1)..range.end + 1;
        [
            Self { rows: grown(&self.rows), ..self.clone() },
            Self { columns: grown(&self.columns), ..self.clone() },
        ]
    }

    /// Where half a turn of `board` takes this rectangle.
    pub(super) fn image(&self, board: &Self) -> Self {
        let turned = |range: &Range<u64>, side: u64| side - range.end..side - range.start;
        Self {
            rows: turned(&self.rows, board.rows.end),
            columns: turned(&self.columns, board.columns.end),
        }
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, left, bottom, right] = self.corners();
        match self.area() {
            1 => write!(f, "row {top}, column {left}"),
            _ => write!(
                f,
                "the rectangle from row {top}, column {left} to row {bottom}, column {right}"
            ),
        }
    }
}

/// What a move may paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Single cells that share no side.
    Apart,
    /// Rectangles of at most this area.
    Rectangles(u64),
}

impl Rule {
    pub fn max_area(self) -> u64 {
        match self {
            Self::Apart => 1,
            Self::Rectangles(max_area) => max_area,
        }
    }

    /// Covers the cells that no move may paint after `painted`.
    pub fn closes(self, painted: &Rectangle) -> [Rectangle; 2] {
        match self {
            Self::Apart => painted.with_neighbours(),
            Self::Rectangles(_) => [painted.clone(), painted.clone()],
        }
    }
}
