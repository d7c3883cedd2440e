//! Games on a row or a ring of things.

use anyhow::{Result, ensure};
use chomp_games::Solution;
use chomp_games::games::candies::{self, Candies, MAX_VALUE};
use chomp_games::games::rows::{RowGame, Rows};
use chomp_games::games::{bench, chords};
use clap::{Args, Subcommand};

use super::convention;
use super::piles::{Heaps, Periodicity};
use crate::arguments::signed_list;
use crate::mode::Mode;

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
    #[arg(value_name = "VALUE", required = true)]
    words: Vec<String>,
}

impl Command {
    pub fn run(self, mode: Mode) -> Result<()> {
        let read = |values: Values| signed_list(&values.words, -MAX_VALUE..=MAX_VALUE);
        match self {
            Self::Bench(rows) => run_rows(mode, &bench::GAME, &rows),
            Self::Chords(circles) => run_rows(mode, &chords::GAME, &circles),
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

fn run_rows(mode: Mode, game: &'static RowGame, heaps: &Heaps) -> Result<()> {
    let rows = Rows::new(game, convention(heaps.misere), heaps.piles.read()?);
    match heaps.piles.table {
        Some(_) => {
            heaps.run_on(rows.piles(), mode, Some(Periodicity::of(&game.values, heaps.misere)))
        }
        None => mode.run(&rows),
    }
}

/// The `total` is given if both players value the candies alike.
fn run_candies(mode: Mode, worth: &[(i64, i64)], total: Option<i64>) -> Result<()> {
    mode.run_with(&Candies::new(worth)?, |report| {
        let play = candies::solve_two_valued(worth)?;
        let place = play.best_move + 1;
        let winning_move = Some(([place], format!("eat candy {place}")));
        report.verdict(Solution { outcome: play.outcome(), grundy: None, winning_move });
        report.key("difference", play.lead);
        if let Some(total) = total {
            let (first, second) = ((total + play.lead) / 2, (total - play.lead) / 2);
            report.key("scores", [first, second]);
            report.say(format!("The first player gets {first}, and the second {second}."));
        }
        report.say(format!("The first total less the second is {}.", play.lead));
        Ok(())
    })
}
