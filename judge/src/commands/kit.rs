//! `chomp-judge kit`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::problem::{self, ProblemArgs};
use crate::package::destination::Destination;
use crate::package::{Scoring, kit};

/// Write what contestants need: the statement, a guide, a testing tool and starters
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A new or empty folder; a new name that ends in .zip gets an archive instead
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge kit -o kit.zip
  chomp-judge kit -o kit --n 12 --m 10000 --full-marks 80

The kit is in English and Russian, and its tool needs only Python. It holds no secret.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let destination = Destination::new(&args.output)?;
    let problem = args.problem.resolve()?;
    destination.write(&kit::files(&problem, Scoring::Partial)?)?;
    problem::report_written(&args.output, &problem);
    Ok(ExitCode::SUCCESS)
}
