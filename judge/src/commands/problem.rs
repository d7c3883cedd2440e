//! The options that say which problem is set.

use std::path::Path;

use chomp_jury::olympiad;
use chomp_text::counted;

use super::output;
use super::setup::{BoardArgs, ScaleArgs};
use crate::package::problem::Problem;

#[derive(clap::Args)]
pub struct ProblemArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// The bits in the message, from 1 to 1000000
    #[arg(long, default_value_t = olympiad::M as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    m: u64,
    /// How many tests, at most 99; each is worth 10 points
    #[arg(long, value_name = "N", default_value_t = olympiad::TESTS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=99))]
    tests: u32,
    #[command(flatten)]
    scale: ScaleArgs,
    /// CPU time for each run, from 0.1 to 600
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = in_milliseconds)]
    time_limit: u32,
}

fn in_milliseconds(text: &str) -> Result<u32, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.1..=600.0).contains(seconds));
    Ok((seconds.ok_or("expected seconds from 0.1 to 600, such as 2.5")? * 1e3).round() as u32)
}

impl ProblemArgs {
    pub fn resolve(&self) -> anyhow::Result<Problem> {
        let (params, scale) = (self.board.params(self.m)?, self.scale.full_marks);
        Ok(Problem { params, scale, tests: self.tests, milliseconds: self.time_limit })
    }
}

pub fn report_written(path: &Path, problem: &Problem) {
    output::note(format_args!(
        "Wrote {}: {} with {}, full marks at {} bits a game, {} s a run",
        path.display(),
        counted(problem.tests.into(), "test"),
        problem.params.describe(),
        problem.scale,
        problem.seconds()
    ));
    if problem.most_games() == 0 {
        output::note("warning: nobody can get full marks, since m is less than --full-marks");
    }
}
