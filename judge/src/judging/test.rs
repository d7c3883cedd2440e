//! One test: both runs of a solution, and their verdict.

use std::borrow::Cow;
use std::path::Path;

use chomp_jury::fault::{Fault, Verdict};
use chomp_jury::log_writer::LogWriter;
use chomp_jury::message::Message;
use chomp_jury::rules::bot::Strategy;
use chomp_jury::rules::params::Params;
use chomp_jury::rules::series::Turn;
use chomp_jury::score::{Scale, Tally};
use chomp_output::Batch;
use chomp_review::analysis::blunders::{self, Blunder};
use chomp_text::Words;
use serde::Serialize;

use super::runs::{Printed, RunResult, Runs};
use super::{kept, spooled_log};
use crate::process::launcher::Launcher;
use crate::saved;

const TOO_FEW_FOR_RANDOM_BITS: Words = Words::fixed(
    "the games are too few to hold a random message of this length. That is accepted with \
     --message, but `check` gives their log 0",
    "партий слишком мало, чтобы вместить случайное сообщение такой длины. С `--message` это \
     допускается, но `check` даст их логу 0",
);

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
    /// A test of a source that did not compile.
    pub fn not_compiled(number: u32) -> Self {
        let verdict = Verdict::CompileError;
        let fault = Some(Fault::new(verdict, 0, None, "the source does not compile".to_owned()));
        let (runs, warnings, losing_moves) = Default::default();
        Self { number, verdict, tally: Tally::failed(0, 0), runs, fault, warnings, losing_moves }
    }
}

/// A finished test, with all that its files are made of.
pub struct Played {
    pub result: TestResult,
    pub log: LogWriter,
    pub message: Message,
    pub printed: Printed,
}

impl Played {
    /// Writes `test-NN.log` and the files beside it.
    pub fn save(&mut self, folder: &Path) -> anyhow::Result<()> {
        let log_path = kept::log_path(folder, self.result.number);
        saved::save(&log_path, &mut self.log, &self.message, self.result.fault.as_ref())?;
        // Where nothing was printed there is no file, not even an earlier run's.
        let mut batch = Batch::default();
        let files = self.printed.files().map(|(it, bytes)| (log_path.with_extension(it), bytes));
        for (path, bytes) in &files {
            if bytes.is_empty() { batch.remove(path) } else { batch.write(path, *bytes)? }
        }
        batch.commit()?;
        for (run, (path, _)) in self.result.runs.iter_mut().zip(files) {
            run.stderr_file = (!run.stderr.is_empty()).then(|| path.display().to_string());
        }
        Ok(())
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

/// Plays the test with this number, from 1.
pub fn play(setup: &Setup, launcher: &Launcher, number: u32) -> anyhow::Result<Played> {
    let message = setup.message(number);
    let mut log = spooled_log(setup.params);
    let mut runs = Runs::new(launcher);
    let mut fault = runs.spy(&message, &mut setup.strategy.bot(setup.seed, number), &mut log)?;
    if let (None, Some(shortfall)) = (&fault, log.shortfall()) {
        match setup.fixed_message {
            // A right coding may pack a chosen message into few moves.
            Some(_) => runs.warnings.push(TOO_FEW_FOR_RANDOM_BITS),
            None => fault = Some(Fault::new(Verdict::WrongAnswer, 1, None, shortfall.to_string())),
        }
    }
    if fault.is_none() {
        fault = runs.receiver(&message, log.text()?)?;
    }

    let (games, lost) = (log.series().finished(), log.series().lost());
    let (verdict, tally) = match &fault {
        Some(fault) => (fault.verdict, Tally::failed(games, lost)),
        None => (Verdict::Ok, Tally::delivered(setup.params.m(), games, lost, setup.scale)),
    };
    let losing_moves = match lost {
        0 => Vec::new(),
        _ => blunders::first_losing_moves(log.text()?, &setup.strategy)?,
    };
    let Runs { results: runs, warnings, printed, .. } = runs;
    let result = TestResult { number, verdict, tally, runs, fault, warnings, losing_moves };
    Ok(Played { result, log, message: message.into_owned(), printed })
}
