//! Judging a package's solutions on its own tests, before it is written.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use chomp_jury::fault::Verdict;
use chomp_jury::rules::bot::{BotKind, Strategy};
use chomp_jury::score::{FULL_MARKS, Tally};
use chomp_text::counted;
use indicatif::{ProgressBar, ProgressStyle};

use super::Package;
use super::problem::Problem;
use super::solutions::{Expected, Solution};
use crate::judging::suite::Suite;
use crate::judging::test::{Setup, TestResult};
use crate::languages::{Compilers, Language};
use crate::process::interrupt;
use crate::process::launcher::Launcher;
use crate::process::limits::Limits;

struct Trial<'a> {
    problem: &'a Problem,
    setup: Setup,
    compilers: &'a Compilers,
    jobs: usize,
}

/// Fails at the first solution that does not get what it should. Returns remarks for the coach,
/// which name those that could not be tried.
pub fn judge_all(
    Package { problem, seed, solutions }: Package,
    compilers: &Compilers,
    jobs: usize,
) -> anyhow::Result<Vec<String>> {
    let Problem { params, scale, .. } = *problem;
    let strategy = Strategy::new(BotKind::Random, params)?;
    let setup = Setup { params, seed, strategy, scale, fixed_message: None };
    let trial = Trial { problem, setup, compilers, jobs };

    interrupt::defer()?;
    let copies = tempfile::tempdir().context("cannot make a temporary folder")?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} solutions  {msg}")?;
    let progress = ProgressBar::new(solutions.len() as u64).with_style(style);
    let mut remarks = Vec::new();
    for solution in progress.wrap_iter(solutions.iter()) {
        progress.set_message(solution.name.clone());
        // A copy by itself, as in the package, where no header or module of the coach's is near.
        let copy = copies.path().join(&solution.name);
        let name = solution.origin.as_deref().unwrap_or(Path::new(&solution.name)).display();
        if Language::of(&copy).is_none() {
            remarks
                .push(format!("note: {name} was not tried: the judge does not know its language"));
        } else if let Err(missing) = compilers.check(&copy) {
            remarks.push(format!("note: {name} was not tried: {missing}"));
        } else {
            let habits = trial.judge(solution, &copy).inspect_err(|_| progress.finish_and_clear());
            let habits =
                habits.with_context(|| format!("{name} must get {}", solution.expected))?;
            remarks.extend(habits.iter().map(|habit| format!("warning: in {name}, {habit}")));
        }
    }
    progress.finish_and_clear();
    interrupt::check()?;
    Ok(remarks)
}

impl Trial<'_> {
    /// Returns the solution's habits that another judge may not forgive.
    fn judge(&self, solution: &Solution, copy: &Path) -> anyhow::Result<BTreeSet<String>> {
        let limits = Limits::with_time(self.problem.seconds());
        fs::write(copy, &solution.source)?;
        let built = self.compilers.build(copy, limits, &[]);
        fs::remove_file(copy)?;
        let launcher = Launcher::new(built?.context("it does not compile")?, limits);
        // One wrong answer is all that such a solution promises.
        let is_wrong = matches!(solution.expected, Expected::WrongAnswer { .. });
        let numbers = 1..=if is_wrong { 1 } else { self.problem.tests };
        let suite = Suite { setup: &self.setup, launcher: &launcher, numbers, jobs: self.jobs };
        let judged = suite.judge(|played| {
            let test = &played.result;
            let (number, seed) = (test.number, self.setup.seed);
            let is_right = is_as_expected(test, solution.expected);
            ensure!(is_right, "test {number} of seed {seed} gives it {}", outcome(test));
            Ok(())
        });
        interrupt::check()?;
        judged.error.map_or(Ok(()), Err)?;
        Ok(judged
            .tests
            .into_iter()
            .flat_map(|test| test.warnings)
            .map(|it| it.to_string())
            .collect())
    }
}

fn is_as_expected(test: &TestResult, expected: Expected) -> bool {
    match expected {
        Expected::FullMarks => test.tally.score >= f64::from(FULL_MARKS),
        // That some test falls short of full marks is known without a compiler.
        Expected::PartialMarks => test.verdict == Verdict::Ok,
        Expected::WrongAnswer { run } => test
            .fault
            .as_ref()
            .is_some_and(|it| it.verdict == Verdict::WrongAnswer && it.run == run),
    }
}

fn outcome(test: &TestResult) -> String {
    let Tally { lost, bits_per_game, score, .. } = test.tally;
    // Rounded down, so that what falls short does not look like enough.
    let (score, bits) = ((score * 100.0).floor() / 100.0, (bits_per_game * 10.0).floor() / 10.0);
    match &test.fault {
        Some(fault) if fault.verdict == Verdict::TimeLimit => {
            format!("{fault}\nIf it is meant to be this slow, raise --time-limit")
        }
        Some(fault) => fault.to_string(),
        None => format!(
            "a score of {score}, with {bits} bits a game and {} lost",
            counted(lost, "game")
        ),
    }
}
