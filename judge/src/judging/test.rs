//! One test: what decides it, and what it has shown.

use std::borrow::Cow;

use chomp_jury::{Fault, LogWriter, Message, Params, Scale, Strategy, Tally, Turn, Verdict};
use chomp_review::analysis::blunders::Blunder;
use chomp_text::Words;
use serde::Serialize;

use super::spooled_log;
use crate::process::limits::Usage;

/// Everything that decides a test but its number.
pub struct Setup {
    pub params: Params,
    pub seed: u64,
    pub strategy: Strategy,
    pub scale: Scale,
    /// Without one, each test has its own random message.
    pub fixed_message: Option<Message>,
}

impl Setup {
    pub fn message(&self, test: u32) -> Cow<'_, Message> {
        match &self.fixed_message {
            Some(message) => Cow::Borrowed(message),
            None => Cow::Owned(Message::random(self.seed, test, self.params.m())),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct RunResult {
    #[serde(flatten)]
    pub usage: Usage,
    /// Only its end.
    pub stderr: String,
    /// Where the rest was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr_file: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct TestResult {
    #[serde(rename = "test")]
    pub number: u32,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub tally: Tally,
    pub runs: Vec<RunResult>,
    #[serde(serialize_with = "place_and_cause")]
    pub fault: Option<Fault>,
    #[serde(serialize_with = "in_english")]
    pub warnings: Vec<Words>,
    pub losing_moves: Vec<Blunder>,
}

impl TestResult {
    fn before_runs(number: u32, fault: Option<Fault>) -> Self {
        let verdict = fault.as_ref().map_or(Verdict::Ok, |fault| fault.verdict);
        let (runs, warnings, losing_moves) = Default::default();
        Self { number, verdict, tally: Tally::failed(0, 0), runs, fault, warnings, losing_moves }
    }

    /// A test of a source that did not compile.
    pub fn not_compiled(number: u32) -> Self {
        let cause = "the source does not compile".to_owned();
        Self::before_runs(number, Some(Fault::new(Verdict::CompileError, 0, None, cause)))
    }

    /// The limits hold for each run, so the heavier one is what matters.
    pub fn usage(&self) -> Usage {
        self.runs.iter().map(|run| run.usage).fold(Usage::default(), Usage::max)
    }
}

fn in_english<S: serde::Serializer>(warnings: &[Words], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(warnings.iter().map(|warning| &warning.en))
}

/// The rest of a fault already stands in the test's other keys.
fn place_and_cause<S: serde::Serializer>(fault: &Option<Fault>, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Brief<'a> {
        run: u8,
        #[serde(flatten)]
        turn: Option<Turn>,
        cause: &'a str,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        error: &'a [String],
    }
    fault
        .as_ref()
        .map(|it| Brief { run: it.run, turn: it.turn, cause: &it.cause, error: &it.error })
        .serialize(to)
}

/// A test before, between or after its runs, with all that its files are made of.
pub struct Test<'a> {
    pub setup: &'a Setup,
    pub result: TestResult,
    pub log: LogWriter,
    /// Of each run.
    pub stderr: [Vec<u8>; 2],
    /// What run 2 printed.
    pub answer: Vec<u8>,
}

impl<'a> Test<'a> {
    /// Tests are numbered from 1.
    pub fn new(setup: &'a Setup, number: u32) -> Self {
        let (result, log) = (TestResult::before_runs(number, None), spooled_log(setup.params));
        Self { setup, result, log, stderr: Default::default(), answer: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.result.runs.len() == 2 || self.result.fault.is_some()
    }

    /// Gives it its verdict and its points, once it is over.
    pub fn mark(&mut self) {
        let Setup { params, scale, .. } = *self.setup;
        let (games, lost) = (self.log.series().finished(), self.log.series().lost());
        (self.result.verdict, self.result.tally) = match &self.result.fault {
            Some(fault) => (fault.verdict, Tally::failed(games, lost)),
            None => (Verdict::Ok, Tally::delivered(params.m(), games, lost, scale)),
        };
    }
}
