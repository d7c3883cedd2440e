//! A class's sources, judged on the same tests. Each is judged once, however often the contest is
//! called.

pub mod class;
pub mod pages;
pub mod results;
pub mod review;
pub mod spreadsheet;
pub mod standings;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail};
use chomp_jury::rules::bot::BotKind;
use chomp_text::printable;
use class::{Pupil, Source};
use indicatif::{ProgressBar, ProgressStyle};
use results::{Attempt, Record, Records, Test};
use review::Reviewer;
use standings::{Card, Standing};

use crate::judging::report::RunReport;
use crate::judging::suite::{Judged, Suite};
use crate::judging::test::{Setup, TestResult};
use crate::languages::{Languages, ToolError};
use crate::process::interrupt;
use crate::process::launcher::Launcher;
use crate::process::limits::Limits;

const STOPPED: &str = "the contest was stopped";

pub struct Contest {
    pub setup: Setup,
    pub bot: BotKind,
    pub languages: Languages,
    pub limits: Limits,
    pub tests: u32,
    pub jobs: usize,
    /// What no entry may read, where the system can see to that.
    pub hidden: Vec<PathBuf>,
}

impl Contest {
    /// Gives each pupil a row, and says how many sources had to be judged for that. `again` has the
    /// keys of those whose earlier results no longer hold. Without a reviewer, attempts get no
    /// advice and no replay.
    pub fn judge(
        &self,
        pupils: BTreeMap<String, Pupil>,
        mut records: Records,
        again: &[String],
        reviewer: Option<Reviewer>,
    ) -> anyhow::Result<(Vec<Standing>, u64)> {
        let sources: usize = pupils.values().map(|pupil| pupil.sources.len()).sum();
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests  {wide_msg}")?;
        let progress = ProgressBar::new(sources as u64 * u64::from(self.tests)).with_style(style);
        let mut call =
            Call { contest: self, reviewer, progress, broken: HashMap::new(), judged: 0 };
        let enter = |(key, pupil): (String, Pupil)| {
            let record = records.take(&pupil.name);
            call.enter(pupil, record, again.contains(&key))
        };
        let entries = pupils.into_iter().map(enter).collect();
        call.progress.finish_and_clear();
        Ok((entries, call.judged))
    }
}

/// One call's work on a contest.
struct Call<'a> {
    contest: &'a Contest,
    reviewer: Option<Reviewer>,
    progress: ProgressBar,
    /// What is wrong with a language's tools, so that its other sources need not be tried.
    broken: HashMap<String, String>,
    judged: u64,
}

impl Call<'_> {
    /// Judges what the pupil's record lacks, or everything `again`.
    ///
    /// An error may be the entry's doing, so it must cost the next one nothing. It may also be the
    /// host's, so it is no verdict: that source stays unjudged until the next call.
    fn enter(&mut self, pupil: Pupil, mut record: Record, again: bool) -> Standing {
        let outdated = if again { record.attempts.len() } else { 0 };
        let mut cards = Vec::new();
        for source in &pupil.sources {
            let next = self.progress.position() + u64::from(self.contest.tests);
            self.progress.set_message(printable(&source.file));
            let mut place = None;
            let done = class::read_source(&source.path).and_then(|text| {
                place = record.find(&source.language, &text);
                let current = match place.filter(|&place| place >= outdated) {
                    Some(place) => place,
                    None => *place.insert(self.add_attempt(source, &text, &mut record)?),
                };
                self.review(&mut record, current)
            });
            let mut card = place.map_or_else(Card::default, |place| Card::of(&record, place));
            (card.file, card.language) = (Some(source.file.clone()), Some(source.language.clone()));
            card.error = done.err().map(|error| format!("{error:#}"));
            cards.push(card);
            self.progress.set_position(next);
        }
        Standing::new(pupil, record, cards)
    }

    /// Returns its place in the record. After an error nothing of it is left.
    fn add_attempt(
        &mut self,
        source: &Source,
        text: &[u8],
        record: &mut Record,
    ) -> anyhow::Result<usize> {
        if interrupt::check().is_err() {
            bail!(STOPPED);
        } else if let Some(error) = self.broken.get(&source.language) {
            bail!("{error}");
        }
        let mut attempt = record.next_attempt(source);
        let saved = results::write(&record.copy_of(&attempt), text)
            .and_then(|()| self.play(source, record, &mut attempt))
            .and_then(|()| record.save(&attempt));
        if let Err(error) = saved {
            let _ = fs::remove_dir_all(record.folder_of(&attempt));
            if interrupt::check().is_err() {
                bail!(STOPPED);
            } else if error.is::<ToolError>() {
                self.broken.insert(source.language.clone(), format!("{error:#}"));
            }
            return Err(error);
        }
        self.judged += 1;
        record.attempts.push(attempt);
        Ok(record.attempts.len() - 1)
    }

    /// Builds the copy and not the pupil's own file, so that an appeal meets just the same.
    fn play(&self, source: &Source, record: &Record, attempt: &mut Attempt) -> anyhow::Result<()> {
        let Contest { setup, bot, languages, tests, jobs, hidden, .. } = self.contest;
        let (folder, copy) = (record.folder_of(attempt), record.copy_of(attempt));
        let (numbers, limits) = (1..=*tests, languages.limits(&copy, self.contest.limits));
        let command = match languages.build(&copy, limits, hidden)? {
            Ok(command) => command,
            Err(message) => {
                attempt.tests =
                    numbers.map(|it| Test::from(&TestResult::not_compiled(it))).collect();
                attempt.compile_error = Some(message.to_string());
                return results::write(&folder.join("compiler.txt"), format!("{message}\n"));
            }
        };
        let mut launcher = Launcher::new(command, limits).hiding(hidden.clone());
        launcher.is_entry = true;
        launcher.handed_in = source.path.parent().map(Into::into);
        let suite = Suite { setup, launcher: &launcher, numbers, jobs: *jobs };
        let Judged { tests: played, error } = suite.judge(|played| {
            self.progress.inc(1);
            played.save(&folder)
        });
        if error.is_some() || played.len() < *tests as usize {
            return Err(error.context(STOPPED)?);
        }
        attempt.tests = played.iter().map(Test::from).collect();
        attempt.kept_apart = launcher.keeps_runs_apart();
        let report = RunReport::new(setup, *bot, played, attempt.kept_apart);
        results::write_json(&folder.join("report.json"), &report)
    }

    /// Gives an attempt its advice and its replay, unless it has them.
    fn review(&mut self, record: &mut Record, place: usize) -> anyhow::Result<()> {
        let attempt = &record.attempts[place];
        if let Some(reviewer) = &mut self.reviewer
            && attempt.review.is_none()
            && attempt.compile_error.is_none()
        {
            match reviewer.review(attempt, &record.folder_of(attempt)) {
                // The verdicts are final, and the next call makes up for the rest.
                Err(_) if interrupt::check().is_err() => return Ok(()),
                review => record.attempts[place].review = Some(review?),
            }
            record.save(&record.attempts[place])?;
        }
        Ok(())
    }
}
