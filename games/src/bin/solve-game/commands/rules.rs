//! The user's own game, stated in Python.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chomp_games::custom::{Draw, Game, Listing, Part, Position, Prospect, Question, Table};
use chomp_games::lesson::Playable;
use chomp_games::lesson::text::GLUE;
use chomp_games::{Outcome, Solution};
use chomp_python::{Explored, Request, explore};
use chomp_text::counted;
use clap::{Args, value_parser};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::convention;
use crate::arguments::read;
use crate::dot;
use crate::mode::Mode;
use crate::report::{Report, winner};

const MAX_DRAWN: usize = 500;

/// Your own game, stated in a few lines of Python
///
/// FILE defines a function `moves`, which takes the parts of a position and returns or yields the
/// next positions:
///
///     def moves(a, b):
///         return [] if a + b >= 50 else [(a + 1, b), (a, 3 * b)]
///
/// A position is a whole number, a string, or a tuple or list of those. {"sum": [p, q]} is a move
/// that splits the game into independent positions, and {"to": p, "points": 3} is one that scores.
/// Whoever cannot move loses, unless a function `ending` returns "win" or "tie" for that position.
/// If the players differ, add the parameter `*, player`, which gets 1 or 2. Endless play is a draw.
///
/// This needs Python 3.8 or later. The game may have 2·10^6 positions and 5·10^7 moves.
#[derive(Args)]
#[command(verbatim_doc_comment)]
#[command(after_help = "Examples:
  solve-game rules examples/rules/two-piles.py 7 31 --explain
  solve-game rules examples/rules/two-piles.py 7 1..69
  solve-game rules examples/rules/skittles.py 5 + 4 --misere")]
pub struct Command {
    /// The Python file; `-` for standard input
    pub file: PathBuf,
    /// The position's parts. `5 + 4` is a sum, and parts may be ranges, such as 1..69; put
    /// `--` before one such as -3..3
    #[arg(required = true)]
    position: Vec<String>,
    /// Whoever cannot move wins; with `ending`, wins and losses change places
    #[arg(long)]
    misere: bool,
    /// Write a Graphviz picture instead, of up to 500 positions
    #[arg(long)]
    dot: bool,
    /// Multiply the limits on size, time and memory by N, up to 100
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100))]
    limits: u32,
    /// The Python to run [default: python3 or python; on Windows, first py]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        let Question { terms, ranges } = Question::read(&self.position)?;
        ensure!(
            ranges.is_empty() || !(self.dot || mode.play),
            "--play and --dot need one position, not a range"
        );
        let file = || self.file.display().to_string();
        let source = read(&self.file, |file| Ok(chomp_python::read(file)))?.with_context(file)?;
        let solve = |ranges: &[_], printed: fn(&str)| {
            let (path, python, scale) = (&*self.file, self.python.as_deref(), self.limits);
            let request = Request { path, source: &source, terms: &terms, ranges, scale, python };
            let Explored { positions, moves } = explore(&request, printed).with_context(file)?;
            anyhow::Ok(Game::new(Listing::new(positions, moves)?, convention(self.misere), scale)?)
        };
        // The answer is still wanted when nobody reads stderr.
        let game =
            solve(&ranges, |text| drop(writeln!(io::stderr(), "The file printed:\n{text}\n")))?;
        if !ranges.is_empty() {
            let table = &Table::new(&game, ranges, |further| solve(&[further], |_| {}).ok());
            let explain = |text: &mut _| table.explain(text);
            return mode.survey("a range", explain, |report| {
                report_table(report, table);
                Ok(())
            });
        }
        let start = &game.starts().next().expect("one position was asked about");
        if self.dot {
            let (positions, arrows) = start.map(MAX_DRAWN).with_context(|| {
                format!("a picture holds at most {MAX_DRAWN} positions; start nearer the end")
            })?;
            let boxes = positions.iter().map(|at| (label(at), at.prospect().outcome));
            return mode.draw(|out| dot::write_game(out, boxes, arrows.into_iter(), 0));
        }
        mode.run_with(start, |report| {
            report_position(report, start);
            Ok(())
        })
    }
}

fn report_position(report: &mut Report, start: &Position) {
    let Prospect { outcome, value, length, difference, draw } = start.prospect();
    let spell = |best| (to_json(&start.after(best)), start.describe(&best).replace(GLUE, " "));
    report.verdict(Solution { outcome, grundy: value, winning_move: start.advice().map(spell) });
    report.key("length", length);
    report.key("draw", draw.map(|draw| if draw == Draw::Endless { "endless" } else { "tie" }));
    report.key_if_any("difference", difference);
    report.list("moves", winning_moves(start));
    report.say(match (difference, length, draw) {
        (Some(lead), ..) => format!("The first total less the second is {lead}."),
        (_, Some(moves), _) => format!("The game lasts {}.", counted(moves.into(), "move")),
        (.., Some(Draw::Tie)) => "Best play leads to a tie.".into(),
        (.., Some(Draw::Either)) => "Best play may end in a tie, or go on for ever.".into(),
        (.., Some(Draw::Endless)) => "Best play never ends.".into(),
        (.., None) => return,
    });
}

fn report_table(report: &mut Report, table: &Table) {
    if let Report::Text(_) = report {
        return report.say(table);
    }
    let Table { ranges, rows, guess, .. } = table;
    let column = |entry| Column { ranges, rows, entry };
    report.key("table", column(|row| json!(row.prospect().value.map(|value| value.0))));
    report.key("winners", column(|row| json!(winner(row.prospect().outcome))));
    report.key("lengths", column(|row| json!(row.prospect().length)));
    if rows[0].prospect().difference.is_some() {
        report.key("differences", column(|row| json!(row.prospect().difference)));
    }
    report.key("moves", column(|row| winning_moves(row).collect()));
    let name = |row| table.number(row).map_or_else(|| to_json(&rows[row]), Value::from);
    let names = |rows: Vec<usize>| rows.into_iter().map(name).collect::<Value>();
    report.key("lost", names(table.lost()));
    report.key("lost_after_a_bad_move", table.lost_after_a_bad_move().map(names));
    let period = guess.map(|guess| {
        let of = if guess.of_values { "values" } else { "winners" };
        json!({"start": guess.start, "length": guess.length, "of": of})
    });
    report.key("guessed_period", period);
}

/// The lines of a position's box in a picture.
fn label(position: &Position) -> Vec<String> {
    let Prospect { outcome, value, length, difference, draw } = position.prospect();
    let result = match (draw, position.player()) {
        (Some(draw), _) => draw.to_string(),
        (_, Some(player)) if outcome == Outcome::Win => format!("player {player} wins"),
        (_, Some(player)) => format!("player {} wins", 3 - player),
        (_, None) => format!("{} wins", winner(outcome)),
    };
    let length = length.map(|moves| format!(", {}", counted(moves.into(), "move")));
    let lines = [
        Some(position.to_string()),
        position.player().map(|player| format!("player {player} moves")),
        Some(result + &length.unwrap_or_default()),
        value.map(|value| format!("value {value}")),
        difference.map(|difference| format!("difference {difference}")),
    ];
    lines.into_iter().flatten().collect()
}

fn winning_moves(from: &Position) -> impl Iterator<Item = Value> {
    from.winning_positions().map(|next| to_json(&next))
}

/// A list of parts, or a sum as the file would give it.
fn to_json(position: &Position) -> Value {
    fn part(of: &Part) -> Value {
        match of {
            // Many readers of JSON would round a longer number.
            Part::Number(digits) => digits.parse::<i64>().map_or(json!(digits), Value::from),
            Part::Truth(truth) => json!(truth),
            Part::None => Value::Null,
            Part::Text(text) => json!(text),
            Part::List(items) | Part::Tuple(items) => items.iter().map(part).collect(),
        }
    }
    let term = |parts: &Vec<Part>| match &parts[..] {
        [only] if !part(only).is_array() => part(only),
        _ => parts.iter().map(part).collect(),
    };
    match &position.terms()[..] {
        [parts] => parts.iter().map(part).collect(),
        terms => json!({"sum": terms.iter().map(term).collect::<Value>()}),
    }
}

/// An entry for each row, in lists that are as deep as there are ranges.
struct Column<'t> {
    ranges: &'t [RangeInclusive<i64>],
    rows: &'t [Position<'t>],
    entry: fn(&Position) -> Value,
}

impl Serialize for Column<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((first, ranges)) = self.ranges.split_first() else {
            return (self.entry)(&self.rows[0]).serialize(serializer);
        };
        let groups = self.rows.chunks(self.rows.len() / first.clone().count());
        serializer.collect_seq(groups.map(|rows| Self { ranges, rows, entry: self.entry }))
    }
}
