//! Heap games whose rules the user gives.

use std::io::{self, Write};

use anyhow::{Context, Result};
use chomp_games::heaps::HeapGame;
use clap::Subcommand;
use serde::Serialize;

use super::piles::{Piles, describe};
use crate::arguments::{list, number};
use crate::progress::Task;
use crate::report::{Answer, Details, Format};
use crate::table::Table;

#[derive(Subcommand)]
pub enum Command {
    /// Any game in which a move takes one of the listed amounts
    ///
    /// A move takes one of the amounts from one pile. The period of the Grundy values is given
    /// once it is proved, from at most 10^7 values (fewer with over 100 amounts). Without a
    /// period, larger piles are refused.
    #[command(after_help = "Examples:
  solve-game subtraction 1,3,4 100 7
  solve-game subtraction 2,5,7 --table 49")]
    Subtraction {
        /// The amounts, each from 1 to 10^4, joined by commas
        #[arg(allow_negative_numbers = true)]
        amounts: String,
        #[command(flatten)]
        piles: Piles,
    },
    /// Any octal game, such as Kayles (0.77)
    ///
    /// The k-th digit after the point says what a move that takes k stones from a pile may leave:
    /// it is the sum of 1 for nothing, 2 for one pile and 4 for two piles. A 4 before the point
    /// allows a split that takes nothing. The period of the Grundy values is given once it is
    /// proved, from at most 10^5 values. Without a period, larger piles are refused.
    #[command(
        after_help = "Examples:\n  solve-game octal 0.77 5 1000\n  solve-game octal 0.77 --table 99"
    )]
    Octal {
        /// The game's code, with up to 100 digits after the point
        code: String,
        #[command(flatten)]
        piles: Piles,
    },
}

impl Command {
    pub fn run(self, format: Format) -> Result<()> {
        let (Self::Subtraction { piles, .. } | Self::Octal { piles, .. }) = &self;
        // Bad arguments are refused before the search for a period.
        let sizes = list(&piles.sizes)?;
        piles.table.map(Table::check_size).transpose()?;
        let progress = Task::PeriodSearch.show();
        let game = match &self {
            Self::Subtraction { amounts, .. } => {
                HeapGame::subtraction(&parse_amounts(amounts)?, progress)?
            }
            Self::Octal { code, .. } => HeapGame::octal(code, progress)?,
        };
        let (answer, table) = match piles.table {
            Some(largest) => {
                let table = Table::of_values(largest, |heap| game.grundy(heap).map(Some))?;
                (Answer::default(), Some(table))
            }
            None => {
                (Answer::from_solution(game.solve(&sizes)?, |best| describe(&sizes, best)), None)
            }
        };
        let (period, preperiod) = game.period().map(|period| (period.length, period.start)).unzip();
        answer.print(format, Periodicity { period, preperiod, table })
    }
}

fn parse_amounts(amounts: &str) -> Result<Vec<u64>> {
    let parse = |word: &str| number(word.trim()).with_context(|| format!("an amount is {word:?}"));
    amounts.split(',').map(parse).collect()
}

#[derive(Serialize)]
struct Periodicity {
    period: Option<u64>,
    preperiod: Option<u64>,
    #[serde(flatten)]
    table: Option<Table>,
}

impl Details for Periodicity {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(table) = &self.table {
            table.write_text(out)?;
        }
        match self.period.zip(self.preperiod) {
            Some((period, start)) => {
                writeln!(out, "The values have period {period}, from a pile of {start} on.")
            }
            None => writeln!(out, "No period was proved."),
        }
    }
}
