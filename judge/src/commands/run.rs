//! `chomp-judge run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use chomp_output::Plan;
use chomp_text::counted;

use super::Failed;
use crate::judging::kept::OutFolder;
use crate::judging::report::{self, RunReport};
use crate::judging::suite::{Judged, Suite};
use crate::languages::{self, CompileError};
use crate::options::{JobArgs, MOST_TESTS, Options};
use crate::output;
use crate::process::command::{find_program, is_working_script};
use crate::process::interrupt;
use crate::process::launcher::Launcher;

/// Run a solution twice on each test, and score it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = format!("The solution's source file ({}) or program, and its arguments", languages::extensions()))]
    #[arg(last = true, required = true, value_hint = clap::ValueHint::AnyPath)]
    command: Vec<OsString>,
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
    options: Options,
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

pub fn execute(args: &Args) -> anyhow::Result<()> {
    let options = &args.options;
    let setup = options.setup.resolve(options.scale.full_marks)?;
    let numbers = args.test.map_or(1..=options.tests, |number| number..=number);
    let prepare = |folder| OutFolder::prepare(folder, numbers.clone(), args.plan());
    let mut out = args.out.as_deref().map(prepare).transpose()?;
    let secrets: Vec<_> =
        out.iter().flat_map(OutFolder::secrets).chain(options.setup.message.clone()).collect();

    interrupt::defer()?;
    let mut launcher = match args.build(&secrets)? {
        Ok(launcher) => launcher,
        Err(error) => {
            args.print(&RunReport::not_compiled(&setup, options.setup.bot, numbers, &error))?;
            bail!(Failed);
        }
    };
    launcher.folder = args.cwd.clone();
    launcher.add_arguments(&args.command[1..], args.verbatim)?;
    launcher.is_entry = args.as_entry;
    let planned = numbers.clone().count();
    let suite = Suite { setup: &setup, launcher: &launcher, numbers, jobs: args.jobs.resolve() };
    let Judged { tests, error } = judge_with_progress(&suite, out.as_mut());
    let moved = out.map(OutFolder::finish).transpose();

    let finished = tests.len();
    if finished < planned && (finished > 0 || error.is_none()) {
        let word = if error.is_some() { "Stopped" } else { "Interrupted" };
        let all = counted(planned as u64, "test");
        output::note(format_args!("{word} after {finished} of {all}"));
    }
    let report = RunReport::new(&setup, options.setup.bot, tests, launcher.keeps_runs_apart())
        .saved_in(args.out.as_deref());
    if finished > 0 {
        args.print(&report)?;
    }
    error.map_or(Ok(()), Err)?;
    moved?.flatten().iter().for_each(|moved| output::note(format_args!("note: {moved}")));
    ensure!(finished == planned, Failed);
    let missed = report.missed_targets(args.min_score, args.max_lost);
    missed.iter().for_each(output::note);
    if report.all_ok() && missed.is_empty() { Ok(()) } else { bail!(Failed) }
}

fn judge_with_progress(suite: &Suite, mut out: Option<&mut OutFolder>) -> Judged {
    let planned = suite.numbers.clone().count() as u64;
    let progress = output::progress(planned, "tests");
    progress.tick();
    suite.judge(|played| {
        progress.inc(1);
        // After the last test, the report follows at once.
        if let Some(news) = report::news_of(&played.result)
            && progress.position() < planned
        {
            progress.suspend(|| output::note(news));
        }
        out.as_mut().map_or(Ok(()), |out| out.save(played))
    })
}

impl Args {
    /// The solution's own files count as inputs too.
    fn plan(&self) -> Plan {
        let files = self.command.iter().map(Path::new).filter(|word| word.is_file());
        Plan::reading(files.chain(self.options.setup.message.as_deref()))
    }

    /// The command's first word names a source, or a program that needs no build.
    fn build(&self, hidden: &[PathBuf]) -> anyhow::Result<Result<Launcher, CompileError>> {
        let (languages, limits) = (self.options.languages.resolve()?, self.options.limits());
        let (word, folder) = (&self.command[0], self.cwd.as_deref());
        if let Some(folder) = folder {
            ensure!(folder.is_dir(), "--cwd: {} is not a folder", folder.display());
        }
        // A contest builds every source, and on some disks every file is executable.
        let starts_itself = |file: &Path| !self.as_entry && is_working_script(file);
        let places = folder.into_iter().chain([Path::new("")]);
        match places.map(|place| place.join(word)).find(|file| file.is_file()) {
            Some(file) if languages.name_of(&file).is_some() && !starts_itself(&file) => {
                languages.build(&file, limits, hidden)
            }
            _ => Ok(Ok(Launcher::new(find_program(word, folder)?, limits, hidden))),
        }
    }

    fn print(&self, report: &RunReport) -> anyhow::Result<()> {
        output::print_report(report, self.json)?;
        report.remarks().iter().for_each(output::note);
        Ok(())
    }
}
