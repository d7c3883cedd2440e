//! A class's sources, judged on the same tests. Each is judged once, however often the contest is
//! called.

pub mod class;
pub mod pages;
pub mod results;
pub mod review;
mod spreadsheet;
pub mod standings;
pub mod terms;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use chomp_text::printable;
use class::{Class, Source};
use indicatif::ProgressBar;
use results::{Attempt, Record, Records, Test};
use review::Reviewer;
use standings::{Card, Standing, Standings};

use crate::judging::report::RunReport;
use crate::judging::suite::{Judged, Suite};
use crate::judging::test::{Setup, TestResult};
use crate::languages::{Languages, ToolError};
use crate::options::Options;
use crate::process::interrupt;

const STOPPED: &str = "the contest was stopped";

/// One call's work on a contest.
pub struct Contest {
    pub options: Options,
    pub setup: Setup,
    pub languages: Languages,
    pub jobs: usize,
    /// That of the results.
    pub folder: PathBuf,
    /// What no entry may read, where the system can see to that.
    pub hidden: Vec<PathBuf>,
    /// The command that plays the same tests again.
    pub again: String,
    /// Without one, attempts get no advice and no replay.
    pub reviewer: Option<Reviewer>,
    /// What is wrong with a language's tools, so that its other sources need not be tried.
    pub broken: BTreeMap<String, String>,
    /// How many sources this call has judged.
    pub judged: u64,
    pub progress: ProgressBar,
}

impl Contest {
    /// Judges what the records lack, and all the sources of the pupils named in `rejudge`.
    pub fn judge(&mut self, class: Class, mut records: Records, rejudge: &[String]) -> Standings {
        let mut entries = Vec::new();
        for (key, pupil) in class.pupils {
            let mut record = records.remove(&key).unwrap_or(Record::new(&self.folder, &pupil.name));
            let is_rejudged = rejudge.iter().any(|name| class::key(name) == key);
            let outdated = if is_rejudged { record.attempts.len() } else { 0 };
            let cards = pupil.sources.iter().map(|it| self.enter(it, &mut record, outdated));
            let cards = cards.collect();
            entries.push(Standing::new(pupil, record, cards));
        }
        self.progress.finish_and_clear();
        Standings::new(self.options.clone(), entries, class.passed_over)
    }

    /// Judges the source, unless the record has its text after the first `outdated` attempts.
    ///
    /// An error may be the entry's doing, so it must cost the next one nothing. It may also be the
    /// host's, so it is no verdict: that source stays unjudged until the next call.
    fn enter(&mut self, source: &Source, record: &mut Record, outdated: usize) -> Card {
        let next = self.progress.position() + u64::from(self.options.tests);
        self.progress.set_message(printable(&source.file));
        let mut place = None;
        let done = class::read_source(&source.path).and_then(|text| {
            place = record.find(&source.language, &text);
            let current = match place.filter(|&place| place >= outdated) {
                Some(place) => place,
                None => *place.insert(self.add_attempt(source, &text, record)?),
            };
            self.reviewer.as_mut().map_or(Ok(()), |it| it.complete(&mut record.attempts[current]))
        });
        self.progress.set_position(next);
        let mut card = place.map_or_else(Card::default, |place| Card::of(&record.attempts[place]));
        (card.file, card.language) = (Some(source.file.clone()), Some(source.language.clone()));
        Card { error: done.err().map(|error| format!("{error:#}")), ..card }
    }

    /// Returns its place in the record. After an error nothing of it is left.
    fn add_attempt(
        &mut self,
        source: &Source,
        text: &[u8],
        record: &mut Record,
    ) -> anyhow::Result<usize> {
        ensure!(interrupt::check().is_ok(), STOPPED);
        if let Some(error) = self.broken.get(&source.language) {
            bail!("{error}");
        }
        let mut attempt = record.next_attempt(source);
        let saved = results::write(&attempt.source(), text)
            .and_then(|()| self.play(source, &mut attempt))
            .and_then(|()| attempt.save());
        if let Err(error) = saved {
            let _ = fs::remove_dir_all(&attempt.folder);
            ensure!(interrupt::check().is_ok(), STOPPED);
            if error.is::<ToolError>() {
                self.broken.insert(source.language.clone(), format!("{error:#}"));
            }
            return Err(error);
        }
        self.judged += 1;
        record.attempts.push(attempt);
        Ok(record.attempts.len() - 1)
    }

    /// Builds the copy and not the pupil's own file, so that an appeal meets just the same.
    fn play(&self, source: &Source, attempt: &mut Attempt) -> anyhow::Result<()> {
        let Self { options, setup, languages, hidden, .. } = self;
        let (numbers, limits) = (1..=options.tests, options.limits());
        let mut launcher = match languages.build(&attempt.source(), limits, hidden)? {
            Ok(launcher) => launcher,
            Err(message) => {
                attempt.tests.extend(numbers.map(|it| Test::from(&TestResult::not_compiled(it))));
                attempt.compile_error = Some(message.to_string());
                return results::write(
                    &attempt.folder.join("compiler.txt"),
                    format!("{message}\n"),
                );
            }
        };
        launcher.is_entry = true;
        launcher.handed_in = source.path.parent().map(Into::into);
        let suite = Suite { setup, launcher: &launcher, numbers, jobs: self.jobs };
        let Judged { tests, error } = suite.judge(|played| {
            self.progress.inc(1);
            played.save(&attempt.folder)
        });
        error.map_or(Ok(()), Err)?;
        ensure!(tests.len() == options.tests as usize, STOPPED);
        attempt.tests = tests.iter().map(Test::from).collect();
        attempt.kept_apart = launcher.keeps_runs_apart();
        let report = RunReport::new(setup, options.setup.bot, tests, attempt.kept_apart);
        results::write_json(&attempt.folder.join("report.json"), &report)
    }

    /// Even with `--no-pages`, those that an earlier call wrote must not go stale.
    pub fn has_pages(&self) -> bool {
        self.reviewer.is_some() || self.folder.join(pages::INDEX).exists()
    }

    /// Writes the standings first, and each pupil's files even if another's fail.
    pub fn publish(&self, standings: &Standings) -> anyhow::Result<()> {
        results::write_json(&self.folder.join("standings.json"), standings)?;
        let has_pages = self.has_pages();
        let page = if has_pages { pages::write_standings(self, standings) } else { Ok(()) };
        // On Windows this fails while Excel has the file open.
        let csv = results::write(&self.folder.join("standings.csv"), spreadsheet::csv(standings));
        let entries = standings.entries.iter().map(|entry| {
            let place = || format!("cannot write to the folder {}", entry.record.folder.display());
            entry.record.show(entry.counted()).with_context(place)?;
            if has_pages { pages::write_entry(&self.options, entry) } else { Ok(()) }
        });
        entries.fold(page.and(csv), Result::and)
    }
}
