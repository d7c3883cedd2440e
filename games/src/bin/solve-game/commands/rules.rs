//! The user's own game, stated in Python.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chomp_games::Convention;
use chomp_games::custom::{Game, Listing, Map, Part, Position, Question, Table};
use chomp_games::lesson::Playable;
use chomp_python::Request;
use chomp_text::counted;
use clap::{Args, value_parser};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::graphs::dot;
use crate::arguments::read;
use crate::mode::Mode;
use crate::report::{Answer, Details, Move, Winner};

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
/// that splits the game into independent positions. Endless play is a draw.
///
/// This needs Python 3.8 or later. The game may have 2·10^6 positions and 5·10^7 moves.
#[derive(Args)]
#[command(verbatim_doc_comment, allow_negative_numbers = true)]
#[command(after_help = "Examples:
  solve-game rules examples/rules/two-piles.py 7 31 --explain
  solve-game rules examples/rules/two-piles.py 7 1..69
  solve-game rules examples/rules/skittles.py 5 + 4 --misere")]
pub struct Command {
    /// The Python file; `-` for standard input
    pub file: PathBuf,
    /// The position's parts. `5 + 4` is a sum, and one part may be a range, such as 1..69; put
    /// `--` before one such as -3..3
    #[arg(required = true)]
    position: Vec<String>,
    /// Whoever cannot move wins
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
        let question = Question::read(&self.position)?;
        ensure!(
            question.range.is_none() || !(self.dot || mode.play),
            "--play and --dot need one position, not a range"
        );
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        let game = Game::new(self.explore(&question)?, convention, self.limits)?;
        if let Some(range) = question.range {
            let table = &Table::new(&game, *range.start());
            let answer = || Ok((Answer::default(), Rows(table)));
            return mode.report("a range", |text| table.explain(text), answer);
        }
        let start = &game.starts().next().expect("one position was asked about");
        if self.dot {
            let Map { graph, plans, values } = Map::new(start, MAX_DRAWN)?;
            return mode.draw(|out| dot::write_strategy(out, &graph, &plans, values.as_deref(), 0));
        }
        mode.run_with(start, || {
            let describe = |best| Move::json(to_json(&start.after(best)), start.describe(&best));
            let length = start.prospect().length;
            Ok((Answer::from_solution(start.solve()?, describe), Duration { length }))
        })
    }

    fn explore(&self, Question { terms, range }: &Question) -> Result<Listing> {
        let (range, python) = (range.clone().unwrap_or(0..=0), self.python.as_deref());
        let request = Request { path: &self.file, terms, range, scale: self.limits, python };
        // The answer is still wanted when nobody reads stderr.
        let show = |text: &str| drop(writeln!(io::stderr(), "The file printed:\n{text}\n"));
        let explored = read(&self.file, |file| Ok(chomp_python::explore(file, &request, show)))?
            .with_context(|| self.file.display().to_string())?;
        Ok(Listing::new(explored.positions, explored.moves)?)
    }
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

#[derive(Serialize)]
struct Duration {
    length: Option<u32>,
}

impl Details for Duration {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(moves) = self.length else { return Ok(()) };
        writeln!(out, "The game lasts {}.", counted(moves.into(), "move"))
    }
}

struct Rows<'t>(&'t Table<'t>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = || self.0.rows.iter();
        let period = self.0.guess().map(|guess| {
            let of = if guess.of_values { "values" } else { "winners" };
            json!({"start": guess.start, "length": guess.length, "of": of})
        });
        json!({
            "table": rows().map(|row| Some(row.value?.0)).collect::<Value>(),
            "winners": rows().map(|row| json!(Winner::from(row.outcome))).collect::<Value>(),
            "lengths": rows().map(|row| row.length).collect::<Value>(),
            "lost": self.0.lost(),
            "guessed_period": period,
        })
        .serialize(serializer)
    }
}

impl Details for Rows<'_> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0)
    }
}
