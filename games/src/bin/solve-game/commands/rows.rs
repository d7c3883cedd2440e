//! Games on a row or a ring of things.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use chomp_games::Solution;
use chomp_games::games::candies::{self, MAX_VALUE, Play};
use chomp_games::games::{bench, chords};
use clap::{Args, Subcommand};
use serde::Serialize;

use crate::arguments::{number, signed_list};
use crate::report::{Answer, Details, Format, Move};
use crate::table::Table;

#[derive(Subcommand)]
pub enum Command {
    /// Take seats on a bench, never beside anyone (Dawson's chess)
    ///
    /// A move occupies a free seat, in a row of N, that has no occupied neighbour.
    #[command(after_help = "Examples:\n  solve-game bench 51\n  solve-game bench --table 99")]
    Bench(Size),
    /// Draw chords of a circle that never meet (Dawson's Kayles)
    ///
    /// N points are numbered around a circle. A move joins two of them by a chord that meets no
    /// other, not even at an end.
    #[command(after_help = "Examples:\n  solve-game chords 8\n  solve-game chords --table 99")]
    Chords(Size),
    /// Eat candies from the ends of a row, for the larger total
    ///
    /// A move eats the leftmost or the rightmost candy, until none is left. Each player wants the
    /// largest total. There are up to 10^4 candies, each worth from -10^9 to 10^9.
    #[command(after_help = "Example:\n  solve-game candies 8 15 3 7")]
    Candies(Values),
    /// Eat candies that the two players value differently
    ///
    /// Each candy is given as two values: its worth to the first player, then to the second. A
    /// move eats the leftmost or the rightmost candy. The first player wants the difference of
    /// the totals large, and the second wants it small. There are up to 10^4 candies, each worth
    /// from -10^9 to 10^9.
    #[command(after_help = "Example:\n  solve-game candies-two 5 1 4 10")]
    CandiesTwo(Values),
}

#[derive(Args)]
pub struct Size {
    /// How many there are
    #[arg(value_parser = number, required_unless_present = "table", allow_negative_numbers = true)]
    n: Option<u64>,
    /// Print the Grundy values of the sizes from 0 to N instead
    #[arg(long, value_name = "N", value_parser = number, conflicts_with = "n")]
    table: Option<u64>,
}

#[derive(Args)]
pub struct Values {
    /// The values from left to right, or `-` to read them from standard input
    #[arg(value_name = "VALUE", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

impl Command {
    pub fn run(self, format: Format) -> Result<()> {
        match self {
            Self::Bench(size) => size.run(format, bench::solve, |seat| {
                Move::new([seat + 1], format!("take seat {}", seat + 1))
            }),
            Self::Chords(size) => size.run(format, chords::solve, |(from, to)| {
                let (from, to) = (from + 1, to + 1);
                Move::new([from, to], format!("join points {from} and {to}"))
            }),
            Self::Candies(values) => {
                let values = values.read()?;
                let play = candies::solve(&values)?;
                let total: i64 = values.iter().sum();
                print_play(format, play, Some([(total + play.lead) / 2, (total - play.lead) / 2]))
            }
            Self::CandiesTwo(values) => {
                let values = values.read()?;
                let count = values.len();
                ensure!(count % 2 == 0, "each candy needs two values, but the list has {count}");
                let pairs: Vec<_> = values.chunks(2).map(|pair| (pair[0], pair[1])).collect();
                print_play(format, candies::solve_two_valued(&pairs)?, None)
            }
        }
    }
}

impl Size {
    fn run<M>(
        self,
        format: Format,
        solve: fn(u64) -> chomp_games::Result<Solution<M>>,
        describe: fn(M) -> Move,
    ) -> Result<()> {
        match self.table {
            Some(largest) => Table::of_solutions(largest, solve)?.print(format),
            None => {
                let size = self.n.expect("clap requires a size or a table");
                Answer::from_solution(solve(size)?, describe).print(format, ())
            }
        }
    }
}

impl Values {
    fn read(&self) -> Result<Vec<i64>> {
        signed_list(&self.words, -MAX_VALUE..=MAX_VALUE)
    }
}

fn print_play(format: Format, play: Play, scores: Option<[i64; 2]>) -> Result<()> {
    let place = play.best_move as u64 + 1;
    let best = Move::new([place], format!("eat candy {place}"));
    Answer::new(Some(play.outcome()), None, Some(best))
        .print(format, Totals { difference: play.lead, scores })
}

#[derive(Serialize)]
struct Totals {
    difference: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[i64; 2]>,
}

impl Details for Totals {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some([first, second]) = self.scores {
            writeln!(out, "The first player gets {first}, and the second {second}.")?;
        }
        writeln!(out, "The first total less the second is {}.", self.difference)
    }
}
