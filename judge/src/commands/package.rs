//! `chomp-judge package` and `chomp-judge kit`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use chomp_jury::olympiad;
use chomp_output::unused_path;
use chomp_text::counted;

use crate::languages::LanguageArgs;
use crate::options::{BoardArgs, JobArgs, ScaleArgs};
use crate::output;
use crate::package::formats::{Format, Package};
use crate::package::solutions::{self, Expected, full_marks_warning};
use crate::package::{Destination, Problem, kit};

/// Run 1 shows the message, so a contestant could search this many seeds for the one that made it.
const GUESSABLE_SEEDS: u64 = 1 << 48;
/// That of the testing tool's tests.
const KIT_SEED: u64 = 1;

/// Write the problem as a package for a contest system
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub struct Args {
    /// The system that will judge it
    #[arg(long, value_enum)]
    format: Format,
    #[command(flatten)]
    problem: ProblemArgs,
    /// If the folder exists, move it to DIR-1, DIR-2 and so on once the package is ready
    #[arg(long)]
    move_earlier: bool,
    /// Decides the messages and the bot's choices [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The source of a solution that gets full marks; may be repeated [default: our spy in C++]
    #[arg(long = "solution", value_name = "FILE")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    languages: LanguageArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge package --format kattis -o chompspy
  chomp-judge package --format icpc -o chompspy.zip --solution mine.cpp
  chomp-judge package --format dmoj -o chompspy --n 12 --m 10000 --full-marks 80

It first judges the solutions that it ships, and refuses one that does not get what it should.
Keep the seed and the package from the contestants: either one gives away every message.";

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let path = &args.problem.output;
    let earlier = (args.move_earlier && path.is_dir()).then(|| unused_path(path));
    let mut destination = Destination::claim(earlier.as_ref().unwrap_or(path))?;
    let seed = args.seed.map_or_else(getrandom::u64, Ok).context("cannot draw a seed")?;
    let (problem, languages) = (args.problem.resolve()?, args.languages.resolve()?);

    let (mut solutions, mut warning) = (solutions::load(&args.solutions)?, None);
    if solutions.is_empty() {
        warning = full_marks_warning(problem.params, problem.scale, problem.tests, seed);
        let expected = if warning.is_some() { Expected::PartialMarks } else { Expected::FullMarks };
        solutions.extend(solutions::our_spy(problem.params, expected));
    }
    solutions.extend(solutions::flawed());
    let package = Package { problem, seed, solutions: &solutions };
    let files = package.build(args.format, matches!(destination, Destination::Zip(_)))?;
    let mut remarks = package.try_solutions(&languages, args.jobs.resolve())?;
    if let Some(earlier) = earlier {
        drop(destination);
        fs::rename(path, &earlier).with_context(|| format!("cannot move {}", path.display()))?;
        output::note(format_args!("note: moved the earlier folder to {}", earlier.display()));
        destination = Destination::claim(path)?;
    }
    destination.write(&files)?;

    report_written(path, &problem);
    output::print(format!("seed {seed}\n"))?;
    remarks.extend(warning.map(|it| it + ". Or add a better solution with --solution"));
    if args.seed.is_some() && seed < GUESSABLE_SEEDS {
        let risk = "a solution could find so small a seed, and with it the message";
        remarks.push(format!("warning: {risk}. For a contest, leave out --seed"));
    }
    remarks.iter().for_each(output::note);
    Ok(())
}

pub const KIT_EXAMPLES: &str = "\
Examples:
  chomp-judge kit -o kit.zip
  chomp-judge kit -o kit --n 12 --m 10000 --full-marks 80

The kit is in English and Russian, and its tool needs only Python. It holds no secret.";

pub fn write_kit(args: &ProblemArgs) -> anyhow::Result<()> {
    let destination = Destination::claim(&args.output)?;
    let problem @ Problem { params, scale, tests, .. } = args.resolve()?;
    destination.write(&kit::files(&problem)?)?;
    report_written(&args.output, &problem);
    full_marks_warning(params, scale, tests, KIT_SEED).iter().for_each(output::note);
    Ok(())
}

// Which problem is set, and where it goes.
#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A new or empty folder; a new name that ends in .zip gets an archive instead
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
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
    fn resolve(&self) -> anyhow::Result<Problem> {
        let (params, scale) = (self.board.params(self.m)?, self.scale.full_marks);
        let (tests, milliseconds) = (self.tests, self.time_limit);
        Ok(Problem { params, scale, tests, milliseconds, is_pass_or_fail: false })
    }
}

fn report_written(path: &Path, problem: &Problem) {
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
