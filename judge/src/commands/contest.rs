//! `chomp-judge contest`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chomp_text::{counted, printable};
use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use super::setup::{CompilerArgs, JobArgs, LimitArgs, MOST_TESTS, ScaleArgs, SetupArgs};
use crate::contest::Contest;
use crate::contest::entries::{self, Entry};
use crate::contest::results::{self, Results};
use crate::contest::review::Reviewer;
use crate::contest::standings::{self, Standing, Standings, Terms};
use crate::contest::vault::Vault;
use crate::judging::report::RunReport;
use crate::process::interrupt;

/// Judge every source in a folder on the same tests, and write the standings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("seed", |seed| seed.help("Decides the messages and the bot's choices [default: a fresh one]")))]
pub struct Args {
    /// The folder of the entries, each one source file; it is never changed
    #[arg(value_name = "DIR")]
    sources: PathBuf,
    /// A new or empty folder for the standings, the pages and the logs
    #[arg(long, value_name = "RESULTS")]
    out: PathBuf,
    /// How many tests to play, at most 10000
    #[arg(long, value_name = "N", default_value_t = chomp_jury::olympiad::TESTS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_TESTS))]
    tests: u32,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Write no pages, which saves the time for their advice and replays
    #[arg(long)]
    no_pages: bool,
    /// Take the pages' best play from this table file, instead of the built-in and released tables
    #[arg(long, value_name = "FILE", conflicts_with = "no_pages")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    scale: ScaleArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    compilers: CompilerArgs,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge contest class --out results              # then open results/index.html
  chomp-judge contest class --out again --seed 12345   # the same tests as with that seed before

An entry is named after its file. Ctrl-C keeps the entries that have finished.
This is not a security sandbox: the entries run with your rights.";

pub fn execute(args: &Args) -> anyhow::Result<ExitCode> {
    let (entries, passed_over) = entries::find(&args.sources)?;
    for other in &passed_over {
        output::note(format_args!("note: passed over {}: {}", other.file, other.why.words().0));
    }
    ensure!(
        !entries.is_empty(),
        "{} holds no source; put each entry there as one file, such as anna.cpp",
        args.sources.display()
    );
    let contest = args.contest()?;
    for entry in &entries {
        contest.compilers.check(&entry.source).with_context(|| entry.file.clone())?;
    }
    let reviewer = || Reviewer::new(args.tables.as_deref(), args.scale.full_marks, contest.jobs);
    let reviewer = (!args.no_pages).then(reviewer).transpose()?;
    interrupt::defer()?;
    let mut results = Results { vault: Vault::claim(&args.out, &args.sources)?, reviewer };

    let mut standings = Standings {
        terms: Terms::of(&contest, args.setup.bot),
        kept_apart: true,
        entries: Vec::new(),
        not_judged: Vec::new(),
        passed_over,
    };
    let judged = judge_all(&contest, &entries, &mut results, &mut standings);
    let unfinished = &entries[standings.entries.len()..];
    if let Some(first) = unfinished.first() {
        let (done, all) = (standings.entries.len(), entries.len());
        output::note(format_args!("Stopped with {done} of {all} judged"));
        results.vault.discard(&results::folder_of(first));
    }
    if standings.entries.is_empty() {
        return judged.map(|()| ExitCode::FAILURE);
    }
    standings.not_judged = unfinished.iter().map(|entry| entry.name.clone()).collect();
    standings::rank(&mut standings.entries);

    // Neither failure may cost the other's copy of the standings.
    let published = results.publish(&standings);
    if args.json { output::print_json(&standings) } else { output::print(standings.to_string()) }?;
    judged.and(published)?;
    conclude(&standings, args)
}

impl Args {
    fn contest(&self) -> anyhow::Result<Contest> {
        // JavaScript and jq would round a seed of more than 53 bits.
        let fresh = || getrandom::u64().map(|bits| bits >> 11).context("cannot draw a seed");
        let seed = self.setup.seed.map_or_else(fresh, Ok)?;
        let hidden = [&self.sources, &self.out].into_iter().chain(&self.setup.message);
        Ok(Contest {
            setup: self.setup.resolve_with_seed(self.scale.full_marks, seed)?,
            compilers: self.compilers.resolve(),
            limits: self.limits.resolve(),
            tests: self.tests,
            jobs: self.jobs.resolve(),
            hidden: hidden.cloned().collect(),
        })
    }
}

/// Adds the entries to the standings in their order, until Ctrl-C or a failure to keep results.
fn judge_all(
    contest: &Contest,
    entries: &[Entry],
    results: &mut Results,
    standings: &mut Standings,
) -> anyhow::Result<()> {
    let tests = u64::from(contest.tests);
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests  {wide_msg}")?;
    let progress = ProgressBar::new(tests * entries.len() as u64).with_style(style);
    for (entry, done) in entries.iter().zip(0..).take_while(|_| interrupt::check().is_ok()) {
        progress.set_position(tests * done);
        progress.set_message(printable(&entry.name));
        let folder = results::folder_of(entry);
        let outcome = contest.judge(entry, &mut results.vault, &folder, || progress.inc(1))?;
        if interrupt::check().is_err() && outcome.tests.len() < contest.tests as usize {
            break;
        }
        let standing = Standing::new(entry, &outcome, contest.tests);
        results.add_entry(&folder, &standing, &outcome, &standings.terms)?;
        if !outcome.tests.is_empty() {
            let (bot, kept_apart) = (standings.terms.bot, !outcome.ran_unconfined);
            let report = RunReport::new(&contest.setup, bot, outcome.tests, kept_apart);
            results.add_json(&folder.join("report.json"), &report)?;
        }
        standings.kept_apart &= !outcome.ran_unconfined;
        standings.entries.push(standing);
    }
    progress.finish_and_clear();
    Ok(())
}

fn conclude(standings: &Standings, args: &Args) -> anyhow::Result<ExitCode> {
    if !standings.kept_apart {
        output::note(
            "warning: this system did not keep the runs apart, so an entry could have passed its \
             message through a file",
        );
    }
    let first = if args.no_pages { args.out.clone() } else { args.out.join(results::INDEX) };
    let seed = standings.terms.seed;
    output::note(format_args!(
        "Wrote {}. For the same tests again: --seed {seed}",
        first.display()
    ));
    let errors = standings.entries.iter().filter_map(|it| Some((&it.file, it.error.as_ref()?)));
    let unplayed =
        errors.inspect(|(file, error)| output::note(format_args!("{file}: {error}"))).count();
    ensure!(
        unplayed == 0,
        "the judge could not play every test of {}",
        counted(unplayed as u64, "source")
    );
    Ok(ExitCode::SUCCESS)
}
