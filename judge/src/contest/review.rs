//! What an attempt's games show: the advice of `analyse`, and a replay of its worst test.

use std::path::Path;

use anyhow::Context;
use chomp_jury::{Params, Scale, Verdict};
use chomp_review::analysis::report::{Analyst, LogReport, Report};
use chomp_review::page::PageData;
use chomp_review::page::replay::Replay;
use chomp_spy::Tables;
use chomp_text::Words;
use serde::{Deserialize, Serialize};

use super::pages::INDEX;
use super::results::{self, Attempt, Mark, Test};
use crate::judging::kept;
use crate::judging::test::Setup;
use crate::process::interrupt;
use crate::saved;

/// The work on a game grows with its board. This is 3,000 games on the olympiad's.
const MOST_CELLS: u64 = 3000 * 32 * 32;

#[derive(Serialize, Deserialize)]
pub struct Review {
    /// There is none if an accepted test has too many games.
    pub advice: Option<Words>,
    /// The number of the worst test.
    pub worst: u32,
    pub has_replay: bool,
}

pub struct Reviewer {
    tables: Vec<Tables>,
    params: Params,
    scale: Scale,
    /// One for each thread.
    analysts: Vec<Analyst>,
}

impl Reviewer {
    pub fn new(&Setup { params, scale, .. }: &Setup, tables: Vec<Tables>, jobs: usize) -> Self {
        Self { tables, params, scale, analysts: (0..jobs).map(|_| Analyst::new(scale)).collect() }
    }

    /// Gives an attempt its advice and its replay, unless it has them.
    pub fn complete(&mut self, attempt: &mut Attempt) -> anyhow::Result<()> {
        if attempt.review.is_some() || attempt.compile_error.is_some() {
            return Ok(());
        }
        match self.review(attempt) {
            // The verdicts are final, and the next call makes up for the rest.
            Err(_) if interrupt::check().is_err() => return Ok(()),
            review => attempt.review = Some(review?),
        }
        attempt.save()
    }

    /// Writes the replay into the attempt's folder.
    fn review(&mut self, Attempt { tests, folder, file, .. }: &Attempt) -> anyhow::Result<Review> {
        let Self { tables, params, scale, analysts } = self;
        let open = &|test: &Test| -> anyhow::Result<_> {
            interrupt::check()?;
            let path = kept::log_path(folder, test.mark.test);
            let opened = saved::open(&path, tables, |_| {})?;
            let mut opened = opened.with_context(|| path.display().to_string())?;
            // With `--message` the judge accepts games that are too few for a random message.
            opened.shortfall.take_if(|_| test.fault.is_none());
            Ok(opened)
        };
        // A class must not wait for the advice and the replay of a flood of games.
        let is_too_long =
            &|test: &Test| test.mark.tally.games > MOST_CELLS / params.n().pow(2) as u64;
        let analyse = &|analyst: &mut Analyst, test: &Test| -> anyhow::Result<LogReport> {
            if let Some(fault) = test.fault.as_ref().filter(|_| is_too_long(test)) {
                return Ok(LogReport::failed(*params, test.mark.tally, fault));
            }
            let mut report = analyst.analyse(String::new(), &open(test)?);
            // The advice needs no others, and they can be many.
            report.blunders.iter_mut().for_each(|all| all.retain(|blunder| blunder.decisive));
            Ok(report)
        };
        let worst = worst(tests).context("no test was played")?;
        let mut review =
            Review { advice: None, worst: worst.mark.test, has_replay: !is_too_long(worst) };
        if !tests.iter().any(|test| test.fault.is_none() && is_too_long(test)) {
            let shares = tests.chunks(tests.len().div_ceil(analysts.len()));
            let reports: Vec<_> = std::thread::scope(|scope| {
                let threads = shares.zip(analysts).map(|(share, analyst)| {
                    scope.spawn(move || {
                        share.iter().map(|it| analyse(analyst, it)).collect::<Vec<_>>()
                    })
                });
                let threads: Vec<_> = threads.collect();
                let reports =
                    threads.into_iter().flat_map(|it| it.join().expect("no analyst panics"));
                reports.collect::<anyhow::Result<_>>()
            })?;
            review.advice = Some(Report::new(&reports, *scale).advice_words());
        }
        if review.has_replay {
            let log = kept::log_path(Path::new(""), review.worst);
            let name = format!("{file}: {}", log.display());
            let data = PageData::new(*params, Some(Replay::new(name, &open(worst)?, *scale)));
            results::write(
                &folder.join("replay.html"),
                chomp_page::written_under(INDEX, &data.json()),
            )?;
        }
        Ok(review)
    }
}

/// A failed test if there is one; else that with the fewest points, and then the fewest bits.
fn worst(tests: &[Test]) -> Option<&Test> {
    let merit = |Test { mark: Mark { verdict, tally, .. }, .. }: &Test| {
        (*verdict == Verdict::Ok, tally.score, tally.bits_per_game)
    };
    tests.iter().reduce(|worst, test| if merit(test) < merit(worst) { test } else { worst })
}

#[cfg(test)]
mod tests {
    use chomp_jury::Tally;

    use super::*;
    use crate::judging::test::TestResult;

    #[test]
    fn the_worst_test_is_the_first_failed_one_or_else_the_weakest() {
        let failed = |number| Test::from(&TestResult::not_compiled(number));
        let accepted = |test, games, lost| {
            let tally = Tally::delivered(100_000, games, lost, Scale::default());
            Test { mark: Mark { test, verdict: Verdict::Ok, tally }, ..failed(test) }
        };
        let mut tests = vec![accepted(1, 115, 0), accepted(2, 118, 0), accepted(3, 116, 0)];
        assert_eq!(worst(&tests).unwrap().mark.test, 2);
        tests.push(accepted(4, 110, 2));
        assert_eq!(worst(&tests).unwrap().mark.test, 4);
        tests.extend([5, 6].map(failed));
        assert_eq!(worst(&tests).unwrap().mark.test, 5);
    }
}
