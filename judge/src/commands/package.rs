//! `chomp-judge package`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::output;
use super::problem::{self, ProblemArgs};
use super::setup::{CompilerArgs, JobArgs};
use crate::package::destination::Destination;
use crate::package::problem::Problem;
use crate::package::solutions::{self, Expected, Solution};
use crate::package::{Format, Package, trial};

/// Run 1 shows the message, so a contestant could search this many seeds for the one that made it.
const GUESSABLE_SEEDS: u64 = 1 << 48;

/// Write the problem as a package for a contest system
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub struct Args {
    /// The system that will judge it
    #[arg(long, value_enum)]
    format: Format,
    /// A new or empty folder; a new name that ends in .zip gets an archive instead
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    /// Decides the messages and the bot's choices [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The source of a solution that gets full marks; may be repeated [default: our spy in C++]
    #[arg(long = "solution", value_name = "FILE")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    compilers: CompilerArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge package --format kattis -o chompspy
  chomp-judge package --format icpc -o chompspy.zip --solution mine.cpp
  chomp-judge package --format dmoj -o chompspy --n 12 --m 10000 --full-marks 80

It first judges the solutions that it ships, and refuses one that does not get what it should.
Keep the seed and the package from the contestants: either one gives away every message.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let destination = Destination::new(&args.output)?;
    let seed = args.seed.map_or_else(getrandom::u64, Ok).context("cannot draw a seed")?;
    let problem = args.problem.resolve()?;

    let mut warnings = Vec::new();
    let mut solutions = solutions::load(&args.solutions)?;
    if solutions.is_empty() {
        solutions.extend(our_spy(&problem, seed, &mut warnings));
    }
    solutions.extend(solutions::flawed());
    let package = Package { problem: &problem, seed, solutions: &solutions };
    let files = package.build(args.format, destination.is_zip())?;
    let remarks = trial::judge_all(package, &args.compilers.resolve(), args.jobs.resolve())?;
    destination.write(&files)?;

    problem::report_written(&args.output, &problem);
    output::print(format!("seed {seed}\n"))?;
    if args.seed.is_some() && seed < GUESSABLE_SEEDS {
        let risk = "a solution could find so small a seed, and with it the message";
        warnings.push(format!("{risk}. For a contest, leave out --seed"));
    }
    remarks.iter().for_each(output::note);
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    Ok(ExitCode::SUCCESS)
}

/// Our spy, if it can play these tests, and a warning unless it gets full marks in them.
fn our_spy(problem: &Problem, seed: u64, warnings: &mut Vec<String>) -> Option<Solution> {
    let (spy, cause) = match solutions::our_spy(problem, seed) {
        Ok((spy, _)) if spy.expected == Expected::FullMarks => return Some(spy),
        Ok((spy, worst)) if worst.lost > 1 => {
            (Some(spy), format!("our spy loses up to {} games in a test. Add", worst.lost))
        }
        Ok((spy, worst)) => {
            let bits = (worst.bits_per_game * 10.0).floor() / 10.0;
            let carries = format!("our spy carries {bits} bits a game in its worst test");
            (Some(spy), format!("{carries}. Lower --full-marks to that or less, or add"))
        }
        Err(error) => (None, format!("{error:#}. Add")),
    };
    warnings.push(format!("no solution here gets full marks: {cause} one with --solution"));
    spy
}
