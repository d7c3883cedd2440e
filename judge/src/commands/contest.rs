//! `chomp-judge contest`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chomp_jury::olympiad;
use chomp_output::Folder;
use chomp_text::counted;
use clap::ArgMatches;

use super::contest_options::{Options, Stored};
use super::output;
use super::setup::JobArgs;
use crate::contest::class::{self, Class};
use crate::contest::pages::{PUBLIC, Pages};
use crate::contest::results::{self, INDEX, Records};
use crate::contest::review::Reviewer;
use crate::contest::standings::Standings;
use crate::contest::{Contest, spreadsheet};
use crate::judging::test::Setup;
use crate::process::interrupt;
use crate::{input, package};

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
pub fn execute(args: &Args, typed: &ArgMatches) -> anyhow::Result<ExitCode> {
    class::check_places(&args.class, &args.out)?;
    let folder = Folder::claim(&args.out)?;
    let stored = Stored::read(&folder)?;
    let records = Records::read(&args.out)?;
    let mut options = match &stored {
        Some(stored) => args.options.continued(typed, stored, &args.out, &records)?,
        None => args.options.clone(),
    };
    let (setup, languages) = (options.settle()?, options.languages.resolve()?);
    let class = Class::find(&args.class, &languages)?;
    args.check(&class)?;
    let message =
        args.options.setup.message.as_deref().or_else(|| stored.as_ref()?.message.as_deref());
    let tables = args.tables.as_deref().or_else(|| stored.as_ref()?.tables.as_deref());
    let hidden = [&*args.class, &args.out].into_iter().chain(message).map(PathBuf::from);
    let contest = Contest {
        setup,
        bot: options.setup.bot,
        languages,
        limits: options.limits.resolve(),
        tests: options.tests,
        jobs: args.jobs.resolve(),
        hidden: hidden.chain(class.links.clone()).collect(),
    };
    let reviewer = || input::candidate_tables(tables).map(|it| Reviewer::new(&contest, it));
    let reviewer = (!args.no_pages).then(reviewer).transpose()?;
    let Setup { params, scale, seed, .. } = contest.setup;
    if stored.is_none()
        && let Some(warning) =
            package::full_marks_warning(params, scale, contest.tests.min(olympiad::TESTS), seed)
    {
        output::note(format_args!("warning: {warning}"));
    }

    interrupt::defer()?;
    options.store(&contest.setup, [message, tables], &args.out)?;
    let again: Vec<_> = args.rejudge.iter().map(|name| class::key(name)).collect();
    let (entries, judged) = contest.judge(class.pupils, records, &again, reviewer)?;
    let sources = entries.iter().map(|entry| entry.attempts.len() as u64).sum();
    output::note(format_args!("Judged {judged} of {} now", counted(sources, "source")));
    let standings = Standings::new(options.to_map(), entries, class.passed_over);
    // Neither failure may cost the other's copy of the standings.
    let published = args.publish(&contest, &options, &standings);
    if args.json {
        output::print_json(&standings)?;
    } else {
        let (games, bot) = (params.describe(), contest.bot.name());
        output::print(format!("{games}, {bot} bot, seed {seed}\n\n{standings}"))?;
    }
    let mut troubled = BTreeMap::<_, Vec<_>>::new();
    for entry in &standings.entries {
        entry.best.error.iter().for_each(|it| troubled.entry(it).or_default().push(&*entry.name));
    }
    for (error, names) in troubled {
        output::note(format_args!("Not judged: {}: {error}", names.join(", ")));
    }
    published?;
    args.conclude(&options, &standings)
}

impl Args {
    fn check(&self, class: &Class) -> anyhow::Result<()> {
        for other in &class.passed_over {
            output::note(format_args!("note: passed over {}: {}", other.file, other.why.words()));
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

    /// Pages that an earlier call wrote must not go stale.
    fn has_pages(&self) -> bool {
        !self.no_pages || self.out.join(INDEX).exists()
    }

    /// Writes the standings first, and each pupil's files even if another's fail.
    fn publish(
        &self,
        contest: &Contest,
        options: &Options,
        standings: &Standings,
    ) -> anyhow::Result<()> {
        results::write_json(&self.out.join("standings.json"), standings)?;
        let (again, appeal) =
            (&options.again(&self.class, &self.out), &|copy: &_| options.appeal(copy));
        let pages = self.has_pages().then_some(Pages { contest, standings, again, appeal });
        let page = pages.iter().try_for_each(|pages| pages.write_standings(&self.out));
        let table = spreadsheet::csv(standings, contest.tests);
        // On Windows this fails while Excel has the file open.
        let csv = results::write(&self.out.join("standings.csv"), table);
        let entries = standings.entries.iter().map(|entry| {
            let (record, best) = (&entry.record, entry.best.place);
            (record.show(best.map(|place| &record.attempts[place]))).with_context(|| {
                format!("cannot write to the folder {}", record.folder.display())
            })?;
            pages.iter().try_for_each(|pages| pages.write_entry(entry))
        });
        entries.fold(page.and(csv), Result::and)
    }

    fn conclude(&self, options: &Options, standings: &Standings) -> anyhow::Result<ExitCode> {
        if !standings.kept_apart {
            output::note(
                "warning: this system did not keep the runs apart. A single note left for run 2 \
                 fails, but an entry could keep a note for each test, or read the results",
            );
        }
        if self.has_pages() {
            let [coach, class] = [INDEX, PUBLIC].map(|page| self.out.join(page));
            let (coach, class) = (coach.display(), class.display());
            output::note(format_args!("Wrote {coach} for you, and {class} for the class"));
        } else {
            output::note(format_args!("Wrote {}", self.out.display()));
        }
        let again = options.again(&self.class, &self.out);
        output::note(format_args!("For the same tests again: {again}"));
        if let Some(entry) = standings.entries.first()
            && let Some(place) = entry.best.place
        {
            let appeal = options.appeal(&entry.record.copy_of(&entry.record.attempts[place]));
            output::note(format_args!("For an appeal, such as {}'s: {appeal}", entry.name));
        }
        ensure!(
            standings.not_judged.is_empty(),
            "the judge could not finish its work for {}; the same command goes on from here",
            counted(standings.not_judged.len() as u64, "pupil")
        );
        Ok(ExitCode::SUCCESS)
    }
}
