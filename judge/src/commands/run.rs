//! `chomp-judge run`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use chomp_jury::olympiad;
use chomp_text::counted;
use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use super::run_report::RunReport;
use super::setup::{ScaleArgs, SetupArgs};
use crate::judging::kept;
use crate::judging::suite::Suite;
use crate::process::command::SolutionCommand;
use crate::process::interrupt;
use crate::process::launcher::Launcher;
use crate::process::limits::Limits;
use crate::saved;

const MOST_TESTS: i64 = 10_000;

/// Run a solution twice on each test, and score it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The solution's program and its arguments
    #[arg(last = true, required = true, value_hint = clap::ValueHint::AnyPath)]
    command: Vec<OsString>,
    /// How many tests to play, at most 10000
    #[arg(long, value_name = "N", default_value_t = olympiad::TESTS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_TESTS))]
    tests: u32,
    /// Play only the test with this number
    #[arg(long, value_name = "N", conflicts_with = "tests")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_TESTS))]
    test: Option<u32>,
    /// How many tests to play at once, at most one for each core [default: half the cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Start the solution in this folder instead of a fresh one for each run
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Pass the solution's arguments as they are, even those that name paths
    #[arg(long)]
    verbatim: bool,
    /// Keep each test's log, secret, answer, stderr and fault in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Exit with code 1 if the total score is lower
    #[arg(long, value_name = "POINTS")]
    min_score: Option<u32>,
    /// Exit with code 1 if more games are lost in all tests together
    #[arg(long, value_name = "GAMES")]
    max_lost: Option<u64>,
    #[command(flatten)]
    scale: ScaleArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge run -- ./solution
  chomp-judge run --tests 1 --n 10 --k 3 --m 200 --out logs -- python3 solution.py
  chomp-judge run --test 7 --out logs -- ./solution
  chomp-judge run --bot hostile --max-lost 0 -- ./solution
  chomp-judge run --cwd classes -- java Main

This is not a security sandbox: the solution runs with your rights.";

#[derive(clap::Args)]
#[command(next_help_heading = "Limits for each run")]
struct LimitArgs {
    /// CPU time, of the solution and its children together
    #[arg(long, value_name = "SECONDS", default_value_t = 3.0, value_parser = positive)]
    time_limit: f64,
    /// Resident memory, of the solution and its children together
    #[arg(long, value_name = "MB", default_value_t = 1024.0, value_parser = positive)]
    memory_limit: f64,
    /// Time on the clock [default: three times the time limit, plus 2]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    wall_limit: Option<f64>,
}

impl LimitArgs {
    fn resolve(&self) -> Limits {
        // In whole milliseconds, so that the default prints as people would write it.
        let default_wall = (3e3 * self.time_limit + 2e3).round() / 1e3;
        let wall_seconds = self.wall_limit.unwrap_or(default_wall);
        Limits { cpu_seconds: self.time_limit, memory_mb: self.memory_limit, wall_seconds }
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e9);
    number.ok_or("expected a number above 0 and up to 1e9, such as 2.5")
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let setup = args.setup.resolve(args.scale.full_marks)?;
    let command = SolutionCommand::new(&args.command, args.cwd.as_deref(), args.verbatim)?;
    let launcher = Launcher::new(command, args.limits.resolve());
    let numbers = args.test.map_or(1..=args.tests, |number| number..=number);
    let planned = numbers.clone().count() as u64;
    let out = args.out.as_deref();
    out.map(saved::prepare_folder).transpose()?;
    // With more jobs than cores, tests would starve each other into the wall limit.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = args.jobs.map_or(cores.div_ceil(2), |jobs| jobs.get().min(cores));

    interrupt::defer()?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests  {msg}")?;
    let progress = ProgressBar::new(planned).with_style(style);
    progress.tick();
    let suite = Suite { setup: &setup, launcher: &launcher, numbers, jobs, out };
    let tests = suite.judge(|result| {
        progress.set_message(format!("last: {}", result.verdict.code()));
        progress.inc(1);
    });
    progress.finish_and_clear();

    let tests = tests?;
    let finished: Vec<_> = tests.iter().map(|test| test.number).collect();
    let interrupted = (finished.len() as u64) < planned;
    if interrupted {
        output::note(format_args!(
            "Interrupted after {} of {}",
            finished.len(),
            counted(planned, "test")
        ));
        if finished.is_empty() {
            return Ok(ExitCode::FAILURE);
        }
    }
    let report = RunReport::new(&setup, args.setup.bot, tests);
    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(report.to_string())?;
    }
    report.remarks().iter().for_each(output::note);
    out.and_then(|folder| kept::note_on_other_tests(folder, &finished))
        .iter()
        .for_each(output::note);
    if interrupted {
        return Ok(ExitCode::FAILURE);
    }
    let missed = report.missed_targets(args.min_score, args.max_lost);
    missed.iter().for_each(output::note);
    Ok(if report.all_ok() && missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
