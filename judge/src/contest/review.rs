//! What an entry's games show: the advice of `analyse`, and a replay of its worst test.

use std::path::Path;
use std::sync::Mutex;

use chomp_jury::fault::Verdict;
use chomp_jury::log::Log;
use chomp_jury::rules::params::Params;
use chomp_jury::score::Scale;
use chomp_review::OpenedTest;
use chomp_review::analysis::report::{Analyst, LogReport, Report};
use chomp_review::page::PageData;
use chomp_review::page::replay::Replay;
use chomp_spy::Tables;
use chomp_text::Words;

use super::vault::Vault;
use crate::input;
use crate::judging::kept;
use crate::judging::test::TestResult;
use crate::process::interrupt;

/// The work on a game grows with its board. This is 3,000 games on the olympiad's.
const MOST_CELLS: u64 = 3000 * 32 * 32;

pub struct Reviewer {
    tables: Vec<Tables>,
    scale: Scale,
    /// One for each thread.
    analysts: Vec<Analyst>,
}

pub enum Findings {
    Advice(Words),
    /// No change that is measured would raise the score.
    Nothing,
    /// The waste is unknown, for want of tables or of games.
    Unmeasured,
    /// An accepted test [`is_too_long`].
    TooLong,
    Interrupted,
}

impl Reviewer {
    pub fn new(tables_file: Option<&Path>, scale: Scale, jobs: usize) -> anyhow::Result<Self> {
        let analysts = (0..jobs).map(|_| Analyst::new(scale)).collect();
        Ok(Self { analysts, tables: input::candidate_tables(tables_file)?, scale })
    }

    /// `folder` is where the vault has the tests' logs.
    pub fn advise(
        &mut self,
        tests: &[TestResult],
        params: Params,
        vault: &Vault,
        folder: &Path,
    ) -> anyhow::Result<Findings> {
        if tests.iter().any(|test| test.fault.is_none() && is_too_long(test, params)) {
            return Ok(Findings::TooLong);
        }
        // The vault reads one file at a time.
        let (vault, tables) = (&Mutex::new(vault), &self.tables);
        let analyse = &|analyst: &mut Analyst, test: &TestResult| -> anyhow::Result<LogReport> {
            if let Some(fault) = test.fault.as_ref().filter(|_| is_too_long(test, params)) {
                return Ok(LogReport::failed(params, test.tally, fault));
            }
            let log = load(&vault.lock().expect("no reader panics"), folder, test)?;
            let opened = OpenedTest::judged(log, test.fault.clone(), tables);
            let mut report = analyst.analyse(String::new(), &opened);
            // The advice needs no others, and they can be many.
            report.blunders.iter_mut().for_each(|all| all.retain(|blunder| blunder.decisive));
            Ok(report)
        };
        let shares = tests.chunks(tests.len().div_ceil(self.analysts.len()).max(1));
        let reports: Vec<_> = std::thread::scope(|scope| {
            let threads = shares.zip(&mut self.analysts).map(|(share, analyst)| {
                let share = share.iter().take_while(|_| interrupt::check().is_ok());
                scope.spawn(move || share.map(|test| analyse(analyst, test)).collect::<Vec<_>>())
            });
            let threads: Vec<_> = threads.collect();
            let reports = threads.into_iter().flat_map(|it| it.join().expect("no analyst panics"));
            reports.collect::<anyhow::Result<_>>()
        })?;
        let report = Report::new(&reports, self.scale);
        Ok(match report.advice {
            _ if reports.len() < tests.len() => Findings::Interrupted,
            Some(_) => Findings::Advice(report.advice_words()),
            None if report.waste.is_none() => Findings::Unmeasured,
            None => Findings::Nothing,
        })
    }

    /// The page that replays one test.
    pub fn replay(
        &self,
        test: &TestResult,
        vault: &Vault,
        folder: &Path,
    ) -> anyhow::Result<String> {
        let log = load(vault, folder, test)?;
        let name = kept::log_path(folder, test.number);
        let name = name.strip_prefix(super::vault::ENTRIES)?.display().to_string();
        let opened = OpenedTest::judged(log, test.fault.clone(), &self.tables);
        let replay = Replay::new(name, &opened, self.scale);
        Ok(chomp_page::written(&PageData::new(opened.log.params(), Some(replay)).json()))
    }
}

/// Whether the test has too many games to advise on or replay while a class waits.
pub fn is_too_long(test: &TestResult, params: Params) -> bool {
    test.tally.games > MOST_CELLS / params.n().pow(2) as u64
}

/// A failed test if there is one; else that with the fewest points, and then the fewest bits.
pub fn worst(tests: &[TestResult]) -> Option<&TestResult> {
    let merit =
        |it: &TestResult| (it.verdict == Verdict::Ok, it.tally.score, it.tally.bits_per_game);
    tests.iter().reduce(|worst, test| if merit(test) < merit(worst) { test } else { worst })
}

fn load(vault: &Vault, folder: &Path, test: &TestResult) -> anyhow::Result<Log> {
    Ok(Log::read_partial(&vault.get(&kept::log_path(folder, test.number))?[..])?)
}

#[cfg(test)]
mod tests {
    use chomp_jury::score::Tally;

    use super::*;

    #[test]
    fn the_worst_test_is_the_first_failed_one_or_else_the_weakest() {
        let accepted = |number, games, lost| TestResult {
            verdict: Verdict::Ok,
            tally: Tally::delivered(100_000, games, lost, Scale::default()),
            ..TestResult::not_compiled(number)
        };
        let mut tests = vec![accepted(1, 115, 0), accepted(2, 118, 0), accepted(3, 116, 0)];
        assert_eq!(worst(&tests).unwrap().number, 2);
        tests.push(accepted(4, 110, 2));
        assert_eq!(worst(&tests).unwrap().number, 4);
        tests.extend([5, 6].map(TestResult::not_compiled));
        assert_eq!(worst(&tests).unwrap().number, 5);
    }
}
