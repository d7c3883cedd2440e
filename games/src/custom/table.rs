//! The answers for a range of positions.

use std::fmt;

use super::game::{Game, Prospect};
use super::period::{Guess, periodic_tail};
use crate::lesson::{Playable, Text, cells};
use crate::{Convention, Outcome, Result};

/// School exams ask about games of up to two moves a side.
const SHORT_GAMES: [(u32, &str); 4] = [
    (1, "The first player wins on their move 1"),
    (2, "The second player wins on their move 1"),
    (3, "The first player wins on their move 2, and cannot force it sooner"),
    (4, "The second player wins by their move 2, and cannot force it sooner"),
];

/// A row for each number of a range. It prints as a table, with its lost positions and any period.
#[derive(Clone, Debug)]
pub struct Table<'g> {
    game: &'g Game,
    first: i64,
    /// The answer for each number, in order.
    pub rows: Vec<Prospect>,
}

impl<'g> Table<'g> {
    /// For a game whose questions belong to the numbers from `first` on.
    pub fn new(game: &'g Game, first: i64) -> Self {
        Self { game, first, rows: game.starts().map(|start| start.prospect()).collect() }
    }

    /// The numbers at which the player to move loses.
    pub fn lost(&self) -> Vec<i64> {
        self.numbers(|row| row.outcome == Outcome::Loss)
    }

    /// A period of the values, or else of the winners. A last stretch with one winner is no period:
    /// it mostly means that the game is nearly over there, or that lost positions are rare.
    pub fn guess(&self) -> Option<Guess> {
        let values: Option<Vec<_>> = self.rows.iter().map(|row| row.value).collect();
        let winners: Vec<_> = self.rows.iter().map(|row| row.outcome).collect();
        let guess = |(start, length): (usize, usize), of_values| Guess {
            start: self.first + start as i64,
            length,
            of_values,
        };
        let of_values = values.and_then(|values| periodic_tail(&values));
        of_values.map(|tail| guess(tail, true)).or_else(|| {
            periodic_tail(&winners).filter(|&(_, length)| length > 1).map(|tail| guess(tail, false))
        })
    }

    /// Explains the row that takes longest to play, or else the last.
    ///
    /// # Errors
    /// As [`Playable::explain`].
    pub fn explain(&self, text: &mut Text) -> Result<()> {
        let rows = self.game.starts().zip(&self.rows);
        let (example, _) = rows.max_by_key(|(_, row)| row.length).expect("something is asked");
        text.say(format!("Every row is found in the same way. Take {example} as an example."));
        example.explain(text)
    }

    fn numbers(&self, is_wanted: impl Fn(&Prospect) -> bool) -> Vec<i64> {
        let places = (0..self.rows.len()).filter(|&place| is_wanted(&self.rows[place]));
        places.map(|place| self.first + place as i64).collect()
    }

    fn result(&self, row: &Prospect) -> String {
        let winner = match row.outcome {
            Outcome::Win => "first",
            Outcome::Loss => "second",
            Outcome::Draw => return "draw".into(),
        };
        match row.length.filter(|_| self.game.convention == Convention::Normal) {
            None => format!("{winner} wins"),
            Some(0) => format!("{winner} has won"),
            Some(length) => format!("{winner} wins on move {}", length.div_ceil(2)),
        }
    }

    fn tabulate(&self, text: &mut Text) {
        let has_lengths = self.rows.iter().any(|row| row.length.is_some());
        let has_values = self.rows.iter().any(|row| row.value.is_some());
        let shown = |cells: Vec<String>| {
            let kept = cells.into_iter().zip([true, true, has_lengths, has_values, true]);
            kept.filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect()
        };
        let rows = self.game.starts().zip(&self.rows).map(|(start, row)| {
            let winning = (row.outcome == Outcome::Win).then(|| start.best_move()).flatten();
            shown(cells![
                start,
                self.result(row),
                row.length.map_or("-".into(), |length| length.to_string()),
                row.value.map_or("-".into(), |value| value.to_string()),
                winning.map_or(String::new(), |chosen| start.after(chosen).to_string()),
            ])
        });
        text.table(shown(cells!["position", "result", "length", "value", "winning move"]), rows);
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::default();
        self.tabulate(&mut text);
        let mut lines = vec![format!("Lost for the player to move: {}.", runs(&self.lost()))];
        let mut groups = vec![("Drawn", self.numbers(|row| row.outcome == Outcome::Draw))];
        if self.game.convention == Convention::Normal {
            let lasting = |length| self.numbers(|row| row.length == Some(length));
            groups.extend(SHORT_GAMES.map(|(length, words)| (words, lasting(length))));
        }
        groups.retain(|(_, numbers)| !numbers.is_empty());
        lines.extend(groups.iter().map(|(words, numbers)| format!("{words}: {}.", runs(numbers))));
        lines.extend(self.guess().map(|Guess { start, length, of_values }| {
            let what = if of_values { "values" } else { "winners" };
            format!("A guess, not proved: from {start} on, the {what} have the period {length}.")
        }));
        text.say(lines.join("\n"));
        text.fmt(f)
    }
}

/// All of `numbers`, with long runs shortened: `0..4, 6, 7`.
fn runs(numbers: &[i64]) -> String {
    let spell = |run: &[i64]| match run {
        [first, _, _, .., last] => vec![format!("{first}..{last}")],
        _ => run.iter().map(i64::to_string).collect(),
    };
    let items: Vec<_> = numbers.chunk_by(|low, high| low + 1 == *high).flat_map(spell).collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}
