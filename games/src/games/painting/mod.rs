//! The board that [`grid_paint`](super::grid_paint) and [`rectangles`](super::rectangles) share.
//!
//! Both are won by mirroring. Once a player has broken the symmetry, a search takes over.

mod search;
mod strategy;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use chomp_text::counted;

use crate::error::{bail, check_range, check_sides, ensure};
use crate::lesson::notation::{numbers, words};
use crate::lesson::text::MAX_DRAWN_SIDE;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::{MAX_NUMBER, Result, Solution};

/// A position. Only its moves are stored, so the board may have any size.
///
/// A cell is *closed* if no move may paint it any more, and *free* otherwise. The *image* of a
/// move is where half a turn of the board takes it. Here are the fields after two moves:
///
/// ```text
///      0 1 2 3
///   0  A A F .     painted     A and B
///   1  . . . .     unanswered  A and B, since nobody has painted their images a and b
///   2  . b B .     first_free  F
///   3  . . a a     row_below   1, since A, which closes the cells before F, ends in row 0
/// ```
#[derive(Clone)]
pub struct Painting {
    rule: Rule,
    board: Rectangle,
    /// The moves so far, in order.
    painted: Vec<Rectangle>,
    /// The moves whose images are not painted. Without any, the board is symmetric.
    unanswered: Vec<Rectangle>,
    /// The first free cell in reading order. It lies below the board once the game is over.
    first_free: Rectangle,
    /// The first row that can have a free cell to the left of `first_free`. If its own row fills
    /// up, `first_free` jumps there, so that a tall rectangle is passed in one step.
    row_below: u64,
    /// What the search has found. All positions of a game share it.
    known: Rc<RefCell<search::Known>>,
}

impl Painting {
    /// An unpainted square, on which a move paints a cell that shares no side with a painted one.
    ///
    /// # Errors
    /// If `side` is 0.
    pub fn apart(side: u64) -> Result<Self> {
        check_sides(&[side]).map(|()| Self::new(Rule::Apart, side, side))
    }

    /// An unpainted board, on which a move paints a rectangle of at most `max_area` free cells.
    ///
    /// # Errors
    /// If any of the three is 0.
    pub fn rectangles(rows: u64, columns: u64, max_area: u64) -> Result<Self> {
        check_sides(&[rows, columns])?;
        check_range("the largest area", max_area, 1..=MAX_NUMBER)?;
        Ok(Self::new(Rule::Rectangles(max_area), rows, columns))
    }

    fn new(rule: Rule, rows: u64, columns: u64) -> Self {
        Self {
            rule,
            board: Rectangle { rows: 0..rows, columns: 0..columns },
            painted: Vec::new(),
            unanswered: Vec::new(),
            first_free: Rectangle::cell(0, 0),
            row_below: u64::MAX,
            known: Rc::default(),
        }
    }

    /// Rectangles that cover the closed cells.
    fn closed(&self) -> impl Iterator<Item = Rectangle> {
        self.painted.iter().flat_map(|block| self.rule.closes(block))
    }

    fn allows(&self, block: &Rectangle) -> bool {
        block.area() <= self.rule.max_area().into()
            && !self.closed().any(|closed| closed.meets(block))
    }

    fn paint(&mut self, block: &Rectangle) {
        self.painted.push(block.clone());
        let image = block.image(&self.board);
        match self.unanswered.iter().position(|other| *other == image) {
            Some(index) => drop(self.unanswered.swap_remove(index)),
            None if *block != image => self.unanswered.push(block.clone()),
            None => {}
        }
        loop {
            let Some(closed) = self.closed().find(|closed| closed.meets(&self.first_free)) else {
                return;
            };
            self.row_below = self.row_below.min(closed.rows.end);
            self.first_free = match closed.columns.end {
                next if next < self.board.columns.end => {
                    Rectangle::cell(self.first_free.rows.start, next)
                }
                _ => Rectangle::cell(std::mem::replace(&mut self.row_below, u64::MAX), 0),
            };
        }
    }

    /// The numbers of rows and of columns.
    fn sides(&self) -> [u64; 2] {
        [self.board.rows.end, self.board.columns.end]
    }

    fn is_drawn(&self) -> bool {
        self.sides().iter().all(|&side| side <= MAX_DRAWN_SIDE)
    }

    /// Draws the board, with each of the `marked` blocks in its own letter.
    fn draw_marked(&self, text: &mut Text, marked: &[(Rectangle, char)]) {
        let closed = self.closed().map(|block| (block, '-'));
        let painted = self.painted.iter().map(|block| (block.clone(), '#'));
        let mut letters = HashMap::new();
        for (block, letter) in closed.chain(painted).chain(marked.iter().cloned()) {
            letters.extend(block.cells().map(|cell| (cell, letter)));
        }
        text.board(1..=self.board.rows.end, 1..=self.board.columns.end, |row, column| {
            letters.get(&Rectangle::cell(row - 1, column - 1)).copied().unwrap_or('.')
        });
    }
}

impl Playable for Painting {
    type Move = Rectangle;

    fn rules(&self) -> String {
        let what = match self.rule {
            Rule::Apart => "a cell that shares no side with a painted one".into(),
            Rule::Rectangles(max_area) => {
                format!(
                    "a rectangle of at most {}, none of them painted yet",
                    counted(max_area, "cell")
                )
            }
        };
        let legend = match self.rule {
            _ if !self.is_drawn() => "",
            Rule::Apart => {
                " A dot is a free cell, # is painted, @ is the last move, and - is beside a painted cell."
            }
            Rule::Rectangles(_) => " A dot is a free cell, # is painted, and @ is the last move.",
        };
        format!("A move paints {what}. Whoever cannot move loses.{legend}")
    }

    fn play(&mut self, block: &Rectangle) -> Result<()> {
        let [top, left, bottom, right] = block.corners();
        for (row, column) in [(top, left), (bottom, right)] {
            check_range("a row", row, 1..=self.board.rows.end)?;
            check_range("a column", column, 1..=self.board.columns.end)?;
        }
        let (area, max_area) = (block.area(), self.rule.max_area());
        ensure!(
            (1..=max_area.into()).contains(&area),
            "that is {area} cells, and a move paints at most {max_area}"
        );
        for other in &self.painted {
            let row = block.rows.start.max(other.rows.start);
            let shared = Rectangle::cell(row, block.columns.start.max(other.columns.start));
            ensure!(!other.meets(block), "{shared} is painted already");
            let touches = self.rule.closes(other).iter().any(|closed| closed.meets(block));
            ensure!(!touches, "{block} shares a side with the painted cell in {other}");
        }
        self.paint(block);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        (!self.first_free.meets(&self.board)).then_some(Ending::NO_MOVE)
    }

    fn solve(&self) -> Result<Solution<Rectangle>> {
        Ok(Solution::from_move(self.winning_move()?, || self.value_if_small()))
    }

    fn fallback(&self) -> Rectangle {
        self.first_free.clone()
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        self.explain_plan(text);
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        if self.is_drawn() {
            let last = self.painted.last().map(|last| (last.clone(), '@'));
            return self.draw_marked(text, last.as_slice());
        }
        let ([rows, columns], moves) = (self.sides(), counted(self.painted.len() as u64, "move"));
        text.say(format!("The board of {rows}×{columns} is too large to draw. It holds {moves}."));
    }

    fn choices(&self) -> String {
        let example = self.typed(&self.first_free);
        match self.rule.max_area() {
            1 => format!("Type the row and the column of a free cell, such as `{example}`."),
            area => format!(
                "Type the row and the column of a free cell, such as `{example}`, or those of two \
                 opposite corners of a free rectangle of at most {area} cells."
            ),
        }
    }

    fn read(&self, typed: &str) -> Result<Rectangle> {
        let [top, left, bottom, right] = match (&numbers(typed)?[..], self.rule) {
            (&[row, column], _) => [row, column, row, column],
            (&[a, b, c, d], Rule::Rectangles(_)) => [a.min(c), b.min(d), a.max(c), b.max(d)],
            (_, Rule::Apart) => bail!("a move is typed as a row and a column"),
            _ => bail!(
                "a move is typed as a row and a column, of one cell or of two opposite corners"
            ),
        };
        check_range("a row", top, 1..=self.board.rows.end)?;
        check_range("a column", left, 1..=self.board.columns.end)?;
        Ok(Rectangle { rows: top - 1..bottom, columns: left - 1..right })
    }

    fn spell(&self, block: &Rectangle) -> Vec<Word<'_>> {
        words(block.corners().into_iter().take(if block.area() == 1 { 2 } else { 4 }))
    }

    fn describe(&self, block: &Rectangle) -> String {
        format!("paint {block}")
    }
}

/// A block of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The rows that it spans.
    pub rows: Range<u64>,
    /// The columns that it spans.
    pub columns: Range<u64>,
}

impl Rectangle {
    fn cell(row: u64, column: u64) -> Self {
        Self { rows: row..row + 1, columns: column..column + 1 }
    }

    /// Its top row, left column, bottom row and right column, counted from 1.
    pub fn corners(&self) -> [u64; 4] {
        [self.rows.start + 1, self.columns.start + 1, self.rows.end, self.columns.end]
    }

    /// The smallest rectangle that holds both.
    fn spanning(&self, other: &Self) -> Self {
        let span = |a: &Range<u64>, b: &Range<u64>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(&self.rows, &other.rows), columns: span(&self.columns, &other.columns) }
    }

    fn area(&self) -> u128 {
        let length = |range: &Range<u64>| u128::from(range.end.saturating_sub(range.start));
        length(&self.rows) * length(&self.columns)
    }

    fn meets(&self, other: &Self) -> bool {
        let meet = |a: &Range<u64>, b: &Range<u64>| a.start < b.end && b.start < a.end;
        meet(&self.rows, &other.rows) && meet(&self.columns, &other.columns)
    }

    fn cells(self) -> impl Iterator<Item = Self> {
        self.rows
            .flat_map(move |row| self.columns.clone().map(move |column| Self::cell(row, column)))
    }

    /// Two rectangles that cover this one and the cells that share a side with it.
    fn with_neighbours(&self) -> [Self; 2] {
        let grown = |range: &Range<u64>| range.start.saturating_sub(1)..range.end + 1;
        [
            Self { rows: grown(&self.rows), ..self.clone() },
            Self { columns: grown(&self.columns), ..self.clone() },
        ]
    }

    /// Where half a turn of `board` takes this rectangle.
    fn image(&self, board: &Self) -> Self {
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
enum Rule {
    /// Single cells that share no side.
    Apart,
    /// Rectangles of at most this area.
    Rectangles(u64),
}

impl Rule {
    fn max_area(self) -> u64 {
        match self {
            Self::Apart => 1,
            Self::Rectangles(max_area) => max_area,
        }
    }

    /// Covers the cells that no move may paint after `painted`.
    fn closes(self, painted: &Rectangle) -> [Rectangle; 2] {
        match self {
            Self::Apart => painted.with_neighbours(),
            Self::Rectangles(_) => [painted.clone(), painted.clone()],
        }
    }

    /// The largest region that is searched for a winning move, in a few seconds at worst. Small
    /// rectangles leave the most positions, and the fewest early wins.
    fn max_region(self) -> usize {
        match self {
            Self::Apart => 61,
            Self::Rectangles(..=2) => 25,
            Self::Rectangles(_) => 29,
        }
    }

    /// The largest region whose value is found. That takes far longer than a winning move.
    fn max_valued(self) -> usize {
        if self == Self::Apart { 36 } else { 20 }
    }
}
