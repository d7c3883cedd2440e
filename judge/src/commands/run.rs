//! `chomp-judge run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::ensure;
use chomp_jury::olympiad;
use chomp_output::Plan;
use chomp_text::counted;
use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use super::setup::{JobArgs, LimitArgs, MOST_TESTS, ScaleArgs, SetupArgs};
use crate::judging::kept::OutFolder;
use crate::judging::report::{self, RunReport};
use crate::judging::suite::{Judged, Suite};
use crate::languages::{self, LanguageArgs, Languages};
use crate::process::command::{SolutionCommand, is_working_script};
use crate::process::interrupt;
use crate::process::launcher::Launcher;

/// Run a solution twice on each test, and score it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = format!("The solution's source file ({}) or program, and its arguments", languages::extensions()))]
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
    #[command(flatten)]
    jobs: JobArgs,
    /// Start both runs in this folder, unconfined, instead of each in a fresh one
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Pass the solution's arguments as they are, even those that name paths
    #[arg(long)]
    verbatim: bool,
    /// Judge it as `contest` judges an entry, as for an appeal
    #[arg(long, conflicts_with = "cwd")]
    as_entry: bool,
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
    #[command(flatten)]
    languages: LanguageArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge run -- solution.cpp
  chomp-judge run -- ./solution
  chomp-judge run --tests 1 --n 10 --k 3 --m 200 --out logs -- python3 solution.py
  chomp-judge run --test 7 --out logs -- ./solution
  chomp-judge run --bot hostile --max-lost 0 -- ./solution
  chomp-judge run --cwd classes -- java Main

On Linux a run can write only in its own folder. Still, this is not a security sandbox: the
solution can read your files, and on other systems it has all your rights.";

/// What the command's first word names.
enum Solution {
    Source(PathBuf),
    Program(SolutionCommand),
}

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let setup = args.setup.resolve(args.scale.full_marks)?;
    let languages = args.languages.resolve()?;
    let solution = args.solution(&languages)?;
    let numbers = args.test.map_or(1..=args.tests, |number| number..=number);
    let prepare = |folder| OutFolder::prepare(folder, numbers.clone(), args.plan());
    let mut out = args.out.as_deref().map(prepare).transpose()?;
    let secrets: Vec<_> =
        out.iter().flat_map(OutFolder::secrets).chain(args.setup.message.clone()).collect();

    interrupt::defer()?;
    let mut limits = args.limits.resolve();
    let built = match solution {
        Solution::Source(source) => {
            limits = languages.limits(&source, limits);
            languages.build(&source, limits, &secrets)?
        }
        Solution::Program(command) => Ok(command),
    };
    let command = match built {
        Ok(command) => command.in_folder(args.cwd.as_deref()),
        Err(error) => {
            args.print(&RunReport::not_compiled(&setup, args.setup.bot, numbers, &error))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let command = command.with_arguments(&args.command[1..], args.verbatim)?;
    let mut launcher = Launcher::new(command, limits).hiding(secrets);
    launcher.is_entry = args.as_entry;
    let planned = numbers.clone().count();
    let suite = Suite { setup: &setup, launcher: &launcher, numbers, jobs: args.jobs.resolve() };
    let Judged { tests, error } = judge_with_progress(&suite, out.as_mut())?;
    let moved = out.map(OutFolder::finish).transpose();

    let finished = tests.len();
    if finished < planned && (finished > 0 || error.is_none()) {
        let word = if error.is_some() { "Stopped" } else { "Interrupted" };
        output::note(format_args!(
            "{word} after {finished} of {}",
            counted(planned as u64, "test")
        ));
    }
    let report = RunReport::new(&setup, args.setup.bot, tests, launcher.keeps_runs_apart())
        .saved_in(args.out.as_deref());
    if finished > 0 {
        args.print(&report)?;
    }
    if let Some(error) = error {
        return Err(error);
    }
    moved?.flatten().iter().for_each(|moved| output::note(format_args!("note: {moved}")));
    if finished < planned {
        return Ok(ExitCode::FAILURE);
    }
    let missed = report.missed_targets(args.min_score, args.max_lost);
    missed.iter().for_each(output::note);
    Ok(if report.all_ok() && missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn judge_with_progress(suite: &Suite, mut out: Option<&mut OutFolder>) -> anyhow::Result<Judged> {
    let planned = suite.numbers.clone().count() as u64;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests")?;
    let progress = ProgressBar::new(planned).with_style(style);
    progress.tick();
    let judged = suite.judge(|played| {
        progress.inc(1);
        // After the last test, the report follows at once.
        if let Some(news) = report::news_of(&played.result)
            && progress.position() < planned
        {
            progress.suspend(|| output::note(news));
        }
        out.as_mut().map_or(Ok(()), |out| out.save(played))
    });
    progress.finish_and_clear();
    Ok(judged)
}

impl Args {
    /// The solution's own files count as inputs too.
    fn plan(&self) -> Plan {
        let files = self.command.iter().map(Path::new).filter(|word| word.is_file());
        Plan::reading(files.chain(self.setup.message.as_deref()))
    }

    fn solution(&self, languages: &Languages) -> anyhow::Result<Solution> {
        let (word, folder) = (&self.command[0], self.cwd.as_deref());
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "--cwd: {} is not a folder", folder.display());
        }
        // A contest builds every source, and on some disks every file is executable.
        let starts_itself = |file: &Path| !self.as_entry && is_working_script(file);
        let places = folder.into_iter().chain([Path::new("")]);
        Ok(match places.map(|place| place.join(word)).find(|file| file.is_file()) {
            Some(file) if languages.name_of(&file).is_some() && !starts_itself(&file) => {
                languages.check(&file)?;
                Solution::Source(file)
            }
            _ => Solution::Program(SolutionCommand::find(word, folder)?),
        })
    }

    fn print(&self, report: &RunReport) -> anyhow::Result<()> {
        if self.json { output::print_json(report) } else { output::print(report.to_string()) }?;
        report.remarks().iter().for_each(output::note);
        Ok(())
    }
}
