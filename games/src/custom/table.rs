//! The answers for ranges of positions.

use std::fmt;
use std::ops::RangeInclusive;

use super::game::{Draw, Game, Position, Prospect};
use super::lesson::explain;
use crate::Outcome;
use crate::lesson::{Text, cells};

/// A period must show so many times, over so many rows, and then hold for so many further rows.
const MIN_REPEATS: usize = 3;
const MIN_ITEMS: usize = 8;
const FURTHER_ROWS: i64 = 100;

const GRID_LEGEND: &str = "W2: the first player wins, on their move 2. L2: the second does. T: a \
    tie. D: endless play. TD: either may come. The first range runs down, and the second across.";

/// A repetition that the table shows. Nothing proves that it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The first number of the range from which it holds.
    pub start: i64,
    /// The period.
    pub length: usize,
    /// Whether the Grundy values repeat, or only the winners.
    pub of_values: bool,
}

/// A row for each choice of numbers from some ranges. It prints as a table with a summary.
#[derive(Clone, Debug)]
pub struct Table<'g> {
    game: &'g Game,
    /// The ranges. The last changes fastest.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// The positions, in that order.
    pub rows: Vec<Position<'g>>,
    /// A period of the values, or else of the winners, if there is one range.
    pub guess: Option<Guess>,
}

impl<'g> Table<'g> {
    /// For a game whose questions came from `ranges`. `solve` gives the same game for another
    /// range, if it can, and is called only to try a period on the rows that follow.
    pub fn new(
        game: &'g Game,
        ranges: Vec<RangeInclusive<i64>>,
        solve: impl FnOnce(RangeInclusive<i64>) -> Option<Game>,
    ) -> Self {
        let guess = if let [range] = &ranges[..] { guess(game, range, solve) } else { None };
        Self { game, ranges, rows: game.starts().collect(), guess }
    }

    /// The number that a row stands for, if there is one range.
    pub fn number(&self, row: usize) -> Option<i64> {
        (self.ranges.len() == 1).then(|| self.ranges[0].start() + row as i64)
    }

    /// The rows in which the player to move loses.
    pub fn lost(&self) -> Vec<usize> {
        self.select(|row| row.prospect().outcome == Outcome::Loss)
    }

    /// The rows in which some first move lets the second player win at once, if lengths are known.
    pub fn lost_after_a_bad_move(&self) -> Option<Vec<usize>> {
        let is_bad = |next: Position| wins_on(next.prospect()) == Some((Outcome::Win, 1));
        let has_bad_move = |row: &Position| row.moves().any(|chosen| is_bad(row.after(chosen)));
        self.game.has_lengths().then(|| self.select(has_bad_move))
    }

    /// Explains the row that takes longest to play, or else the last.
    pub fn explain(&self, text: &mut Text) {
        let example = self.rows.iter().max_by_key(|row| row.prospect().length);
        let example = example.expect("something is asked");
        let name = example.phrase();
        text.say(format!("Every row is found in the same way. Take {name} as an example."));
        explain(example, text);
    }

    fn select(&self, is_wanted: impl Fn(&Position) -> bool) -> Vec<usize> {
        (0..self.rows.len()).filter(|&row| is_wanted(&self.rows[row])).collect()
    }

    /// All of `rows`: as positions, or as numbers with long runs shortened, `0..4, 6, 7`.
    fn spell(&self, rows: &[usize]) -> String {
        let name = |&row: &usize| {
            self.number(row).map_or_else(|| self.rows[row].phrase(), |number| number.to_string())
        };
        let run = |run: &[usize]| match run {
            [first, _, _, .., last] if self.ranges.len() == 1 => {
                vec![format!("{}..{}", name(first), name(last))]
            }
            _ => run.iter().map(name).collect(),
        };
        let items: Vec<_> = rows.chunk_by(|low, high| low + 1 == *high).flat_map(run).collect();
        if items.is_empty() { "none".into() } else { items.join(", ") }
    }

    fn tabulate(&self, text: &mut Text) {
        let has = |field: fn(Prospect) -> bool| self.rows.iter().any(|row| field(row.prospect()));
        let points = self.game.listing.has.points;
        let kept =
            [true, true, has(|it| it.length.is_some()), has(|it| it.value.is_some()), points];
        let shown = |cells: Vec<String>| {
            let cells = cells.into_iter().zip(kept.into_iter().chain([true]));
            cells.filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect()
        };
        let rows = self.rows.iter().map(|row| {
            let prospect @ Prospect { length, value, difference, .. } = row.prospect();
            let best = row.advice().map_or(String::new(), |best| row.after(best).to_string());
            shown(cells![row, result(prospect), cell(length), cell(value), cell(difference), best])
        });
        let best = if points { "best move" } else { "winning move" };
        text.table(
            shown(cells!["position", "result", "length", "value", "difference", best]),
            rows,
        );
    }

    /// For two ranges: the results, and then any values or differences.
    fn draw_grids(&self, text: &mut Text) {
        let (down, across) = (&self.ranges[0], &self.ranges[1]);
        let mut grid = |caption: &str, entry: fn(Prospect) -> Option<String>| {
            let entries: Vec<_> = self.rows.iter().map(|row| entry(row.prospect())).collect();
            if entries.iter().any(Option::is_some) {
                let lines = down.clone().zip(entries.chunks(across.clone().count()));
                let line =
                    |(label, line): (i64, &[_])| cells![label; line.iter().cloned().map(cell)];
                text.say(caption);
                text.table(cells![""; across.clone()], lines.map(line));
            }
        };
        grid(GRID_LEGEND, |prospect| {
            let letter = match prospect.draw {
                Some(Draw::Tie) => "T",
                Some(Draw::Endless) => "D",
                Some(Draw::Either) => "TD",
                None if prospect.outcome == Outcome::Win => "W",
                None => "L",
            };
            Some(wins_on(prospect).map_or(letter.into(), |(_, turn)| format!("{letter}{turn}")))
        });
        grid("The Grundy values:", |prospect| Some(prospect.value?.to_string()));
        grid("The first total less the second:", |prospect| Some(prospect.difference?.to_string()));
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::default();
        if self.ranges.len() == 2 {
            self.draw_grids(&mut text)
        } else {
            self.tabulate(&mut text)
        }
        let line = |words: &str, rows: Vec<usize>| format!("{words}: {}.", self.spell(&rows));
        let drawn = self.select(|row| row.prospect().outcome == Outcome::Draw);
        let mut lines =
            vec![line("Lost for the player to move", self.lost()), line("Drawn", drawn)];
        if let Some(after_a_bad_move) = self.lost_after_a_bad_move() {
            let won = |who, turn| self.select(|row| wins_on(row.prospect()) == Some((who, turn)));
            let (first, second, not_sooner) =
                (Outcome::Win, Outcome::Loss, "cannot force it sooner");
            lines.extend([
                line("The first player wins on their move 1", won(first, 1)),
                line("The second player wins on their move 1", won(second, 1)),
                "\nFor tasks 19, 20 and 21 of the school exam:".into(),
                line("The second player wins on their move 1 after a bad move", after_a_bad_move),
                line(
                    &format!("The first player wins on their move 2, and {not_sooner}"),
                    won(first, 2),
                ),
                line(
                    &format!("The second player wins by their move 2, and {not_sooner}"),
                    won(second, 2),
                ),
            ]);
        }
        lines.extend(self.guess.map(|Guess { start, length, of_values }| {
            let what = if of_values { "values" } else { "winners" };
            format!("\nA guess, not proved: from {start} on, the {what} have the period {length}.")
        }));
        text.say(lines.join("\n"));
        text.fmt(f)
    }
}

fn cell(entry: Option<impl ToString>) -> String {
    entry.map_or("-".into(), |entry| entry.to_string())
}

/// The result, and on which of their own turns the winner wins. To be handed a won ending takes a
/// turn too.
fn wins_on(Prospect { outcome, length, .. }: Prospect) -> Option<(Outcome, u32)> {
    Some((outcome, if outcome == Outcome::Win { length? / 2 + 1 } else { length?.div_ceil(2) }))
}

fn result(prospect: Prospect) -> String {
    let winner = match prospect.draw {
        Some(draw) => return draw.to_string(),
        None if prospect.outcome == Outcome::Win => "first",
        None => "second",
    };
    match wins_on(prospect) {
        None => format!("{winner} wins"),
        Some(_) if prospect.length == Some(0) => format!("{winner} has won"),
        Some((_, turn)) => format!("{winner} wins on move {turn}"),
    }
}

/// A last stretch with one winner is no period: it mostly means that lost positions are rare.
fn guess(
    game: &Game,
    range: &RangeInclusive<i64>,
    solve: impl FnOnce(RangeInclusive<i64>) -> Option<Game>,
) -> Option<Guess> {
    let mut rows: Vec<_> = game.starts().map(|start| start.prospect()).collect();
    let values: Option<Vec<_>> = rows.iter().map(|row| row.value).collect();
    let winners: Vec<_> = rows.iter().map(|row| row.outcome).collect();
    let of_values = values.and_then(|values| periodic_tail(&values));
    let of_winners = periodic_tail(&winners).filter(|&(_, length)| length > 1);
    of_values.or(of_winners)?;
    let further = solve(range.end().checked_add(1)?..=range.end().checked_add(FURTHER_ROWS)?)?;
    rows.extend(further.starts().map(|start| start.prospect()));
    [(of_values, true), (of_winners, false)].into_iter().find_map(|(tail, of_values)| {
        let (start, length) = tail?;
        let is_same = |(row, later): (&Prospect, &Prospect)| {
            row.outcome == later.outcome && (!of_values || row.value == later.value)
        };
        let holds = rows[start..].iter().zip(&rows[start + length..]).all(is_same);
        holds.then(|| Guess { start: range.start() + start as i64, length, of_values })
    })
}

/// The start and the period of the longest tail that shows its period three times, if that tail is
/// over half of the list.
fn periodic_tail<T: PartialEq>(items: &[T]) -> Option<(usize, usize)> {
    // The prefix function of the reversed list: how far each tail overlaps itself.
    let from_end = |place: usize| &items[items.len() - 1 - place];
    let mut overlaps = vec![0; items.len()];
    for place in 1..items.len() {
        let mut overlap = overlaps[place - 1];
        while overlap > 0 && from_end(place) != from_end(overlap) {
            overlap = overlaps[overlap - 1];
        }
        overlaps[place] = overlap + usize::from(from_end(place) == from_end(overlap));
    }
    let tails = (MIN_ITEMS.max(items.len() / 2 + 1)..=items.len()).rev();
    let mut periods = tails.map(|tail| (tail, tail - overlaps[tail - 1]));
    let (tail, period) = periods.find(|&(tail, period)| tail >= MIN_REPEATS * period)?;
    Some((items.len() - tail, period))
}
