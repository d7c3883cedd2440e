//! Several tests of one solution, and the order of their runs.

use std::ops::RangeInclusive;

use chomp_jury::{Chance, Purpose};

use super::cores::{Cores, Seat};
use super::runs::Runner;
use super::test::{Setup, Test, TestResult};
use crate::process::launcher::{Launcher, Role};

/// The most tests whose logs wait for their second runs at once. Each may hold a file open.
const MOST_IN_ROUND: usize = 100;

pub struct Suite<'a> {
    pub setup: &'a Setup,
    pub launcher: &'a Launcher,
    pub numbers: RangeInclusive<u32>,
    pub jobs: usize,
}

pub struct Judged {
    /// In order. After Ctrl-C or an error they are those that finished.
    pub tests: Vec<TestResult>,
    /// Why the judge could not go on. The solution is not to blame.
    pub error: Option<anyhow::Error>,
}

impl Suite<'_> {
    /// `on_test` gets each test as it finishes, and is the only chance to save its files.
    pub fn judge(&self, mut on_test: impl FnMut(&mut Test) -> anyhow::Result<()>) -> Judged {
        let mut tests = Vec::new();
        let mut finish = |mut test: Test| {
            test.mark();
            let handled = on_test(&mut test);
            tests.push(test.result);
            handled
        };
        let numbers: Vec<_> = self.numbers.clone().collect();
        let outcome = if self.launcher.is_entry && !self.launcher.keeps_runs_apart() {
            numbers.chunks(MOST_IN_ROUND).try_for_each(|round| self.play_apart(round, &mut finish))
        } else {
            self.play(self.unplayed(&numbers), Role::Receiver, finish)
        };
        tests.sort_by_key(|test| test.number);
        Judged { tests, error: outcome.err() }
    }

    /// All first runs, and then the second runs in another order. Where nothing stops an entry from
    /// leaving the message in a file, that file is then another test's.
    fn play_apart(
        &self,
        numbers: &[u32],
        mut finish: impl FnMut(Test) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut halfway = Vec::new();
        self.play(self.unplayed(numbers), Role::Spy, |test| {
            if test.is_over() {
                return finish(test);
            }
            halfway.push(test);
            Ok(())
        })?;
        halfway.sort_by_key(|test| test.result.number);
        Chance::new(self.setup.seed, numbers[0], Purpose::Order).derange(&mut halfway);
        self.play(halfway, Role::Receiver, finish)
    }

    fn unplayed(&self, numbers: &[u32]) -> Vec<Test<'_>> {
        numbers.iter().map(|&number| Test::new(self.setup, number)).collect()
    }

    fn play<'a>(
        &self,
        tests: Vec<Test<'a>>,
        last_run: Role,
        done: impl FnMut(Test<'a>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let work = |test: &mut Test, seat: &Seat| {
            Runner { launcher: self.launcher, seat }.play_up_to(last_run, test)
        };
        Cores::new(self.launcher, self.jobs).share(tests, work, done)
    }
}
