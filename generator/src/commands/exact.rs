//! `chomp-generator exact`.

use super::Format;
use crate::exact::{LARGEST_SIDE, Optimum, bytes_needed, position_count, solve};
use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::DecimalBytes;
use serde::Serialize;
use std::fmt;
use std::io::{self, Write};

/// Work out the most bits that a game on a small board can carry without risk of losing
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator exact --n 12 --k 8")]
pub struct Exact {
    /// The side of the board, from 2 to 16
    #[arg(long, value_parser = value_parser!(u32).range(2..=LARGEST_SIDE as i64))]
    n: u32,
    /// The most cells that the bot paints in a move
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    k: u32,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    n: usize,
    k: usize,
    #[serde(flatten)]
    optimum: Optimum,
}

impl Exact {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let (n, k) = (self.n as usize, self.k as usize);
        let memory = DecimalBytes(bytes_needed(n) as u64);
        // A closed stderr is no reason to stop.
        let _ = writeln!(io::stderr(), "{} positions need {memory} of memory", position_count(n));
        self.format.print(&Report { n, k, optimum: solve(n, k)? }, out)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Optimum { first, second, mean, lost_positions } = self.optimum;
        writeln!(f, "The optimum for n = {}, k = {}, never losing", self.n, self.k)?;
        for (label, bits) in [("spy opens", first), ("bot opens", second), ("mean", mean)] {
            let bits = bits
                .map_or("no win can be forced".to_owned(), |bits| format!("{bits:.3} bits a game"));
            writeln!(f, "{label:<16}{bits}")?;
        }
        writeln!(f, "{:<16}{lost_positions}", "lost positions")
    }
}
