//! Two relatives of Chomp in which the bar stays a rectangle.

use super::shape::{Shape, bite_in_words, cell, check_bite, draw, ending, read_bite};
use crate::error::{check_range, check_sides, ensure};
use crate::games::Cell;
use crate::lesson::notation::{exactly, line, words};
use crate::lesson::values::Sum;
use crate::lesson::{Ending, Playable, Text, Word};
use crate::piles::notation::one_stone_less;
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
    let values = [width - 1, height - 1].map(Nimber);
    Ok(Solution::of_sum(&values, |_, _| Some((square, square))))
}

/// A position of [`solve_union`]: the width and the height. A move is the cell to bite at.
#[derive(Clone, Copy, Debug)]
pub struct Union(pub [u64; 2]);

impl Playable for Union {
    type Move = Cell;

    fn rules(&self) -> String {
        "A move bites at a cell, and eats its column, its row, and all later columns and rows. The \
         cell in column 1 and row 1, drawn as X, is poisoned: whoever eats it loses."
            .into()
    }

    fn play(&mut self, &bite: &Cell) -> Result<()> {
        check_bite(&Shape::under([self.0]), bite)?;
        self.0 = [bite.column, bite.row];
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let poisoned = Ending { cause: "Every bite would eat the poison.", ..Ending::NO_MOVE };
        ending(self.0).or(self.0.contains(&1).then_some(poisoned))
    }

    fn solve(&self) -> Result<Solution<Cell>> {
        solve_union(self.0[0], self.0[1])
    }

    fn fallback(&self) -> Cell {
        cell(self.0[0] - 1, self.0[1] - 1)
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let [width, height] = self.0;
        text.say(
            "A bite at (c, r) leaves a whole bar of (c - 1)×(r - 1). So every move shortens both \
             sides, and on a single row or column every bite eats the poison.",
        );
        if self.ending().is_some() {
            text.say(format!(
                "The bar of {width}×{height} is such a line, so the player to move loses."
            ));
            return Ok(());
        }
        draw(text, &Shape::under([self.0]), |bite| (bite == cell(1, 1)).then_some('*'));
        let value = width.min(height) - 1;
        text.say(format!(
            "The player to move wins at once: the bite at (2, 2) leaves only the poison. A move can \
             give the shorter side any smaller length, and cannot keep it. So that side plays as a \
             Nim pile, and the Grundy value is min({width}, {height}) - 1 = {value}. The xor of the \
             two sides solves another game, --rule cut, where a move shortens only one."
        ));
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        draw(text, &Shape::under([self.0]), |_| None);
    }

    fn choices(&self) -> String {
        format!(
            "Type the column and then the row of a cell, such as `{}`. A bite in column 1 or in row \
             1 eats the poison.",
            self.typed(&self.fallback())
        )
    }

    fn read(&self, typed: &str) -> Result<Cell> {
        read_bite(typed)
    }

    fn spell(&self, bite: &Cell) -> Vec<Word<'_>> {
        words([bite.column + 1, bite.row + 1])
    }

    fn describe(&self, &bite: &Cell) -> String {
        bite_in_words(bite)
    }
}

/// A position of [`solve_cut`]: the width and the height. So is a move.
#[derive(Clone, Copy, Debug)]
pub struct Cut(pub [u64; 2]);

impl Playable for Cut {
    type Move = [u64; 2];

    fn rules(&self) -> String {
        "A move eats any number of the last columns, or of the last rows. Whoever is left with \
         only the poisoned cell, drawn as X, loses."
            .into()
    }

    fn play(&mut self, &after @ [width, height]: &[u64; 2]) -> Result<()> {
        check_range("the width", width, 1..=self.0[0])?;
        check_range("the height", height, 1..=self.0[1])?;
        let changes_one = (width == self.0[0]) != (height == self.0[1]);
        ensure!(changes_one, "a move changes exactly one of the sides {}", line(words(self.0)));
        self.0 = after;
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        ending(self.0)
    }

    fn solve(&self) -> Result<Solution<[u64; 2]>> {
        Ok(solve_cut(self.0[0], self.0[1])?.map_move(Into::into))
    }

    fn fallback(&self) -> [u64; 2] {
        one_stone_less(self.0)
    }

    fn explain(&self, text: &mut Text) -> Result<()> {
        let [width, height] = self.0;
        text.say(
            "A side of n can be cut to any length from 1 to n - 1, so it plays as a Nim pile of \
             n - 1 stones, whose Grundy value is n - 1. The winner always leaves a square.",
        );
        let best = self.solve()?.winning_move;
        let winning = best.map(|square| (usize::from(width < height), self.describe(&square)));
        let label = |axis: usize| format!("the {} ({})", ["width", "height"][axis], self.0[axis]);
        let values = self.0.map(|side| Nimber(side - 1)).to_vec();
        Sum { noun: "side", values, label: &label }.explain(text, winning);
        Ok(())
    }

    fn draw(&self, text: &mut Text) {
        draw(text, &Shape::under([self.0]), |_| None);
    }

    fn choices(&self) -> String {
        format!(
            "Shorten one side, and type the width and the height that are left, such as `{}`.",
            self.typed(&self.fallback())
        )
    }

    fn read(&self, typed: &str) -> Result<[u64; 2]> {
        exactly(typed, "the width and the height that are left")
    }

    fn spell(&self, after: &[u64; 2]) -> Vec<Word<'_>> {
        words(*after)
    }

    fn describe(&self, [width, height]: &[u64; 2]) -> String {
        format!("cut the bar down to {width}×{height}")
    }
}
