//! `chomp-generator evaluate`.

use super::Format;
use crate::evaluate::{Estimate, Measurement, Trial, plot};
use crate::source::{Identity, Source};
use anyhow::{Result, ensure};
use chomp_jury::olympiad;
use chomp_output::Plan;
use chomp_spy::Staircase;
use clap::{Args, value_parser};
use serde::Serialize;
use std::fmt;
use std::io::Write;
use std::path::PathBuf;

/// Measure the bits that a game carries, beside simpler policies
#[derive(Args)]
#[command(after_help = "Example:\n  chomp-generator evaluate --games 100000 --plot policies.svg")]
pub struct Evaluate {
    #[command(flatten)]
    source: Source,
    /// Games to simulate, rounded up to pairs; each simpler policy plays a tenth as many
    #[arg(long, value_name = "G", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Play on a smaller board than the tables' own
    #[arg(long)]
    n: Option<usize>,
    /// Chooses the random games
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also draw the policies as an SVG bar chart; `-` is standard output
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    identity: Identity,
    n: usize,
    #[serde(flatten)]
    shipped: Measurement,
    simpler_policies: Vec<Measurement>,
}

impl Evaluate {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let loaded = self.source.load()?;
        let (tables, games) = (&loaded.tables, self.games as usize);
        let n = self.n.unwrap_or(tables.n());
        ensure!(
            (2..=tables.n()).contains(&n),
            "--n is {n}, but these tables serve n from 2 to {}",
            tables.n()
        );
        let mut plan = Plan::reading(self.source.inputs());
        let plot = self.plot.map(|path| plan.output(path)).transpose()?;

        let trial = Trial {
            tables,
            n,
            start: Staircase::square(n),
            spy_first: [true, false],
            seed: self.seed.into(),
        };
        let (shipped, simpler_policies) = (trial.shipped(games), trial.simple(games));
        let report = Report { identity: loaded.identity, n, shipped, simpler_policies };
        let Some(plot) = plot else { return self.format.print(&report, out) };
        let title = format!("Bits a game for n = {n}, k = {}", tables.k());
        let full_marks =
            ((n, tables.k()) == (olympiad::N, olympiad::K)).then_some(olympiad::FULL_MARKS_BITS);
        plot.write(plot::svg(&title, &report.policies(), full_marks).as_bytes())?;
        self.format.print_beside(&plot, &report, out)
    }
}

impl Report {
    fn policies(&self) -> Vec<&Measurement> {
        self.simpler_policies.iter().chain([&self.shipped]).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}, on {1} x {1}\n", self.identity, self.n)?;
        writeln!(
            f,
            "{:<36}{:>20}{:>20}{:>10}{:>7}",
            "policy", "bits a game", "plain count", "games", "lost"
        )?;
        let show =
            |estimate: Estimate| format!("{:.3} ± {:.3}", estimate.bits_per_game, estimate.error);
        for &Measurement { policy, estimate, plain_count, games, lost } in self.policies() {
            writeln!(
                f,
                "{policy:<36}{:>20}{:>20}{games:>10}{lost:>7}",
                show(estimate),
                show(plain_count)
            )?;
        }
        Ok(())
    }
}
