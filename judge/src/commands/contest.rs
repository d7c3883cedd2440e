//! `chomp-judge contest`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::ensure;
use chomp_jury::olympiad;
use chomp_output::Folder;
use chomp_text::counted;
use clap::ArgMatches;

use crate::contest::class::{self, Class};
use crate::contest::pages::{INDEX, PUBLIC};
use crate::contest::review::Reviewer;
use crate::contest::standings::Standings;
use crate::contest::terms::Terms;
use crate::contest::{Contest, results};
use crate::judging::test::Setup;
use crate::options::{JobArgs, Options};
use crate::package::solutions::full_marks_warning;
use crate::process::interrupt;
use crate::{input, output};

/// Judge a class's sources on the same tests, and write the standings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("seed", |seed| seed.help("Decides the messages and the bot's choices [default: a fresh one]")))]
pub struct Args {
    /// The class's folder, with a file or a subfolder for each pupil; it is never changed
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// A new or empty folder, or this contest's earlier results
    #[arg(long, value_name = "RESULTS")]
    out: PathBuf,
    /// Play this pupil's sources again, though they have not changed; may be repeated
    #[arg(long, value_name = "NAME")]
    rejudge: Vec<String>,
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
    options: Options,
}

const EXAMPLES: &str = "\
Examples:
  chomp-judge contest class --out results                  # then open results/index.html
  chomp-judge contest class --out results                  # later: only new and changed sources
  chomp-judge contest class --out results --rejudge anna

A later call keeps the first one's seed and options, and goes on where a stopped one ended.
This is not a security sandbox: the entries run with your rights.";

/// `typed` tells the options that were given from those that have their default.
pub fn execute(args: &Args, typed: &ArgMatches) -> anyhow::Result<()> {
    class::check_places(&args.class, &args.out)?;
    let folder = Folder::claim(&args.out)?;
    let (stored, records) = (Terms::read(&folder)?, results::read(&args.out)?);
    let mut terms = Terms::new(args.options.clone(), args.tables.as_deref())?;
    if let Some(stored) = &stored {
        terms = terms.continuing(stored, typed, &args.out, &records)?;
    }
    let (setup, languages) = (terms.options.settle()?, terms.options.languages.resolve()?);
    let class = Class::find(&args.class, &languages)?;
    args.check(&class)?;
    let (jobs, tests) = (args.jobs.resolve(), terms.options.tests);
    let Setup { params, scale, seed, .. } = setup;
    let tables = (!args.no_pages).then(|| input::candidate_tables(terms.tables.as_deref()));
    let reviewer = tables.transpose()?.map(|tables| Reviewer::new(&setup, tables, jobs));
    if stored.is_none() {
        let warning = full_marks_warning(params, scale, tests.min(olympiad::TESTS), seed);
        warning.iter().for_each(output::note);
    }

    interrupt::defer()?;
    terms.store(&setup, &args.out)?;
    let hidden = [&args.class, &args.out].into_iter().chain(&terms.message).chain(&class.links);
    let sources = class.pupils.values().map(|pupil| pupil.sources.len() as u64).sum();
    let mut contest = Contest {
        hidden: hidden.cloned().collect(),
        again: terms.options.again(&args.class, &args.out),
        folder: args.out.clone(),
        options: terms.options,
        setup,
        languages,
        jobs,
        reviewer,
        broken: BTreeMap::new(),
        judged: 0,
        progress: output::progress(sources * u64::from(tests), "tests"),
    };
    let standings = contest.judge(class, records, &args.rejudge);
    output::note(format_args!("Judged {} of {} now", contest.judged, counted(sources, "source")));
    // The standings are printed even if they cannot be written, and the other way round.
    let published = contest.publish(&standings);
    if !args.json {
        let (games, bot) = (params.describe(), contest.options.setup.bot.name());
        output::print(format!("{games}, {bot} bot, seed {seed}\n\n"))?;
    }
    output::print_report(&standings, args.json)?;
    let mut troubled = BTreeMap::<_, Vec<_>>::new();
    for entry in &standings.entries {
        entry.best.error.iter().for_each(|it| troubled.entry(it).or_default().push(&*entry.name));
    }
    for (error, names) in troubled {
        output::note(format_args!("Not judged: {}: {error}", names.join(", ")));
    }
    published?;
    conclude(&contest, &standings)
}

impl Args {
    fn check(&self, class: &Class) -> anyhow::Result<()> {
        for other in &class.passed_over {
            output::note(format_args!("note: passed over {}: {}", other.file, other.words));
        }
        let folder = self.class.display();
        ensure!(
            !class.pupils.is_empty(),
            "{folder} holds no source; put each pupil's there as a file, such as anna.cpp, or in a \
             folder of the pupil's name"
        );
        for name in &self.rejudge {
            ensure!(
                class.pupils.contains_key(&class::key(name)),
                "--rejudge: {folder} has no pupil `{name}`; give the name as the standings show it"
            );
        }
        Ok(())
    }
}

fn conclude(contest: &Contest, standings: &Standings) -> anyhow::Result<()> {
    if !standings.kept_apart {
        output::note(
            "warning: this system did not keep the runs apart. A single note left for run 2 \
             fails, but an entry could keep a note for each test, or read the results",
        );
    }
    if contest.has_pages() {
        let [coach, class] = [INDEX, PUBLIC].map(|page| contest.folder.join(page));
        let (coach, class) = (coach.display(), class.display());
        output::note(format_args!("Wrote {coach} for you, and {class} for the class"));
    } else {
        output::note(format_args!("Wrote {}", contest.folder.display()));
    }
    output::note(format_args!("For the same tests again: {}", contest.again));
    if let Some(entry) = standings.entries.first()
        && let Some(attempt) = entry.counted()
    {
        let appeal = contest.options.appeal(&attempt.source());
        output::note(format_args!("For an appeal, such as {}'s: {appeal}", entry.name));
    }
    ensure!(
        standings.not_judged.is_empty(),
        "the judge could not finish its work for {}; the same command goes on from here",
        counted(standings.not_judged.len() as u64, "pupil")
    );
    Ok(())
}
