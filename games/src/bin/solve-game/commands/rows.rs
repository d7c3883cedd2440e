//! Games on a row or a ring of things.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use chomp_games::games::bench::{self, Bench};
use chomp_games::games::candies::{self, Candies, MAX_VALUE};
use chomp_games::games::chords::{self, Chords};
use chomp_games::heaps::HeapGame;
use chomp_games::piles::rows::{RowGame, Rows};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::convention;
use super::piles::{Heaps, Periodicity};
use crate::arguments::signed_list;
use crate::mode::Mode;
use crate::report::{Answer, Details, Move};

#[derive(Subcommand)]
pub enum Command {
    /// Take seats on a bench, never beside anyone (Dawson's chess)
    ///
    /// A move occupies a free seat, in a row of N, that has no occupied neighbour. With several
    /// rows, a move is made in any one of them.
    #[command(after_help = "Examples:
  solve-game bench 51
  solve-game bench 5 7 9 --misere
  solve-game bench --table 99")]
    #[command(mut_arg("sizes", |sizes| {
        sizes.value_name("N").help("The seats in each row, or `-` to read them from standard input")
    }))]
    Bench(Heaps),
    /// Draw chords of a circle that never meet (Dawson's Kayles)
    ///
    /// N points are numbered around a circle. A move joins two of them by a chord that meets no
    /// other, not even at an end. With several circles, a move is made in any one of them.
    #[command(after_help = "Examples:
  solve-game chords 8
  solve-game chords 4 6 9
  solve-game chords --table 99")]
    #[command(mut_arg("sizes", |sizes| {
        let help = "The points on each circle, or `-` to read them from standard input";
        sizes.value_name("N").help(help)
    }))]
    Chords(Heaps),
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
pub struct Values {
    /// The values from left to right, or `-` to read them from standard input
    #[arg(value_name = "VALUE", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        let read = |values: Values| signed_list(&values.words, -MAX_VALUE..=MAX_VALUE);
        match self {
            Self::Bench(rows) => run_rows::<Bench>(mode, &rows, bench::values()),
            Self::Chords(circles) => run_rows::<Chords>(mode, &circles, chords::values()),
            Self::Candies(values) => {
                let values = read(values)?;
                let pairs: Vec<_> = values.iter().map(|&value| (value, value)).collect();
                run_candies(mode, &pairs, Some(values.iter().sum()))
            }
            Self::CandiesTwo(values) => {
                let values = read(values)?;
                let count = values.len();
                ensure!(count % 2 == 0, "each candy needs two values, but the list has {count}");
                let pairs: Vec<_> = values.chunks(2).map(|pair| (pair[0], pair[1])).collect();
                run_candies(mode, &pairs, None)
            }
        }
    }
}

fn run_rows<G: RowGame>(mode: Mode, heaps: &Heaps, values: &HeapGame) -> Result<()> {
    let rows = Rows::<G>::new(convention(heaps.misere), heaps.piles.read()?);
    match heaps.piles.table {
        Some(_) => heaps.run_on(rows.piles(), mode, Some(Periodicity::of(values, heaps.misere))),
        None => mode.run(&rows),
    }
}

/// The `total` is given if both players value the candies alike.
fn run_candies(mode: Mode, worth: &[(i64, i64)], total: Option<i64>) -> Result<()> {
    mode.run_with(&Candies::new(worth)?, || {
        let play = candies::solve_two_valued(worth)?;
        let scores = total.map(|total| [(total + play.lead) / 2, (total - play.lead) / 2]);
        let place = play.best_move as u64 + 1;
        let best = Move { parts: [place].into(), words: format!("eat candy {place}") };
        let answer = Answer::new(Some(play.outcome()), None, Some(best));
        Ok((answer, Totals { difference: play.lead, scores }))
    })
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
